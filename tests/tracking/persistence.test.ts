// What a hound does when the game, the ground or its quarry does not play along.
import { Pack, ScentField, Tracker } from 'navscent';
import { describe, expect, test, vi } from 'vitest';
import { grid } from '../support/grid.js';
import { bayFromPen } from '../support/pen.js';
import { cellsAlong, follow, followTo, lay, runsOf } from '../support/trails.js';

const WIDTH = 60;
const graph = grid(WIDTH, 41);
const at = (x, z) => z * WIDTH + x;
const along = (...corners) => cellsAlong(WIDTH, ...corners);

describe('patience', () => {
  /** A dog that cannot set foot east of x = 30, as when its query filter leaves that ground out. */
  function heldBack(field, each = () => {}) {
    const tracker = new Tracker(field, 'fox', { patience: 20 });
    const log = [];
    for (let here = at(20, 20); log.length < 600; field.advance(0.25)) {
      each();
      const { state, target = here } = tracker.next(here);
      if (target % WIDTH < 30) here = target;
      log.push({ state, time: field.time });
    }
    return log;
  }
  const expectToGiveUpForGood = (log) => {
    const first = log.findIndex(({ state }) => state === 'gave-up');
    expect(log[first].time - log[0].time).toBeLessThan(30);
    expect(runsOf(log.slice(first), 'state')).toEqual(['gave-up']);
  };

  test.each([0, 0.2])('runs out on a trail that it cannot walk (diffusion %d)', (diffusion) => {
    const field = new ScentField(graph, { halfLife: Infinity, diffusion });
    lay(field, along([20, 20], [55, 20]));
    expectToGiveUpForGood(heldBack(field));
  });

  test('and on quarry that sits where it can be smelled but not reached', () => {
    const field = new ScentField(graph);
    const lair = lay(field, along([20, 20], [32, 20]));
    expectToGiveUpForGood(heldBack(field, () => field.deposit(lair, 'fox', 1)));
  });

  test('does not run out along a trail that was laid all at once, and does at its end', () => {
    const field = new ScentField(graph, { halfLife: Infinity });
    for (const ref of along([2, 20], [55, 20])) field.deposit(ref, 'fox', 1);
    field.advance(5);
    const log = follow(new Tracker(field, 'fox', { patience: 5 }), at(2, 20), { steps: 600 });
    expect(log.map(({ here }) => here)).toContain(at(52, 20));
    expect(log.at(-1).state).toBe('gave-up');
  });

  test.each([0, 2])('of %d s is enough to follow an unbroken trail over large polygons', (patience) => {
    const field = new ScentField(grid(8, 1, 20));
    const lair = lay(field, [0, 1, 2, 3, 4, 5, 6, 7]);
    const tracker = new Tracker(field, 'fox', { patience });
    const states = new Set();
    for (let x = 10; x < 140; x++) {
      field.advance(0.25);
      field.deposit(lair, 'fox', 1);
      states.add(tracker.nextAt({ x, y: 0, z: 10 }).state);
    }
    expect([...states]).toEqual(['tracking']);
  });

  test('holds it on a lone spot that drift led to', () => {
    const field = new ScentField(graph, { halfLife: Infinity, diffusion: 0.5 });
    field.deposit(at(30, 20), 'meat', 100);
    field.advance(40);
    const log = follow(new Tracker(field, 'meat', { patience: 30 }), at(18, 20), { steps: 120 });
    const stay = log.filter(({ state }) => state === 'at-source');
    expect(runsOf(log, 'state')).toEqual(['tracking', 'at-source', 'gave-up']);
    expect([stay.at(-1).time - stay[0].time > 25, log.at(-1).here]).toEqual([true, at(30, 20)]);
  });
});

test.each([5, 60, 600])('after %d s in which it was not asked, it carries on', (seconds) => {
  const field = new ScentField(graph, { halfLife: Infinity });
  const lair = lay(field, along([2, 20], [55, 20]));
  const tracker = new Tracker(field, 'fox', { patience: 20 });
  const { here, target } = follow(tracker, at(2, 20), { steps: 10, until: ({ here }) => here === at(9, 20) }).at(-1);
  field.advance(seconds);
  expect(tracker.next(here)).toMatchObject({ state: 'tracking', target });
  expect(runsOf(followTo(tracker, here, lair), 'here')).toEqual(along([9, 20], [55, 20]));
});

