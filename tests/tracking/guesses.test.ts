// A hound that has lost the trail, is told where the quarry is, or rests; and what a game can read of that.
import { graphFromPolygons, Pack, ScentField, Tracker, Trail } from 'navscent';
import { describe, expect, test } from 'vitest';
import { apart, at, groundOf, pass, roam, standing, TICK } from '../support/breeze.js';
import { grid } from '../support/grid.js';
import { runsOf } from '../support/trails.js';

const meadow = grid(50, 50, 2);
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];
const nothing = () => {};

/** Walks a scent through some corners at 4 m/s, and returns its trail. */
function walk(field, corners, trail = new Trail(field, 'fox')) {
  corners.slice(1).forEach((to, leg) => {
    const [from, strides] = [corners[leg], Math.ceil(apart(corners[leg], to) / (4 * TICK))];
    for (let stride = 0; stride <= strides; stride++) {
      field.advance(TICK);
      trail.moveTo(at(from.x + ((to.x - from.x) * stride) / strides, from.z + ((to.z - from.z) * stride) / strides));
    }
  });
  return trail;
}

/** A trail that runs east from x = 11 and ends at (35, 51), and a hound that has just come to its end. */
function check({ field = new ScentField(meadow), options = {}, spoil = nothing as (field) => void } = {}) {
  walk(field, [at(11, 51), at(35, 51)]);
  spoil(field);
  field.advance(5);
  const tracker = new Tracker(field, 'fox', options);
  let place = at(11, 51);
  for (let state, ticks = 0; state !== 'casting' && ticks < 200; ticks++)
    [{ state, at: place }] = roam(tracker, place, TICK, nothing);
  return { field, tracker, place };
}

/** It stands for a second, by when it has thought of all its ways. */
const ponder = ({ field, tracker, place }) => (pass(field, 1.5, () => tracker.nextAt(place)), tracker.guesses());
const shareOf = (guesses, holds) => guesses.reduce((sum, { point, share }) => sum + (holds(point) ? share : 0), 0);

describe('guesses', () => {
  test('are none on the trail; at its end they lie ahead, likeliest first, and add up to 1', () => {
    const hunt = check();
    const onTrail = new Tracker(hunt.field, 'fox');
    expect([onTrail.nextAt(at(15, 51)).state, onTrail.guesses()]).toEqual(['tracking', []]);
    const guesses = ponder(hunt);
    expect(guesses).toEqual(guesses.toSorted((a, b) => b.share - a.share));
    expect(shareOf(guesses, () => true)).toBeCloseTo(1, 9);
    expect(shareOf(guesses, ({ x }) => x > 35)).toBeGreaterThan(0.75);
  });

  test('drain from the ground that it sniffs', () => {
    const hunt = check();
    const before = ponder(hunt);
    const path = roam(hunt.tracker, hunt.place, 8, nothing);
    const isSniffed = (point) => path.some((step) => apart(step.at, point) < 3);
    expect(shareOf(before, isSniffed)).toBeGreaterThan(0.1);
    expect(shareOf(hunt.tracker.guesses(), isSniffed)).toBe(0);
  });

  test('keep to the ground: none lies behind a wall, and a doorway draws them through', () => {
    const behindWall = (doorway) => {
      const ground = groundOf([[0, 30, 42, 70], [44, 30, 80, 70], ...doorway]);
      return shareOf(ponder(check({ field: new ScentField(ground) })), ({ x }) => x > 44);
    };
    expect(behindWall([])).toBe(0);
    expect(behindWall([[42, 54, 44, 58]])).toBeGreaterThan(0.15);
  });

  test('gather on the far bank of water that the trail runs into', () => {
    const onTheBank = (holds) => {
      const river = grid(50, 50, 2, (column) => Number(column >= 18 && column < 25));
      const field = new ScentField(river, { surfaces: { 1: { holds } } });
      return shareOf(ponder(check({ field })), ({ x }) => x > 50 && x < 60);
    };
    expect(onTheBank(0)).toBeGreaterThan(1.5 * onTheBank(1));
  });

  test('are not ruled out under a mask, so the hound tries its far side sooner', () => {
    const beyond = (strength) => {
      const field = new ScentField(meadow, { maskingRatio: 0.02 });
      const hunt = check({ field, spoil: () => field.emit(at(43, 51), 'pepper', strength, 7) });
      return shareOf(ponder(hunt), (point) => apart(point, at(43, 51)) < 12);
    };
    expect(beyond(500)).toBeGreaterThan(1.5 * beyond(1));
  });

  test('can be asked for without changing the hunt', () => {
    const [asked, left] = [true, false].map((asks) => {
      const { tracker, place } = check();
      return roam(tracker, place, 10, () => asks && tracker.guesses());
    });
    expect(asked).toEqual(left);
  });

  test('are shared within earshot, so that a pack covers more ground', () => {
    const covered = (earshot, seed) => {
      const field = new ScentField(meadow);
      walk(field, [at(11, 51), at(35, 51)]);
      const trackers = [0, 1, 2].map((hound) => new Tracker(field, 'fox', { seed: 3 * seed + hound }));
      const [{ members }, sniffed] = [new Pack(trackers, { earshot }), new Set()];
      const refs = members.map((_, hound) => meadow.locate(at(11 + 2 * hound, 51)));
      for (let step = 0; step < 36; step++, field.advance(0.5)) {
        members.forEach((member, hound) => {
          const { target = refs[hound], smelled } = member.next(refs[hound]);
          for (const { ref } of smelled) sniffed.add(ref);
          refs[hound] = target;
        });
      }
      return sniffed.size;
    };
    const [together, alone] = [40, 0].map((earshot) => SEEDS.reduce((sum, seed) => sum + covered(earshot, seed), 0));
    expect(together).toBeGreaterThan(1.2 * alone);
  });
});

