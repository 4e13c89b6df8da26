import type { Point } from 'navscent';
import { centreOf, sizeOf, type Bounds } from '../../level/bounds.js';
import { clamp } from '../../level/noise.js';
import type { Vec3 } from '../../level/vector.js';
import { HeightMap } from './height-map.js';

/** Texels across. */
export const FLOOR_MAP = 256;

/** The lowest and the highest floor of the hunting ground at each place. Beside it, those of its nearest part. */
export class FloorMap {
  /** Red and green, as shares of `rise`. */
  readonly texels = new Uint8Array(FLOOR_MAP ** 2 * 4);
  /** In metres: the lowest corner of the map, its side, and the height that it spans. */
  readonly origin: Vec3;
  readonly side: number;
  readonly rise: number;

  /** Each polygon is convex. */
  constructor(polygons: readonly (readonly Point[])[], bounds: Bounds) {
    const [width, height, depth] = sizeOf(bounds);
    const [east, , south] = centreOf(bounds);
    [this.side, this.rise] = [Math.max(width, depth), height + 0.01];
    this.origin = [east - this.side / 2, bounds.min[1], south - this.side / 2];
    const corners = polygons.flatMap((ring) => ring.slice(2).flatMap((last, at) => [ring[0], ring[at + 1], last]));
    // The lowest floor is the highest of the ground turned upside down.
    const [lowest, highest] = [-1, 1].map((up) => {
      const triangles = corners.flatMap(({ x, y, z }) => [x - east, up * (y - bounds.min[1]), z - south]);
      return new HeightMap(FLOOR_MAP, this.side).add(triangles).heights;
    });
    const sources = new Map([...highest.keys()].filter((at) => highest[at] > -Infinity).map((at) => [at, at]));
    for (const [at, source] of sources) {
      this.texels[at * 4] = Math.ceil((-255 * lowest[source]) / this.rise);
      this.texels[at * 4 + 1] = Math.ceil((255 * highest[source]) / this.rise);
      const column = at % FLOOR_MAP;
      for (const next of [
        at - FLOOR_MAP,
        at + FLOOR_MAP,
        at - Math.sign(column),
        at + Math.sign(FLOOR_MAP - 1 - column),
      ])
        if (next in highest && !sources.has(next)) sources.set(next, source);
    }
  }

  at({ x, z }: Point): [lowest: number, highest: number] {
    const step = (metres: number): number => clamp(Math.floor((FLOOR_MAP * metres) / this.side), 0, FLOOR_MAP - 1);
    const texel = 4 * (step(z - this.origin[2]) * FLOOR_MAP + step(x - this.origin[0]));
    const height = (channel: number): number => this.origin[1] + (this.texels[texel + channel] / 255) * this.rise;
    return [height(0), height(1)];
  }
}
