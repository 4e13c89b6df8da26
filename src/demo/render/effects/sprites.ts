import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Point } from 'navscent';
import type { Paint } from '../../level/shapes.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { Instances, makeMesh, quad } from '../meshes.js';

/** In the order in which the shader numbers them. */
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
} as const;

export interface Sprite {
  readonly shape: (typeof Shape)[keyof typeof Shape];
  readonly at: Point;
  /** Metres. */
  readonly radius: number;
  readonly colour: Paint;
  readonly opacity?: number;
  /** The share of a ring that is drawn in full. */
  readonly arc?: number;
  /** On the ground, the heading that it points along… */
  readonly heading?: number;
  /** …and how many times longer it is that way. */
  readonly stretch?: number;
  /** In the air, metres up the screen, which stays up even when seen from the top. */
  readonly lift?: number;
}

const attributes = ['spot', 'ink', 'form'];

const placings = {
  ground: /* glsl */ `
  vec2 along = vec2(sin(form.z), cos(form.z));
  vec2 offset = (along * position.y * form.w + vec2(along.y, -along.x) * position.x) * spot.w;
  vec3 place = nearer(spot.xyz + vec3(offset.x, 0.0, offset.y), 0.5 + 0.7 * spot.w);`,
  air: /* glsl */ `
  vec3 place = spot.xyz + (vec4(position.xy * spot.w + vec2(0.0, form.z), 0.0, 0.0) * view).xyz;`,
};

const fragment = /* glsl */ `
varying vec4 vInk;
varying vec4 vForm;
void main() {
  vec2 p = vForm.xy;
  float r = length(p);
  float pixel = 0.5 * (length(dFdx(p)) + length(dFdy(p)));
  float radial = length(vec2(dFdx(r), dFdy(r)));
  int shape = int(vForm.z + 0.5);
  float soft = 1.0 - smoothstep(0.0, 1.0, r);
  vec4 paint;
  if (shape == 0) {
    paint = vec4(vInk.rgb, 0.25) * soft * soft;
  } else if (shape == 1) {
    paint = vec4(vInk.rgb, 1.0) * (1.0 - smoothstep(0.3, 1.0, r));
  } else if (shape == 2) {
    float line = 1.0 - smoothstep(0.7, 1.7, abs(r - 1.0 + 2.0 * radial) / radial);
    float drawn = step(0.5 + atan(p.x, -p.y) / 6.2832, vForm.w);
    paint = vec4(vInk.rgb, 1.0) * (line * mix(0.25, 1.0, drawn) + 0.12 * step(r, 0.98) * r * r * r);
  } else {
    vec2 q = abs(p);
    // The distance to the glyph, which gets a dark rim to show on bright scent.
    float gap = r - 0.62;
    if (shape == 4) gap = max(abs(p.y + q.x * 0.9 - 0.36) * 0.74 - 0.17, q.x - 0.68);
    if (shape == 5) gap = max(abs(q.x - q.y) * 0.7 - 0.14, r - 0.75);
    if (shape == 6) gap = (sqrt(q.x) + sqrt(q.y) - 0.95) * 0.5;
    if (shape == 7) gap = max(q.x * 0.83 - (p.y + 0.6) * 0.55, p.y - 0.45);
    if (shape == 8) {
      float toes = min(distance(vec2(q.x, p.y), vec2(0.22, 0.58)), distance(vec2(q.x, p.y), vec2(0.58, 0.16))) - 0.19;
      gap = min(toes, length((p + vec2(0.0, 0.3)) * vec2(0.85, 1.0)) - 0.36);
    }
    float rim = shape == 6 || shape == 8 ? 0.0 : 0.7 * (1.0 - smoothstep(0.14 - pixel, 0.14 + pixel, gap));
    paint = mix(vec4(0.07, 0.06, 0.14, 1.0) * rim, vec4(vInk.rgb, 1.0), 1.0 - smoothstep(-0.7 * pixel, 0.7 * pixel, gap));
  }
  gl_FragColor = paint * vInk.a;
}`;

const spriteShader = (placing: string): Shader => ({
  name: 'sprites',
  attributes,
  blended: true,
  twoSided: true,
  fragment,
  vertex: /* glsl */ `
attribute vec3 position;
attribute vec4 spot;
attribute vec4 ink;
attribute vec4 form;
varying vec4 vInk;
varying vec4 vForm;
void main() {
  ${placing}
  vInk = ink;
  vForm = vec4(position.xy, form.xy);
  gl_Position = viewProjection * vec4(place, 1.0);
}`,
});

/** Simple shapes that lie on the ground or face the viewer, listed afresh every frame and drawn in one call. */
export class Sprites {
  private readonly instances: Instances;

  constructor(atmosphere: Atmosphere, placing: keyof typeof placings) {
    const material = atmosphere.material(spriteShader(placings[placing]));
    if (placing === 'air') material.depthFunction = Constants.ALWAYS;
    const layer = placing === 'ground' ? Layer.groundSprites : Layer.airSprites;
    this.instances = new Instances(makeMesh(material, layer, quad), attributes);
  }

  add({ shape, at, radius, colour, opacity = 1, arc = 1, heading = 0, stretch = 1, lift }: Sprite): void {
    this.instances
      .put(at.x, at.y, at.z, radius)
      .put(colour[0], colour[1], colour[2], opacity)
      .put(shape, arc, lift ?? heading, stretch);
  }

  flush(): void {
    this.instances.flush();
  }
}

export interface SpriteLayers {
  readonly ground: Sprites;
  readonly air: Sprites;
}

export const above = (point: Point, metres: number): Point => ({ x: point.x, y: point.y + metres, z: point.z });
