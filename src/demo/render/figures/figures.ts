import { Layer, type Atmosphere } from '../atmosphere.js';
import { Instances, makeMesh } from '../meshes.js';
import { figureAttributes, figureShader } from './figure-shader.js';
import type { Bearing, Legs } from './gait.js';
import type { Model } from './model.js';
import type { Pose } from './poses.js';

export interface Figure extends Bearing {
  readonly pose: Readonly<Pose>;
  /** A thing has none. */
  readonly legs?: Pick<Legs, 'paws' | 'angle' | 'trot' | 'gallop'>;
  /** From 0 to 1: how far the black of its coat has turned to brown, so that no two in a pack are alike. */
  readonly fading?: number;
  /** How much it shines by itself. */
  readonly glow: number;
  readonly opacity?: number;
  /** A ghost is pale all over, and an x-ray shows through whatever is in front of it. */
  readonly as?: 'ghost' | 'x-ray';
}

const NO_LEGS = { paws: [0, 1, 2, 3].map(() => ({ x: 0, y: 0, z: 0 })), angle: 0, trot: 0, gallop: 0 };

/** Every copy of one model, in one draw call. */
export class Figures {
  private readonly instances: Instances;

  constructor(atmosphere: Atmosphere, { geometry, skeleton }: Model) {
    const material = atmosphere.material(figureShader);
    if (skeleton) {
      const { neck, head, jaw, tail, shoulder, hip, spread } = skeleton;
      material.setArray2('joints', [neck, head, jaw, tail, shoulder, hip, [spread, 0]].flat());
    }
    this.instances = new Instances(makeMesh(material, Layer.figures, geometry), figureAttributes);
  }

  add({ position, heading, scale, pose, legs = NO_LEGS, fading = 0, glow, opacity = 1, as }: Figure): void {
    const [a, b, c, d] = legs.paws;
    this.instances
      .put(position.x, position.y, position.z, heading % (2 * Math.PI))
      .put(legs.angle, legs.trot, legs.gallop, scale)
      .put(pose.neck, pose.nod, pose.headTurn, pose.jaw)
      .put(pose.sit, pose.crouch, pose.wag, pose.tailLift)
      .put(pose.slope, pose.lean, pose.roll, fading)
      .put(a.x, b.x, c.x, d.x)
      .put(a.y, b.y, c.y, d.y)
      .put(a.z, b.z, c.z, d.z)
      .put(glow, opacity, Number(as === 'ghost'), Number(as === 'x-ray'));
  }

  flush(): void {
    this.instances.flush();
  }
}
