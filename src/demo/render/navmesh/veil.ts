import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { makeMesh, quad } from '../meshes.js';

const shader: Shader = {
  name: 'veil',
  blended: true,
  twoSided: true,
  vertex: 'attribute vec3 position;\nvoid main() { gl_Position = vec4(position, 1.0); }',
  fragment: 'void main() { gl_FragColor = vec4(0.035, 0.035, 0.085, 1.0) * 0.74; }',
};

/** Dims all that is drawn before it: the scenery, but not scent or animals. */
export function makeVeil(atmosphere: Atmosphere): Mesh {
  const material = atmosphere.material(shader);
  material.depthFunction = Constants.ALWAYS;
  return makeMesh(material, Layer.veil, quad);
}
