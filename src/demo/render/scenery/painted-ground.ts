import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Area, isStone } from '../../level/level.js';
import { distance } from '../../sim/basics/space.js';
import type { WorldView } from '../../sim/view.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { makeMesh } from '../meshes.js';

const shader: Shader = {
  name: 'painted ground',
  attributes: ['surface'],
  alpha: 'blended',
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
// How much it is stone, and water.
attribute vec4 surface;
varying vec4 vPlace;
void main() {
  vPlace = vec4(position.xz, surface.xy);
  gl_Position = viewProjection * vec4(nearer(position, 0.5), 1.0);
}`,
  fragment: /* glsl */ `
varying vec4 vPlace;
void main() {
  vec2 slab = abs(fract(vec2(vPlace.x + 0.5 * floor(vPlace.y), vPlace.y)) - 0.5);
  vec3 stone = vec3(0.42, 0.39, 0.47) * (1.0 - 0.3 * smoothstep(0.42, 0.5, max(slab.x, slab.y)));
  float ripple = sin(4.0 * vPlace.y + 1.5 * sin(1.7 * vPlace.x) + weather.x);
  vec3 water = vec3(0.19, 0.3, 0.6) + 0.1 * smoothstep(0.8, 1.0, ripple);
  gl_FragColor = vec4(mix(mix(vec3(0.2, 0.36, 0.25), stone, vPlace.z), water, vPlace.w), 1.0) * 0.92;
}`,
};

/** Shows the polygons that a plan has painted, as the navmesh really has them. */
export class PaintedGround {
  private readonly material: ShaderMaterial;
  private drawn: { staged: WorldView['staged']; mesh: Mesh | undefined } | undefined;

  constructor(atmosphere: Atmosphere) {
    this.material = atmosphere.material(shader);
  }

  draw({ staged, polygons }: WorldView): void {
    if (staged === this.drawn?.staged) return;
    const [positions, surface]: number[][] = [[], []];
    const patches = staged.plan.surfaces;
    for (const ref of patches.length > 0 ? polygons.refs : []) {
      const [centre, area] = [polygons.centre(ref), polygons.areaId(ref)];
      const kind = isStone(area) ? 'stone' : area === Area.water ? 'water' : 'grass';
      if (
        patches.findLast(({ at, radius }) => distance({ ...at, y: (at.y + 2 * centre.y) / 3 }, centre) < radius)
          ?.kind !== kind
      )
        continue;
      const [first, ...rest] = polygons.corners(ref);
      for (const { x, y, z } of rest.slice(1).flatMap((corner, at) => [first, rest[at], corner])) {
        positions.push(x, y, z);
        surface.push(Number(kind === 'stone'), Number(kind === 'water'), 0, 0);
      }
    }
    this.drawn?.mesh?.dispose();
    const geometry = { positions: Float32Array.from(positions), attributes: { surface: Float32Array.from(surface) } };
    this.drawn = { staged, mesh: positions.length > 0 ? makeMesh(this.material, Layer.water, geometry) : undefined };
  }
}
