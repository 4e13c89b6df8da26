import type { Vec3 } from '../../level/vector.js';

/** The highest surface along every ray of one direction, over a square centred on the origin. */
export class HeightMap {
  readonly heights: Float32Array;
  private readonly slantX: number;
  private readonly slantZ: number;

  /** `size` is in texels and `span` in metres. */
  constructor(
    readonly size: number,
    readonly span: number,
    [x, y, z]: Vec3 = [0, 1, 0],
  ) {
    this.heights = new Float32Array(size * size).fill(-Infinity);
    this.slantX = x / y;
    this.slantZ = z / y;
  }

  /** Nine numbers a triangle. */
  add(p: ArrayLike<number>): this {
    const { size, heights } = this;
    for (let at = 0; at < p.length; at += 9) {
      const [ax, bx, cx] = [0, 3, 6].map((i) => this.texel(p[at + i] - this.slantX * p[at + i + 1]) - 0.5);
      const [az, bz, cz] = [0, 3, 6].map((i) => this.texel(p[at + i + 2] - this.slantZ * p[at + i + 1]) - 0.5);
      const area = (bx - ax) * (cz - az) - (cx - ax) * (bz - az);
      const [left, right] = [Math.max(0, Math.ceil(Math.min(ax, bx, cx))), Math.min(size - 1, Math.max(ax, bx, cx))];
      const [top, bottom] = [Math.max(0, Math.ceil(Math.min(az, bz, cz))), Math.min(size - 1, Math.max(az, bz, cz))];
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const u = ((column - ax) * (cz - az) - (cx - ax) * (row - az)) / area;
          const v = ((bx - ax) * (row - az) - (column - ax) * (bz - az)) / area;
          if (!(u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6)) continue;
          const height = p[at + 1] + u * (p[at + 4] - p[at + 1]) + v * (p[at + 7] - p[at + 1]);
          if (height > heights[row * size + column]) heights[row * size + column] = height;
        }
      }
    }
    return this;
  }

  /** Metres by which the highest surface on the ray through a point lies above it; −Infinity when there is none. */
  over(x: number, y: number, z: number): number {
    const column = Math.floor(this.texel(x - this.slantX * y));
    const row = Math.floor(this.texel(z - this.slantZ * y));
    const inside = column >= 0 && row >= 0 && column < this.size && row < this.size;
    return inside ? this.heights[row * this.size + column] - y : -Infinity;
  }

  /** Of the middle of a column or row. */
  metres(texel: number): number {
    return ((texel + 0.5) / this.size - 0.5) * this.span;
  }

  private texel(metres: number): number {
    return (metres / this.span + 0.5) * this.size;
  }
}

/** A square image under a tent filter that reaches `2 × radius` texels. */
export function blurred(image: Float32Array, size: number, radius: number): Float32Array {
  let source = image;
  // Each pass blurs along rows and transposes.
  for (let pass = 0; pass < 4; pass++) {
    const target = new Float32Array(image.length);
    for (let row = 0; row < size; row++) {
      const start = row * size;
      let sum = 0;
      for (let column = -radius; column <= radius; column++) sum += source[start + Math.max(0, column)];
      for (let column = 0; column < size; column++) {
        target[column * size + row] = sum / (2 * radius + 1);
        sum += source[start + Math.min(size - 1, column + radius + 1)] - source[start + Math.max(0, column - radius)];
      }
    }
    source = target;
  }
  return source;
}
