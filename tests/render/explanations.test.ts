import { expect, it } from 'vitest';
import { POOLS } from '../../src/demo/render/atmosphere.js';
import { Guesses } from '../../src/demo/render/effects/guesses.js';
import { Nose } from '../../src/demo/render/effects/nose.js';
import { Shape } from '../../src/demo/render/effects/sprites.js';
import { distance } from '../../src/demo/sim/basics/space.js';
import { withSession } from '../support/world.js';

const FRAME = 0.1;

/** Plays a frame, and returns the sprites that an effect lists for it. */
function play(session, effect, parts) {
  session.run(FRAME);
  const [world, sprites] = [session.view, []];
  const layer = { add: (sprite) => sprites.push(sprite) };
  const frame = { world, blend: 1, seconds: FRAME, unit: 1, scale: 1, pixelAt: () => 0.02, ...parts };
  effect.draw({ ground: layer, air: layer }, frame);
  return sprites;
}

it('lights where a casting hound is going, drains where it has been, and goes out after the check', () =>
  withSession({ scenario: 'red-herring' }, (session) => {
    const lights = Array.from({ length: 4 * POOLS.most }, () => 0);
    const guesses = new Guesses(lights);
    const lightAt = (point) =>
      Math.max(
        ...Array.from({ length: POOLS.most }, (_, pool) => {
          const [x, y, z, brightness] = lights.slice(4 * pool);
          return distance({ x, y, z }, point) < 2.5 ? brightness : 0;
        }),
      );
    const [ahead, underfoot] = [[], []];
    while (session.view.score.phase !== 'ending' && ahead.length < 200) {
      const badges = play(session, guesses, { explanation: 'guess' }).filter(({ shape }) => shape === Shape.badge);
      const casting = session.view.hounds.filter(({ activity, decision }) => activity === 'casting' && decision.goal);
      expect(badges.map(({ at }) => at)).toEqual(casting.map(({ decision }) => decision.goal));
      ahead.push(...casting.map(({ decision }) => lightAt(decision.goal)));
      underfoot.push(...casting.map(({ position }) => lightAt(position)));
    }
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    expect(mean(ahead)).toBeGreaterThan(0.5);
    expect(mean(underfoot)).toBeLessThan(0.15);
    for (let frame = 0; frame < 15; frame++) play(session, guesses, { explanation: 'scent' });
    expect([Math.max(...lights), guesses.shown < 0.01]).toEqual([0, true]);
  }));

it('keeps in white the prints that a nose has passed, and only those', () =>
  withSession({ scenario: 'hound' }, (session) => {
    const [nose, smelled] = [new Nose(), new Set()];
    const pawsOf = (hound) =>
      play(session, nose, { nose: hound, followed: hound.position }).filter(({ shape }) => shape === Shape.paw);
    let passed = [];
    for (let frame = 0; frame < 50; frame++) {
      const paws = pawsOf(session.view.hounds[0]);
      for (const { at, colour } of paws) if (colour) smelled.add(JSON.stringify(at));
      passed = paws.filter(({ colour }) => !colour);
    }
    expect(passed.length).toBeGreaterThan(2);
    expect(passed.filter(({ at }) => !smelled.has(JSON.stringify(at)))).toEqual([]);
    session.restart({ seed: 2 });
    expect(pawsOf(session.view.hounds[0]).filter(({ colour }) => !colour)).toEqual([]);
  }));
