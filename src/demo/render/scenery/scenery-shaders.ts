import type { Shader } from '../atmosphere.js';
import { LIGHT_MAP } from './baked-light.js';

/** How many places roofs and canopies can part for at once. */
export const MAX_CLEARINGS = 24;

export const groundShader: Shader = {
  name: 'ground',
  attributes: ['paint', 'facing'],
  samplers: ['lightMap'],
  vertex: /* glsl */ `
attribute vec3 position;
attribute vec4 paint;
// The normal, and whether tracks wear it.
attribute vec4 facing;
varying vec4 vPaint;
varying vec3 vPlace;
varying vec3 vSun;
varying vec4 vAir;
void main() {
  vPaint = vec4(paint.rgb, facing.w);
  vPlace = position;
  vSun = sunLight(facing.xyz);
  gl_Position = viewProjection * vec4(position, 1.0);
  vAir = airBefore(position, gl_Position);
}`,
  fragment: /* glsl */ `
uniform sampler2D lightMap;
varying vec4 vPaint;
varying vec3 vPlace;
varying vec3 vSun;
varying vec4 vAir;
void main() {
  vec4 baked = texture2D(lightMap, vPlace.xz / ${LIGHT_MAP.span}.0 + 0.5);
  vec3 colour = mix(vPaint.rgb, vec3(0.54, 0.53, 0.38), 0.8 * baked.a * vPaint.a);
  colour *= skyLight(1.0) * baked.g + vSun * baked.r + LAMP * baked.b;
  gl_FragColor = vec4(colour * vAir.w + vAir.rgb, 1.0);
}`,
};

const litVertex = /* glsl */ `
attribute vec3 position;
attribute vec4 paint;
// Sunlight, skylight, lamplight, and metres that it sways in a breeze.
attribute vec4 light;
varying vec4 vColour;
varying float vHeadroom;

vec3 placeAndLight() {
  vec3 place = position;
  float gust = sin(weather.x * 1.7 + dot(place.xz, vec2(0.31, 0.17))) + 0.4 * sin(weather.x * 3.1 + place.z);
  vec2 wind = weather.zw / (1.0 + 0.3 * length(weather.zw));
  place.xz += light.w * (wind * (1.0 + 0.7 * gust) + vec2(0.3, 0.12) * gust);
  gl_Position = viewProjection * vec4(place, 1.0);
  vec4 air = airBefore(place, gl_Position);
  vec3 lit = paint.rgb * (skyLight(2.0 * light.y - 1.0) + 0.9 * sunLight(SUN) * light.x + LAMP * min(light.z, 0.55));
  vColour = vec4(mix(lit * air.w + air.rgb, paint.rgb, paint.w), 1.0);
  vHeadroom = focus.w - place.y;
  return place;
}
`;

const litFragment = /* glsl */ `
varying vec4 vColour;
varying float vHeadroom;
void main() {
  if (vHeadroom < 0.0) discard;
  gl_FragColor = vColour;
}`;

export const propShader: Shader = {
  name: 'props',
  attributes: ['paint', 'light'],
  vertex: /* glsl */ `${litVertex}
void main() {
  placeAndLight();
}`,
  fragment: litFragment,
};

/** Roofs and canopies, which turn to gauze wherever they stand between the eye and a watched animal. */
export const coverShader: Shader = {
  name: 'cover',
  attributes: ['paint', 'light'],
  uniforms: ['clearings', 'clearingCount'],
  blended: true,
  vertex: /* glsl */ `${litVertex}
// A centre, and the radius to clear round it.
uniform vec4 clearings[${MAX_CLEARINGS}];
uniform int clearingCount;
void main() {
  vec3 place = placeAndLight();
  float opacity = 1.0;
  for (int i = 0; i < clearingCount; i++) {
    vec3 sight = normalize(cameraPosition - clearings[i].xyz);
    vec3 offset = place - clearings[i].xyz;
    float aside = length(offset - sight * max(0.0, dot(offset, sight)));
    opacity = min(opacity, mix(0.13, 1.0, smoothstep(1.0, 1.7, aside / clearings[i].w)));
  }
  vColour *= opacity;
}`,
  fragment: litFragment,
};

export const waterShader: Shader = {
  name: 'water',
  attributes: ['flow'],
  samplers: ['lightMap'],
  blended: true,
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
// Across the stream, from −1 to 1 between the banks, and how shallow it is.
attribute vec4 flow;
varying vec4 vPlace;
varying vec4 vAir;
void main() {
  vPlace = vec4(position.xz, flow.xy);
  gl_Position = viewProjection * vec4(position, 1.0);
  vAir = airBefore(position, gl_Position);
}`,
  fragment: /* glsl */ `
uniform sampler2D lightMap;
varying vec4 vPlace;
varying vec4 vAir;
void main() {
  vec4 baked = texture2D(lightMap, vPlace.xy / ${LIGHT_MAP.span}.0 + 0.5);
  float across = vPlace.z;
  float along = vPlace.x - weather.x * 1.1;
  float swirl = across * 9.0 + 1.3 * sin(along * 0.7 + across * 3.0) + 0.6 * sin(vPlace.x * 1.3 + weather.x);
  float ripple = sin(swirl * 1.6) * sin(along * 1.1 + 2.1 * floor(swirl * 0.509));
  float glint = smoothstep(0.72, 0.9, ripple);
  float foam = smoothstep(0.8, 0.97, abs(across) + 0.05 * sin(along * 2.3 + across * 5.0));
  vec3 deep = mix(vec3(0.1, 0.22, 0.45), vec3(0.2, 0.42, 0.58), across * across);
  deep = mix(deep, vec3(0.36, 0.48, 0.55), 0.75 * vPlace.w);
  vec3 mirrored = mix(vec3(0.3, 0.4, 0.68), vec3(0.95, 0.66, 0.6), baked.r * (1.0 - weather.y));
  vec3 colour = mix(deep, mirrored, 0.14 + 0.06 * ripple + 0.5 * glint);
  colour = mix(colour, vec3(0.6, 0.68, 0.82), 0.5 * foam) * baked.g + 0.4 * LAMP * baked.b;
  gl_FragColor = vec4(colour * vAir.w + vAir.rgb, 1.0) * 0.86;
}`,
};
