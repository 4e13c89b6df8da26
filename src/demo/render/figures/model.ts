import { Shapes, type Paint } from '../../level/shapes.js';
import type { Vec3 } from '../../level/vector.js';
import type { Geometry } from '../meshes.js';

/** In the order in which the shader numbers them. */
const partNames = [
  'body',
  'neck',
  'head',
  'jaw',
  'ears',
  'tail',
  'frontLeft',
  'frontRight',
  'hindLeft',
  'hindRight',
] as const;
export type Parts = Readonly<Record<(typeof partNames)[number], Shapes>>;

/** A joint on the model's middle plane. */
export type Joint = readonly [z: number, y: number];

export interface Skeleton {
  readonly neck: Joint;
  readonly head: Joint;
  readonly tail: Joint;
  readonly shoulder: Joint;
  readonly hip: Joint;
  readonly jaw: Joint;
  /** Metres from the middle plane to a leg. */
  readonly spread: number;
  /** Whether it runs with its hind legs together. */
  readonly bounds?: true;
}

/** Metres; it stands on the origin and faces +z. */
export interface Model {
  readonly geometry: Geometry;
  readonly skeleton?: Skeleton;
}

/** A cross-section of a limb on the middle plane. */
export type Section = readonly [z: number, y: number, halfWidth: number, halfHeight: number];
export type Facing = 'back' | 'flank' | 'side' | 'belly';

/** A limb through sections listed from rear to front. Its coat goes by band, and by facing from top to bottom. */
export function tube(
  shapes: Shapes,
  sections: readonly Section[],
  coat: (band: number, facing: Facing) => Paint,
  sides = 8,
): void {
  const angleOf = (corner: number): number => (2 * Math.PI * (corner + 0.5)) / sides;
  const outlines = sections.map(([z, y, width, height], at) => {
    const [before, after] = [sections[Math.max(0, at - 1)], sections[Math.min(sections.length - 1, at + 1)]];
    const tilt = Math.atan2(after[1] - before[1], after[0] - before[0]);
    return Array.from({ length: sides }, (_, corner): Vec3 => {
      const [across, up] = [-Math.sin(angleOf(corner)) * width, Math.cos(angleOf(corner)) * height];
      return [across, y + up * Math.cos(tilt), z - up * Math.sin(tilt)];
    });
  });
  shapes.loft(outlines, (band, side) => {
    const up = Math.cos(angleOf(side + 0.5));
    return coat(band, up > 0.9 ? 'back' : up > 0.2 ? 'flank' : up > -0.2 ? 'side' : 'belly');
  });
}

/** A flat shape seen from both sides, such as an ear. */
export function flap(shapes: Shapes, corners: readonly Vec3[], colour: Paint, reverse = colour): void {
  shapes.face(corners, colour);
  shapes.face(corners.toReversed(), reverse);
}

/** Vertices are shared wherever they can be, since a thousand copies may be drawn. */
export function buildModel(sculpt: (parts: Parts) => void, skeleton?: Skeleton): Model {
  const parts = Object.fromEntries(partNames.map((name) => [name, new Shapes()])) as Parts;
  sculpt(parts);
  const vertexOf = new Map<string, number>();
  const [positions, coats, indices]: number[][] = [[], [], []];
  partNames.forEach((name, part) => {
    const shapes = parts[name];
    for (let at = 0; at < shapes.positions.length; at += 3) {
      const position = shapes.positions.slice(at, at + 3);
      const [red, green, blue, glow] = shapes.paints[Math.floor(at / 9)];
      const coat = [red, green, blue, part + glow / 2];
      const key = [position, coat].join();
      if (!vertexOf.has(key)) {
        vertexOf.set(key, positions.length / 3);
        positions.push(...position);
        coats.push(...coat);
      }
      indices.push(vertexOf.get(key) ?? 0);
    }
  });
  const attributes = { coat: new Float32Array(coats) };
  return {
    geometry: { positions: new Float32Array(positions), indices: new Uint32Array(indices), attributes },
    skeleton,
  };
}
