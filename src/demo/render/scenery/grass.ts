import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { hash } from '../../level/noise.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { makeMesh, makeTexture } from '../meshes.js';
import { LIGHT_MAP, TURF_HEIGHTS } from './baked-light.js';

/** Metres across the patch that follows the camera, and its tufts. */
const PATCH = { side: 32, tufts: 2700, blades: 4 };

const shader: Shader = {
  name: 'grass',
  attributes: ['chance'],
  samplers: ['lightMap', 'turfMap'],
  twoSided: true,
  vertex: /* glsl */ `
// Across the blade from −1 to 1, and up it from 0 to 1.
attribute vec3 position;
// Two random numbers for the tuft, and two for the blade.
attribute vec4 chance;
uniform sampler2D lightMap;
uniform sampler2D turfMap;
varying vec3 vColour;
void main() {
  // The patch follows the camera, while each tuft stays put in the world.
  vec2 middle = mix(focus.xz, cameraPosition.xz, 0.1);
  vec2 offset = fract(chance.xy - middle / ${PATCH.side}.0) - 0.5;
  vec2 spot = middle + offset * ${PATCH.side}.0;
  vec2 texel = spot / ${LIGHT_MAP.span}.0 + 0.5;
  vec4 turf = texture2D(turfMap, texel);
  vec4 baked = texture2D(lightMap, texel);
  vec3 root = vec3(spot.x, ${TURF_HEIGHTS.lowest}.0 + (turf.r + turf.g / 255.0) * ${TURF_HEIGHTS.span}.0 - 0.03, spot.y);

  float lush = mottle(spot * 0.22);
  float size = smoothstep(0.5, 0.9, turf.b - baked.a) * smoothstep(0.5, 0.36, length(offset));
  size *= smoothstep(48.0, 26.0, distance(root, cameraPosition)) * (0.5 + 0.9 * lush);
  vec2 outward = vec2(sin(6.283 * chance.z), cos(6.283 * chance.z));
  float gust = sin(weather.x * 1.9 + dot(spot, vec2(0.5, 0.3)));
  vec2 lean = 0.12 * outward + 0.03 * gust + 0.03 * weather.zw * (1.0 + 0.5 * gust);
  vec2 across = normalize(cameraPosition.zx - spot.yx) * vec2(1.0, -1.0);
  vec3 place = root + size * position.y * vec3(lean.x, 0.14 + 0.14 * chance.w, lean.y);
  place.xz += size * (0.06 * outward + 0.027 * position.x * across);

  vec3 colour = mix(vec3(0.24, 0.46, 0.31), mix(vec3(0.4, 0.64, 0.38), vec3(0.62, 0.7, 0.4), chance.w * lush), position.y);
  colour *= skyLight(1.0) * baked.g + sunLight(vec3(0.0, 1.0, 0.0)) * baked.r * (1.0 + 0.5 * position.y) + LAMP * baked.b;
  vColour = asScenery(colour, place);
  gl_Position = viewProjection * vec4(place, 1.0);
}`,
  fragment: /* glsl */ `
varying vec3 vColour;
void main() {
  gl_FragColor = vec4(vColour, 1.0);
}`,
};

/** Blades of grass wherever the camera is near enough to see them. */
export function makeGrass(atmosphere: Atmosphere, lightMap: BaseTexture, turf: Uint8Array): Mesh {
  const [positions, chances]: number[][] = [[], []];
  for (let blade = 0; blade < PATCH.tufts * PATCH.blades; blade++) {
    const tuft = Math.floor(blade / PATCH.blades);
    positions.push(-1, 0, 0, 1, 0, 0, 0, 1, 0);
    for (let corner = 0; corner < 3; corner++)
      chances.push(hash(tuft, 0), hash(tuft, 1), hash(blade, 2), hash(blade, 3));
  }
  const material = atmosphere.material(shader).setTexture('lightMap', lightMap);
  material.setTexture('turfMap', makeTexture(atmosphere.scene, turf, LIGHT_MAP.size));
  return makeMesh(material, Layer.props, {
    positions: new Float32Array(positions),
    attributes: { chance: new Float32Array(chances) },
  });
}
