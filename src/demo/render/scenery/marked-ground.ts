import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Triangles } from '../../level/level.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { makeMesh } from '../meshes.js';
import type { ViewOptions } from '../stage-api.js';

/** A pale chequer, which no scent looks like. */
const chequer: Shader = {
  name: 'marked ground',
  alpha: 'blended',
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
varying vec3 vPlace;
void main() {
  vPlace = position;
  gl_Position = viewProjection * vec4(nearer(position, 0.4), 1.0);
}`,
  fragment: /* glsl */ `
varying vec3 vPlace;
void main() {
  vec2 square = floor(vPlace.xz);
  gl_FragColor = vec4(0.9, 0.88, 1.0, 1.0) * (0.1 + 0.1 * mod(square.x + square.y, 2.0));
}`,
};

const glow: Shader = {
  ...chequer,
  name: 'lit',
  fragment: /* glsl */ `
varying vec3 vPlace;
void main() {
  float shade = abs(dot(normalize(cross(dFdx(vPlace), dFdy(vPlace))), vec3(0.3, 0.8, 0.52)));
  gl_FragColor = vec4(vec3(0.62, 0.95, 1.0) * (0.7 + 0.3 * shade), 1.0) * 0.5;
}`,
};

/** Tints the view's marked ground, and lights up its lit shapes. */
export class MarkedGround {
  private readonly materials: Record<'markedGround' | 'lit', ShaderMaterial>;
  private readonly drawn = new Map<string, { shapes: readonly Triangles[]; meshes: Mesh[] }>();

  constructor(atmosphere: Atmosphere) {
    this.materials = { markedGround: atmosphere.material(chequer), lit: atmosphere.material(glow) };
    this.materials.lit.depthFunction = Constants.ALWAYS;
  }

  draw(view: ViewOptions): void {
    for (const kind of ['markedGround', 'lit'] as const) {
      const [shapes, old] = [view[kind], this.drawn.get(kind)];
      if (shapes === old?.shapes) continue;
      for (const mesh of old?.meshes ?? []) mesh.dispose();
      this.drawn.set(kind, {
        shapes,
        meshes: shapes.map((shape) => makeMesh(this.materials[kind], Layer.water, shape)),
      });
    }
  }
}
