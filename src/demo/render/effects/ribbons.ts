import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Point } from 'navscent';
import type { Paint } from '../../level/shapes.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { Instances, makeMesh, quad } from '../meshes.js';

const attributes = ['tail', 'tip', 'ink'];

const shader: Shader = {
  name: 'ribbons',
  attributes,
  blended: true,
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
// The two ends; the tail also has half the width, and the tip the share of that which is a dark rim.
attribute vec4 tail;
attribute vec4 tip;
attribute vec4 ink;
varying vec4 vInk;
varying vec2 vAcross;
void main() {
  vec3 place = mix(tail.xyz, tip.xyz, 0.5 + 0.5 * position.y);
  vec3 side = normalize(cross(tip.xyz - tail.xyz, cameraPosition - place) + 1e-6);
  vInk = ink;
  vAcross = vec2(position.x, tip.w);
  gl_Position = viewProjection * vec4(place + side * position.x * tail.w, 1.0);
}`,
  fragment: /* glsl */ `
varying vec4 vInk;
varying vec2 vAcross;
void main() {
  float out_ = abs(vAcross.x);
  float soft = fwidth(vAcross.x);
  float core = 1.0 - smoothstep(1.0 - vAcross.y - soft, 1.0 - vAcross.y, out_);
  gl_FragColor = mix(vec4(0.07, 0.06, 0.14, 1.0) * 0.6, vec4(vInk.rgb, 1.0), core) * vInk.a * (1.0 - smoothstep(1.0 - soft, 1.0, out_));
}`,
};

/** Lines on the ground with a dark rim, listed afresh every frame and drawn in one call. Walls do not hide them. */
export class Ribbons {
  private readonly instances: Instances;

  constructor(atmosphere: Atmosphere) {
    const material = atmosphere.material(shader);
    material.depthFunction = Constants.ALWAYS;
    this.instances = new Instances(makeMesh(material, Layer.groundSprites, quad), attributes);
  }

  /** `width` is in metres. */
  add(from: Point, to: Point, width: number, [red, green, blue]: Paint, opacity: number): void {
    this.instances
      .put(from.x, from.y, from.z, width / 2)
      .put(to.x, to.y, to.z, 0.25)
      .put(red, green, blue, opacity);
  }

  flush(): void {
    this.instances.flush();
  }
}
