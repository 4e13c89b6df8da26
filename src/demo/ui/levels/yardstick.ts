import type { Point } from 'navscent';
import type { Triangles } from '../../level/level.js';
import { paint, Shapes } from '../../level/shapes.js';

/** Metres. */
export const PERSON = 1.8;

/** A standing figure of a given height, to judge a level's scale by. */
export function yardstick({ x, y, z }: Point, height: number): Triangles {
  const shapes = new Shapes();
  // As shares of its height: the middle and half the width of each block, its foot and its top.
  const blocks = [
    [-0.06, 0.045, 0, 0.48],
    [0.06, 0.045, 0, 0.48],
    [0, 0.11, 0.48, 0.84],
    [-0.15, 0.03, 0.44, 0.83],
    [0.15, 0.03, 0.44, 0.83],
    [0, 0.06, 0.87, 1],
  ];
  for (const [middle, half, foot, top] of blocks) {
    const corner = (across: number, up: number, deep: number): [number, number, number] => [
      x + across * height,
      y + up * height,
      z + deep * height,
    ];
    shapes.box(corner(middle - half, foot, -0.06), corner(middle + half, top, 0.06), paint('#ffffff'));
  }
  const positions = Float32Array.from(shapes.positions);
  return { positions, indices: Uint32Array.from({ length: positions.length / 3 }, (_, vertex) => vertex) };
}
