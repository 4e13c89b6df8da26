import { boxAround, BoxTree } from '../scent/graph/box-tree.js';
import type { GroundTriangles } from './overlay-options.js';

/** Metres that the ground may lie above a navmesh and still be preferred to a nearer surface beneath it. */
const HEADROOM = 0.3;

/** Finds the height of a triangle soup under a point. */
export class GroundHeights {
  private readonly tree: BoxTree;

  constructor(private readonly ground: GroundTriangles) {
    const { positions: p, indices } = ground;
    this.tree = new BoxTree(Math.floor(indices.length / 3), (triangle) => {
      const [a, b, c] = [indices[triangle * 3] * 3, indices[triangle * 3 + 1] * 3, indices[triangle * 3 + 2] * 3];
      return {
        minX: Math.min(p[a], p[b], p[c]),
        minZ: Math.min(p[a + 2], p[b + 2], p[c + 2]),
        maxX: Math.max(p[a], p[b], p[c]),
        maxZ: Math.max(p[a + 2], p[b + 2], p[c + 2]),
      };
    });
  }

  /** The surface that a navmesh at height `y` stands for, or `y` when there is none within `reach` metres. */
  near(x: number, y: number, z: number, reach: number): number {
    let underfoot = -Infinity;
    let nearest = Infinity;
    for (const triangle of this.tree.touching(boxAround({ x, z }))) {
      const height = this.heightIn(triangle, x, z);
      if (Math.abs(height - y) <= HEADROOM) underfoot = Math.max(underfoot, height);
      if (Math.abs(height - y) < Math.abs(nearest - y)) nearest = height;
    }
    if (underfoot > -Infinity) return underfoot;
    return Math.abs(nearest - y) <= reach ? nearest : y;
  }

  /** NaN outside the triangle, and on an upright one. */
  private heightIn(triangle: number, x: number, z: number): number {
    const { positions: p, indices } = this.ground;
    const a = indices[triangle * 3] * 3;
    const b = indices[triangle * 3 + 1] * 3;
    const c = indices[triangle * 3 + 2] * 3;
    const area = (p[b] - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (p[b + 2] - p[a + 2]);
    const u = ((x - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (z - p[a + 2])) / area;
    const v = ((p[b] - p[a]) * (z - p[a + 2]) - (x - p[a]) * (p[b + 2] - p[a + 2])) / area;
    const inside = u >= -1e-5 && v >= -1e-5 && u + v <= 1 + 1e-5;
    return inside ? p[a + 1] + u * (p[b + 1] - p[a + 1]) + v * (p[c + 1] - p[a + 1]) : NaN;
  }
}
