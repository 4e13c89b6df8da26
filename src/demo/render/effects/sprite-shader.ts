import type { Shader } from '../atmosphere.js';
import { houndMarks } from '../marks.js';

/** Those up to `shadow` are soft, and belong to the world: in the air, scenery hides them and no others. */
export const Shape = {
  glow: 0,
  shadow: 1,
  ring: 2,
  dot: 3,
  chevron: 4,
  cross: 5,
  star: 6,
  pointer: 7,
  paw: 8,
  badge: 9,
  line: 10,
} as const;

export const spriteAttributes = ['spot', 'ink', 'form'];

const placings = {
  ground: /* glsl */ `
  vec2 along = vec2(sin(form.z), cos(form.z));
  vec2 offset = (along * position.y * form.w + vec2(along.y, -along.x) * position.x) * spot.w;
  // All its corners go the same share of the way to the eye, or a large ring would bend.
  float share = min(0.5, (0.5 + 0.7 * spot.w) / distance(spot.xyz, cameraPosition));
  vec3 place = mix(spot.xyz + vec3(offset.x, 0.0, offset.y), cameraPosition, share);
  bool isOnTop = shape == ${Shape.line};
  if (isOnTop) {
    place = mix(spot.xyz, form.yzw, 0.5 + 0.5 * position.y);
    vec3 side = normalize(cross(form.yzw - spot.xyz, cameraPosition - place) + 1e-6);
    place += side * position.x * spot.w * lens.x * max(0.0, -(view * vec4(place, 1.0)).z);
  }`,
  air: /* glsl */ `
  vec3 place = nearer(spot.xyz + (vec4(position.xy * spot.w + vec2(0.0, form.z), 0.0, 0.0) * view).xyz, spot.w);
  bool isOnTop = shape > ${Shape.shadow};`,
};
export type Placing = keyof typeof placings;

const fragment = /* glsl */ `
uniform sampler2D badges;
varying vec4 vInk;
varying vec4 vForm;
const vec4 RIM = vec4(0.07, 0.06, 0.14, 1.0);
void main() {
  vec2 p = vForm.xy;
  vec2 q = abs(p);
  float r = length(p);
  float pixel = 0.5 * (length(dFdx(p)) + length(dFdy(p)));
  float radial = length(vec2(dFdx(r), dFdy(r)));
  float across = fwidth(p.x);
  vec4 badge = texture2D(badges, vec2((vForm.w + 0.5 + 0.5 * p.x) / ${Object.keys(houndMarks).length}.0, 0.5 - 0.5 * p.y), -0.6);
  int shape = int(vForm.z + 0.5);
  vec4 paint = vec4(vInk.rgb, 1.0);
  if (shape == ${Shape.glow}) {
    paint = vec4(vInk.rgb, 0.25) * pow(1.0 - smoothstep(0.0, 1.0, r), 2.0);
  } else if (shape == ${Shape.shadow}) {
    paint *= 1.0 - smoothstep(0.3, 1.0, r);
  } else if (shape == ${Shape.ring}) {
    float line = 1.0 - smoothstep(0.7, 1.7, abs(r - 1.0 + 2.0 * radial) / radial);
    float drawn = step(0.5 + atan(p.x, -p.y) / 6.2832, vForm.w);
    paint *= line * mix(0.25, 1.0, drawn) + 0.12 * step(r, 0.98) * r * r * r;
  } else if (shape == ${Shape.badge}) {
    paint = vec4(badge.rgb, 1.0) * badge.a;
  } else if (shape == ${Shape.line}) {
    paint = mix(paint, 0.6 * RIM, smoothstep(0.75 - across, 0.75, q.x)) * (1.0 - smoothstep(1.0 - across, 1.0, q.x));
  } else {
    // The distance to the glyph, which gets a dark rim to show on bright scent.
    float gap = r - 0.62;
    if (shape == ${Shape.chevron}) gap = max(abs(p.y + q.x * 0.9 - 0.36) * 0.74 - 0.17, q.x - 0.68);
    if (shape == ${Shape.cross}) gap = max(abs(q.x - q.y) * 0.7 - 0.14, r - 0.75);
    if (shape == ${Shape.star}) gap = (sqrt(q.x) + sqrt(q.y) - 0.95) * 0.5;
    if (shape == ${Shape.pointer}) gap = max(q.x * 0.83 - (p.y + 0.6) * 0.55, p.y - 0.45);
    if (shape == ${Shape.paw}) {
      float toes = min(distance(vec2(q.x, p.y), vec2(0.22, 0.58)), distance(vec2(q.x, p.y), vec2(0.58, 0.16))) - 0.19;
      gap = min(toes, length((p + vec2(0.0, 0.3)) * vec2(0.85, 1.0)) - 0.36);
    }
    float rim = shape == ${Shape.star} || shape == ${Shape.paw} ? 0.0 : 0.7 * (1.0 - smoothstep(0.14 - pixel, 0.14 + pixel, gap));
    paint = mix(paint, RIM * rim, smoothstep(-0.7 * pixel, 0.7 * pixel, gap));
  }
  gl_FragColor = paint * vInk.a;
}`;

export const spriteShader = (placing: Placing): Shader => ({
  name: 'sprites',
  attributes: spriteAttributes,
  samplers: ['badges'],
  alpha: 'blended',
  twoSided: true,
  fragment,
  vertex: /* glsl */ `
attribute vec3 position;
// Its middle and radius. For a line, one end and half its width in CSS pixels.
attribute vec4 spot;
attribute vec4 ink;
// Its shape, and then its part, its heading or lift, and its stretch. For a line, the other end.
attribute vec4 form;
varying vec4 vInk;
varying vec4 vForm;
void main() {
  int shape = int(form.x);
  ${placings[placing]}
  vInk = ink;
  vForm = vec4(position.xy, form.xy);
  gl_Position = viewProjection * vec4(place, 1.0);
  if (isOnTop) gl_Position.z = -0.999 * gl_Position.w;
  // What stands above the cut-away goes with it.
  if (spot.y > focus.w) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}`,
});
