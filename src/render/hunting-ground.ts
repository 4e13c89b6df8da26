import type { Point, ScentGraph } from 'navscent';
import { emptyBounds, includeVertex, sizeOf, type Bounds } from '../level/bounds.js';
import type { Circle } from './camera/camera-rig.js';

/** The polygons that can be walked to from a point, and the box round them. */
export interface HuntingGround {
  readonly refs: ReadonlySet<number>;
  readonly bounds: Bounds;
}

export function huntingGround(graph: ScentGraph, home: Point): HuntingGround {
  const start = graph.locate(home, 10);
  const refs = new Set(start === undefined ? [] : [start]);
  const bounds = emptyBounds();
  includeVertex(bounds, [home.x, home.y, home.z], 0);
  for (const ref of refs) {
    for (const neighbour of graph.neighbours(ref)) refs.add(neighbour);
    for (const { x, y, z } of graph.corners(ref)) includeVertex(bounds, [x, y, z], 0);
  }
  return { refs, bounds };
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
