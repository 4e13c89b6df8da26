import { barnDoors, barnRed, plaster, yardHeight } from '../../level/countryside/farm.js';
import { stone, timber } from '../../level/countryside/masonry.js';
import { hash, mix } from '../../level/noise.js';
import { distanceToRectangle, plan, type Rectangle } from '../../level/countryside/plan.js';
import { paint, shade, type Paint, type Shapes } from '../../level/shapes.js';
import type { Vec3 } from '../../level/vector.js';
import { streamZ } from '../../level/countryside/landform.js';
import type { Lamp } from './baked-light.js';

const { yard, barn, house, bridge } = plan;
const trim = paint('#e6dcc6');
const flame = paint('#ffd27d', 1);

/** Where the lanterns hang or stand. */
export const lanterns: readonly Vec3[] = [
  ...[-1, 1].map((side): Vec3 => [yard.gates[0].at + side * (yard.gateWidth / 2 + 0.4), 2.1, yard.south]),
  ...[-1, 1].map((side): Vec3 => [bridge.x + side * (bridge.width / 2 - 0.12), 1.55, streamZ(bridge.x) + 6.56]),
  [(barnDoors.south[0] + barnDoors.south[1]) / 2, 3.95, barn.south + 0.45],
  [house.west + 5.2, 2.3, house.south + 0.3],
];

export const chimneyTop: Vec3 = [house.east - 1.6, house.eaves + 4.6, (house.north + house.south) / 2];

export const lamps: readonly Lamp[] = [
  ...lanterns.map(([x, y, z]): Lamp => ({ at: [x, y, z + 0.5], reach: 3.2 + 1.5 * y })),
  { at: [1.5, 2.6, (barn.north + barn.south) / 2 - 1.5], reach: 8.5 },
  { at: [barn.west + 4, barn.loftHeight + 1.6, (barn.north + barn.south) / 2 - 1], reach: 7 },
];

/** Tiles on two slopes whose ridge runs east to west, with gables. Small faces let part of it fade by itself. */
function addRoof(shapes: Shapes, walls: Rectangle & { eaves: number }, rise: number, tiles: Paint, gable: Paint): void {
  const middle = (walls.north + walls.south) / 2;
  const halfDepth = walls.south - middle;
  const heightAt = (out: number): number => walls.eaves + rise * (1 - out / halfDepth);
  const [west, east] = [walls.west - 0.6, walls.east + 0.6];
  const [courses, columns] = [6, Math.round((east - west) / 1.3)];
  for (const side of [-1, 1]) {
    for (let course = 0; course < courses; course++) {
      const [inner, outer] = [course, course + 1].map((i) => (i / courses) * (halfDepth + 0.6));
      const [top, foot, lip] = [heightAt(inner) + 0.1, heightAt(outer) + 0.22, heightAt(outer) + 0.08];
      const [zTop, zFoot] = [middle + side * inner, middle + side * outer];
      for (let column = 0; column < columns; column++) {
        const [x0, x1] = [column, column + 1].map((i) => mix(west, east, side > 0 ? i / columns : 1 - i / columns));
        const colour = shade(tiles, 0.92 + 0.14 * hash(column, course + side * 9));
        shapes.face(
          [
            [x0, top, zTop],
            [x0, foot, zFoot],
            [x1, foot, zFoot],
            [x1, top, zTop],
          ],
          colour,
        );
        shapes.face(
          [
            [x0, foot, zFoot],
            [x0, lip, zFoot],
            [x1, lip, zFoot],
            [x1, foot, zFoot],
          ],
          shade(tiles, 0.6),
        );
      }
    }
    const x = side > 0 ? walls.east + 0.12 : walls.west - 0.12;
    for (let board = 0; board < 10; board++) {
      const [z0, z1] = [board, board + 1].map((i) => side * halfDepth * (1 - i / 5));
      const corners: Vec3[] = [
        [x, walls.eaves, middle + z0],
        [x, walls.eaves, middle + z1],
        [x, heightAt(Math.abs(z1)) + 0.1, middle + z1],
        [x, heightAt(Math.abs(z0)) + 0.1, middle + z0],
      ];
      shapes.face(corners, shade(gable, 0.94 + 0.1 * hash(board)));
    }
    for (const edge of [west, east]) {
      shapes.beam(
        [edge, heightAt(0) + 0.1, middle],
        [edge, heightAt(halfDepth + 0.6) + 0.1, middle + side * (halfDepth + 0.6)],
        0.24,
        trim,
      );
    }
  }
}

