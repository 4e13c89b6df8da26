import { graphFromPolygons, ScentField, Tracker, Trail } from 'navscent';
import { describe, expect, test } from 'vitest';
import { airAt, apart, at, breeze, groundOf, huntUpwind, pass, plain, roam, standing } from '../support/breeze.js';
import { grid, gridSoup } from '../support/grid.js';
import { cellsAlong, follow, lay, runsOf } from '../support/trails.js';

const source = at(1, 1);
const isThere = (place) => apart(place, source) < 3;
const some = (count) => Array.from({ length: count }, (_, index) => index + 1);
let strip;
const narrow = () => (strip ??= groundOf([[-20, -50, 90, 50]]));

describe('a hound', () => {
  test.each([
    ['its quarry', {}],
    ['a lure', { quarry: 'hare', options: { lures: ['fox'] } }],
  ])('works 80 m up a swinging plume of %s in nine hunts of ten', (_, setUp) => {
    expect(some(20).filter((seed) => huntUpwind(seed, setUp) !== undefined).length).toBeGreaterThanOrEqual(18);
  });

  test('does so in 17 of 20 when the wind swings by 45°', () => {
    expect(some(20).filter((seed) => huntUpwind(seed, { degrees: 45 }) !== undefined).length).toBeGreaterThanOrEqual(
      17,
    );
  });

  test('follows a plume back round a bend in the wind', () => {
    const field = new ScentField(narrow(), { wind: ({ x }) => breeze(x < 25 ? 0 : Math.PI / 2) });
    const stand = standing(field, source);
    pass(field, 30, stand);
    const log = roam(new Tracker(field, 'fox', { searches: false }), at(26, 40), 30, stand, isThere);
    expect(log.at(-1).at).toSatisfy(isThere);
  });

  test('follows a draught back along a corridor that turns twice', () => {
    const corridor = groundOf([
      [-2, 0, 12, 2],
      [10, 2, 12, 24],
      [12, 22, 30, 24],
    ]);
    const field = new ScentField(corridor, { wind: breeze() });
    const stand = standing(field, source);
    pass(field, 30, stand);
    expect(roam(new Tracker(field, 'fox', { searches: false }), at(28, 23), 30, stand, isThere).at(-1).at).toSatisfy(
      isThere,
    );
  });

  test.each([5, 18, 35])('finds a doorway 11 m off the line of the wind, from z = %d', (z) => {
    const yards = groundOf([
      [-19, -19, 21, 21],
      [21, 11, 22, 14],
      [22, -19, 70, 21],
    ]);
    const field = new ScentField(yards, { wind: breeze(0, 2) });
    const stand = standing(field, source);
    pass(field, 40, stand);
    expect(roam(new Tracker(field, 'fox'), at(60, z - 19), 90, stand, isThere).at(-1).at).toSatisfy(isThere);
  });

  test('tells of the air, and sweeps across the wind for a plume that is gone', () => {
    const field = new ScentField(plain(), { wind: breeze() });
    pass(field, 30, standing(field, at(-60, 0)));
    const log = roam(new Tracker(field, 'fox', { searches: false }), at(0, 0), 50, () => {});
    expect(log[0]).toMatchObject({ state: 'tracking', cue: 'air', air: { from: { x: -1, z: 0 } } });
    const across = log.filter(({ state, cue }) => state === 'casting' && cue === 'air').map((tick) => tick.at.z);
    expect([Math.min(...across) < -8, Math.max(...across) > 8]).toEqual([true, true]);
  });

  test('goes round a 22 m fence that the plume comes over', () => {
    const fenced = groundOf([
      [-10, -30, 20, 30],
      [20, -30, 21, -11],
      [20, 11, 21, 30],
      [21, -30, 60, 30],
    ]);
    const field = new ScentField(fenced, { wind: breeze(), blocksAir: () => false });
    const stand = standing(field, source);
    pass(field, 30, stand);
    expect(roam(new Tracker(field, 'fox', { searches: false }), at(40, 1), 40, stand, isThere).at(-1).at).toSatisfy(
      isThere,
    );
  });

  test('keeps to a fresh trail that leads across a plume', () => {
    const field = new ScentField(plain(), { wind: breeze() });
    const [stand, trail, fox] = [standing(field, at(-30, 0)), new Trail(field, 'fox'), at(1, -30)];
    pass(field, 20, () => (stand(), trail.moveTo({ ...fox, z: (fox.z += 0.3) })));
    const log = roam(new Tracker(field, 'fox'), at(1, -29), 20, () => (stand(), trail.moveTo(fox)));
    expect([Math.min(...log.map((tick) => tick.at.x)) > -3, apart(log.at(-1).at, fox) < 3]).toEqual([true, true]);
  });

  test('gets to meat 50 m upwind, as its quarry or as a lure', () => {
    for (const [quarry, lures] of [
      ['meat', []],
      ['fox', ['meat']],
    ] as const) {
      const field = new ScentField(narrow(), { wind: breeze() });
      const emit = () => field.emit(source, 'meat', 5);
      pass(field, 40, emit);
      const dog = new Tracker(field, quarry, { lures, searches: false });
      expect(roam(dog, at(51, 1), 40, emit, isThere).at(-1).at).toSatisfy(isThere);
    }
  });
});

