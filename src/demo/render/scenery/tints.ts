import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Area, isStone } from '../../level/level.js';
import { distance } from '../../sim/basics/space.js';
import type { WorldView } from '../../sim/view.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import type { Frame } from '../frame.js';
import { makeMesh, type Geometry } from '../meshes.js';

/** How each is painted at `vPlace`. */
const paints = {
  // A pale chequer, which no scent looks like.
  marked: 'vec4(0.9, 0.88, 1.0, 1.0) * (0.1 + 0.1 * mod(floor(vPlace.x) + floor(vPlace.z), 2.0))',
  lit: 'vec4(vec3(0.62, 0.95, 1.0) * (0.7 + 0.3 * abs(dot(normal, vec3(0.3, 0.8, 0.52)))), 1.0) * 0.5',
  grass: 'onGround(vec3(0.2, 0.36, 0.25))',
  stone: 'onGround(vec3(0.42, 0.39, 0.47) * (1.0 - 0.3 * smoothstep(0.42, 0.5, max(slab.x, slab.y))))',
  water: 'onGround(vec3(0.19, 0.3, 0.6) + 0.1 * smoothstep(0.8, 1.0, ripple))',
};
type Tint = keyof typeof paints;

const shaderOf = (tint: Tint): Shader => ({
  name: tint,
  alpha: 'blended',
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
varying vec3 vPlace;
void main() {
  vPlace = position;
  gl_Position = viewProjection * vec4(nearer(position, 0.5), 1.0);
}`,
  fragment: /* glsl */ `
varying vec3 vPlace;
vec4 onGround(vec3 colour) {
  return vec4(asScenery(colour, vPlace), 1.0) * 0.92;
}
void main() {
  vec3 normal = normalize(cross(dFdx(vPlace), dFdy(vPlace)));
  vec2 slab = abs(fract(vec2(vPlace.x + 0.5 * floor(vPlace.z), vPlace.z)) - 0.5);
  float ripple = sin(4.0 * vPlace.z + 1.5 * sin(1.7 * vPlace.x) + weather.x);
  gl_FragColor = ${paints[tint]};
}`,
});

/** The polygons that a plan has painted with one surface, as the navmesh really has them. */
function painted({ staged: { plan }, polygons }: WorldView, surface: Tint): Geometry[] {
  const positions: number[] = [];
  for (const ref of plan.surfaces.length > 0 ? polygons.refs : []) {
    const [centre, area] = [polygons.centre(ref), polygons.areaId(ref)];
    const kind = isStone(area) ? 'stone' : area === Area.water ? 'water' : 'grass';
    const patch = plan.surfaces.findLast(
      ({ at, radius }) => distance({ ...at, y: (at.y + 2 * centre.y) / 3 }, centre) < radius,
    );
    if (kind !== surface || patch?.kind !== kind) continue;
    const [first, ...rest] = polygons.corners(ref);
    for (const { x, y, z } of rest.slice(1).flatMap((corner, at) => [first, rest[at], corner])) positions.push(x, y, z);
  }
  return positions.length > 0 ? [{ positions: Float32Array.from(positions) }] : [];
}

/** What is laid over the level: a plan's paint, the view's marked ground, and its lit shapes. */
export class Tints {
  private readonly layers: { tint: Tint; material: ShaderMaterial; source?: unknown; meshes: Mesh[] }[];

  constructor(atmosphere: Atmosphere) {
    this.layers = (Object.keys(paints) as Tint[]).map((tint) => {
      const material = atmosphere.material(shaderOf(tint));
      if (tint === 'lit') material.depthFunction = Constants.ALWAYS;
      return { tint, material, meshes: [] };
    });
  }

  draw({ world, view }: Frame): void {
    for (const layer of this.layers) {
      const shapes = layer.tint === 'marked' ? view.markedGround : layer.tint === 'lit' ? view.lit : undefined;
      if (layer.source === (shapes ?? world.staged)) continue;
      layer.source = shapes ?? world.staged;
      for (const mesh of layer.meshes) mesh.dispose();
      layer.meshes = (shapes ?? painted(world, layer.tint)).map((shape) =>
        makeMesh(layer.material, Layer.water, shape),
      );
    }
  }
}
