import { GROUND_CLASSES } from './scent-texels.js';

/** What an engine puts into a shader: its declarations, and its code for clipping, fog and depth. */
export interface Hooks {
  readonly head: string;
  /** In the vertex shader it must declare `vec3 seen`, the position in view space. */
  readonly start: string;
  /** In the fragment shader it must write the output from `paint`, which is premultiplied sRGB. */
  readonly end: string;
}

const VARYINGS = /* glsl */ `
varying vec4 vGlow;
varying vec4 vUpper;
varying vec4 vLower;
varying vec4 vMarks;
varying vec4 vPlace;
varying vec4 vGround;
varying float vNear;`;

/** `head` must give `position`, `view` and `projection`. scent-texels.ts and plumes.ts describe the data. */
export const vertexShader = ({ head, start, end }: Hooks): string => /* glsl */ `
${head}
attribute vec4 polygons;
attribute vec4 shares;
attribute vec2 placement;
attribute float walled;
uniform highp sampler2D scentTexels;
uniform vec4 exponents[${GROUND_CLASSES / 4}];
// Natural logarithms: of the ramp's low end, of its span, and of the strength below which the field forgets.
uniform vec3 ramp;
// The outlined polygon, and the opacity of edges.
uniform vec2 marks;
// The cut-away as a plane in the mesh's own space, which a floating origin does not move.
uniform vec4 cut;
// The colour of each class of ground, which shows while flatness is 1.
uniform vec4 grounds[${GROUND_CLASSES / 4}];
uniform float flatness;
${VARYINGS}

vec3 unpack(float colour) {
  int rgb = int(colour);
  return vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0;
}

vec4 texelOf(float polygon, int layer) {
  int width = textureSize(scentTexels, 0).x;
  int at = int(polygon) * 2 + layer;
  return texelFetch(scentTexels, ivec2(at % width, at / width), 0);
}

// The scent's colour, and its place on the ramp as of now.
vec4 scentIn(vec4 texel) {
  int ground = int(texel.z);
  float logStrength = texel.x - exponents[ground / 4][ground % 4];
  float level = max(0.0, (logStrength - ramp.x) / ramp.y) * step(ramp.z, logStrength);
  // Past the top the ramp goes on at half its slope, so a strong scent that is drawn faintly still shows a gradient.
  level = min(level, 0.5 + 0.5 * level);
  return vec4(unpack(texel.y), min(1.0, level * abs(texel.w)));
}

vec4 glowOf(vec4 texel) {
  vec4 scent = scentIn(texel);
  return vec4(scent.rgb, 1.0) * scent.a * step(0.0, texel.w);
}

void paintGround() {
  vec4 upper = texelOf(polygons.x, 0);
  vec4 lower = texelOf(polygons.x, 1);
  vUpper = scentIn(upper);
  vLower = scentIn(lower);
  vGlow = glowOf(upper) * shares.x + glowOf(texelOf(polygons.y, 0)) * shares.y +
    glowOf(texelOf(polygons.z, 0)) * shares.z + glowOf(texelOf(polygons.w, 0)) * shares.w;
  vGlow = mix(vGlow, vec4(vUpper.rgb, 1.0) * vUpper.a, flatness);
  int ground = int(upper.z);
  vGround = vec4(unpack(grounds[ground / 4][ground % 4]), walled);
  vMarks = vec4(placement.x, lower.w < 0.0 ? 1.0 : 0.0, polygons.x == marks.x ? 1.0 : 0.0, marks.y);
}

// A negative opacity of edges tells the fragment shader that this is smoke.
void paintPuff() {
  vGlow = vec4(unpack(polygons.y), shares.w);
  vUpper = vLower = vGround = vec4(0.0);
  vMarks = vec4(shares.xy, 0.0, -1.0);
}

void main() {
  bool isPuff = polygons.x < 0.0;
  if (isPuff) paintPuff();
  else paintGround();
  vPlace = vec4(position, dot(cut, vec4(position, 1.0)));
  ${start}

  // 1 where a metre takes a good share of the picture.
  vNear = smoothstep(0.025, 0.075, abs(projection[1][1]) / (projection[3][3] == 1.0 ? 1.0 : length(seen)));
  // Sliding along the line of sight wins the depth test against the ground without moving on screen.
  if (isPuff) seen.xy += shares.xy * shares.z;
  vec3 sight = projection[3][3] == 1.0 ? vec3(0.0, 0.0, sign(seen.z)) : normalize(seen);
  float steepness = max(0.2, abs(dot(sight, view[1].xyz)));
  float slide = isPuff ? shares.z : (0.04 + 1.5 * placement.y) / steepness + 0.001 * length(seen);
  gl_Position = projection * vec4(seen - sight * min(slide, 0.5 * length(seen)), 1.0);
  ${end}
}`;

