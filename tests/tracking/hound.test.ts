import fc from 'fast-check';
import { graphFromPolygons, Pack, ScentField, Tracker } from 'navscent';
import { describe, expect, test } from 'vitest';
import { distance } from '../../src/library/scent/point.js';
import { grid } from '../support/grid.js';
import { cellsAlong, follow, followTo, lay, runsOf } from '../support/trails.js';

const WIDTH = 60;
const graph = grid(WIDTH, 41);
const at = (x, z) => z * WIDTH + x;
const along = (...corners) => cellsAlong(WIDTH, ...corners);
const withGap = (cells, from, to) => cells.map((ref, step) => (step >= from && step < to ? -1 : ref));
const meadow = (options = {}) => new ScentField(graph, options);

describe('on a trail', () => {
  test('met in the middle, it slows, picks the fresher way and stops at the source', () => {
    const field = meadow();
    const lair = lay(field, along([55, 20], [5, 20]));
    const tracker = new Tracker(field, 'fox');
    const log = follow(tracker, at(30, 20), { steps: 40, each: () => field.deposit(lair, 'fox', 1) });
    expect(runsOf(log, 'state')).toEqual(['tracking', 'at-source']);
    expect(runsOf(log, 'pace')).toEqual([0.35, 1, 0]);
    expect(runsOf(log, 'here')).toEqual(along([30, 20], [5, 20]));
    expect(log[0].reason).toBe('fresher trail');
  });

  test('a place where the prey lingered does not hold it', () => {
    const field = meadow({ repeat: 'add', diffusion: 0.2 });
    const lair = lay(field, [...along([2, 20], [20, 20]), ...Array(80).fill(at(20, 20)), ...along([20, 20], [50, 30])]);
    expect(followTo(new Tracker(field, 'fox'), at(2, 20), lair, 'fox', 80).at(-1).here).toBe(lair);
  });

  test('prey that doubles back does not draw it up the false spur', () => {
    const field = meadow();
    const lair = lay(field, along([2, 20], [50, 20], [25, 20], [25, 38]));
    const log = followTo(new Tracker(field, 'fox'), at(2, 20), lair);
    expect(log.at(-1).here).toBe(lair);
    expect(Math.max(...log.map(({ here }) => here % WIDTH))).toBeLessThanOrEqual(26);
  });

  test('it backtracks out of a dead end', () => {
    // A corridor with a side passage at x = 10, which the prey took after a leap back from the far end.
    const cells = [
      ...Array.from({ length: 25 }, (_, x) => [x, 0]),
      ...Array.from({ length: 20 }, (_, z) => [10, z + 1]),
    ];
    const positions = cells.flatMap(([x, z]) => [x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x + 1, 0, z]);
    const field = new ScentField(
      graphFromPolygons(
        positions,
        cells.map((_, ref) => [0, 1, 2, 3].map((corner) => ref * 4 + corner)),
      ),
    );
    const lair = lay(field, withGap([...cells.keys()], 25, 33));
    const log = followTo(new Tracker(field, 'fox'), 0, lair);
    expect(log.map(({ here }) => here)).toContain(24);
    expect(runsOf(log, 'state')).toEqual(['tracking', 'casting', 'tracking', 'at-source']);
  });

  test('it keeps to one individual through a crowd of fresher trails', () => {
    const field = meadow();
    const lair = lay(field, along([2, 20], [55, 20]), 'ann');
    for (const x of [15, 30, 45]) lay(field, along([x, 2], [x, 38]), `passer-by ${x}`);
    const log = followTo(
      new Tracker(field, ['passer-by 15', 'passer-by 30', 'ann', 'passer-by 45']),
      at(2, 20),
      lair,
      'ann',
    );
    expect([runsOf(log, 'scent'), log.at(-1).here]).toEqual([['ann'], lair]);
  });

  test('ages that are plain on a strong trail blur together on a faint one', () => {
    const agesRead = (strength) => {
      const field = meadow({ halfLife: Infinity });
      for (const ref of along([26, 20], [34, 20])) {
        field.advance(0.25);
        field.deposit(ref, 'fox', strength);
      }
      const { smelled } = new Tracker(field, 'fox', { sensitivity: 0.01 }).next(at(30, 20));
      return new Set(smelled.flatMap(({ age }) => age ?? [])).size;
    };
    expect(agesRead(1)).toBe(9);
    expect(agesRead(0.011)).toBeLessThanOrEqual(2);
  });

  test('it carries on over a rebuilt mesh', () => {
    const field = new ScentField(grid(30, 10, 2));
    lay(field, cellsAlong(30, [1, 5], [28, 5]));
    const tracker = new Tracker(field, 'fox');
    const place = field.graph.centre(follow(tracker, 151, { steps: 8 }).at(-1).here);
    field.remap(grid(60, 20, 1));
    const log = followTo(tracker, field.graph.locate(place), at(57, 10));
    expect([runsOf(log, 'state'), log.at(-1).here]).toEqual([['tracking', 'at-source'], at(57, 10)]);
  });
});

