import { describe, expect, test } from 'vitest';
import { scenarios } from '../../src/demo/sim/plans/scenarios.js';
import { median } from '../../src/demo/sim/trials/summary.js';
import {
  chasesOf,
  decoyAhead,
  getaways,
  getsAway,
  meanShift,
  opening,
  playFox,
  recoveryTime,
  timeToCatch,
} from '../support/experiments.js';
import { bare, lawn, xz } from '../support/plots.js';
import { endingOf, outcomeOf, scenario, seeds, withSession, withWorld } from '../support/world.js';

const SEEDS = seeds(5);
/** The share of seeds whose chase ends this way. */
const rateOf = (ending, setUp) =>
  SEEDS.filter((seed) => endingOf(outcomeOf({ ...setUp, seed })) === ending).length / SEEDS.length;

test.each(scenarios)('all of the plan of $id has its place on the countryside', (scenario) => {
  expect(withWorld({ scenario }, ({ staged }) => staged.faults)).toEqual([]);
});

// What lies still cannot get away, and the plain rule never gives up: there the claim is that the time runs out.
test.each([
  ['cold-trail', 'got away', { decayRate: 0.02 }, 'caught'],
  ['red-herring', 'got away', { masking: false }, 'caught'],
  ['hidden-carcass', 'found', { diffusion: false }, 'timed out'],
  ['crowd', 'caught', { identity: 'type' }, 'wrong animal'],
  ['stream', 'got away', { surfaces: false }, 'caught'],
  ['downwind', 'found', { windSpeed: 0 }, 'timed out'],
  ['downwind', 'found', { windDirection: 270 }, 'timed out'],
  ['wounded', 'caught', { decayRate: 0.4 }, 'got away'],
  ['plume', 'caught', { windDirection: 330 }, 'got away'],
  ['plume', 'caught', { air: false }, 'got away'],
  ['clover', 'found', { diffusion: false }, 'timed out'],
  ['clover', 'found', { decayRate: 0.4 }, 'timed out'],
  ['rule-against-hound', 'caught', { hounds: 1 }, 'timed out'],
])('on every seed %s ends "%s", but with %j "%s"', (scenario, claim, settings, otherwise) => {
  expect([rateOf(claim, { scenario }), rateOf(otherwise, { scenario, settings })]).toEqual([1, 1]);
});

const replanned = (id, changes) => ({ ...scenario(id), plan: { ...scenario(id).plan, ...changes } });

test('a deer that does not bleed gets away', () => {
  expect(rateOf('got away', { scenario: replanned('wounded', { wounded: false }) })).toBe(1);
});

test.each([
  ['its gate is open', {}, true],
  ['its gate is shut', { shut: [2] }, false],
])('the plume round the barn leaves the yard or not, when %s', (_, changes, leaves) => {
  const isSmelledAt = (field, x) => field.sniff({ x, y: 0, z: -25 }).some(({ scent }) => scent === 'carcass');
  const smelled = withWorld({ scenario: replanned('downwind', changes) }, ({ field }) =>
    [17, 21].map((x) => isSmelledAt(field, x)),
  );
  expect(smelled).toEqual([true, leaves]);
});

test('against the plain rule, it is the hound that makes the catch', () => {
  expect(SEEDS.map((seed) => outcomeOf({ scenario: 'rule-against-hound', seed }).by)).toEqual(SEEDS.map(() => 'hound'));
});

test('the plain rule and the hound both start on the trail, so both meet its gap', () => {
  const activities = withWorld({ scenario: 'rule-against-hound' }, (world) => {
    for (let step = 0; step < 60; step++) world.step();
    return world.population.hounds.map(({ activity }) => activity);
  });
  expect(activities).toEqual(['tracking', 'tracking']);
});

test('a hare downwind of the pack moves off before it can see it, and one upwind or without air does not', () => {
  const hare = bare({ kind: 'lesson', kennel: [-9, 0], species: 'hare', route: [xz(9, 0)], afterwards: 'roams' });
  const flees = (settings) =>
    SEEDS.filter((seed) =>
      withWorld(
        {
          on: lawn,
          scenario: hare,
          seed,
          settings: {
            prey: 1,
            preySpeed: 0,
            strategy: 'noseless',
            houndSpeed: 0.5,
            patience: 30,
            windSpeed: 3,
            ...settings,
          },
        },
        (world) => {
          world.run(9, () => world.population.prey[0].escape !== undefined);
          return world.population.prey[0].escape !== undefined && world.population.prey[0].smelledPackAt > 0;
        },
      ),
    ).length;
  expect([{ windDirection: 90 }, { windDirection: 270 }, { air: false }].map(flees)).toEqual([5, 0, 0]);
});

