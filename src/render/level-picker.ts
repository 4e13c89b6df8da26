import type { Point } from 'navscent';
import { emptyBounds, includeVertex, type Bounds } from '../level/bounds.js';
import type { Triangles } from '../level/level.js';
import type { Ray } from './camera/lens.js';

/** Triangles that follow each other in a file mostly lie together, so a box round each run rules most of them out. */
const RUN = 128 * 3;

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

/** Casts rays at a level as it is drawn: the backs of triangles, and what is cut away, let them through. */
export class LevelPicker {
  private readonly boxes: Bounds[] = [];

  constructor(private readonly triangles: Triangles) {
    const { positions, indices } = triangles;
    for (let at = 0; at < indices.length; at++) {
      if (at % RUN === 0) this.boxes.push(emptyBounds());
      includeVertex(this.boxes[this.boxes.length - 1], positions, indices[at]);
    }
  }

  /** Metres along the ray to the first surface seen, or Infinity. */
  cast(ray: Ray, cutHeight: number): number {
    let nearest = Infinity;
    this.boxes.forEach((box, run) => {
      if (distanceToBox(ray, box) >= nearest) return;
      const end = Math.min(this.triangles.indices.length, (run + 1) * RUN);
      for (let at = run * RUN; at < end; at += 3) {
        const metres = this.distanceToTriangle(ray, at);
        if (metres < nearest && ray.origin[1] + ray.direction[1] * metres <= cutHeight) nearest = metres;
      }
    });
    return nearest;
  }

  /** Möller and Trumbore's test. */
  private distanceToTriangle({ origin, direction: d }: Ray, at: number): number {
    const { positions: p, indices } = this.triangles;
    const [a, b, c] = [indices[at] * 3, indices[at + 1] * 3, indices[at + 2] * 3];
    const [ux, uy, uz] = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
    const [vx, vy, vz] = [p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]];
    const [hx, hy, hz] = [d[1] * vz - d[2] * vy, d[2] * vx - d[0] * vz, d[0] * vy - d[1] * vx];
    const facing = ux * hx + uy * hy + uz * hz;
    if (facing <= 0) return Infinity;
    const [sx, sy, sz] = [origin[0] - p[a], origin[1] - p[a + 1], origin[2] - p[a + 2]];
    const [qx, qy, qz] = [sy * uz - sz * uy, sz * ux - sx * uz, sx * uy - sy * ux];
    const s = (sx * hx + sy * hy + sz * hz) / facing;
    const t = (d[0] * qx + d[1] * qy + d[2] * qz) / facing;
    const metres = (vx * qx + vy * qy + vz * qz) / facing;
    return s >= -1e-6 && t >= -1e-6 && s + t <= 1 + 1e-6 && metres > 0 ? metres : Infinity;
  }
}