describe('sent on after a catch', () => {
  /** The second fox passed 2 m from where the first is caught, some seconds before the first got there. */
  const others = {
    'ran beside it': along([2, 22], [30, 22], [55, 35]),
    'crossed ahead of it': along([32, 2], [32, 38]),
    'came the other way': along([55, 22], [25, 22], [10, 38]),
  };
  const moments = {
    'on arriving': () => {},
    'while it casts': (tracker, here) => follow(tracker, here, { steps: 12 }).at(-1).here,
  };
  const cases = Object.keys(others).flatMap((other) => Object.keys(moments).map((moment) => [other, moment]));

  test.each(cases)('it takes the older trail of a fox that %s, when sent %s', (other, moment) => {
    const field = new ScentField(graph, { diffusion: 0.05 });
    const den = lay(field, others[other]);
    const end = lay(field, along([2, 20], [30, 20]));
    const tracker = new Tracker(field, 'fox');
    followTo(tracker, at(2, 20), end);
    const here = moments[moment](tracker, end) ?? end;
    tracker.follow('fox');
    const log = followTo(tracker, here, den, 'fox', 90);
    expect(log.at(-1).here).toBe(den);
  });

  test('it does not walk its own trail again', () => {
    const field = new ScentField(graph);
    const end = lay(field, along([2, 20], [30, 20]));
    const tracker = new Tracker(field, 'fox');
    followTo(tracker, at(2, 20), end);
    tracker.follow('fox');
    expect(runsOf(follow(tracker, end, { steps: 300 }), 'state')).toEqual(['at-source', 'searching']);
  });

  test('in the middle of a trail it just carries on', () => {
    const field = new ScentField(graph);
    lay(field, along([20, 2], [20, 38]));
    const lair = lay(field, along([2, 20], [55, 20]));
    const tracker = new Tracker(field, 'fox');
    const log = follow(tracker, at(2, 20), { each: () => tracker.follow('fox'), until: ({ here }) => here === lair });
    expect(runsOf(log, 'here')).toEqual(along([2, 20], [55, 20]));
  });
});

describe('a bay', () => {
  test('from a shut pen costs no more on a larger mesh', () => {
    const mostLooks = (width) => {
      const big = grid(width, width, 2);
      const step = bayFromPen(big, width);
      const looks = vi.spyOn(Object.getPrototypeOf(new ScentField(big).view), 'isClosed');
      const calls = Array.from({ length: 60 }, () => {
        const { state } = step((next) => (looks.mockClear(), next()));
        return { state, looks: looks.mock.calls.length };
      });
      looks.mockRestore();
      expect(calls.map(({ state }) => state)).toContain('answering');
      return Math.max(...calls.map((call) => call.looks));
    };
    expect(mostLooks(160)).toBe(mostLooks(80));
  });

  test('is answered round a wall that is too long to plan past at once', () => {
    const field = new ScentField(grid(60, 41, 2));
    for (let z = 4; z < 41; z++) field.setClosed(at(30, z), true);
    lay(field, along([34, 20], [34, 40]));
    const [finder, other] = new Pack([1, 2].map(() => new Tracker(field, 'fox'))).members;
    follow(finder, at(34, 20), { until: ({ bays }) => bays });
    const log = follow(other, at(27, 22), { until: ({ state }) => state !== 'answering' });
    expect([log.at(-1).state, log.length < 120]).toEqual(['tracking', true]);
  });
});

test.each([
  ['gave-up', 1],
  ['searching', Infinity],
])('walked about for hours while %s, it remembers no more', (state, patience) => {
  const field = new ScentField(grid(200, 200, 3));
  const tracker = new Tracker(field, 'fox', { patience });
  const sizes = [];
  for (let step = 1; step <= 8000; step++) {
    field.advance(1);
    const decision = tracker.next((step * 3) % 40_000);
    if (step % 2000 === 0) sizes.push([decision.state, tracker.save().length]);
  }
  expect(sizes.map(([name]) => name)).toEqual(Array(4).fill(state));
  // Each quarter of the walk covers as much new ground as the first.
  expect(Math.max(...sizes.map(([, size]) => size))).toBeLessThan(Math.min(100_000, 1.5 * sizes[0][1]));
});
