// Work from positions alone, as for a player that a character controller moves.
import { graphFromPolygons, ScentField, Tracker, Trail } from 'navscent';
import { describe, expect, test } from 'vitest';
import { distance, lerp } from '../../src/library/scent/point.js';
import { grid, rectangles } from '../support/grid.js';

const point = ([x, z, y = 0]) => ({ x, y, z });
const fieldOn = (list, options = {}) =>
  new ScentField(graphFromPolygons(...rectangles(list), { cellSize: 2, ...options }));
const scented = (field) => [...field.graph.refs].filter((ref) => field.records(ref).length > 0);
const centres = (field) => scented(field).map((ref) => field.graph.centre(ref));

/** Walks a trail through some `[x, z, y]`, in steps of about `stride` metres. */
function walk(field, stops, stride = 0.1) {
  const trail = new Trail(field, 'player');
  stops.map(point).forEach((to, at, all) => {
    const from = all[at - 1] ?? to;
    const steps = Math.max(1, Math.round(distance(from, to) / stride));
    for (let step = 1; step <= steps; step++) {
      field.advance(distance(from, to) / steps / 2);
      trail.moveTo(lerp(from, to, step / steps));
    }
  });
  return trail;
}

function isUnbroken(field) {
  const refs = scented(field);
  const joined = new Set([refs[0]]);
  for (const ref of joined)
    for (const other of field.graph.neighbours(ref)) if (refs.includes(other)) joined.add(other);
  return joined.size === refs.length;
}

describe('a trail', () => {
  test.each([0.1, 3, 11])('scents all the ground crossed, in strides of %d m', (stride) => {
    const field = fieldOn([[0, 0, 40, 40]]);
    walk(
      field,
      [
        [1, 1.3],
        [37, 25],
      ],
      stride,
    );
    expect([isUnbroken(field), scented(field).length]).toEqual([true, 18 + 12 + 1]);
  });

  test.each([0.1, 2.5])('has no hole where the player cuts a corner off the mesh, in strides of %d m', (stride) => {
    const field = fieldOn([
      [0, 0, 20, 2],
      [18, 2, 20, 20],
    ]);
    walk(
      field,
      [
        [1, 2.3],
        [16.5, 2.3],
        [17.7, 4],
        [17.7, 19],
      ],
      stride,
    );
    expect([isUnbroken(field), scented(field).length]).toEqual([true, 19]);
  });

  test('leaves nothing along a teleport, far or through a wall', () => {
    const field = fieldOn([
      [0, 0, 40, 10],
      [0, 10.5, 40, 20],
      [38, 10, 40, 10.5],
    ]);
    const trail = new Trail(field, 'player');
    for (const stop of [
      [1, 1],
      [21, 5],
      [21, 15],
    ])
      trail.moveTo(point(stop));
    expect(scented(field).length).toBe(3);
  });

  test('stays on its floor in a jump, whether it is given the feet or the middle of the body', () => {
    for (const y of [0, 0.9]) {
      const field = fieldOn([
        [0, 0, 20, 20],
        [0, 0, 20, 20, 3],
      ]);
      walk(field, [
        [1, 1, y],
        [5, 1, y],
        [7, 1, y + 1.1],
        [9, 1, y],
      ]);
      expect([isUnbroken(field), new Set(centres(field).map((centre) => centre.y))]).toEqual([true, new Set([0])]);
    }
  });

  test('leaves nothing on the floor under a leap, or far off the mesh', () => {
    const field = fieldOn([
      [0, 0, 10, 4, 3],
      [16, 0, 26, 4, 3],
      [0, 0, 26, 4],
    ]);
    const trail = walk(field, [
      [1, 1, 3],
      [10, 1, 3],
      [13, 1, 4],
      [16, 1, 3],
      [25, 1, 3],
      [40, 1, 3],
    ]);
    expect([new Set(centres(field).map(({ y }) => y)), scented(field).length, trail.ref]).toEqual([
      new Set([3]),
      10,
      undefined,
    ]);
  });

  test('climbs stairs that pass over the floor below', () => {
    const [positions, polygons] = rectangles([
      [0, 0, 4, 4],
      [4, 0, 10, 4],
      [10, 0, 20, 4, 4],
      [4, 0, 20, 4, -0.9],
    ]);
    for (const corner of [6, 7]) positions[corner * 3 + 1] = 4;
    const field = new ScentField(graphFromPolygons(positions, polygons, { cellSize: 2 }));
    walk(field, [
      [1, 1],
      [4, 1],
      [10, 1, 4],
      [19, 1, 4],
    ]);
    expect([isUnbroken(field), centres(field).every(({ y }) => y >= 0), scented(field).length]).toEqual([
      true,
      true,
      10,
    ]);
  });

  test('is renewed while it stands, and names a bad argument', () => {
    const field = fieldOn([[0, 0, 4, 4]]);
    const trail = walk(field, [[1, 1]]);
    field.advance(5);
    trail.moveTo(point([1, 1]));
    expect(field.records(trail.ref)).toEqual([{ scent: 'player', strength: 1, time: 5 }]);
    expect(() => trail.moveTo({ x: 1, z: 1 })).toThrow(/point.y/);
    expect(() => new Trail(field.graph, 'player')).toThrow(/field must be a ScentField/);
    expect(() => new Trail(field, 'player', -1)).toThrow(/strength.*-1/);
  });
});

