import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { makeMesh, quad } from '../meshes.js';

const shader: Shader = {
  name: 'sky',
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
varying vec3 vSight;
void main() {
  // The line of sight is square to the two planes through the eye that hold this corner of the screen.
  mat3 rows = transpose(mat3(viewProjection[0].xyw, viewProjection[1].xyw, viewProjection[2].xyw));
  vSight = cross(rows[1] - position.y * rows[2], rows[0] - position.x * rows[2]);
  gl_Position = vec4(position.xy, 0.999999, 1.0);
}`,
  fragment: /* glsl */ `
varying vec3 vSight;
void main() {
  vec3 sight = normalize(vSight);
  vec3 low = horizon(sight);
  vec3 colour = mix(low, vec3(0.2, 0.21, 0.42) * (1.0 - 0.3 * weather.y), smoothstep(0.0, 0.42, sight.y));
  vec2 overhead = sight.xz / (abs(sight.y) + 0.09);
  float cloud = smoothstep(0.5, 0.85, 0.65 * mottle(overhead * 0.7 + 0.004 * weather.x) + 0.35 * mottle(overhead * 2.1));
  colour = drained(mix(colour, low * vec3(1.2, 1.02, 0.98), 0.8 * cloud * smoothstep(0.0, 0.07, sight.y)));

  // Below a level that has no land round it lies a plain.
  if (sight.y < 0.0) {
    vec3 place = cameraPosition + sight * max(1.0, cameraPosition.y - haze.w) / -min(sight.y, -1e-4);
    colour = throughAir(vec3(0.13, 0.2, 0.23) * (0.85 + 0.3 * mottle(place.xz * 12.0 / haze.y)), place);
  }
  // A little grain keeps the gradient from banding.
  gl_FragColor = vec4(dimmed(colour) + (speck(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}`,
};

/** The backdrop, which distant scenery fades into. */
export function makeSky(atmosphere: Atmosphere): Mesh {
  return makeMesh(atmosphere.material(shader), Layer.sky, quad);
}
