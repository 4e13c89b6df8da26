import { graphFromPolygons, ScentField } from 'navscent';
import { init } from 'recast-navigation';
import { describe, expect, test, vi } from 'vitest';
import { distance } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { huntingGround } from '../support/cell-hunts.js';
import { grid, rectangles } from '../support/grid.js';
import { ruins, stockNavMesh } from '../support/meshes.js';
import { laidAlong, offPath, randomWalk, readBack, summariseReadings, walk } from '../support/trail-lines.js';

await init();
const open = grid(40, 40, 2);
const at = (x, z, y = 0) => ({ x, y, z });
const lengthOf = (line) => line.slice(1).reduce((sum, { point }, leg) => sum + distance(line[leg].point, point), 0);

describe('on 2 m cells', () => {
  const random = new Random(3);
  const anywhere = () => [random.between(5, 75), random.between(5, 75)];
  const ground = huntingGround(stockNavMesh(ruins(new Random(2)), 'solo'), 2);

  test.each([
    ['straight walks', () => readBack(open, walk(anywhere(), anywhere()))],
    ['walks with sharp turns', () => readBack(open, walk(anywhere(), anywhere(), anywhere(), anywhere()))],
    ['walks among walls', (seed) => readBack(ground.graph, randomWalk(ground, seed))],
  ])('%s are read back within 1.5 m and 15°, with no staircase', (_, read) => {
    const figures = summariseReadings(Array.from({ length: 15 }, (_, seed) => read(seed + 1)));
    expect(Math.max(figures.worstStray, figures.worstEnd)).toBeLessThan(1.5);
    expect(figures.usualError).toBeLessThan(15);
    expect(figures.usualBend).toBeLessThan(10);
  });

  test('a slanting line is about as long as the walk, where a staircase would be a third longer', () => {
    const line = laidAlong(open, walk([5, 5], [65, 45])).trail(at(5, 5), 'player');
    expect(lengthOf(line) / Math.hypot(60, 40)).toBeCloseTo(1, 1);
  });
});

