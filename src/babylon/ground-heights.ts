import type { GroundTriangles } from './overlay-options.js';

const MAX_CELLS_ACROSS = 1024;
/** Metres that the ground may lie above a navmesh and still be preferred to a nearer surface beneath it. */
const HEADROOM = 0.3;

export interface Extent {
  readonly minX: number;
  readonly minZ: number;
  readonly maxX: number;
  readonly maxZ: number;
}

/** Finds the height of a triangle soup under a point, through a grid over `extent`. */
export class GroundHeights {
  private across: number;
  /** For each cell, where its run of `triangles` starts. */
  private readonly starts: Uint32Array;
  private readonly triangles: Uint32Array;

  constructor(
    private readonly ground: GroundTriangles,
    private readonly extent: Extent,
  ) {
    const count = Math.floor(ground.indices.length / 3);
    this.across = Math.min(MAX_CELLS_ACROSS, Math.ceil(Math.sqrt(count / 2)) || 1);
    // Long triangles are listed in many cells; a coarser grid keeps the lists in proportion to the level.
    while (this.across > 1 && this.entryCount() > 8 * count) this.across = Math.ceil(this.across / 2);

    const starts = new Uint32Array(this.across ** 2 + 1);
    this.eachEntry((cell) => starts[cell]++);
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    const triangles = new Uint32Array(starts[starts.length - 1]);
    this.eachEntry((cell, triangle) => (triangles[--starts[cell]] = triangle));
    this.starts = starts;
    this.triangles = triangles;
  }

  covers({ minX, minZ, maxX, maxZ }: Extent): boolean {
    const { extent } = this;
    return minX >= extent.minX && minZ >= extent.minZ && maxX <= extent.maxX && maxZ <= extent.maxZ;
  }

  /** The surface that a navmesh at height `y` stands for, or `y` when there is none within `reach` metres. */
  near(x: number, y: number, z: number, reach: number): number {
    const cell = this.row(z) * this.across + this.column(x);
    let underfoot = -Infinity;
    let nearest = Infinity;
    for (let entry = this.starts[cell]; entry < this.starts[cell + 1]; entry++) {
      const height = this.heightIn(this.triangles[entry], x, z);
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

  private column(x: number): number {
    return this.slot(x, this.extent.minX, this.extent.maxX);
  }

  private row(z: number): number {
    return this.slot(z, this.extent.minZ, this.extent.maxZ);
  }

  private slot(value: number, min: number, max: number): number {
    return Math.max(0, Math.min(this.across - 1, Math.floor(((value - min) / (max - min || 1)) * this.across)));
  }

  private eachSpan(visit: (triangle: number, left: number, right: number, top: number, bottom: number) => void): void {
    const { positions: p, indices } = this.ground;
    const { extent } = this;
    for (let at = 0; at + 2 < indices.length; at += 3) {
      const a = indices[at] * 3;
      const b = indices[at + 1] * 3;
      const c = indices[at + 2] * 3;
      const minX = Math.min(p[a], p[b], p[c]);
      const maxX = Math.max(p[a], p[b], p[c]);
      const minZ = Math.min(p[a + 2], p[b + 2], p[c + 2]);
      const maxZ = Math.max(p[a + 2], p[b + 2], p[c + 2]);
      const overlaps = maxX >= extent.minX && minX <= extent.maxX && maxZ >= extent.minZ && minZ <= extent.maxZ;
      if (overlaps) visit(at / 3, this.column(minX), this.column(maxX), this.row(minZ), this.row(maxZ));
    }
  }

  private entryCount(): number {
    let entries = 0;
    this.eachSpan((_, left, right, top, bottom) => (entries += (right - left + 1) * (bottom - top + 1)));
    return entries;
  }

  private eachEntry(visit: (cell: number, triangle: number) => void): void {
    this.eachSpan((triangle, left, right, top, bottom) => {
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) visit(row * this.across + column, triangle);
      }
    });
  }
}
