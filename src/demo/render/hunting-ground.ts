import { emptyBounds, includeVertex, sizeOf, type Bounds } from '../level/bounds.js';
import type { WorldView } from '../sim/view.js';
import type { Circle } from './camera/camera-rig.js';

export function boundsOfHunt({ field, huntingGround }: WorldView): Bounds {
  const bounds = emptyBounds();
  for (const ref of huntingGround)
    for (const { x, y, z } of field.graph.corners(ref)) includeVertex(bounds, [x, y, z], 0);
  return bounds;
}

/** It leaves out a little of the corners, which are rarely worth the distance. */
export function circleRound(bounds: Bounds): Circle {
  const [width, height, depth] = sizeOf(bounds);
  const [x, y, z] = bounds.min;
  return {
    centre: { x: x + width / 2, y: y + height / 3, z: z + depth / 2 },
    radius: Math.max(4, 0.6 * Math.max(width, depth, height)),
  };
}
