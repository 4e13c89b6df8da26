import { Constants } from '@babylonjs/core/Engines/constants.js';
import '@babylonjs/core/Engines/Extensions/engine.alphaToCoverage.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Vector2, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { unit, type Vec3 } from '../level/vector.js';

/** Towards the setting sun. */
export const sunDirection: Vec3 = unit([-0.82, 0.4, 0.36]);

/** How many pools of light the pack's guesses can make at once, and their radius in metres. */
export const POOLS = { most: 16, radius: 5 };

const glslVector = (vector: Vec3): string => `vec3(${vector.map((value) => value.toFixed(4)).join(', ')})`;

/** Light and air, shared by every shader of the stage. Colours are worked in sRGB, as a painter would. */
const prelude = /* glsl */ `
precision highp float;
uniform mat4 viewProjection;
uniform mat4 view;
uniform vec3 cameraPosition;
// Seconds of ambient motion, rain from 0 to 1, and the wind's x and z in m/s.
uniform vec4 weather;
// The distance at which haze starts, the metres over which it thickens, how grey the world is, and its lowest height.
uniform vec4 haze;
// What the camera looks at, and the cut-away height.
uniform vec4 focus;
// The metres that a CSS pixel spans one metre from the eye, and how far the scenery is dimmed.
uniform vec2 lens;
// The middle and the brightness of each pool of light, the brightest first.
uniform vec4 pools[${POOLS.most}];
const vec3 SUN = ${glslVector(sunDirection)};

vec3 skyLight(float up) {
  return mix(vec3(0.27, 0.23, 0.36), vec3(0.35, 0.41, 0.66), 0.5 + 0.5 * up);
}

vec3 sunLight(vec3 normal) {
  return vec3(1.0, 0.58, 0.27) * max(0.0, dot(normal, SUN)) * (1.0 - 0.75 * weather.y);
}

const vec3 LAMP = vec3(1.35, 0.8, 0.32);

float speck(vec2 cell) {
  return fract(43758.5 * sin(dot(mod(cell, 289.0), vec2(12.99, 78.23))));
}

// Smooth noise from 0 to 1, with features about one unit wide.
float mottle(vec2 at) {
  vec2 cell = floor(at);
  vec2 share = smoothstep(0.0, 1.0, at - cell);
  vec2 rows = mix(vec2(speck(cell), speck(cell + vec2(0.0, 1.0))), vec2(speck(cell + vec2(1.0, 0.0)), speck(cell + 1.0)), share.x);
  return mix(rows.x, rows.y, share.y);
}

// The sky's colour where it meets the land: afterglow towards the sun, and dusk away from it.
vec3 horizon(vec3 sight) {
  float sunward = 0.5 + 0.5 * dot(normalize(sight.xz + 1e-5), normalize(SUN.xz));
  vec3 colour = mix(vec3(0.66, 0.52, 0.62), vec3(1.0, 0.7, 0.48), sunward * sunward);
  return mix(colour, vec3(0.36, 0.4, 0.5), 0.85 * weather.y);
}

// To a nose, all but scent is grey.
vec3 drained(vec3 colour) {
  return mix(colour, vec3(0.88, 0.9, 0.95) * (0.05 + dot(colour, vec3(0.3, 0.55, 0.15))), haze.z);
}

// The colour of a place as the eye gets it. Haze turns the land blue before it takes on the colour of the sky.
vec3 throughAir(vec3 colour, vec3 place) {
  vec3 sight = place - cameraPosition;
  float thickness = 1.0 - exp(-max(0.0, length(sight) - haze.x) * (1.0 + 2.0 * weather.y) / haze.y);
  return drained(mix(colour, mix(vec3(0.27, 0.32, 0.48), horizon(sight), thickness), thickness));
}

vec3 dimmed(vec3 colour) {
  return mix(colour, vec3(0.035, 0.035, 0.085), lens.y);
}

// Scenery is dimmed while something is explained on it, and lit where the pack guesses.
vec3 asScenery(vec3 colour, vec3 place) {
  float unlit = 1.0;
  for (int i = 0; i < ${POOLS.most} && pools[i].w > 0.0; i++) {
    vec3 offset = (place - pools[i].xyz) * vec3(1.0, 2.0, 1.0) / ${POOLS.radius}.0;
    float nearness = max(0.0, 1.0 - dot(offset, offset));
    unlit *= 1.0 - pools[i].w * nearness * nearness;
  }
  vec3 moonlit = vec3(0.3, 0.36, 0.58) + 0.5 * colour + dot(colour, vec3(0.55));
  return mix(drained(moonlit), dimmed(throughAir(colour, place)), unlit);
}

// Moves a point towards the eye, which changes its depth but not its place on screen.
vec3 nearer(vec3 place, float metres) {
  vec3 sight = cameraPosition - place;
  return place + sight * min(0.5, metres / length(sight));
}
`;

const SHARED = ['viewProjection', 'view', 'cameraPosition', 'weather', 'haze', 'focus', 'lens', 'pools'];

export interface Shader {
  readonly name: string;
  readonly vertex: string;
  readonly fragment: string;
  /** Besides `position`. */
  readonly attributes?: readonly string[];
  readonly uniforms?: readonly string[];
  readonly samplers?: readonly string[];
  /**
   * What its alpha does. `blended` colour is premultiplied, and hides nothing that is drawn later. `gauzy` colour covers that
   * share of a pixel's samples, so it needs no sorting and no second draw.
   */
  readonly alpha?: 'blended' | 'gauzy';
  readonly twoSided?: boolean;
}

/** The order of drawing. Figures come late, so that scent and rings on the ground never tint their legs. */
export const Layer = {
  props: 0,
  ground: 1,
  sky: 2,
  water: 3,
  scent: 4,
  groundSprites: 5,
  figures: 6,
  weather: 7,
  airSprites: 8,
} as const;

/** Makes materials that share one light and weather. They keep these vectors, so changing one reaches them all. */
export class Atmosphere {
  readonly weather = new Vector4();
  readonly haze = new Vector4();
  readonly focus = new Vector4();
  readonly lens = new Vector2();
  readonly pools: number[] = Array.from({ length: 4 * POOLS.most }, () => 0);

  constructor(readonly scene: Scene) {}

  material(shader: Shader): ShaderMaterial {
    const material = new ShaderMaterial(
      shader.name,
      this.scene,
      { vertexSource: prelude + shader.vertex, fragmentSource: prelude + shader.fragment },
      {
        attributes: ['position', ...(shader.attributes ?? [])],
        uniforms: [...SHARED, ...(shader.uniforms ?? [])],
        samplers: [...(shader.samplers ?? [])],
        // That puts it in the one pass that Babylon sorts by layer.
        needAlphaBlending: true,
      },
    );
    material.setVector4('weather', this.weather).setVector4('haze', this.haze).setVector4('focus', this.focus);
    material.setVector2('lens', this.lens).setArray4('pools', this.pools);
    material.alphaMode =
      shader.alpha === 'blended' ? Constants.ALPHA_PREMULTIPLIED_PORTERDUFF : Constants.ALPHA_DISABLE;
    material.forceDepthWrite = shader.alpha !== 'blended';
    if (shader.alpha === 'gauzy') {
      const engine = this.scene.getEngine() as ThinEngine;
      material.onBindObservable.add(() => engine.setAlphaToCoverage(true));
      material.onUnBindObservable.add(() => engine.setAlphaToCoverage(false));
    }
    material.backFaceCulling = !shader.twoSided;
    material.sideOrientation = Constants.MATERIAL_CounterClockWiseSideOrientation;
    return material;
  }
}