describe('an animal that avoids a scent', () => {
  test('leaves its plume sideways, in one run that goes on for 20 m past the edge', () => {
    for (const z of [1, -3]) {
      const field = new ScentField(narrow(), { wind: breeze() });
      const stand = standing(field, source);
      pass(field, 40, stand);
      const log = roam(new Tracker(field, 'clover', { avoid: ['fox'], searches: false }), at(51, z), 40, stand);
      expect(
        runsOf(
          log.map(({ point }) => ({ runs: point !== undefined })),
          'runs',
        ),
      ).toEqual([true, false]);
      expect([
        Math.abs(log.at(-1).at.x - 51) < 8,
        field.sniff(log.at(-1).at).filter(({ strength }) => strength >= 5e-4),
      ]).toEqual([true, []]);
      const edge = log.findLast((tick) => airAt(field, tick.at) >= 5e-4).at;
      expect(apart(edge, log.at(-1).at)).toSatisfy((metres) => metres > 17 && metres < 24);
    }
  });

  test('runs down a corridor that it cannot leave, and then stands', () => {
    const field = new ScentField(groundOf([[0, -1, 100, 3]]), { wind: breeze() });
    const log = roam(
      new Tracker(field, 'clover', { avoid: ['fox'], searches: false }),
      at(30, 1),
      60,
      standing(field, source),
    );
    const runs = runsOf(
      log.map(({ point }) => ({ runs: point !== undefined })),
      'runs',
    );
    // It stops 20 m clear each time, until the plume catches up.
    expect(runs.filter(Boolean).length).toBeLessThanOrEqual(5);
    expect(log.at(-1).at.x).toBeGreaterThan(90);
  });

  test('still shuns that ground when it is given a new quarry', () => {
    const field = new ScentField(grid(30, 1, 2));
    field.deposit(3, 'wolf', 1);
    const hare = new Tracker(field, 'clover', { avoid: ['wolf'] });
    hare.next(2);
    field.erase(3);
    hare.next(20);
    hare.follow('kale');
    expect([...hare.memory.shunned.keys()]).toEqual([3]);
  });
});

test.each([2, 9, 14, 20])('a hunt up a plume that is saved after %d s goes on exactly', (seconds) => {
  const field = new ScentField(narrow(), { wind: breeze() });
  const blow = (one) => () => {
    one.configure({ wind: breeze(0.6 * Math.sin(one.time / 3)) });
    one.emit(source, 'fox', 1);
    one.emit(at(20, 20), 'wolf', 1);
  };
  pass(field, 30, blow(field));
  const dog = new Tracker(field, 'fox', { avoid: ['wolf'] });
  const place = roam(dog, at(70, 1), seconds, blow(field)).at(-1).at;
  const loaded = ScentField.load(narrow(), field.save());
  const twin = Tracker.load(loaded, dog.save());
  expect(roam(twin, place, 15, blow(loaded))).toEqual(roam(dog, place, 15, blow(field)));
  expect([...loaded.puffs()]).toEqual([...field.puffs()]);
});

test.each(some(12))('a tracker saved just after a remap that merges polygons goes on exactly (%d)', (steps) => {
  const field = new ScentField(grid(24, 12, 2));
  lay(field, cellsAlong(24, [1, 6], [8, 6]));
  const dog = new Tracker(field, 'fox');
  const place = field.graph.centre(follow(dog, 145, { steps: 4 * steps }).at(-1).here);
  const { positions, polygons } = gridSoup(12, 6, 4);
  field.remap(graphFromPolygons(positions, polygons));
  const twin = Tracker.load(field, dog.save());
  for (const tracker of [dog, twin]) tracker.nextAt(place);
  expect(twin.describe()).toEqual(dog.describe());
});
