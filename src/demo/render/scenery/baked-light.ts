import { mix, noise, smoothstep } from '../../level/noise.js';
import { distanceToRectangle, distanceToTrack, mazeBounds, plan } from '../../level/countryside/plan.js';
import { cross, unit, type Vec3 } from '../../level/vector.js';
import { sunDirection } from '../atmosphere.js';
import { blurred, HeightMap } from './height-map.js';

export interface Lamp {
  readonly at: Vec3;
  /** Metres. */
  readonly reach: number;
}

/** Texels and metres across the ground's light map. */
export const LIGHT_MAP = { size: 512, span: 102 };

/** Metres: the heights that the turf map can hold. */
export const TURF_HEIGHTS = { lowest: -2, span: 10 };

/** The countryside never moves, so its shadows are worked out once and cost a frame one texture read. */
export class BakedLight {
  private readonly terrain: HeightMap;
  private readonly towardsSun = new HeightMap(900, 150, sunDirection);
  private readonly overhead = new HeightMap(LIGHT_MAP.size, LIGHT_MAP.span);

  /** Triangles are nine numbers each. */
  constructor(
    terrain: ArrayLike<number>,
    casters: readonly ArrayLike<number>[],
    private readonly lamps: readonly Lamp[],
  ) {
    this.terrain = new HeightMap(LIGHT_MAP.size, LIGHT_MAP.span).add(terrain);
    for (const triangles of casters) {
      this.towardsSun.add(triangles);
      this.overhead.add(triangles);
    }
  }

  /** RGBA over the ground: sunlight, skylight, lamplight, and how worn it is by a track. */
  groundMap(): Uint8Array {
    const { size } = LIGHT_MAP;
    const [nearShadow, farShadow, covered] = [0, 1, 2].map(() => new Float32Array(size * size));
    const bytes = new Uint8Array(size * size * 4);
    this.terrain.heights.forEach((height, texel) => {
      const x = this.terrain.metres(texel % size);
      const z = this.terrain.metres(Math.floor(texel / size));
      const y = Math.max(height, -0.5) + 0.15;
      const caster = this.towardsSun.over(x, y, z);
      // The further a shadow falls from what casts it, the softer it is.
      const softness = smoothstep(0.5, 6, caster);
      if (caster > 0) [nearShadow[texel], farShadow[texel]] = [1 - softness, softness];
      if (this.overhead.over(x, y, z) > 0) covered[texel] = 1;
      bytes[texel * 4 + 2] = 255 * this.lamplight(x, y, z);

      const fromTrack = distanceToTrack(x, z);
      const track = fromTrack < 2 ? smoothstep(1.5, 0.5, fromTrack + 0.9 * noise(x * 0.9, z * 0.9) - 0.4) : 0;
      bytes[texel * 4 + 3] = 255 * Math.max(track, 0.7 * smoothstep(0.8, 0, distanceToRectangle(mazeBounds, x, z)));
    });
    const [crisp, soft, shelter] = [
      blurred(nearShadow, size, 1),
      blurred(farShadow, size, 2),
      blurred(covered, size, 4),
    ];
    for (let texel = 0; texel < size * size; texel++) {
      bytes[texel * 4] = 255 * Math.max(0, 1 - crisp[texel] - soft[texel]);
      bytes[texel * 4 + 1] = 255 * mix(1, 0.55, Math.min(1, 1.3 * shelter[texel]));
    }
    return bytes;
  }

  /** RGBA over the ground: its height in two bytes, and whether grass grows there. */
  turfMap(): Uint8Array {
    const { size } = LIGHT_MAP;
    const bytes = new Uint8Array(size * size * 4);
    this.terrain.heights.forEach((height, texel) => {
      const [x, z] = [this.terrain.metres(texel % size), this.terrain.metres(Math.floor(texel / size))];
      const steps = (255 * (Math.max(height, -1) - TURF_HEIGHTS.lowest)) / TURF_HEIGHTS.span;
      const isBare = height < -0.2 || distanceToRectangle(plan.yard, x, z) < 0.3;
      bytes.set([steps, 255 * (steps % 1), isBare ? 0 : 255], texel * 4);
    });
    return bytes;
  }

  /** Four numbers a vertex: sunlight, skylight, lamplight, and metres above the terrain. */
  vertexLight(p: ArrayLike<number>, facingUp: boolean): Float32Array {
    const light = new Float32Array((p.length / 3) * 4);
    for (let at = 0; at < p.length; at += 9) {
      const corners = [0, 3, 6].map((i): Vec3 => [p[at + i], p[at + i + 1], p[at + i + 2]]);
      const [a, b, c] = corners;
      const normal: Vec3 = facingUp
        ? [0, 1, 0]
        : unit(cross([b[0] - a[0], b[1] - a[1], b[2] - a[2]], [c[0] - a[0], c[1] - a[1], c[2] - a[2]]));
      const facing = Math.max(
        0,
        normal[0] * sunDirection[0] + normal[1] * sunDirection[1] + normal[2] * sunDirection[2],
      );
      corners.forEach(([x, y, z], corner) => {
        const height = Math.min(20, -this.terrain.over(x, y, z));
        const sun = facing && facing * this.sunlight(x + normal[0] * 0.3, y + normal[1] * 0.3, z + normal[2] * 0.3);
        const sky = (0.5 + 0.5 * normal[1]) * mix(0.5, 1, smoothstep(0, 1.2, height + normal[1]));
        light.set([sun, sky, this.lamplight(x, y, z, normal), height], (at / 3 + corner) * 4);
      });
    }
    return light;
  }

  private sunlight(x: number, y: number, z: number): number {
    let lit = 0;
    for (let tap = 0; tap < 4; tap++) {
      if (this.towardsSun.over(x, y + (tap & 1) * 0.35, z + (tap & 2 ? 0.2 : -0.2)) < 0.25) lit += 0.25;
    }
    return lit;
  }

  private lamplight(x: number, y: number, z: number, normal?: Vec3): number {
    let light = 0;
    for (const { at, reach } of this.lamps) {
      if (Math.abs(at[0] - x) > reach || Math.abs(at[2] - z) > reach) continue;
      const [dx, dy, dz] = [at[0] - x, at[1] - y, at[2] - z];
      const distance = Math.hypot(dx, dy, dz) + 1e-3;
      const facing = normal ? smoothstep(-0.15, 0.4, (dx * normal[0] + dy * normal[1] + dz * normal[2]) / distance) : 1;
      light += facing * Math.max(0, 1 - distance / reach) ** 2;
    }
    return Math.min(1, light);
  }
}
