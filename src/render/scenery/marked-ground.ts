import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Triangles } from '../../level/level.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { makeMesh } from '../meshes.js';

const shader: Shader = {
  name: 'marked ground',
  blended: true,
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
  if (vPlace.y > focus.w) discard;
  vec2 square = floor(vPlace.xz);
  gl_FragColor = vec4(0.9, 0.88, 1.0, 1.0) * (0.1 + 0.1 * mod(square.x + square.y, 2.0));
}`,
};

/** A pale chequer over some surfaces, which no scent looks like. */
export class MarkedGround {
  private readonly material: ShaderMaterial;
  private surfaces: readonly Triangles[] = [];
  private meshes: Mesh[] = [];

  constructor(atmosphere: Atmosphere) {
    this.material = atmosphere.material(shader);
  }

  draw(surfaces: readonly Triangles[]): void {
    if (surfaces === this.surfaces) return;
    this.surfaces = surfaces;
    for (const mesh of this.meshes) mesh.dispose();
    this.meshes = surfaces.map((surface) => makeMesh(this.material, Layer.water, surface));
  }
}
