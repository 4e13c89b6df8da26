import fc from 'fast-check';
import { graphFromPolygons, ScentField } from 'navscent';
import { describe, expect, test } from 'vitest';
import { BoxTree } from '../../src/library/scent/graph/box-tree.js';
import { allRecords, grid, gridSoup, rectangles } from '../support/grid.js';

describe('graphFromPolygons', () => {
  test('links polygons that share an edge, whichever way they wind, and not those that share a corner', () => {
    const { positions, polygons } = gridSoup(2, 2, 3);
    polygons[1].reverse();
    const graph = graphFromPolygons(positions, polygons);
    expect(graph.neighbours(0).sort()).toEqual([1, 2]);
    expect([graph.area(1), graph.centre(1)]).toEqual([9, { x: 4.5, y: 0, z: 1.5 }]);
  });

  test('measures slopes and concave outlines', () => {
    const ell = [0, 0, 0, 2, 0, 0, 2, 0, 1, 1, 0, 1, 1, 0, 2, 0, 0, 2];
    expect(graphFromPolygons(ell, [[2, 3, 4, 5, 0, 1]]).area(0)).toBe(3);
    expect(graphFromPolygons([0, 0, 0, 4, 3, 0, 4, 3, 1, 0, 0, 1], [[0, 1, 2, 3]]).area(0)).toBe(5);
  });

  test('welds duplicate vertices within the tolerance, across cell borders too, and never between floors', () => {
    const square = (x, y, nudge) => [x + nudge, y, 0, x + nudge, y, 1, x + 1, y, 1, x + 1, y, 0];
    const quads = [0, 4, 8].map((first) => [first, first + 1, first + 2, first + 3]);
    for (const origin of [0, 0.0079, -0.008, 5000]) {
      const positions = [...square(origin, 0, 0), ...square(origin + 1, 0, 0.0008), ...square(origin + 1, 3, 0)];
      expect(graphFromPolygons(positions, quads).neighbours(0)).toEqual([1]);
      expect(graphFromPolygons(positions, quads, { weld: 0 }).neighbours(0)).toEqual([]);
    }
  });

  test('locates a point on the right floor', () => {
    const floor = (y) => [0, y, 0, 0, y, 4, 4, y, 0];
    const graph = graphFromPolygons(
      [...floor(0), ...floor(3)],
      [
        [0, 1, 2],
        [3, 4, 5],
      ],
    );
    expect([0.4, 2.6, 9].map((y) => graph.locate({ x: 1, y, z: 1 }))).toEqual([0, 1, undefined]);
  });

  test('an empty graph and a collapsed polygon are harmless', () => {
    for (const graph of [
      graphFromPolygons([], []),
      graphFromPolygons(
        [0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 1],
        [
          [0, 1, 2],
          [0, 1, 3],
        ],
      ),
    ]) {
      const field = new ScentField(graph, { diffusion: 1, wind: { x: 1, z: 1 } });
      field.deposit(1, 'fox', 1);
      field.advance(5);
      expect(allRecords(field).map((list) => list.every(({ strength }) => strength <= 1))).toEqual(
        Array(graph.size).fill(true),
      );
    }
  });

  test.each([
    [[0, 0], [], /positions.length.*2/],
    [[0, NaN, 0], [], /positions\[1\].*NaN/],
    [[0, 0, 0], [[0, 0]], /polygons\[0\].length.*2/],
    [[0, 0, 0], [[0, 0, 7]], /polygons\[0\]\[2\].*7/],
  ])('refuses %j and %j', (positions, polygons, message) => {
    expect(() => graphFromPolygons(positions, polygons)).toThrow(message);
  });

  test('refuses area ids that are no list', () => {
    expect(() => graphFromPolygons([], [], { areaIds: null })).toThrow(/areaIds must be a list.*null/);
  });
});

describe('the tree of boxes', () => {
  const box = (x, z, size) => ({ minX: x, minZ: z, maxX: x + size, maxZ: z + size });

  test('finds what looking at every box finds', () => {
    const anyBox = fc.tuple(fc.nat(30), fc.nat(30), fc.nat(9)).map((numbers) => box(...numbers));
    const holds = fc.property(fc.array(anyBox, { maxLength: 200, size: 'max' }), anyBox, (boxes, sought) => {
      const tree = new BoxTree(boxes.length, (item) => boxes[item]);
      const gaps = boxes.map(({ minX, minZ, maxX, maxZ }) =>
        Math.hypot(
          Math.max(0, minX - sought.maxX, sought.minX - maxX),
          Math.max(0, minZ - sought.maxZ, sought.minZ - maxZ),
        ),
      );
      expect(tree.touching(sought).sort((a, b) => a - b)).toEqual([...gaps.keys()].filter((item) => gaps[item] === 0));
      expect(tree.nearest(sought, 5, (item) => gaps[item])).toBe(gaps.indexOf(Math.min(5, ...gaps)));
    });
    fc.assert(holds, { seed: 1, numRuns: 200 });
  });

  test('looks at no more of a town when a few boxes lie 20 km away', () => {
    const town = Array.from({ length: 10_000 }, (_, at) => box(at % 100, Math.floor(at / 100), 1));
    const looksAmong = (boxes) => {
      let looks = 0;
      const tree = new BoxTree(boxes.length, (item) => (looks++, boxes[item]));
      looks = 0;
      for (let at = 0; at < 100; at++) tree.touching(box(at + 0.5, at + 0.5, 0));
      return looks;
    };
    const outliers = [-2e4, 2e4].flatMap((x) => [box(x, 2e4, 1), box(x, -2e4, 1)]);
    expect(looksAmong([...town, ...outliers])).toBeLessThan(1.2 * looksAmong(town));
    expect(looksAmong(town)).toBeLessThan(100 * 20);
  });
});

