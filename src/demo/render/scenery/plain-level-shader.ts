import { Area } from '../../level/level.js';
import type { Shader } from '../atmosphere.js';

export const plainLevelShader: Shader = {
  name: 'plain level',
  alpha: 'gauzy',
  twoSided: true,
  attributes: ['paint'],
  uniforms: ['mapOrigin', 'mapSize', 'watched'],
  samplers: ['floorMap'],
  vertex: /* glsl */ `
attribute vec3 position;
// The file's colour, or below zero without one, and the surface.
attribute vec4 paint;
varying vec4 vPaint;
varying vec3 vPlace;
void main() {
  vPaint = paint;
  vPlace = position;
  gl_Position = viewProjection * vec4(position, 1.0);
}`,
  fragment: /* glsl */ `
uniform sampler2D floorMap;
uniform vec3 mapOrigin;
// The map's side and the height that it spans, the walker's height, and 1 while roofs are faded.
uniform vec4 mapSize;
// The animal that is watched, and the radius to clear round the line of sight to it.
uniform vec4 watched;
varying vec4 vPaint;
varying vec3 vPlace;

vec3 lit(vec3 normal) {
  float height = clamp((vPlace.y - mapOrigin.y) / (mapSize.y + 2.5 * mapSize.z), 0.0, 1.0);
  vec3 floorColour = mix(vec3(0.2, 0.45, 0.37), vec3(0.46, 0.64, 0.38), height);
  vec3 wallColour = mix(vec3(0.66, 0.66, 0.54), vec3(0.9, 0.88, 0.66), height);
  if (abs(vPaint.w - ${Area.stone}.0) < 0.5) floorColour = vec3(0.48, 0.47, 0.42) + 0.15 * height;
  if (vPaint.r >= 0.0) {
    // Half as vivid, and warmed against the blue of the dusk.
    vec3 muted = mix(vec3(dot(vPaint.rgb, vec3(0.3, 0.55, 0.15))), vPaint.rgb, 0.65) * vec3(1.0, 1.0, 0.76);
    floorColour = (0.1 + 0.55 * muted) * (1.0 + 0.25 * height);
    wallColour = 0.14 + 0.8 * muted;
  }
  if (abs(vPaint.w - ${Area.water}.0) < 0.5) floorColour = mix(floorColour, vec3(0.14, 0.36, 0.62), 0.8);
  vec3 colour = mix(wallColour, floorColour, smoothstep(0.55, 0.8, normal.y));
  // Some grain shows the pace at which a bare floor goes by.
  vec2 along = normal.y > 0.5 ? vPlace.xz : vec2(vPlace.x + vPlace.z, vPlace.y);
  colour *= 0.88 + 0.16 * mottle(0.4 * along / mapSize.z) + 0.08 * mottle(3.0 * along / mapSize.z);
  // A cool light from the side opposite the sun tells the shaded walls apart.
  vec3 fill = vec3(0.1, 0.13, 0.2) * max(0.0, dot(normal, vec3(0.3, 0.0, 0.95)));
  colour *= skyLight(normal.y) * 1.2 + 0.8 * sunLight(normal) + fill;
  return colour;
}

// What is faded here lets clicks through by the same rule, in \`isFaded\`.
void main() {
  vec3 normal = normalize(cross(dFdx(vPlace), dFdy(vPlace)));
  vec2 heads = texture2D(floorMap, (vPlace.xz - mapOrigin.xz) / mapSize.x).rg * mapSize.y + mapOrigin.y + mapSize.z;
  float head = max(heads.x, watched.y + mapSize.z);
  float top = min(focus.w, mapSize.w > 0.0 ? min(head, heads.y) : 1e6);
  vec3 sight = normalize(cameraPosition - watched.xyz);
  float along = dot(vPlace - watched.xyz, sight);
  float aside = (length(vPlace - watched.xyz - sight * along) + 3.0 * max(0.0, -along)) / watched.w;
  float solid = vPlace.y < head ? 1.0 : smoothstep(0.95, 1.05, aside);
  bool isWall = abs(normal.y) < 0.5;
  // The backs of low walls show, or a pillar that is cut short would be two loose planks.
  if (vPlace.y > top || solid < 0.1 || !gl_FrontFacing && !(isWall && vPlace.y < head)) discard;
  bool isRim = isWall && vPlace.y > (aside < 0.95 ? min(top, head) : top) - 0.08 * mapSize.z;
  gl_FragColor = vec4(asScenery(isRim ? vec3(0.8, 0.7, 0.6) : lit(normal), vPlace), solid);
}`,
};
