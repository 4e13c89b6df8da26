import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { makeMesh, quad } from '../meshes.js';

const shader: Shader = {
  name: 'sky',
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
void main() {
  gl_Position = vec4(position.xy, 0.99999, 1.0);
}`,
  fragment: /* glsl */ `
void main() {
  // A little grain keeps the gradient from banding.
  float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
  gl_FragColor = vec4(dusk(gl_FragCoord.xy * haze.zw) + grain / 255.0, 1.0);
}`,
};

/** The backdrop, which distant scenery fades into. */
export function makeSky(atmosphere: Atmosphere): Mesh {
  return makeMesh(atmosphere.material(shader), Layer.sky, quad);
}