describe('a hint', () => {
  const sighting = at(31, 89);

  test('takes a casting hound to the spot, and its search goes on from there', () => {
    for (const seed of SEEDS) {
      const { tracker, place } = check({ options: { seed } });
      tracker.hint(sighting);
      expect(tracker.guesses()).toEqual([{ point: sighting, share: 1 }]);
      const log = roam(tracker, place, 22, nothing);
      expect(log[0]).toMatchObject({ state: 'answering', reason: 'seen or heard', goal: sighting });
      expect(runsOf(log, 'state')).toEqual(['answering', 'casting']);
      expect(apart(log.find(({ state }) => state === 'casting').at, sighting)).toBeLessThan(2.5);
      expect(Math.min(...log.slice(-80).map((step) => step.at.z))).toBeGreaterThan(65);
    }
  });

  test('rouses one that gave up, and outranks a trail that is older', () => {
    const { field, tracker, place } = check({ options: { patience: 3 } });
    const tired = roam(tracker, place, 5, nothing).at(-1);
    walk(field, [at(20, 70), at(60, 70)]);
    const stand = standing(field, sighting);
    tracker.hint(sighting);
    const log = roam(tracker, tired.at, 16, stand);
    expect([tired.state, ...runsOf(log, 'state')]).toEqual(['gave-up', 'answering', 'tracking', 'at-source']);
    expect(apart(log.at(-1).at, sighting)).toBeLessThan(2.5);
  });

  test('off the mesh leads to the nearest ground, lasts through a save, and must be a point', () => {
    const { field, tracker, place } = check();
    tracker.hint(at(35, 140));
    expect(Tracker.load(field, tracker.save()).nextAt(place).goal).toEqual(at(35, 100));
    expect(() => tracker.hint({ x: 1, z: 1 } as never)).toThrow(/point\.y/);
  });

  /** Rooms as `[x0, z0, x1, z1, y]`, in cells of 2 m. */
  const fieldOf = (...rooms) => {
    const corners = rooms.flatMap(([x0, z0, x1, z1, y = 0]) => [x0, y, z0, x0, y, z1, x1, y, z1, x1, y, z0]);
    const polygons = rooms.map((_, room) => [0, 1, 2, 3].map((corner) => 4 * room + corner));
    return new ScentField(graphFromPolygons(corners, polygons, { cellSize: 2 }));
  };
  const nearestTo = (point, log) => Math.min(...log.map((step) => apart(step.at, point)));

  test('that keeps moving behind a long wall leads round the wall', () => {
    const tracker = new Tracker(fieldOf([0, 0, 60, 40], [56, 40, 60, 41], [0, 41, 60, 81]), 'fox');
    const pacing = ({ time }) => at(6 + 4 * Math.sin(time / 3), 47 + 3 * Math.cos(time / 3));
    const log = roam(tracker, at(3, 35), 40, () => tracker.hint(pacing(tracker.field)));
    expect(apart(log.at(-1).at, pacing(tracker.field))).toBeLessThan(2.5);
  });

  test('on top of a crate keeps the hound at its foot', () => {
    const yard = fieldOf([0, 0, 48, 60], [52, 0, 100, 60], [48, 0, 52, 28], [48, 32, 52, 60], [49, 29, 51, 31, 1.2]);
    const [tracker, top] = [new Tracker(yard, 'fox'), { x: 50, y: 1.2, z: 30 }];
    const log = roam(tracker, at(5, 30), 20, () => tracker.hint(top));
    // The nearest ground is 2 m from the crate's middle, and a hound stops within 2 m of its goal.
    expect(Math.max(...log.slice(-40).map((step) => apart(step.at, top)))).toBeLessThan(4);
    expect(runsOf(log, 'state')).toEqual(['answering']);
  });

  test('at the height of a head is on the floor below it', () => {
    const tracker = new Tracker(fieldOf([0, 0, 40, 20], [0, 0, 40, 20, 3]), 'fox');
    tracker.hint({ x: 20, y: 1.7, z: 15 });
    Object.assign(tracker.guesses()[0].point, { x: 0 });
    expect(tracker.guesses()[0].point).toEqual(at(20, 15));
  });

  test('far behind a shut door leads to the door, and on when that opens', () => {
    const field = fieldOf([0, 0, 30, 30], [30, 14, 34, 16], [34, 0, 64, 30]);
    const [tracker, door] = [new Tracker(field, 'fox'), field.addDoor(at(32.5, 13), at(32.5, 17))];
    door.closed = true;
    tracker.hint(at(60, 25));
    const last = roam(tracker, at(3, 5), 20, nothing).at(-1);
    expect([last.reason, apart(last.at, at(32.5, 15)) < 3]).toEqual(['closed door', true]);
    door.closed = false;
    expect(nearestTo(at(60, 25), roam(tracker, last.at, 12, nothing))).toBeLessThan(2);
  });

  test('leads round a danger that it meets on the way', () => {
    const tracker = new Tracker(new ScentField(meadow), 'fox', { avoid: ['fire'] });
    tracker.hint(at(60, 50));
    const log = roam(tracker, at(3, 50), 25, () => tracker.field.emit(at(30, 50), 'fire', 1, 6));
    expect([nearestTo(at(60, 50), log) < 2, nearestTo(at(30, 50), log) > 5]).toEqual([true, true]);
  });

  test('before its first decision is given the time that the walk takes', () => {
    const tracker = new Tracker(new ScentField(meadow), 'fox', { patience: 5 });
    tracker.hint(at(90, 15));
    expect(nearestTo(at(90, 15), roam(tracker, at(3, 15), 25, nothing))).toBeLessThan(2);
  });

  test.each(SEEDS)('that comes to nothing sends it back to the trail that it left (seed %d)', (seed) => {
    const field = new ScentField(meadow);
    walk(field, [at(3, 15), at(95, 15)]);
    const [tracker, stand] = [new Tracker(field, 'fox', { seed }), standing(field, at(95, 15))];
    const { at: place } = roam(tracker, at(3, 15), 5, stand).at(-1);
    tracker.hint(at(30, 60));
    expect(roam(tracker, place, 70, stand).at(-1).state).toBe('at-source');
  });
});

