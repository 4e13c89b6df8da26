import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { hash } from '../../level/noise.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import type { Frame } from '../frame.js';
import { makeMesh, type Geometry } from '../meshes.js';

/** Ribbons whose vertices hold (along from 0 to 1, side, 0) and four random numbers for the ribbon. */
function ribbons(count: number, segments: number): Geometry {
  const [positions, chances, indices]: number[][] = [[], [], []];
  for (let ribbon = 0; ribbon < count; ribbon++) {
    for (let step = 0; step <= segments; step++) {
      const at = positions.length / 3;
      if (step < segments) indices.push(at, at + 1, at + 2, at + 1, at + 3, at + 2);
      for (const side of [-1, 1]) {
        positions.push(step / segments, side, 0);
        chances.push(...[0, 1, 2, 3].map((axis) => hash(ribbon, axis)));
      }
    }
  }
  return {
    positions: new Float32Array(positions),
    indices: new Uint32Array(indices),
    attributes: { chance: new Float32Array(chances) },
  };
}

/** `path` must set `place`, `along` (its direction there), `width` in CSS pixels, and `opacity`. */
const ribbonShader = (name: string, path: string): Shader => ({
  name,
  attributes: ['chance'],
  uniforms: ['air'],
  alpha: 'blended',
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
attribute vec4 chance;
// Metres that the wind has blown along x and z, and the side of the box that is filled.
uniform vec3 air;
varying vec2 vInk;
void main() {
  // The box follows the camera, while what is in it stays put in the world.
  vec2 spot = focus.xz + (fract(chance.xy + (air.xy - focus.xz) / air.z) - 0.5) * air.z;
  vec3 place, along;
  float width, opacity;
  ${path}
  vec3 sight = place - cameraPosition;
  place += normalize(cross(along, sight)) * position.y * width * lens.x * length(sight);
  vInk = vec2(position.y, opacity);
  gl_Position = viewProjection * vec4(place, 1.0);
}`,
  fragment: /* glsl */ `
varying vec2 vInk;
void main() {
  gl_FragColor = vec4(0.8, 0.88, 1.0, 0.8) * vInk.y * (1.0 - vInk.x * vInk.x);
}`,
});

const rainShader = ribbonShader(
  'rain',
  /* glsl */ `
  along = normalize(vec3(-weather.z - 1.2, 9.0, -weather.w));
  float height = fract(chance.z - weather.x * (1.0 + 0.4 * chance.x));
  place = vec3(spot.x, focus.y, spot.y) + along * air.z * (0.3 * height - 0.03 + 0.017 * position.x);
  width = chance.w < weather.y ? 0.9 : 0.0;
  opacity = 0.5 * (1.0 - position.x) * (1.0 - height * height);`,
);

const windShader = ribbonShader(
  'wind',
  /* glsl */ `
  float speed = length(weather.zw);
  along = vec3(weather.z, 0.0, weather.w) / speed;
  float life = fract(chance.z + weather.x * 0.3);
  float run = (position.x + life) * air.z * 0.07;
  float wave = sin(run / air.z * 70.0 + chance.w * 40.0) * air.z * 0.003;
  place = vec3(spot.x, focus.y + air.z * (0.015 + 0.03 * chance.z) + wave, spot.y) + along * run;
  place += vec3(along.z, 0.0, -along.x) * wave;
  width = chance.w < 0.3 + 0.25 * speed ? 1.5 * sin(3.1416 * position.x * position.x) : 0.0;
  opacity = 0.6 * position.x * sin(3.1416 * life) * min(1.0, 2.0 * speed);`,
);

/** Rain and streaks of wind, filling the space that the camera sees. */
export class Weather {
  private readonly rain: Mesh;
  private readonly wind: Mesh;
  private readonly air = new Vector3();
  private clock = 0;

  constructor(atmosphere: Atmosphere) {
    const material = (shader: Shader): ShaderMaterial => atmosphere.material(shader).setVector3('air', this.air);
    this.rain = makeMesh(material(rainShader), Layer.weather, ribbons(2600, 1));
    this.wind = makeMesh(material(windShader), Layer.weather, ribbons(110, 10));
  }

  /** `distance` is from the camera to its target, in metres. */
  draw({ world, clock }: Frame, distance: number): void {
    const [{ rain }, { wind }] = [world.settings, world];
    this.rain.isVisible = rain > 0;
    this.wind.isVisible = Math.hypot(wind.x, wind.z) > 0.05;
    // In steps, or zooming would shuffle every streak.
    const side = 1.5 ** Math.ceil(Math.log(distance) / Math.log(1.5));
    const seconds = 2 * (clock - this.clock);
    this.air.set((this.air.x + wind.x * seconds) % side, (this.air.y + wind.z * seconds) % side, side);
    this.clock = clock;
  }
}