describe('closed ground', () => {
  /** A row of rectangles 2 m deep, each `[from, to]` along x. */
  const strip = (...spans) =>
    graphFromPolygons(
      spans.flatMap(([from, to]) => [from, 0, 0, from, 0, 2, to, 0, 2, to, 0, 0]),
      spans.map((_, ref) => [0, 1, 2, 3].map((corner) => ref * 4 + corner)),
    );
  const whole = () => strip([0, 4], [4, 8], [8, 12]);
  const obstacles = {
    'cuts it into small pieces': () => strip([0, 4], [4, 4.5], [7.5, 8], [8, 12]),
    'covers it': () => strip([0, 4], [8, 12]),
    'merges what is left with open ground': () => strip([0, 4.5], [7.5, 12]),
  };
  const closedOn = (field) => [...field.graph.refs].filter((ref) => field.isClosed(ref));

  test.each(Object.keys(obstacles))('is closed again after an obstacle that %s, through a save too', (name) => {
    const field = new ScentField(whole());
    field.setClosed(1, true);
    field.remap(obstacles[name]());
    field.remap(obstacles[name]());
    for (const one of [ScentField.load(obstacles[name](), field.save()), field]) {
      one.remap(whole());
      expect(closedOn(one)).toEqual([1]);
    }
  });

  test('pieces that were closed one by one count together, and once opened they stay open', () => {
    const pieces = obstacles['cuts it into small pieces'];
    const field = new ScentField(pieces());
    for (const ref of [1, 2]) field.setClosed(ref, true);
    field.remap(whole());
    expect(closedOn(field)).toEqual([1]);
    field.remap(pieces());
    expect(closedOn(field)).toEqual([1, 2]);
    for (const ref of [1, 2]) field.setClosed(ref, false);
    field.remap(whole());
    expect(closedOn(field)).toEqual([]);
  });
});

describe('remap', () => {
  test('keeps the strength, place and age of a footprint on a finer and then a coarser mesh', () => {
    const field = new ScentField(grid(4, 4, 2), { halfLife: Infinity });
    field.advance(3);
    field.emit({ x: 3.5, y: 0, z: 2.5 }, 'fox', 1);
    field.remap(grid(8, 8, 1));
    expect([...field.graph.refs].filter((ref) => field.records(ref).length > 0)).toEqual([19]);
    field.remap(grid(2, 2, 4));
    expect(allRecords(field)).toEqual([[{ scent: 'fox', strength: 1, time: 3 }], [], [], []]);
    expect(field.footprints()[0].point).toEqual({ x: 3.5, y: 0, z: 2.5 });
  });

  test.each([
    ['a full list', 'hare', 1],
    ['a later one of its scent', 'fox', 8],
  ])('parks a footprint that %s crowds out, where erasing reaches it', (_, later, capacity) => {
    const counts = [false, true].map((erases) => {
      const field = new ScentField(grid(2, 2), { capacity });
      field.deposit(0, 'fox', 1);
      field.advance(1);
      field.deposit(3, later, 2);
      field.remap(grid(1, 1, 2));
      const crowded = field.records(0).map(({ time }) => time);
      if (erases) field.erase(0);
      field.remap(grid(2, 2));
      return [crowded, field.footprints().length];
    });
    expect(counts).toEqual([
      [[1], 2],
      [[1], 0],
    ]);
  });

  test('gives drift to all the ground that had it', () => {
    const field = new ScentField(grid(2, 1, 2), { halfLife: Infinity, diffusion: 1 });
    field.deposit(0, 'fox', 1);
    field.advance(1);
    const drift = field.records(1);
    field.remap(grid(4, 2, 1));
    expect([2, 3, 6, 7].map((ref) => field.records(ref))).toEqual(Array(4).fill(drift));
  });

  test('keeps a footprint on a hill that is fitted metres higher', () => {
    const field = new ScentField(graphFromPolygons(...rectangles([[0, 0, 20, 20]])));
    field.emit({ x: 5, y: 0, z: 5 }, 'fox', 1);
    field.remap(graphFromPolygons(...rectangles([[0, 0, 20, 20, 3]]), { cellSize: 2 }));
    expect(field.footprints()).toMatchObject([{ point: { x: 5, y: 3, z: 5 } }]);
  });

  test('does not let scent fall to the floor below when its own is removed', () => {
    const floor = (y) => [0, y, 0, 0, y, 20, 20, y, 20, 20, y, 0];
    const field = new ScentField(
      graphFromPolygons(
        [...floor(0), ...floor(2.2)],
        [
          [0, 1, 2, 3],
          [4, 5, 6, 7],
        ],
      ),
    );
    field.deposit(0, 'below', 1);
    field.deposit(1, 'above', 1);
    field.remap(
      graphFromPolygons(floor(0.1), [
        [0, 1, 2],
        [0, 2, 3],
      ]),
    );
    expect(allRecords(field).map((list) => list.map(({ scent }) => scent))).toEqual([[], ['below']]);
  });

  test('a closed gate stays closed', () => {
    const field = new ScentField(grid(3, 1, 2));
    field.setClosed(1, true);
    field.remap(grid(6, 2, 1));
    expect([...field.graph.refs].filter((ref) => field.isClosed(ref))).toEqual([2, 3, 8, 9]);
  });
});