describe('when the trail is lost', () => {
  const straight = along([2, 20], [55, 20]);

  test.each([
    ['trail ends', (field) => straight.slice(20, 32).forEach((ref) => field.erase(ref))],
    ['masked by pepper', (field) => straight.slice(20, 32).forEach((ref) => field.deposit(ref, 'pepper', 500))],
    [
      'too faint',
      (field) => straight.slice(20, 32).forEach((ref) => (field.erase(ref), field.deposit(ref, 'fox', 4e-4))),
    ],
  ])('it casts across, and says "%s"', (reason, spoil) => {
    const field = meadow({ maskingRatio: 0.02 });
    const lair = lay(field, straight);
    spoil(field);
    const log = followTo(new Tracker(field, 'fox'), straight[0], lair);
    expect(runsOf(log, 'state')).toEqual(['tracking', 'casting', 'tracking', 'at-source']);
    expect(log.findLast(({ state }) => state === 'casting').reason).toBe(reason);
  });

  test('it tries ahead first, and behind only later', () => {
    const field = meadow();
    const end = graph.centre(lay(field, along([2, 20], [25, 20])));
    field.advance(5);
    const cast = follow(new Tracker(field, 'fox'), at(2, 20), { steps: 260 }).filter(
      ({ state }) => state === 'casting',
    );
    const isBehind = ({ here }) => graph.centre(here).x < end.x - 5;
    expect([cast.slice(0, 40).some(isBehind), cast.some(isBehind)]).toEqual([false, true]);
    expect(graph.centre(cast[10].here).x).toBeGreaterThan(end.x + 3);
  });

  test.each([
    [WIDTH, 41],
    [14, 1],
  ])('on %d × %d m it gives up in its own time, stays, and then takes a fresh trail', (width, depth) => {
    const field = new ScentField(grid(width, depth), { diffusion: 0.1 });
    lay(field, cellsAlong(width, [0, 0], [6, 0]));
    field.advance(5);
    const tracker = new Tracker(field, 'fox', { patience: 30 });
    const log = follow(tracker, 0, { steps: 220 });
    const began = (state) => log.find((entry) => entry.state === state).time;
    expect(began('gave-up') - began('casting')).toBeGreaterThan(28);
    expect(began('gave-up') - began('casting')).toBeLessThan(31);
    expect(
      runsOf(
        log.filter(({ time }) => time >= began('gave-up')),
        'target',
      ),
    ).toEqual([]);
    const { here } = log.at(-1);
    field.deposit(field.graph.neighbours(here)[0], 'fox', 1);
    expect(tracker.next(here).state).toBe('tracking');
  });

  test('it goes round a closed gate, and does not smell through it', () => {
    const field = meadow();
    const lair = lay(field, straight);
    for (let z = 14; z <= 26; z++) field.setClosed(at(30, z), true);
    const log = followTo(new Tracker(field, 'fox'), straight[0], lair, 'fox', 900);
    expect(log.at(-1).here).toBe(lair);
    expect(log.some(({ here }) => field.isClosed(here))).toBe(false);
    expect(log.find(({ here }) => here === at(29, 20)).smelled.map(({ ref }) => ref)).not.toContain(at(31, 20));
  });

  test('it drops a step that it cannot make', () => {
    const field = meadow();
    lay(field, straight);
    const tracker = new Tracker(field, 'fox');
    const targets = Array.from({ length: 10 }, () => (field.advance(0.5), tracker.next(at(10, 20)).target));
    expect(targets[0]).toBe(at(11, 20));
    expect([at(10, 19), at(10, 21)]).toContain(targets.at(-1));
  });

  test('it drops a step from which it keeps slipping back', () => {
    const field = meadow();
    lay(field, straight);
    const tracker = new Tracker(field, 'fox');
    const targets = Array.from({ length: 11 }, (_, turn) => {
      field.advance(0.5);
      return tracker.next(at(10 - (turn % 2), 20)).target;
    });
    expect(targets.slice(0, 3)).toEqual([at(11, 20), at(10, 20), at(11, 20)]);
    expect([at(10, 19), at(10, 21)]).toContain(targets.at(-1));
  });
});