export function addRoofs(shapes: Shapes): void {
  addRoof(shapes, barn, 3.4, paint('#6f7488'), barnRed);
  addRoof(shapes, house, 3.2, paint('#b5654a'), plaster);
  const [x, y, z] = chimneyTop;
  shapes.box([x - 0.5, y - 2.4, z - 0.5], [x + 0.5, y, z + 0.5], stone, 0.05);
}

/** On a wall that faces south. */
function addWindow(shapes: Shapes, x: number, y: number, wall: number, frame: Paint): void {
  shapes.box([x - 0.68, y - 0.68, wall], [x + 0.68, y + 0.68, wall + 0.06], frame);
  for (const [u, v] of [
    [-1, -1],
    [-1, 1],
    [1, -1],
    [1, 1],
  ]) {
    shapes.box(
      [x + u * 0.05, y + Math.min(v * 0.05, v * 0.54), wall],
      [x + u * 0.54, y + Math.max(v * 0.05, v * 0.54), wall + 0.09],
      flame,
    );
  }
}

/** Doors, windows and lanterns, all flat against walls or on top of posts. */
export function addFittings(shapes: Shapes): void {
  const front = barn.south + 0.15;
  const [left, right] = barnDoors.south;
  const { height } = barnDoors;
  shapes.beam([left - 2.3, height, front + 0.05], [right + 2.3, height, front + 0.05], 0.22, trim);
  for (const [x0, x1] of [
    [left - 2.2, left],
    [right, right + 2.2],
  ]) {
    const z = front + 0.08;
    shapes.box([x0, 0.1, front], [x1, height, z], shade(barnRed, 0.8));
    for (const [from, to] of [
      [x0, x0],
      [x1, x1],
      [x0, x1],
      [x1, x0],
    ])
      shapes.beam([from, 0.1, z], [to, height, z], 0.17, trim);
  }
  for (const x of [barn.west, barn.east])
    shapes.beam([x, 0, barn.south + 0.05], [x, barn.eaves, barn.south + 0.05], 0.36, trim);
  addWindow(shapes, barn.west + 2.8, 3.2, front, trim);
  for (const x of [house.west + 1.7, house.east - 1.5]) addWindow(shapes, x, 1.9, house.south, timber);
  shapes.box([house.west + 3.4, 0, house.south], [house.west + 4.7, 2.4, house.south + 0.08], paint('#3f6470'));
  for (const [x, y, z] of lanterns) {
    shapes.box([x - 0.15, y - 0.2, z - 0.15], [x + 0.15, y + 0.18, z + 0.15], flame);
    shapes.box([x - 0.22, y + 0.18, z - 0.22], [x + 0.22, y + 0.38, z + 0.22], paint('#33303a'), 0.17);
  }
}

/** Flagstones in the yard and straw in the barn, a finger's breadth above the ground. */
export function addPaving(shapes: Shapes): void {
  const y = yardHeight + 0.015;
  const slab = (west: number, east: number, north: number, south: number, colour: Paint): void =>
    shapes.face(
      [
        [west, y, north],
        [west, y, south],
        [east, y, south],
        [east, y, north],
      ],
      colour,
    );
  for (let z = yard.north, row = 0; z < yard.south - 0.5; z += 1, row++) {
    for (let x = yard.west, width = 0; x < yard.east - 0.1; x += width) {
      width = Math.min(yard.east - x, 1 + hash(Math.round(x * 7), row));
      const chance = hash(row, Math.round(x * 5));
      const indoors = distanceToRectangle(barn, x + width / 2, z + 0.5) === 0;
      const colour = shade(paint(indoors ? '#a88c52' : '#85887f'), 0.93 + 0.13 * chance);
      const joint = indoors ? 0 : 0.03;
      slab(x + joint, x + width - joint, z + joint, z + 1 - joint, colour);
    }
  }
}