describe('a dog that is only a position', () => {
  function hunt(field, trail, start, lair) {
    const tracker = new Tracker(field, 'player');
    let at = point(start);
    for (let tick = 0; tick < 600; tick++) {
      const { point: to = at, pace } = tracker.nextAt(at);
      at = lerp(at, to, Math.min(1, (0.2 * pace) / (distance(at, to) || 1)));
      field.advance(0.05);
      trail.moveTo(point(lair));
    }
    return [tracker.nextAt(at).state, distance(at, point(lair)) < 2.5];
  }

  test('finds a player in a room of one polygon', () => {
    const field = fieldOn([[0, 0, 40, 40]]);
    expect(
      hunt(
        field,
        walk(field, [
          [3, 3],
          [30, 9],
          [21, 35],
        ]),
        [3, 3],
        [21, 35],
      ),
    ).toEqual(['at-source', true]);
  });

  test('follows one up a ladder', () => {
    const links = [{ from: point([19, 5]), to: point([20.5, 5, 4]) }];
    const field = fieldOn(
      [
        [0, 0, 30, 10],
        [20, 0, 40, 10, 4],
      ],
      { links },
    );
    const trail = walk(field, [
      [3, 3],
      [19.6, 5],
      [19.6, 5, 4],
      [37, 7, 4],
    ]);
    expect(hunt(field, trail, [3, 3], [37, 7, 4])).toEqual(['at-source', true]);
  });

  test('and across a chasm', () => {
    const field = fieldOn(
      [
        [0, 0, 10, 10],
        [17, 0, 30, 10],
      ],
      { links: [{ from: point([9.5, 5]), to: point([17.5, 5]) }] },
    );
    expect(
      hunt(
        field,
        walk(field, [
          [3, 5],
          [27, 5],
        ]),
        [3, 5],
        [27, 5],
      ),
    ).toEqual(['at-source', true]);
  });

  test('waits while it is off the mesh', () => {
    expect(new Tracker(fieldOn([[0, 0, 4, 4]]), 'player').nextAt(point([50, 0]))).toMatchObject({
      reason: 'off the mesh',
      point: undefined,
    });
  });
});

describe('emit', () => {
  test('reaches every polygon that its circle touches, once, and no other', () => {
    const field = new ScentField(grid(30, 30), { repeat: 'add' });
    const middle = point([15.2, 14.6]);
    field.emit(middle, 'smoke', 50, 6);
    const gapTo = ({ x, z }) =>
      Math.hypot(Math.max(0, Math.abs(x - middle.x) - 0.5), Math.max(0, Math.abs(z - middle.z) - 0.5));
    for (const ref of field.graph.refs)
      expect(field.strength(ref, 'smoke')).toBe(gapTo(field.graph.centre(ref)) < 6 ? 50 : 0);
  });

  test('goes round a wall and not through it, and not up a ladder', () => {
    const links = [{ from: point([5, 3]), to: point([5, 3, 3]) }];
    const field = fieldOn(
      [
        [0, 0, 12, 4],
        [0, 4.2, 12, 8],
        [10, 4, 12, 4.2],
        [0, 0, 12, 4, 3],
      ],
      { links },
    );
    const smells = (stop) => field.strength(field.graph.locate(point(stop)), 'smoke') > 0;
    field.emit(point([5, 3]), 'smoke', 1, 7);
    expect(
      [
        [11, 5],
        [5, 5],
        [5, 3, 3],
      ].map(smells),
    ).toEqual([true, false, false]);
  });

  test('off the mesh does nothing, and names a bad radius', () => {
    const field = fieldOn([[0, 0, 4, 4]]);
    field.emit(point([30, 0]), 'smoke', 1, 3);
    expect(scented(field)).toEqual([]);
    expect(() => field.emit(point([1, 1]), 'smoke', 1, -3)).toThrow(/radius.*-3/);
  });
});

describe('graphFromPolygons', () => {
  const hall = [
    [0, 0, 4, 8],
    [4, 0, 8, 3],
    [4, 3, 8, 6],
    [4, 8, 8, 12],
    [-4, 2, 0, 4, 2],
  ];

  test('joins T-junctions, but neither corners nor other floors', () => {
    const graph = graphFromPolygons(...rectangles(hall));
    expect([...graph.refs].map((ref) => graph.neighbours(ref).sort())).toEqual([[1, 2], [0, 2], [0, 1], [], []]);
  });

  test('and does so on a slant, far from the origin', () => {
    const [positions, polygons] = rectangles(hall);
    const turned = positions.map((value, at) => {
      const [x, , z] = positions.slice(at - (at % 3));
      return Math.fround([9000 + 0.6 * x - 0.8 * z, value + 0.2 * z, 9000 + 0.8 * x + 0.6 * z][at % 3]);
    });
    expect(graphFromPolygons(turned, polygons).neighbours(0).sort()).toEqual([1, 2]);
  });

  test('takes links, which leave a save as good as it was', () => {
    const links = [
      { from: point([-2, 3, 2]), to: point([1, 3]), oneWay: true },
      { from: point([3, 7]), to: point([5, 9]) },
    ];
    const graph = graphFromPolygons(...rectangles(hall), { links });
    expect([0, 3, 4].map((ref) => graph.neighbours(ref).sort())).toEqual([[1, 2, 3], [0], [0]]);
    const field = new ScentField(graphFromPolygons(...rectangles(hall)));
    field.deposit(3, 'fox', 1);
    expect(ScentField.load(graph, field.save()).strength(3, 'fox')).toBe(1);
  });

  test.each([
    [[{ from: point([1, 1]), to: point([90, 0]) }], /links\[0\].to \(90, 0, 0\) is more than 2 m/],
    [[{ from: point([1, 1]) }], /links\[0\].to must be a point/],
    [[{ from: point([1, 1]), to: point([5, 1]), oneway: true }], /oneway/],
    [null, /links must be a list/],
  ])('refuses the links %j', (links, message) => {
    expect(() => graphFromPolygons(...rectangles(hall), { links })).toThrow(message);
  });
});