describe('the opening hunt', () => {
  test('is left to chance, goes either way, and nearly always has a check in its first 30 s', () => {
    const chases = chasesOf({ id: 'hunt', count: 40 });
    const shareOf = (holds) => chases.filter(holds).length / chases.length;
    const hasCheck = ({ marks }) => marks.some(({ kind, time }) => kind === 'lost' && time < 30);
    expect(scenario('hunt').plan.route).toEqual([]);
    expect(shareOf(({ isCaught }) => isCaught)).toSatisfy((share) => share >= 0.2 && share <= 0.8);
    expect(shareOf(hasCheck)).toBeGreaterThanOrEqual(0.9);
    // The one that the page opens with.
    expect(hasCheck(chases[0])).toBe(true);
  });

  test('starts on the trail, unless a deer has just crossed it', () => {
    for (const seed of seeds(10))
      withWorld({ seed }, (world) => {
        world.run(1.5);
        for (const { decision } of world.population.hounds)
          expect(decision.state === 'tracking' || decision.reason.startsWith('masked by deer')).toBe(true);
      });
  });

  test('catches within two minutes on four seeds in five, and goes on with new prey', async () => {
    // About a third of quarries get away, so now and then the first two both do.
    let early = 0;
    for (const seed of SEEDS) {
      await withSession({ seed }, (session) => {
        session.run(119.5);
        if (session.view.score.catches > 0) early++;
        while (session.view.score.catches < 4 && session.view.time < 520) session.run(1);
        expect([session.view.score.catches, session.snapshot().prey.length]).toEqual([4, 2]);
      });
    }
    expect(early).toBeGreaterThanOrEqual(4);
  });

  test('needs scent: with none, the hounds never take a trail', () => {
    withWorld({ settings: { preyStrength: 0 } }, (world) => {
      const activities = new Set();
      world.run(15, () => void world.population.hounds.forEach(({ activity }) => activities.add(activity)));
      expect([...activities]).toContain('searching');
      expect([...activities]).not.toContain('tracking');
    });
  });

  test.each([{ diffusion: false }, { decayRate: 0.4 }, { masking: false }])(
    'on a trail through garlic, %j moves the pack by metres within 15 s',
    (changes) => {
      const pairs = SEEDS.map((seed) => [opening(seed, {}), opening(seed, changes)]);
      expect(median(pairs.map(([usual, changed]) => meanShift(usual, changed)))).toBeGreaterThan(4);
      expect(median(pairs.map(([usual, changed]) => Math.abs(usual.lost - changed.lost)))).toBeGreaterThan(1);
    },
  );
});

describe('counterplay', () => {
  test.each(['hunt', 'anywhere'])('in "%s" one default decoy ahead of the pack costs it time, or its quarry', (id) => {
    const doomed = seeds(20).flatMap((seed) => {
      const usual = timeToCatch(id, seed);
      return usual < Infinity ? timeToCatch(id, seed, decoyAhead) - usual : [];
    });
    expect(median(doomed)).toBeGreaterThanOrEqual(10);
    expect(doomed.filter((seconds) => seconds > 60).length / doomed.length).toBeGreaterThanOrEqual(0.2);
  });

  test.each(Object.keys(getaways))('prey usually gets away with %s, and otherwise does not', (name) => {
    const [on, off] = [true, false].map(
      (state) => seeds(32).filter((seed) => getsAway(getaways[name](state), seed)).length / 32,
    );
    expect(on).toBeGreaterThanOrEqual(5 / 8);
    expect(off).toBeLessThanOrEqual(1 / 8);
  });

  test('a pack recovers a lost trail sooner than one hound', () => {
    const [alone, together] = [1, 3].map((hounds) => median(seeds(20).map((seed) => recoveryTime(hounds, seed))));
    expect(together).toBeLessThan(0.9 * alone);
  });

  describe('as the fox, running straight', () => {
    const wins = (decoys, dropsAt = undefined) =>
      seeds(15).filter((seed) => playFox(seed, decoys, dropsAt) === 'reached the den').length / 15;

    test('wins under a third of the time with no decoy, or with one whenever it is dropped', () => {
      for (const rate of [wins(0), wins(1), wins(1, 1), wins(1, 4)]) expect(rate).toBeLessThan(1 / 3);
    });

    test('mostly wins with three decoys, each dropped as the pack closes in', () => {
      expect(wins(3)).toBeGreaterThanOrEqual(0.8);
    });
  });
});