test.each([
  [undefined, ['casting', 'gave-up']],
  [4, ['casting', 'gave-up', 'searching']],
])('with rests of %s, a hound out of patience goes %j', (rests, states) => {
  const { tracker, place } = check({ options: { patience: 6, ...(rests && { rests }) } });
  const log = roam(tracker, place, 13, nothing);
  expect(runsOf(log, 'state')).toEqual(states);
  if (rests) expect(log.filter(({ state }) => state === 'gave-up').length * TICK).toBeCloseTo(rests, 0);
});

test("a tracker's options come back from JSON", () => {
  const { field, options } = new Tracker(new ScentField(meadow), 'fox', { patience: Infinity });
  expect(new Tracker(field, 'fox', JSON.parse(JSON.stringify(options))).options).toEqual(options);
});

test('a decision says how much patience is left, and names a goal beyond its next step', () => {
  const { tracker, place } = check({ options: { patience: 6 } });
  const log = roam(tracker, place, 8, nothing);
  expect(log[0].patienceLeft).toBeCloseTo(log.findIndex(({ state }) => state === 'gave-up') * TICK, 0);
  expect(log.at(-1)).toMatchObject({ patienceLeft: 0, goal: undefined });
  expect(Math.max(...log.map(({ goal, at: here }) => (goal ? apart(goal, here) : 0)))).toBeGreaterThan(8);
});

test('a decision names a danger that it smells, on the ground or on the wind, and where from', () => {
  const dangerAt = (place, options) => {
    const field = new ScentField(meadow, options);
    pass(field, 15, standing(field, at(51, 51), 'wolf'));
    return new Tracker(field, 'clover', { avoid: ['wolf'] }).nextAt(place).danger;
  };
  const west = { scent: 'wolf', strength: expect.any(Number), from: { x: expect.closeTo(-1), z: expect.closeTo(0) } };
  expect(dangerAt(at(55, 51), {})).toEqual(west);
  expect(dangerAt(at(71, 51), { air: true, wind: { x: 3, z: 0 } })).toEqual(west);
  expect(dangerAt(at(71, 51), {})).toBeUndefined();
});

test.each([
  [['blood', 'deer'], true],
  [['blood'], false],
])('on %j, a deer that stops bleeding half way is found: %s', (quarry, isFound) => {
  for (const seed of SEEDS) {
    const field = new ScentField(meadow);
    const [bend, lair] = [at(50, 30 + 5 * seed), at(20 + 8 * seed, 95)];
    const [deer, blood] = [new Trail(field, 'deer'), new Trail(field, 'blood', 3)];
    walk(field, [at(11, 51), bend], { moveTo: (point) => (deer.moveTo(point), blood.moveTo(point)) } as Trail);
    walk(field, [bend, at(80, 20), lair], deer);
    const last = roam(new Tracker(field, quarry, { seed }), at(11, 51), 55, () => deer.moveTo(lair)).at(-1);
    expect(last.state === 'at-source' && apart(last.at, lair) < 2.5).toBe(isFound);
  }
});
