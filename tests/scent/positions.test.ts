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

  test.each([1.2, 2.4])('scents only its own room from %d m into a cupboard, though the next is nearer', (depth) => {
    const field = fieldOn([
      [0, 0, 10, 10],
      [10.6 + depth, 0, 22, 10],
    ]);
    const trail = walk(field, [
      [5, 5],
      [10 + depth, 5],
      [10 + depth, 6],
    ]);
    field.remap(
      graphFromPolygons(
        ...rectangles([
          [0, 0, 10, 10],
          [10.6 + depth, 0, 22, 10],
        ]),
        { cellSize: 1 },
      ),
    );
    field.advance(1);
    trail.moveTo(point([10 + depth, 6.1]));
    expect(new Set(centres(field).map(({ x }) => x < 10))).toEqual(new Set([true]));
    // It does take the next room by setting foot in it.
    trail.moveTo(point([10.7 + depth, 6.1]));
    expect(field.graph.centre(trail.ref).x).toBeGreaterThan(10);
  });

  test('that was washed off does not renew the old one that it walks back over', () => {
    const field = fieldOn([[0, 0, 40, 4]]);
    const trail = walk(field, [
      [1, 1],
      [39, 1],
    ]);
    const before = field.footprints();
    trail.strength = 0.0002;
    for (let x = 39; x > 1; x -= 0.2) {
      field.advance(0.1);
      trail.moveTo(point([x, 1]));
    }
    expect(field.footprints()).toMatchObject(before.map(({ point, direction }) => ({ point, direction })));
    const { strength, age } = field.sample(point([21, 1]), 'player');
    expect(age).toBeGreaterThan(19);
    for (const [share, ageThen] of [
      [0.019, age],
      [0.021, 0],
    ]) {
      field.emit(point([21, 1]), 'player', strength * share);
      expect(field.sample(point([21, 1]), 'player').age).toBe(ageThen);
    }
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

  test.each([
    [29, 29],
    [1, 29],
    [29, 1],
  ])('finds one who hides at %d, %d on a 30 m polygon with no cells', (x, z) => {
    const field = fieldOn(
      [
        [-10, 13, 0, 17],
        [0, 0, 30, 30],
      ],
      { cellSize: undefined },
    );
    const trail = walk(field, [
      [-9, 15],
      [2, 15],
      [x, z],
    ]);
    expect([trail.ref, ...hunt(field, trail, [-9, 15], [x, z])]).toEqual([1, 'at-source', true]);
    // A caller that gives no position cannot move within a polygon.
    expect(new Tracker(field, 'player').next(1)).toMatchObject({ state: 'at-source', target: undefined });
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

describe('footprints', () => {
  function crossed() {
    const field = fieldOn([[0, 0, 40, 40]]);
    field.configure({ diffusion: 0.1, maskingRatio: 0.02 });
    walk(field, [
      [1, 5.3],
      [39, 5.3],
    ]);
    field.deposit(field.graph.locate(point([21, 5])), 'pepper', 500);
    return field;
  }

  test('are where the walker was, freshest first, with what `sample` says of them', () => {
    const field = crossed();
    const all = field.footprints({ scents: ['player'] });
    expect(all.map(({ point }) => Math.floor(point.x / 2))).toEqual(
      [...Array(20).keys()].filter((x) => x !== 10).reverse(),
    );
    for (const { scent, point, ...rest } of all) {
      expect([point.z, rest.direction.x > 0.95]).toEqual([expect.closeTo(5.3, 1), true]);
      expect(rest).toEqual(field.sample(point, scent));
    }
  });

  test('are narrowed by each key, and a deposit lies at the centre', () => {
    const field = crossed();
    const options = [{}, { ignore: ['pepper'] }, { near: point([5.7, 5.3]), radius: 2.6 }, { newerThan: 0.2 }];
    expect(options.map((given) => field.footprints(given).length)).toEqual([20, 21, 3, 1]);
    expect(field.footprints({ scents: ['pepper'] })).toEqual([
      { scent: 'pepper', point: point([21, 5]), strength: expect.closeTo(500, 9), age: 0, direction: { x: 0, z: 0 } },
    ]);
    expect(() => field.footprints({ radius: 2 })).toThrow(/radius needs near/);
    expect(() => field.footprints({ wasNear: point([1, 1]) } as never)).toThrow(/wasNear/);
  });
});

describe('graphFromPolygons', () => {
  test('names polygons that have Z up, and takes a steep ramp', () => {
    const square = [[0, 1, 2, 3]];
    expect(() => graphFromPolygons([0, 0, 0, 0, 9, 1, 9, 9, 2, 9, 0, 1], square)).toThrow(/Y must be up.*Z is up/);
    expect(graphFromPolygons([0, 0, 0, 0, 12, 9, 9, 12, 9, 9, 0, 0], square).size).toBe(1);
  });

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
