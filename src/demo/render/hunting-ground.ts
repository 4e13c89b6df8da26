import { emptyBounds, includeVertex, type Bounds } from '../level/bounds.js';
import type { WorldView } from '../sim/view.js';

export function boundsOfHunt({ field, huntingGround }: WorldView): Bounds {
  const bounds = emptyBounds();
  for (const ref of huntingGround)
    for (const { x, y, z } of field.graph.corners(ref)) includeVertex(bounds, [x, y, z], 0);
  return bounds;
}
