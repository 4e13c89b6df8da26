import type { AreaId, AreaVolume } from '../level.js';
import type { Rectangle } from './plan.js';
import { paint, type Shapes } from '../shapes.js';

export const stone = paint('#999b90');
export const paleStone = paint('#b8b6a2');
export const timber = paint('#6b4a35');

export function volumeOver(
  area: AreaId,
  { west, east, north, south }: Rectangle,
  minY: number,
  maxY: number,
): AreaVolume {
  return {
    area,
    outline: [
      [west, north],
      [west, south],
      [east, south],
      [east, north],
    ],
    minY,
    maxY,
  };
}

/** Recast sees only surfaces, so a tall solid needs floors inside it, too close together to stand between. */
export function fillSolid(shapes: Shapes, { west, east, north, south }: Rectangle, top: number): void {
  const [x0, x1, z0, z1] = [west + 0.1, east - 0.1, north + 0.1, south - 0.1];
  for (let y = 0.6; y < top - 0.1; y += 0.9)
    shapes.face(
      [
        [x0, y, z0],
        [x0, y, z1],
        [x1, y, z1],
        [x1, y, z0],
      ],
      stone,
    );
}