export const fragmentShader = ({ head, start, end }: Hooks): string => /* glsl */ `
${head}
${VARYINGS}
uniform float flatness;
const vec3 LINE = vec3(0.85, 0.92, 1.0);

// Premultiplied: adds \`glow\` of a colour and hides \`cover\` of what lies beneath.
vec4 over(vec4 below, vec3 colour, float glow, float cover) {
  return vec4(colour * glow, cover) + below * (1.0 - cover);
}

void main() {
  // Multisampling shades the centre of a pixel even outside the triangle, where varyings run past their range.
  vec4 blend = saturate(vGlow);
  vec4 upper = saturate(vUpper);
  vec4 lower = saturate(vLower);
  float outward = saturate(vMarks.x);
  float outwardPerPixel = max(length(vec2(dFdx(vMarks.x), dFdy(vMarks.x))), 1e-5);
  float pixelsToEdge = (1.0 - outward) / outwardPerPixel;
  float edge = 1.0 - smoothstep(0.0, 1.1, pixelsToEdge);
  float phase = (vPlace.x + vPlace.z) * 1.25;
  float phasePerPixel = fwidth(phase);
  ${start}
  bool isPuff = vMarks.w < 0.0;
  if (vPlace.w > 0.0 || !isPuff && edge * vMarks.w + blend.a + lower.a + vMarks.z + flatness <= 0.0) discard;

  vec4 paint = over(vec4(vGround.rgb, 1.0) * 0.92 * flatness, LINE, edge * vMarks.w, edge * vMarks.w);

  // From afar a smooth glow makes the trail. From close each polygon shows its own strength, as a tile lit at its rim.
  float tiled = saturate(vNear) * (1.0 - flatness);
  float level = blend.a;
  vec3 hue = mix(saturate(blend.rgb / max(level, 1e-4)), upper.rgb, tiled * step(1e-4, upper.a));
  float blended = mix(level, upper.a, 0.18 + 0.62 * tiled);
  float glow = 0.2 * blended + 0.8 * smoothstep(0.3, 1.05, blended);
  float pixelsToRim = (0.965 - outward) / outwardPerPixel;
  float tile = smoothstep(-1.0, 0.0, pixelsToRim) * smoothstep(0.15, 0.6, blended) * (0.85 + 0.4 * pow(outward, 5.0));
  glow *= mix(1.0, 0.3 + 0.7 * tile, tiled);
  vec3 heart = mix(hue, sqrt(hue) + 0.16, 0.75 * smoothstep(0.62, 1.0, blended));
  // Pale hues are dimmed to match the rest. It hides more than it adds, or the ground would muddy the hue.
  heart *= 1.36 - 0.52 * dot(hue, vec3(0.3, 0.6, 0.1));
  paint = over(paint, heart, glow, min(0.9, glow + 0.15 * blended));
  float rim = mix(0.3 * edge, 1.3 * upper.a * (1.0 - smoothstep(0.3, 1.4, abs(pixelsToRim))), tiled) * upper.a * upper.a;
  paint = over(paint, sqrt(upper.rgb) * (1.0 - flatness), rim * (1.0 + flatness), rim * (1.0 + flatness));

  // A second scent shows as a tint, or as hatching where it is masked.
  float masked = 0.85 * vMarks.y * smoothstep(0.2, 0.85, lower.a);
  float stripe = smoothstep(-phasePerPixel, phasePerPixel, 0.15 - 0.08 * tiled - abs(fract(phase) - 0.5));
  paint = over(paint, upper.rgb, 0.1 * masked * upper.a, 0.6 * masked);
  float heartShape = mix(1.0 - outward * outward, 1.6 * clamp(pixelsToEdge - 0.6 / outwardPerPixel, 0.0, 1.0), flatness);
  float spot = 0.8 * (1.0 - vMarks.y) * heartShape * smoothstep(0.3, 0.8, lower.a);
  float second = spot + stripe * masked;
  paint = over(paint, lower.rgb, second, second);

  float wall = 0.8 * flatness * step(0.98 * vMarks.x, vGround.a) * (1.0 - smoothstep(1.0, 2.0, pixelsToEdge));
  paint = over(paint, LINE, wall, wall);

  float outline = 1.0 - smoothstep(1.8, 2.8, pixelsToEdge);
  float highlight = vMarks.z * (0.1 + 0.85 * outline);
  paint = saturate(over(paint, vec3(1.0), highlight, highlight));
  if (isPuff) paint = vec4(blend.rgb, 1.0) * blend.a * (1.0 - smoothstep(0.0, 1.0, length(vMarks.xy)));
  ${end}
}`;
