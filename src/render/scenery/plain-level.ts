import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Bounds } from '../../level/bounds.js';
import type { Triangles } from '../../level/level.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { makeMesh } from '../meshes.js';
import type { Scenery } from './scenery.js';

const shader: Shader = {
  name: 'plain level',
  uniforms: ['storeys'],
  vertex: /* glsl */ `
attribute vec3 position;
varying vec3 vPlace;
void main() {
  vPlace = position;
  gl_Position = viewProjection * vec4(position, 1.0);
}`,
  fragment: /* glsl */ `
// The lowest floor of the hunting ground, the height that it spans, and the walker's size.
uniform vec3 storeys;
varying vec3 vPlace;
void main() {
  vec3 normal = normalize(cross(dFdx(vPlace), dFdy(vPlace)));
  if (vPlace.y > focus.w) discard;
  float height = clamp((vPlace.y - storeys.x) / storeys.y, 0.0, 1.0);
  vec3 floorColour = mix(vec3(0.2, 0.45, 0.37), vec3(0.46, 0.64, 0.38), height);
  vec3 wallColour = mix(vec3(0.66, 0.66, 0.54), vec3(0.9, 0.88, 0.66), height);
  vec3 colour = mix(wallColour, floorColour, smoothstep(0.55, 0.8, normal.y));
  // A cool light from the side opposite the sun tells the shaded walls apart.
  vec3 fill = vec3(0.1, 0.13, 0.2) * max(0.0, dot(normal, vec3(0.3, 0.0, 0.95)));
  colour *= skyLight(normal.y) * 1.1 + 0.8 * sunLight(normal) + fill;
  colour = mix(colour, vec3(0.95, 0.8, 0.62), step(focus.w - 0.1 * storeys.z, vPlace.y) * step(normal.y, 0.8));
  vec4 air = airBefore(vPlace, vec4(gl_FragCoord.xy * haze.zw * 2.0 - 1.0, 0.0, 1.0));
  gl_FragColor = vec4(colour * air.w + air.rgb, 1.0);
}`,
};

/**
 * A user's level as a clay model: floors dark, so that scent glows on them, and paler the higher they are. Only the
 * fronts of triangles are drawn, which opens rooms and skyboxes to a camera outside them.
 */
export function plainLevel(atmosphere: Atmosphere, triangles: Triangles, { min, max }: Bounds, unit: number): Scenery {
  const material = atmosphere.material(shader);
  material.setVector3('storeys', new Vector3(min[1], max[1] - min[1] + 3 * unit, unit));
  return { meshes: [makeMesh(material, Layer.ground, triangles)] };
}
