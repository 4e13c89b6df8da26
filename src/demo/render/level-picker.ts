import type { Point } from 'navscent';
import type { Bounds } from '../level/bounds.js';
import type { Triangles } from '../level/level.js';
import { TriangleIndex } from '../level/triangle-index.js';
import { lengthOf, unit, type Vec3 } from '../level/vector.js';
import type { Ray } from './camera/lens.js';
import type { Scenery } from './scenery/scenery.js';

export function pointAlong({ origin, direction }: Ray, metres: number): Point {
  return {
    x: origin[0] + direction[0] * metres,
    y: origin[1] + direction[1] * metres,
    z: origin[2] + direction[2] * metres,
  };
}

/** Metres along the ray to a box, or Infinity when it misses. */
export function distanceToBox({ origin, direction }: Ray, { min, max }: Bounds): number {
  let enters = 0;
  let leaves = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const a = (min[axis] - 1e-3 - origin[axis]) / direction[axis];
    const b = (max[axis] + 1e-3 - origin[axis]) / direction[axis];
    enters = Math.max(enters, Math.min(a, b));
    leaves = Math.min(leaves, Math.max(a, b));
  }
  return enters <= leaves ? enters : Infinity;
}

/** Casts rays at a level as it is drawn: the backs of triangles, and what is faded, let them through. */
export class LevelPicker {
  constructor(
    private readonly triangles: Triangles,
    private readonly isFaded?: Scenery['isFaded'],
  ) {}

  /** Whether a wall or the ground comes between a point and the eye. A ceiling that can be seen through does not. */
  hides({ x, y, z }: Point, eye: Vec3, cutHeight: number): boolean {
    const sight: Vec3 = [eye[0] - x, eye[1] - y, eye[2] - z];
    const ray: Ray = { origin: [x, y, z], direction: unit(sight) };
    const hits = TriangleIndex.of(this.triangles).cast(ray.origin, ray.direction, 1.05 * lengthOf(sight));
    return hits.some(({ distance, flatness }) => {
      const point = pointAlong(ray, distance);
      return point.y <= cutHeight && !(flatness > 0.5 && this.isFaded?.(point, eye));
    });
  }

  /** The surface within so many metres above or below a point. A navmesh only comes near it. */
  underfoot(point: Point, within: number): Point {
    const from: Vec3 = [point.x, point.y + within, point.z];
    const hit = TriangleIndex.of(this.triangles)
      .cast(from, [0, -1, 0], 2 * within)
      .at(0);
    return hit ? { ...point, y: from[1] - hit.distance } : point;
  }

  /** Metres along the ray to the first surface seen, or Infinity. */
  cast(ray: Ray, cutHeight: number): number {
    const isSolid = (point: Point): boolean => point.y <= cutHeight && !this.isFaded?.(point, ray.origin);
    const hits = TriangleIndex.of(this.triangles).cast(ray.origin, ray.direction);
    return hits.find(({ back, distance }) => !back && isSolid(pointAlong(ray, distance)))?.distance ?? Infinity;
  }
}
