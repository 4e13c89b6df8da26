import type { Mesh, Vector } from './vector.js';

/** An axis-aligned box. */
export interface Bounds {
  readonly min: Vector;
  readonly max: Vector;
}

export function emptyBounds(): Bounds {
  return { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
}

/** Grows `bounds` to hold one vertex of a flat xyz list. */
export function includeVertex(bounds: Bounds, positions: ArrayLike<number>, vertex: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const value = positions[vertex * 3 + axis];
    if (value < bounds.min[axis]) bounds.min[axis] = value;
    if (value > bounds.max[axis]) bounds.max[axis] = value;
  }
}

/** Vertices that no triangle uses do not count. */
export function boundsOf(mesh: Mesh): Bounds {
  const bounds = emptyBounds();
  for (const vertex of mesh.indices) includeVertex(bounds, mesh.positions, vertex);
  return bounds;
}

export function sizeOf({ min, max }: Bounds): Vector {
  return [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
}

export function centreOf({ min, max }: Bounds): Vector {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
}

/** Grows `bounds` to hold `other`, and returns it. */
export function includeBounds(bounds: Bounds, other: Bounds): Bounds {
  includeVertex(bounds, other.min, 0);
  includeVertex(bounds, other.max, 0);
  return bounds;
}

/** The widest gap along any axis; 0 for boxes that touch. */
export function gapBetween(a: Bounds, b: Bounds): number {
  let gap = 0;
  for (let axis = 0; axis < 3; axis++) gap = Math.max(gap, a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]);
  return gap;
}
