import { describe, expect, test } from 'vitest';
import { BEFOREHAND } from '../../src/demo/sim/plans/command.js';
import { defaultSettings } from '../../src/demo/sim/settings/parameters.js';
import { futureOf } from '../../src/demo/sim/trials/futures.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { verdictOn } from '../../src/demo/sim/trials/verdict.js';
import { World } from '../../src/demo/sim/world/world.js';
import { stateHash } from '../support/chaos.js';
import { decoyAhead, placebo, verdictsOn } from '../support/experiments.js';
import { at } from '../support/plots.js';
import { country, scenario, seeds } from '../support/world.js';

const decoy = { type: 'place', what: 'decoy', at: at(0, 20), step: 90 };
const set = (changes, step = 90) => ({ type: 'set', changes, step });
const opening = (...commands) => ({ scenario: scenario('hunt'), seed: 1, commands });

describe('a future', () => {
  const hashAt = (seconds, chase) => {
    const world = World.open(country(), chase, false);
    world.run(seconds);
    const hash = stateHash(world);
    world.destroy();
    return hash;
  };

  test("is the viewer's chase up to their first change, and has other luck from there", () => {
    const chases = [
      opening(decoy),
      futureOf(opening(decoy), 0, true),
      futureOf(opening(decoy), 1, true),
      futureOf(opening(decoy), 0, false),
    ];
    expect([2.9, 5].map((seconds) => new Set(chases.map((chase) => hashAt(seconds, chase))).size)).toEqual([1, 4]);
  });

  test('of a lesson is laid with the changed setting, or without', () => {
    const lesson = { ...opening(set({ masking: false }, BEFOREHAND)), scenario: scenario('red-herring') };
    expect([true, false].map((isChanged) => play(country(), futureOf(lesson, 0, isChanged)).fate)).toEqual([
      'caught',
      'free',
    ]);
  });

  test('follows the quarry that the chase began with', () => {
    const fateWith = (command) => play(country(), futureOf(opening(command), 0, true));
    const world = World.open(country(), opening());
    world.run(2);
    const [hound, fox] = [world.population.hounds[0], world.population.prey[0]];
    world.destroy();
    expect(fateWith({ type: 'place', what: 'prey', at: hound.position, step: 60 })).toMatchObject({
      fate: 'free',
      seconds: expect.toSatisfy((seconds) => seconds < 10),
    });
    expect(fateWith({ type: 'remove', what: 'animal', id: fox.id, step: 60 }).fate).toBe('taken away');
  });
});

const [free, caught] = [{ fate: 'free', seconds: 40 }, (seconds) => ({ fate: 'caught', seconds })];
const pairs = (...groups) => groups.flatMap(([count, ...pair]) => Array.from({ length: count }, () => pair));
test.each([
  [
    [decoy],
    pairs([12, free, caught(30)], [2, free, free], [2, caught(30), caught(30)]),
    false,
    'With your decoy the fox gets away 14 times in 16; without it, twice.',
  ],
  [
    [set({ masking: false })],
    pairs([16, caught(20), free]),
    false,
    'With Masking off the fox gets away in none of 16; with Masking on, 16 times.',
  ],
  [
    [decoy, decoy],
    pairs([15, caught(40), caught(30)], [1, caught(20), caught(30)]),
    false,
    'With your decoys the fox gets away in none of 16, just as without them. The fox holds out for longer in 15 of the 16 pairs.',
  ],
  [
    [decoy],
    pairs([8, caught(40), free], [8, caught(40), caught(30)]),
    false,
    'With your decoy the fox gets away in none of 16; without it, 8 times.',
  ],
  [
    [decoy, set({ rain: 1 })],
    pairs([5, free, caught(30)], [2, caught(9), free], [9, caught(30), caught(30)]),
    true,
    'This chase turned on luck. With Rain at 1 and your decoy together the fox gets away 5 times in 16; without them, twice. That is too close to call.',
  ],
  [
    [set({ houndSpeed: 4.61 })],
    pairs([3, free, free], [13, caught(30), caught(30.5)]),
    true,
    'Hound speed at 4.61 made no difference: the fox gets away 3 times in 16 either way.',
  ],
  [
    [decoy],
    pairs([8, caught(30), caught(35)], [8, caught(35), caught(30)]),
    true,
    'Your decoy made no difference to how it ends: the fox gets away in none of 16 either way.',
  ],
])('a verdict says only what its pairs show (%#)', (commands: any, played, isLuck, text) => {
  expect(verdictOn(played, commands, defaultSettings, 'fox')).toMatchObject({ futures: 16, isLuck, text });
});

// A small fixed sample of what `npm run bench:hunts -- verdicts` measures on 100 chases.
test('a placebo is not credited, and a decoy on the trail ahead mostly is, where the fox would mostly be caught', () => {
  const verdicts = seeds(6).map((seed) => verdictsOn({ scenario: scenario('anywhere'), seed }, [placebo, decoyAhead]));
  const doomed = verdicts.filter(([{ escapesWithout }]) => escapesWithout < 8);
  expect(verdicts.filter(([{ isLuck }]) => !isLuck)).toEqual([]);
  expect(doomed.filter(([, { isLuck }]) => !isLuck).length / doomed.length).toBeGreaterThanOrEqual(0.6);
});