describe('without a trail', () => {
  test('it climbs drifting scent straight to something that lies still', () => {
    const field = meadow({ diffusion: 1 });
    for (let tick = 0; tick < 120; tick++) lay(field, [at(40, 25)], 'carcass');
    const log = followTo(new Tracker(field, 'carcass'), at(22, 15), at(40, 25), 'carcass');
    expect([log[0].reason, log.at(-1).state]).toEqual(['drifting scent', 'at-source']);
    expect(log.length).toBeLessThanOrEqual(18 + 10 + 1);
  });

  test('it searches until it meets one, and can be given another scent', () => {
    const field = meadow();
    const den = lay(field, along([2, 38], [55, 38]));
    const form = lay(field, along([58, 40], [58, 5]), 'hare');
    const tracker = new Tracker(field, 'fox');
    expect(runsOf(followTo(tracker, at(25, 20), den), 'state')).toEqual(['searching', 'tracking', 'at-source']);
    tracker.follow('hare');
    expect(followTo(tracker, den, form, 'hare').at(-1).here).toBe(form);
  });

  test('a search is not begun again each time that its list of scents changes', () => {
    const search = (each) => {
      const tracker = new Tracker(meadow(), ['fox', 'hare']);
      return follow(tracker, at(30, 20), { steps: 40, each: (here) => each(tracker, here) }).map(({ here }) => here);
    };
    expect(search((tracker, here) => tracker.follow(['fox', `hare ${here}`]))).toEqual(search(() => {}));
  });

  test('a ref that the graph lacks is routine, and other bad arguments are named', () => {
    const tracker = new Tracker(meadow(), 'fox');
    for (const ref of [1e6, undefined])
      expect(tracker.next(ref)).toMatchObject({ target: undefined, reason: 'off the mesh' });
    expect(() => tracker.next(0, { x: 0, y: NaN, z: 0 })).toThrow(/position.y.*NaN/);
    expect(() => tracker.configure({ patience: -1 })).toThrow(/patience.*-1/);
    expect(() => new Tracker(meadow(), 'fox', { strategy: 'psychic' })).toThrow(/psychic/);
    expect(() => new Tracker(meadow(), 7)).toThrow(/quarry.*7/);
  });
});

