import type { Shader } from '../atmosphere.js';

/** Per instance, in the order that `Figures` lists them. */
export const figureAttributes = ['stand', 'gait', 'posture', 'lean', 'tint'];

const posing = /* glsl */ `
attribute vec3 position;
// The colour, and the part's number plus half its glow.
attribute vec4 coat;
// Position and heading.
attribute vec4 stand;
// Phase, swing of the legs, trot (0) to gallop (1), scale.
attribute vec4 gait;
// How far the neck is lowered, turn of the head, sitting, crouching.
attribute vec4 posture;
// Slope underfoot, roll, wag of the tail, lift of the tail.
attribute vec4 lean;
// The silhouette's colour, and how much it shines by itself.
attribute vec4 tint;
// (z, y) of the neck, head, tail, shoulder and hip.
uniform vec2 joints[5];

vec2 turned(vec2 point, vec2 pivot, float angle) {
  vec2 arm = point - pivot;
  return pivot + arm * cos(angle) + vec2(arm.y, -arm.x) * sin(angle);
}

vec3 posed() {
  vec3 p = position;
  int part = int(coat.w);
  vec2 shoulder = joints[3];
  float sit = posture.z;
  if (part == 2) {
    p.zy = turned(p.zy, joints[1], 0.45 * sit - 0.55 * posture.x);
    p.xz = turned(p.xz, vec2(0.0, joints[1].x), 0.4 * posture.y);
  }
  if (part == 1 || part == 2) {
    p.zy = turned(p.zy, joints[0], posture.x + 0.1 * gait.y * sin(gait.x * 2.0));
    p.xz = turned(p.xz, vec2(0.0, joints[0].x), 0.7 * posture.y);
  }
  if (part == 3) {
    p.zy = turned(p.zy, joints[2], lean.w);
    p.xz = turned(p.xz, vec2(0.0, joints[2].x), lean.z);
  }
  if (part >= 4) {
    bool hind = part >= 6;
    float right = float(part % 2);
    vec2 top = hind ? joints[4] : shoulder;
    float phase = gait.x + (hind ? 3.1416 : 0.0) + right * mix(3.1416, 0.6, gait.z);
    float lift = max(0.0, -cos(phase)) * gait.y * step(p.y, 0.1);
    p.zy = turned(p.zy, vec2(top.x, 0.45 * top.y), 1.3 * lift);
    p.zy = turned(p.zy, top, sin(phase) * gait.y - (hind ? 0.85 * sit : 0.0));
    p.y *= 1.0 - 0.7 * posture.w;
  } else {
    p.y -= 0.7 * posture.w * shoulder.y;
  }
  if (part != 4 && part != 5) p.zy = turned(p.zy, shoulder, -0.68 * sit);

  float bound = gait.y * gait.z;
  p.zy = turned(p.zy, vec2(0.0, shoulder.y), lean.x + 0.15 * bound * cos(gait.x));
  // Splayed legs are shorter, so the body dips to keep the paws on the ground.
  p.y += 0.09 * bound * (0.6 - sin(gait.x)) - 0.6 * shoulder.y * (1.0 - cos(gait.y * sin(gait.x))) - 0.03;
  p.xy = turned(p.xy, vec2(0.0, shoulder.y), lean.y);
  p.y -= (shoulder.y - 0.22) * min(1.0, abs(lean.y) / 1.5);
  p.xz = turned(p.xz, vec2(0.0), stand.w);
  return stand.xyz + p * gait.w;
}
`;

const shared = { attributes: ['coat', ...figureAttributes], uniforms: ['joints'], blended: true };

/** Figures are lit more brightly than the scenery, so that they stand out at dusk. */
export const figureShader: Shader = {
  ...shared,
  name: 'figure',
  vertex: /* glsl */ `${posing}
varying vec3 vOffset;
varying vec4 vCoat;
varying vec4 vAir;
void main() {
  vec3 place = posed();
  vOffset = place - stand.xyz;
  vCoat = vec4(coat.rgb, max(2.0 * fract(coat.w), tint.w));
  gl_Position = viewProjection * vec4(place, 1.0);
  vAir = mix(airBefore(place, gl_Position), vec4(0.0, 0.0, 0.0, 1.0), min(1.0, 2.5 * tint.w));
}`,
  fragment: /* glsl */ `
varying vec3 vOffset;
varying vec4 vCoat;
varying vec4 vAir;
void main() {
  vec3 normal = normalize(cross(dFdx(vOffset), dFdy(vOffset)));
  vec3 light = skyLight(normal.y) * 1.15 + 0.62 * sunLight(normal) + vec3(0.2, 0.15, 0.04) * max(0.0, normal.y);
  light += vCoat.w * vec3(0.9, 0.85, 0.6);
  gl_FragColor = vec4(vCoat.rgb * min(light, 1.15) * vAir.w + vAir.rgb, 1.0);
}`,
};

/** Pale and see-through, with just enough shading to show its shape. */
export const ghostShader: Shader = {
  ...shared,
  name: 'ghost',
  vertex: /* glsl */ `${posing}
varying vec3 vOffset;
varying vec4 vTint;
void main() {
  vec3 place = posed();
  vOffset = place - stand.xyz;
  vTint = tint;
  gl_Position = viewProjection * vec4(place, 1.0);
}`,
  fragment: /* glsl */ `
varying vec3 vOffset;
varying vec4 vTint;
void main() {
  float up = abs(normalize(cross(dFdx(vOffset), dFdy(vOffset))).y);
  gl_FragColor = vec4(vTint.rgb * (0.7 + 0.4 * up), 0.85) * vTint.a;
}`,
};

/** Drawn where scenery is in front; the figure proper then covers whatever of it can be seen. */
export const silhouetteShader: Shader = {
  ...shared,
  name: 'silhouette',
  vertex: /* glsl */ `${posing}
varying vec3 vTint;
void main() {
  vTint = tint.rgb;
  gl_Position = viewProjection * vec4(nearer(posed(), 0.7 * gait.w), 1.0);
}`,
  fragment: /* glsl */ `
varying vec3 vTint;
void main() {
  gl_FragColor = vec4(vTint, 1.0) * 0.62;
}`,
};
