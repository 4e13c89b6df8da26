import { describe, expect, it } from 'vitest';
import { isSeenBy } from '../../src/demo/render/effects/nose.js';
import { bearing, distance } from '../../src/demo/sim/basics/space.js';
import { endingOf } from '../../src/demo/sim/story/sentences.js';
import { meadowChase, scenario, withWorld } from '../support/world.js';

const playing = (check, setUp = {}) =>
  withWorld({ scenario: 'hound', ...setUp }, (world) => check(world, world.view.hounds[0]));

const inTheOpen = { ...scenario('hound'), plan: { ...scenario('hound').plan, hounds: meadowChase.plan.hounds } };

describe('Be the hound', () => {
  it('opens with the trail under its nose, on any seed', () => {
    for (let seed = 1; seed <= 5; seed++)
      playing((_, { decision }) => expect(decision.smelled.some(({ strength }) => strength > 0)).toBe(true), { seed });
  });

  it('goes where it is steered and nowhere else, and is not called off before the time is up', () =>
    playing(
      (world, hound) => {
        const start = hound.position;
        world.send({ type: 'steer', course: Math.PI / 2 });
        world.run(1);
        world.send({ type: 'steer', course: undefined });
        world.run(1);
        const stop = hound.position;
        expect([bearing(start, stop), distance(start, stop) > 3]).toEqual([expect.closeTo(Math.PI / 2, 0), true]);
        world.run(100, () => world.view.score.outcome);
        expect(distance(stop, hound.position)).toBeLessThan(1);
        expect(world.view.score.outcome).toMatchObject({ kind: 'got away', time: expect.closeTo(90, 0) });
      },
      { scenario: inTheOpen },
    ));

  it('wins by running the fox down, which it does not see until it is in sight', () =>
    playing((world, hound) => {
      const { view, terrain } = world;
      const seenFrom = [];
      while (!view.score.outcome) {
        const fox = view.score.subject;
        if (isSeenBy(hound, fox, view)) seenFrom.push(distance(hound.position, fox.position));
        const corner = terrain.path(hound.position, fox.position).find((to) => distance(to, hound.position) > 0.5);
        world.send({ type: 'steer', course: bearing(hound.position, corner ?? fox.position) });
        world.run(0.2);
      }
      expect(endingOf(view, view.score.outcome, {})).toMatch(/^You caught the fox after \d+ s\.$/);
      expect(Math.max(...seenFrom)).toSatisfy((metres) => metres > 0 && metres < 1.3 * view.settings.sight);
    }));
});
