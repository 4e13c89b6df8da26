// The shaders of overlay/glsl.ts and babylon/glsl.ts for WebGPU, line for line. The reasons are given there.
// Babylon would ask a server for any include that has not been imported.
import '@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneFragment.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneFragmentDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneVertex.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneVertexDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/fogFragmentDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/fogVertexDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/logDepthDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/logDepthFragment.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/logDepthVertex.js';
import { GROUND_CLASSES } from '../overlay/index.js';

const shared = /* wgsl */ `
varying vGlow: vec4f;
varying vUpper: vec4f;
varying vLower: vec4f;
varying vMarks: vec4f;
varying vPlace: vec4f;
varying vGround: vec4f;
varying vNear: f32;
uniform flatness: f32;
#include<logDepthDeclaration>`;

const vertexSource = /* wgsl */ `
attribute position: vec3f;
attribute polygons: vec4f;
attribute shares: vec4f;
attribute placement: vec2f;
attribute walled: f32;
uniform world: mat4x4f;
uniform view: mat4x4f;
uniform projection: mat4x4f;
uniform exponents: array<vec4f, ${GROUND_CLASSES / 4}>;
uniform grounds: array<vec4f, ${GROUND_CLASSES / 4}>;
uniform ramp: vec3f;
uniform marks: vec2f;
uniform cut: vec4f;
var scentTexels: texture_2d<f32>;
${shared}
#include<clipPlaneVertexDeclaration>
#include<fogVertexDeclaration>

fn unpack(colour: f32) -> vec3f {
  let rgb = u32(colour);
  return vec3f(vec3u(rgb >> 16u, (rgb >> 8u) & 255u, rgb & 255u)) / 255.0;
}

fn texelOf(polygon: f32, layer: u32) -> vec4f {
  let width = textureDimensions(scentTexels).x;
  let at = u32(polygon) * 2u + layer;
  return textureLoad(scentTexels, vec2u(at % width, at / width), 0);
}

fn scentIn(texel: vec4f) -> vec4f {
  let ground = u32(texel.z);
  let logStrength = texel.x - uniforms.exponents[ground / 4u][ground % 4u];
  let level = max(0.0, (logStrength - uniforms.ramp.x) / uniforms.ramp.y) * step(uniforms.ramp.z, logStrength);
  return vec4f(unpack(texel.y), min(1.0, min(level, 0.5 + 0.5 * level) * abs(texel.w)));
}

fn glowOf(texel: vec4f) -> vec4f {
  let scent = scentIn(texel);
  return vec4f(scent.rgb, 1.0) * scent.a * step(0.0, texel.w);
}

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let polygons = vertexInputs.polygons;
  let shares = vertexInputs.shares;
  let place = vec4f(vertexInputs.position, 1.0);
  let isPuff = polygons.x < 0.0;
  if (isPuff) {
    vertexOutputs.vGlow = vec4f(unpack(polygons.y), shares.w);
    vertexOutputs.vMarks = vec4f(shares.xy, 0.0, -1.0);
  } else {
    let upper = texelOf(polygons.x, 0u);
    let lower = texelOf(polygons.x, 1u);
    let own = scentIn(upper);
    let blended = glowOf(upper) * shares.x + glowOf(texelOf(polygons.y, 0u)) * shares.y +
      glowOf(texelOf(polygons.z, 0u)) * shares.z + glowOf(texelOf(polygons.w, 0u)) * shares.w;
    let ground = u32(upper.z);
    vertexOutputs.vUpper = own;
    vertexOutputs.vLower = scentIn(lower);
    vertexOutputs.vGlow = mix(blended, vec4f(own.rgb, 1.0) * own.a, uniforms.flatness);
    vertexOutputs.vGround = vec4f(unpack(uniforms.grounds[ground / 4u][ground % 4u]), vertexInputs.walled);
    vertexOutputs.vMarks = vec4f(vertexInputs.placement.x, f32(lower.w < 0.0), f32(polygons.x == uniforms.marks.x), uniforms.marks.y);
  }
  vertexOutputs.vPlace = vec4f(place.xyz, dot(uniforms.cut, place));

  let worldPos = uniforms.world * place;
  #include<clipPlaneVertex>
  var seen = (uniforms.view * worldPos).xyz;
  // Babylon's own include for this reads the scene's uniform buffer.
  #ifdef FOG
    vertexOutputs.vFogDistance = seen;
  #endif

  vertexOutputs.vNear = smoothstep(0.025, 0.075, abs(uniforms.projection[1][1]) / select(length(seen), 1.0, uniforms.projection[3][3] == 1.0));
  if (isPuff) { seen += vec3f(shares.xy * shares.z, 0.0); }
  let sight = select(normalize(seen), vec3f(0.0, 0.0, sign(seen.z)), uniforms.projection[3][3] == 1.0);
  let steepness = max(0.2, abs(dot(sight, uniforms.view[1].xyz)));
  let slide = select((0.04 + 1.5 * vertexInputs.placement.y) / steepness + 0.001 * length(seen), shares.z, isPuff);
  vertexOutputs.position = uniforms.projection * vec4f(seen - sight * min(slide, 0.5 * length(seen)), 1.0);
  #include<logDepthVertex>
}`;

