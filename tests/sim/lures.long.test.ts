import { describe, expect, test, vi } from 'vitest';
import { endingOf } from '../../src/demo/sim/story/sentences.js';
import { distance } from '../../src/demo/sim/basics/space.js';
import { at, bare, lawn, paddock, xz } from '../support/plots.js';
import { seeds, withWorld } from '../support/world.js';

const chase = (kennel, lair, settings = {}) =>
  bare({
    kind: 'lesson',
    headStart: 20,
    kennel,
    route: [xz(...kennel), xz(...lair)],
    afterwards: 'hides',
    settings: { prey: 1, bystanders: 0, flees: false, ...settings },
  });
const finish = (world) => {
  world.run(90, () => world.referee.outcome !== undefined);
  return world.referee.outcome;
};

describe('meat', () => {
  const scenario = chase([-25, 0], [25, 0]);

  test.each(seeds(3))('6 m off the trail draws the pack, is eaten, and the hunt goes on: seed %d', (seed) => {
    const usual = withWorld({ on: lawn, scenario, seed }, finish);
    withWorld({ on: lawn, scenario, seed }, (world) => {
      world.send({ type: 'place', what: 'meat', at: at(-8, 6) });
      world.run(9);
      for (const { activity, position } of world.population.hounds) {
        expect([activity, distance(position, at(-8, 6)) < 3]).toEqual(['baited', true]);
      }
      const outcome = finish(world);
      expect([outcome.kind, outcome.time > usual.time + 8, world.sources.ofKind('meat')]).toEqual(['caught', true, []]);
      expect(endingOf(world.view, outcome, {})).toMatch(/lost the trail to the meat, but \w+ found it again/);
    });
  });

  test('that no hound smells changes nothing', () => {
    const usual = withWorld({ on: lawn, scenario }, finish);
    withWorld({ on: lawn, scenario }, (world) => {
      world.send({ type: 'place', what: 'meat', at: at(-28, 19) });
      expect([finish(world), world.sources.all[0].caughtAt]).toEqual([usual, undefined]);
    });
  });
});

test('hounds wait at a shut gate, and go on when it is opened', () => {
  withWorld({ on: paddock, scenario: chase([-12, 0], [18, -8], { patience: 30 }) }, (world) => {
    world.send({ type: 'gate', index: 0, open: false });
    world.run(20);
    for (const { decision, position } of world.population.hounds) {
      expect([decision.reason, distance(position, at(5, 0)) < 4]).toEqual(['closed door', true]);
    }
    world.send({ type: 'gate', index: 0, open: true });
    const outcome = finish(world);
    expect([outcome.kind, outcome.time < 28]).toEqual(['caught', true]);
    expect(endingOf(world.view, outcome, {})).toContain('at a shut gate');
  });
});

describe('hares in clover', () => {
  /** Whether any hare sets foot where the hounds trot. */
  const crossesBeat = (seed, settings) =>
    withWorld({ scenario: 'clover', seed, settings }, (world) => {
      const isOnBeat = ({ position: { x, z } }) => Math.abs(x) < 2 && z > 20 && z < 32;
      const paths = world.population.prey.map(({ pilot }) => vi.spyOn(pilot, 'plan'));
      world.run(25, () => world.population.prey.some(isOnBeat) || world.referee.outcome !== undefined);
      for (const plan of paths) expect(plan).not.toHaveBeenCalled();
      return world.population.prey.some(isOnBeat);
    });

  test("skirt the hounds' beat with no path to follow, and cut across it if the hounds leave no scent", () => {
    for (const seed of seeds(3)) {
      expect([crossesBeat(seed, {}), crossesBeat(seed, { houndStrength: 0 })]).toEqual([false, true]);
    }
  });
});
