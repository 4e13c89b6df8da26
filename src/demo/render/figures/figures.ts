import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Point } from 'navscent';
import type { Paint } from '../../level/shapes.js';
import { Layer, type Atmosphere } from '../atmosphere.js';
import { Instances, makeMesh } from '../meshes.js';
import { figureAttributes, figureShader, ghostShader, silhouetteShader } from './figure-shader.js';
import type { Model } from './model.js';
import type { Pose } from './poses.js';

export interface Figure {
  readonly position: Point;
  readonly heading: number;
  readonly scale: number;
  readonly pose: Readonly<Pose>;
  /** Radians through the cycle of the legs. */
  readonly phase: number;
  /** The colour of its silhouette, and how much it shines by itself; for a ghost, its colour and opacity. */
  readonly tint: Paint;
}

const shaders = { solid: figureShader, silhouette: silhouetteShader, ghost: ghostShader };

/** Every copy of one model, in one draw call. */
export class Figures {
  private readonly instances: Instances;

  constructor(atmosphere: Atmosphere, { geometry, skeleton }: Model, look: keyof typeof shaders = 'solid') {
    const solid = look === 'solid';
    const material = atmosphere.material(shaders[look]);
    // Solid figures go among the blended layers, so that scent and rings on the ground never tint their legs.
    material.forceDepthWrite = solid;
    if (look === 'silhouette') material.depthFunction = Constants.GREATER;
    const joints = skeleton && [skeleton.neck, skeleton.head, skeleton.tail, skeleton.shoulder, skeleton.hip];
    material.setArray2('joints', joints?.flat() ?? Array.from({ length: 10 }, () => 0));
    this.instances = new Instances(
      makeMesh(material, solid ? Layer.figures : Layer.silhouettes, geometry),
      figureAttributes,
    );
  }

  add({ position, heading, scale, pose, phase, tint }: Figure): void {
    this.instances
      .put(position.x, position.y, position.z, heading % (2 * Math.PI))
      .put(phase % (2 * Math.PI), pose.swing, pose.gallop, scale)
      .put(pose.neck, pose.headTurn, pose.sit, pose.crouch)
      .put(pose.slope, pose.roll, pose.wag, pose.tailLift)
      .put(tint[0], tint[1], tint[2], tint[3]);
  }

  flush(): void {
    this.instances.flush();
  }
}
