// A hound that has lost the trail, is told where the quarry is, or rests; and what a game can read of that.
import { Pack, ScentField, Tracker, Trail } from 'navscent';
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
