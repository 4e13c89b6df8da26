import { describe, expect, test } from 'vitest';
import { Random } from '../../src/demo/sim/basics/random.js';
import { readPlan } from '../../src/demo/sim/plans/plan-schema.js';
import { puzzles } from '../../src/demo/sim/plans/scenarios.js';
import { randomTry, scoreOf, tryOf } from '../support/puzzles.js';
import puzzleFiles from '../../assets/puzzles.json';
import solutions from '../fixtures/puzzle-solutions.json';

test('each is a sound plan, with one sentence', () => {
  const ignored = [];
  for (const { plan } of puzzleFiles) readPlan(plan, ignored);
  expect(ignored).toEqual([]);
  expect(puzzles.filter(({ caption }) => !/^[^.]+\.$/.test(caption))).toEqual([]);
});

describe.each(puzzles)('$title', (scenario) => {
  const passes = (added?, settings = {}) =>
    scoreOf({ ...scenario, settings: { ...scenario.settings, ...settings } }, added, true) >= scenario.puzzle.par;
  const solution = tryOf(solutions[scenario.id]);

  test('doing nothing fails, and a known solution passes', () => {
    expect([passes(), passes(solution)]).toEqual([false, true]);
  });

  test('spending the budget at random seldom passes', () => {
    const random = new Random(24);
    const tries = Array.from({ length: 12 }, () => randomTry(scenario, random));
    expect(tries.filter((added) => passes(added)).length).toBeLessThanOrEqual(3);
  });

  // Either the solution needs the idea, or without the idea there is no puzzle.
  const [withoutIdea, isNeeded] =
    {
      'one-decoy': [{ masking: false }, true],
      'past-the-garlic': [{ masking: false }, true],
      'wet-feet': [{ surfaces: false }, true],
      'cold-by-then': [{ decayRate: 0 }, true],
      'out-of-the-drift': [{ diffusion: false }, false],
      'friendly-wind': [{ windDirection: 270 }, true],
    }[scenario.id] ?? [];
  if (!withoutIdea) return;
  test(`it turns on its idea: ${JSON.stringify(withoutIdea)}`, () => {
    expect(passes(isNeeded ? solution : undefined, withoutIdea)).toBe(!isNeeded);
  });
});