describe('a trail', () => {
  test('starts beside the point, and gets fresher to its end', () => {
    const field = laidAlong(open, walk([5, 21], [65, 21]), { halfLife: 10 });
    const line = field.trail(at(31, 24), 'player');
    expect(distance(line[0].point, at(31, 21))).toBeLessThan(1.5);
    expect(distance(line.at(-1).point, at(65, 21))).toBeLessThan(1);
    expect(line.map(({ age }) => age)).toEqual(line.map(({ age }) => age).sort((a, b) => b - a));
    expect(line[0].age).toBeCloseTo(35 / 3, 0);
    for (const { age, strength } of line) expect(strength).toBeCloseTo(2 ** (-age / 10), 3);
  });

  test('is empty far from any, off the mesh, and for a scent that is not there', () => {
    const field = laidAlong(open, walk([5, 21], [65, 21]));
    expect([field.trail(at(31, 30), 'player'), field.trail(at(-9, 0), 'player')]).toEqual([[], []]);
    expect(field.trail(at(31, 21), 'cook')).toEqual([]);
  });

  test('keeps to each side of a hairpin', () => {
    const path = walk([5, 21], [45, 21], [45, 25], [5, 25]);
    const line = laidAlong(open, path).trail(path[0], 'player');
    expect(lengthOf(line)).toBeGreaterThan(78);
    expect(Math.max(...line.map(({ point }) => offPath(path, point)))).toBeLessThan(1.5);
  });

  test('crosses the corners that deposits once a second skip, but not a wall', () => {
    const field = new ScentField(open);
    for (let step = 0; step < 20; step++) {
      field.advance(1);
      field.deposit(open.locate(at(5 + 2 * step, 5 + 2 * step)), 'player', 1);
    }
    expect(field.trail(at(5, 5), 'player').at(-1).point).toEqual(at(43, 43));

    // prettier-ignore
    const rooms = graphFromPolygons(...rectangles([[0, 0, 10, 2], [0, 2.4, 10, 4.4]]), { cellSize: 2 });
    const parted = laidAlong(rooms, [...walk([1, 1], [9, 1]), ...walk([9, 3.4], [1, 3.4])]);
    expect(parted.trail(at(1, 1), 'player').map(({ point }) => point.z < 2)).not.toContain(false);
  });

  test('climbs a ladder to the floor above', () => {
    const links = [{ from: at(9, 1), to: at(9, 1, 4) }];
    // prettier-ignore
    const floors = graphFromPolygons(...rectangles([[0, 0, 10, 2], [0, 0, 10, 2, 4]]), { cellSize: 2, links });
    const line = laidAlong(floors, walk([1, 1], [9, 1], [9, 1, 4], [1, 1, 4])).trail(at(1, 1), 'player');
    expect([line[0].point, line.at(-1).point]).toEqual([at(expect.closeTo(1.9), 1), at(expect.closeTo(1.1), 1, 4)]);
    expect(line.filter(({ point }) => point.x === 9).map(({ point }) => point.y)).toEqual([0, 4]);
  });

  test('ends where it is masked, unless that scent is ignored', () => {
    const field = laidAlong(open, walk([5, 21], [65, 21]), { maskingRatio: 0.05 });
    field.emit(at(41, 21), 'pepper', 500, 4);
    expect(field.trail(at(5, 21), 'player').at(-1).point.x).toBeLessThan(38);
    expect(field.sample(at(41, 21), 'player')).toBeUndefined();
    expect(field.trail(at(5, 21), 'player', ['pepper']).at(-1).point.x).toBeCloseTo(64.9);
    expect(field.sample(at(41, 21), 'player', ['pepper']).direction).toEqual({ x: 1, z: 0 });
  });

  test('reads no more of a large mesh than of a small one', () => {
    const reads = [open, grid(300, 300, 2)].map((graph) => {
      const field = laidAlong(graph, walk([15, 15], [65, 45]));
      const read = vi.spyOn(field.view, 'recordsOn');
      field.trail(at(15, 15), 'player');
      const forTrail = read.mock.calls.length;
      field.sample(at(40, 30), 'player');
      return [forTrail, read.mock.calls.length - forTrail];
    });
    expect(reads[1]).toEqual(reads[0]);
    expect(reads[0][1]).toBeLessThan(reads[0][0] / 2);
  });
});

describe('a sample', () => {
  test('has the strength, age and way of the footprint underfoot', () => {
    const field = laidAlong(open, walk([65, 21], [5, 21]));
    expect(field.sample(at(35, 21, 0.9), 'player')).toEqual({
      strength: field.strength(open.locate(at(35, 21)), 'player'),
      age: expect.closeTo(9.8, 0),
      direction: { x: -1, z: 0 },
    });
  });

  test('is found on both edges of the cells that were walked', () => {
    const field = laidAlong(open, walk([5, 21], [65, 21]));
    expect([19.9, 20, 22, 22.1].map((z) => field.sample(at(35, z), 'player')?.direction.x)).toEqual([
      undefined,
      1,
      1,
      undefined,
    ]);
  });

  test('is missing where scent has only drifted, and has no direction on a lone spot', () => {
    const field = new ScentField(open, { diffusion: 0.2 });
    field.emit(at(21, 21), 'meat', 10);
    field.advance(5);
    expect(field.strength(open.locate(at(23, 21)), 'meat')).toBeGreaterThan(0);
    expect(field.sample(at(23, 21), 'meat')).toBeUndefined();
    expect(field.sample(at(21, 21), 'meat')).toMatchObject({ age: 5, direction: { x: 0, z: 0 } });
    expect(field.trail(at(23, 21), 'meat')).toMatchObject([{ point: at(21, 21), age: 5 }]);
  });

  test('bad arguments are refused by name', () => {
    const field = new ScentField(open);
    for (const read of ['sample', 'trail']) {
      expect(() => field[read]({ x: 1, z: 1 }, 'player')).toThrow('point.y must be a finite number');
      expect(() => field[read](at(-9, 0), 7)).toThrow('scent must be a string, not 7');
      expect(() => field[read](at(1, 1), 'player', 'pepper')).toThrow('ignore must be a list');
    }
  });
});
