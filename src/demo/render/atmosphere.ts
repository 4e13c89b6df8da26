import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { unit, type Vec3 } from '../level/vector.js';

/** Towards the setting sun. */
export const sunDirection: Vec3 = unit([-0.82, 0.4, 0.36]);

const glslVector = (vector: Vec3): string => `vec3(${vector.map((value) => value.toFixed(4)).join(', ')})`;

/** Light and air, shared by every shader of the stage. Colours are worked in sRGB, as a painter would. */
const prelude = /* glsl */ `
precision highp float;
uniform mat4 viewProjection;
uniform mat4 view;
uniform vec3 cameraPosition;
// Seconds of ambient motion, rain from 0 to 1, and the wind's x and z in m/s.
uniform vec4 weather;
// The distances at which haze starts and is thickest, and the size of a pixel as a share of the canvas.
uniform vec4 haze;
// What the camera looks at, and the cut-away height.
uniform vec4 focus;
const vec3 SUN = ${glslVector(sunDirection)};

vec3 skyLight(float up) {
  return mix(vec3(0.27, 0.23, 0.36), vec3(0.35, 0.41, 0.66), 0.5 + 0.5 * up);
}

vec3 sunLight(vec3 normal) {
  return vec3(1.0, 0.58, 0.27) * max(0.0, dot(normal, SUN)) * (1.0 - 0.75 * weather.y);
}

const vec3 LAMP = vec3(1.35, 0.8, 0.32);

// By place on the screen, from 0 to 1: afterglow at the top left, night at the bottom.
vec3 dusk(vec2 screen) {
  float height = screen.y - 0.22 * screen.x;
  vec3 colour = mix(vec3(0.075, 0.075, 0.17), vec3(0.27, 0.21, 0.4), smoothstep(-0.2, 0.62, height));
  colour = mix(colour, vec3(0.8, 0.47, 0.45), smoothstep(0.5, 1.15, height));
  return mix(colour, vec3(0.17, 0.2, 0.29) * (0.5 + screen.y), 0.85 * weather.y);
}

// The colour that the air adds in front of a point, and the share of the point's own colour that gets through.
vec4 airBefore(vec3 place, vec4 clip) {
  vec2 screen = clamp(clip.xy / max(clip.w, 0.01), -1.2, 1.2);
  float thickness = 0.85 * smoothstep(haze.x, haze.y, distance(place, cameraPosition)) + 0.14 * weather.y;
  float vignette = 1.0 - 0.13 * dot(screen, screen);
  return vec4(dusk(screen * 0.5 + 0.5) * thickness, (1.0 - thickness) * vignette);
}

// Moves a point towards the eye, which changes its depth but not its place on screen.
vec3 nearer(vec3 place, float metres) {
  vec3 sight = cameraPosition - place;
  return place + sight * min(0.5, metres / length(sight));
}
`;

export interface Shader {
  readonly name: string;
  readonly vertex: string;
  readonly fragment: string;
  /** Besides `position`. */
  readonly attributes?: readonly string[];
  readonly uniforms?: readonly string[];
  readonly samplers?: readonly string[];
  /** Whether it outputs premultiplied colour, to be blended. */
  readonly blended?: boolean;
  readonly twoSided?: boolean;
}

/** The order of drawing. Layers up to `sky` are opaque. */
export const Layer = {
  props: 0,
  ground: 1,
  sky: 2,
  water: 3,
  veil: 4,
  scent: 5,
  groundSprites: 6,
  silhouettes: 7,
  figures: 8,
  cover: 9,
  airSprites: 10,
  weather: 11,
  marks: 12,
} as const;

/** Makes materials that share one light and weather. They keep these vectors, so changing one reaches them all. */
export class Atmosphere {
  readonly weather = new Vector4();
  readonly haze = new Vector4();
  readonly focus = new Vector4();

  constructor(readonly scene: Scene) {}

  material(shader: Shader): ShaderMaterial {
    const material = new ShaderMaterial(
      shader.name,
      this.scene,
      { vertexSource: prelude + shader.vertex, fragmentSource: prelude + shader.fragment },
      {
        attributes: ['position', ...(shader.attributes ?? [])],
        uniforms: ['viewProjection', 'view', 'cameraPosition', 'weather', 'haze', 'focus', ...(shader.uniforms ?? [])],
        samplers: [...(shader.samplers ?? [])],
        needAlphaBlending: shader.blended ?? false,
      },
    );
    material.setVector4('weather', this.weather).setVector4('haze', this.haze).setVector4('focus', this.focus);
    if (shader.blended) material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    material.backFaceCulling = !shader.twoSided;
    material.sideOrientation = Constants.MATERIAL_CounterClockWiseSideOrientation;
    return material;
  }
}