describe('honesty', () => {
  const moves = (log) => log.map(({ here, state, target, point, pace }) => ({ here, state, target, point, pace }));

  test.each(['hound', 'gradient'])('scent more than 5 m from a %s changes no move', (strategy) => {
    const corner = fc.tuple(fc.integer({ min: 2, max: 57 }), fc.integer({ min: 2, max: 38 }));
    const holds = fc.property(fc.array(corner, { minLength: 3, maxLength: 4 }), fc.nat(40), (corners, gapAt) => {
      const hunt = (meddle) => {
        const field = meadow({ maskingRatio: 0.02 });
        lay(field, withGap(along(...corners), gapAt, gapAt + 9));
        meddle(field);
        return follow(new Tracker(field, ['fox', 'hare'], { strategy }), at(...corners[0]), { steps: 90 });
      };
      const plain = hunt(() => {});
      const walked = [...new Set(plain.map(({ here }) => here))].map((ref) => graph.centre(ref));
      const far = [...graph.refs].filter((ref) => walked.every((point) => distance(point, graph.centre(ref)) > 5));
      const meddled = hunt((field) =>
        far.forEach((ref) => field.deposit(ref, ['fox', 'hare', 'pepper'][ref % 3], 1 + (ref % 700))),
      );
      expect(far.length).toBeGreaterThan(100);
      expect(moves(meddled)).toEqual(moves(plain));
    });
    fc.assert(holds, { seed: 3, numRuns: 12 });
  });

  test('a trail under a mask changes no move either', () => {
    const hunt = (underMask) => {
      const field = meadow({ maskingRatio: 0.02, halfLife: Infinity });
      lay(field, [...along([2, 20], [19, 20]), ...along([20, 20], [24, 30]).map((ref) => (underMask ? ref : -1))]);
      for (const ref of graph.refs) if (ref % WIDTH >= 20) field.deposit(ref, 'pepper', 500);
      return moves(follow(new Tracker(field, 'fox'), at(2, 20), { steps: 120 }));
    };
    expect(hunt(true)).toEqual(hunt(false));
  });

  test('it smells nothing through a floor', () => {
    const floor = (y) => [0, y, 0, 0, y, 2, 2, y, 2, 2, y, 0];
    const field = new ScentField(
      graphFromPolygons(
        [...floor(0), ...floor(2)],
        [
          [0, 1, 2, 3],
          [4, 5, 6, 7],
        ],
      ),
      { diffusion: 1 },
    );
    lay(field, [1, 1, 1]);
    expect(new Tracker(field, 'fox').next(0).smelled).toEqual([{ ref: 0, kind: 'none', strength: 0, age: null }]);
  });
});

describe('a pack', () => {
  test('that is refused takes nobody from another', () => {
    const old = new Pack([new Tracker(meadow(), 'fox')]);
    expect(() => new Pack([...old.members, null])).toThrow(/must be a Tracker, not null/);
    expect(old.members.length).toBe(1);
  });

  test('makes for different places, each beyond the nose of the others', () => {
    const field = meadow();
    const end = lay(field, along([10, 20], [30, 20]));
    field.advance(5);
    const { members } = new Pack([1, 2, 3].map(() => new Tracker(field, 'fox')));
    for (const ref of along([10, 20], [30, 20])) for (const member of members) member.next(ref);
    const goals = members.map((member) => member.next(end).goal);
    for (const [a, b] of [
      [0, 1],
      [0, 2],
      [1, 2],
    ])
      expect(distance(goals[a], goals[b])).toBeGreaterThan(members[0].options.noseRadius);
  });

  test.each([
    [40, 'answering'],
    [10, 'searching'],
  ])('with %d m of earshot, a packmate 25 m off is %s', (earshot, state) => {
    const field = meadow();
    lay(field, along([2, 5], [55, 5]));
    const [finder, other] = new Pack(
      [1, 2].map(() => new Tracker(field, 'fox')),
      { earshot },
    ).members;
    expect(follow(finder, at(10, 5), { until: ({ bays }) => bays }).length).toBeLessThan(10);
    expect(other.next(at(14, 30)).state).toBe(state);
  });

  test('a straggler does not call the leader back', () => {
    const field = meadow();
    const end = lay(field, along([2, 5], [30, 5]));
    field.advance(5);
    const [leader, straggler] = new Pack([1, 2].map(() => new Tracker(field, 'fox'))).members;
    leader.next(end);
    follow(straggler, at(2, 5), { until: ({ bays }) => bays });
    expect(leader.next(end).state).toBe('casting');
  });
});
