import type { Shader } from '../atmosphere.js';
import { LIGHT_MAP } from './baked-light.js';

/** How many places roofs and canopies can part for at once. */
export const MAX_CLEARINGS = 12;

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
void main() {
  vPaint = vec4(paint.rgb, facing.w);
  vPlace = position;
  vSun = sunLight(facing.xyz);
  gl_Position = viewProjection * vec4(position, 1.0);
}`,
  fragment: /* glsl */ `
uniform sampler2D lightMap;
varying vec4 vPaint;
varying vec3 vPlace;
varying vec3 vSun;
void main() {
  vec2 texel = vPlace.xz / ${LIGHT_MAP.span}.0;
  float beyond = smoothstep(0.49, 0.52, max(abs(texel.x), abs(texel.y)));
  vec4 baked = mix(texture2D(lightMap, texel + 0.5), vec4(1.0, 1.0, 0.0, 0.0), beyond);
  vec3 colour = mix(vPaint.rgb, vec3(0.54, 0.53, 0.38), 0.8 * baked.a * vPaint.a);
  // The far land is a patchwork of fields.
  vec2 field = mat2(0.94, 0.34, -0.34, 0.94) * vPlace.xz / vec2(46.0, 31.0);
  field.x += speck(floor(field.yy));
  float crop = speck(floor(field));
  vec2 margin = abs(fract(field) - 0.5);
  vec3 farmed = mix(colour, vec3(0.62, 0.6, 0.33), crop * crop * crop) * (1.0 - 0.18 * smoothstep(0.47, 0.485, max(margin.x, margin.y)));
  colour = mix(colour, farmed, beyond) * (0.92 + 0.16 * mottle(vPlace.xz * 1.7));
  colour *= mix(vec3(0.9, 0.96, 1.0), vec3(1.3, 1.22, 0.95), vPaint.a * mottle(vPlace.xz * 0.22));
  colour *= skyLight(1.0) * baked.g + vSun * baked.r + LAMP * baked.b;
  gl_FragColor = vec4(asScenery(colour, vPlace), 1.0);
}`,
};

/** What stands on the land. It fades wherever it comes between the eye and a clearing. */
export const propShader: Shader = {
  name: 'props',
  attributes: ['paint', 'light', 'pivot'],
  uniforms: ['clearings', 'clearingCount'],
  alpha: 'gauzy',
  vertex: /* glsl */ `
attribute vec3 position;
attribute vec4 paint;
// Sunlight, skylight, lamplight, and metres that it sways in a breeze.
attribute vec4 light;
// The point that decides whether it is in the way, and the opacity that it keeps however near it is.
attribute vec4 pivot;
varying vec3 vColour;
varying vec3 vPlace;
varying vec4 vPivot;
void main() {
  vPlace = position;
  vPivot = pivot;
  float gust = sin(weather.x * 1.7 + dot(position.xz, vec2(0.31, 0.17))) + 0.4 * sin(weather.x * 3.1 + position.z);
  vec2 wind = weather.zw / (1.0 + 0.3 * length(weather.zw));
  vPlace.xz += light.w * (wind * (1.0 + 0.7 * gust) + vec2(0.3, 0.12) * gust);
  gl_Position = viewProjection * vec4(vPlace, 1.0);
  vec3 lit = paint.rgb * (0.07 + skyLight(2.0 * light.y - 1.0) + 0.9 * sunLight(SUN) * light.x + LAMP * min(light.z, 0.55));
  vColour = mix(asScenery(lit, vPlace), dimmed(drained(paint.rgb)), paint.w);
}`,
  fragment: /* glsl */ `
// A point, and the radius to clear round the line of sight to it. Walls and hedges are too low to be cleared.
uniform vec4 clearings[${MAX_CLEARINGS}];
uniform int clearingCount;
varying vec3 vColour;
varying vec3 vPlace;
varying vec4 vPivot;
void main() {
  float solid = 1.0;
  for (int i = 0; i < clearingCount; i++) {
    vec3 sight = normalize(cameraPosition - clearings[i].xyz);
    vec3 offset = vPivot.xyz - clearings[i].xyz;
    float along = dot(offset, sight);
    float aside = length(offset - sight * along) + 3.0 * max(0.0, -along);
    solid = min(solid, max(smoothstep(0.88, 1.0, aside / clearings[i].w), step(offset.y, 2.6)));
  }
  // A trace of it stays, unless it is so near that it would fill the picture.
  solid = max(solid, max(vPivot.w, 0.25 * step(9.0, distance(vPivot.xyz, cameraPosition))));
  if (solid < 0.1 || vPlace.y > focus.w) discard;
  gl_FragColor = vec4(vColour, solid);
}`,
};

export const waterShader: Shader = {
  name: 'water',
  attributes: ['flow'],
  samplers: ['lightMap'],
  alpha: 'blended',
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
// Across the stream, from −1 to 1 between the banks, and how shallow it is.
attribute vec4 flow;
varying vec4 vPlace;
void main() {
  vPlace = vec4(position.xz, flow.xy);
  gl_Position = viewProjection * vec4(position, 1.0);
}`,
  fragment: /* glsl */ `
uniform sampler2D lightMap;
varying vec4 vPlace;
void main() {
  vec4 baked = texture2D(lightMap, clamp(vPlace.xy / ${LIGHT_MAP.span}.0 + 0.5, 0.02, 0.98));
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
  gl_FragColor = vec4(asScenery(colour, vec3(vPlace.x, 0.0, vPlace.y)), 1.0) * 0.86;
}`,
};