const fragmentSource = /* wgsl */ `
${shared}
uniform visibility: f32;
#include<clipPlaneFragmentDeclaration>
#include<fogFragmentDeclaration>
const LINE = vec3f(0.85, 0.92, 1.0);

// Babylon's helpers have this too, but they also hide WGSL's own \`saturate\`.
fn toLinear(colour: vec3f) -> vec3f {
  return pow(colour, vec3f(2.2));
}

fn over(below: vec4f, colour: vec3f, glow: f32, cover: f32) -> vec4f {
  return vec4f(colour * glow, cover) + below * (1.0 - cover);
}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let marks = fragmentInputs.vMarks;
  let place = fragmentInputs.vPlace;
  let ground = fragmentInputs.vGround;
  let flatness = uniforms.flatness;
  let blend = saturate(fragmentInputs.vGlow);
  let upper = saturate(fragmentInputs.vUpper);
  let lower = saturate(fragmentInputs.vLower);
  let outward = saturate(marks.x);
  let outwardPerPixel = max(length(vec2f(dpdx(marks.x), dpdy(marks.x))), 1e-5);
  let pixelsToEdge = (1.0 - outward) / outwardPerPixel;
  let edge = 1.0 - smoothstep(0.0, 1.1, pixelsToEdge);
  let phase = (place.x + place.z) * 1.25;
  let phasePerPixel = fwidth(phase);
  #include<clipPlaneFragment>
  let isPuff = marks.w < 0.0;
  if (place.w > 0.0 || (!isPuff && edge * marks.w + blend.a + lower.a + marks.z + flatness <= 0.0)) { discard; }

  var paint = over(vec4f(ground.rgb, 1.0) * 0.92 * flatness, LINE, edge * marks.w, edge * marks.w);

  let tiled = saturate(fragmentInputs.vNear) * (1.0 - flatness);
  let hue = mix(saturate(blend.rgb / max(blend.a, 1e-4)), upper.rgb, tiled * step(1e-4, upper.a));
  let blended = mix(blend.a, upper.a, 0.18 + 0.62 * tiled);
  var glow = 0.2 * blended + 0.8 * smoothstep(0.3, 1.05, blended);
  let pixelsToRim = (0.965 - outward) / outwardPerPixel;
  let tile = smoothstep(-1.0, 0.0, pixelsToRim) * smoothstep(0.15, 0.6, blended) * (0.85 + 0.4 * pow(outward, 5.0));
  glow *= mix(1.0, 0.3 + 0.7 * tile, tiled);
  var heart = mix(hue, sqrt(hue) + 0.16, 0.75 * smoothstep(0.62, 1.0, blended));
  heart *= 1.36 - 0.52 * dot(hue, vec3f(0.3, 0.6, 0.1));
  paint = over(paint, heart, glow, min(0.9, glow + 0.15 * blended));
  let rim = mix(0.3 * edge, 1.3 * upper.a * (1.0 - smoothstep(0.3, 1.4, abs(pixelsToRim))), tiled) * upper.a * upper.a;
  paint = over(paint, sqrt(upper.rgb) * (1.0 - flatness), rim * (1.0 + flatness), rim * (1.0 + flatness));

  let masked = 0.85 * marks.y * smoothstep(0.2, 0.85, lower.a);
  let stripe = smoothstep(-phasePerPixel, phasePerPixel, 0.15 - 0.08 * tiled - abs(fract(phase) - 0.5));
  paint = over(paint, upper.rgb, 0.1 * masked * upper.a, 0.6 * masked);
  let heartShape = mix(1.0 - outward * outward, 1.6 * saturate(pixelsToEdge - 0.6 / outwardPerPixel), flatness);
  let spot = 0.8 * (1.0 - marks.y) * heartShape * smoothstep(0.3, 0.8, lower.a);
  let second = spot + stripe * masked;
  paint = over(paint, lower.rgb, second, second);

  let wall = 0.8 * flatness * step(0.98 * marks.x, ground.a) * (1.0 - smoothstep(1.0, 2.0, pixelsToEdge));
  paint = over(paint, LINE, wall, wall);

  let outline = 1.0 - smoothstep(1.8, 2.8, pixelsToEdge);
  let highlight = marks.z * (0.1 + 0.85 * outline);
  paint = saturate(over(paint, vec3f(1.0), highlight, highlight));
  if (isPuff) { paint = vec4f(blend.rgb, 1.0) * blend.a * (1.0 - smoothstep(0.0, 1.0, length(marks.xy))); }

  var colour = paint.rgb;
  var dimGround = vec3f(0.3);
  #ifdef FOG
    let clearness = CalcFogFactor();
    colour = mix(uniforms.vFogColor * paint.a, colour, clearness);
    dimGround = mix(uniforms.vFogColor, dimGround, clearness);
  #endif
  #ifdef IMAGEPROCESSINGPOSTPROCESS
    let clear = 1.0 - paint.a;
    colour = saturate(toLinear(colour + clear * dimGround) - clear * toLinear(dimGround));
  #endif
  fragmentOutputs.color = vec4f(colour, paint.a) * uniforms.visibility;
  #include<logDepthFragment>
}`;

export const wgsl = { vertexSource, fragmentSource };
