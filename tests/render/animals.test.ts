import { describe, expect, it } from 'vitest';
import { breeds } from '../../src/demo/render/figures/breeds.js';
import { Legs } from '../../src/demo/render/figures/gait.js';
import { poseFor } from '../../src/demo/render/figures/poses.js';
import { ahead } from '../../src/demo/sim/basics/space.js';

const FRAME = 1 / 120;

/** Where each paw is in the world in each frame, once the gait has settled, on a course that bends by `turn` radians a second. */
function prints(breed, speed, turn = 0) {
  const legs = new Legs(breeds[breed].skeleton, 0);
  let [position, heading] = [{ x: 0, y: 0, z: 0 }, 0];
  return Array.from({ length: 6 / FRAME }, () => {
    position = ahead(position, (heading += turn * FRAME), speed * FRAME);
    legs.move({ position, heading, scale: 1 }, speed, FRAME);
    return legs.paws.map(({ x, y, z }) => ({ ...ahead(ahead(position, heading, z), heading + Math.PI / 2, x), y }));
  }).slice(2 / FRAME);
}

describe('legs', () => {
  it.each(['hound', 'fox', 'hare', 'deer'])('of a %s do not slide, at any pace and in a turn', (breed) => {
    for (const [speed, turn] of [
      [0.7, 0],
      [2.5, 0],
      [4.6, 0],
      [7, 0],
      [1, 1],
      [3.5, -1.5],
    ]) {
      const frames = prints(breed, speed, turn);
      const slides = frames.slice(1).flatMap((paws, frame) =>
        paws.flatMap((now, paw) => {
          const before = frames[frame][paw];
          return now.y === 0 && before.y === 0 ? Math.hypot(now.x - before.x, now.z - before.z) : [];
        }),
      );
      expect(slides.length).toBeGreaterThan(0.6 * frames.length);
      expect(Math.max(...slides)).toBeLessThan(1e-6);
    }
  });

  it('walk on two or three paws, trot on diagonal pairs, and gallop hind legs first with a moment in the air', () => {
    const supports = (speed) =>
      new Set(prints('hound', speed).map((paws) => paws.map(({ y }) => Number(y === 0)).join('')));
    expect(new Set([...supports(0.9)].map((down) => down.replaceAll('0', '').length))).toEqual(new Set([2, 3]));
    expect(supports(2.8)).toEqual(new Set(['1001', '0110', '0000']));
    expect([...supports(5.5)]).toEqual(expect.arrayContaining(['0011', '1100', '0000']));
  });

  it('stand still on all four', () => {
    expect(new Set(prints('hound', 0).map((paws) => JSON.stringify(paws))).size).toBe(1);
  });
});

describe('a pose', () => {
  const origin = { x: 0, y: 0, z: 0 };
  const still = {
    id: 1,
    species: 'hound',
    position: origin,
    previousPosition: origin,
    heading: 0,
    previousHeading: 0,
    speed: 4,
  };
  /** Over four seconds. */
  const poses = (changes, worldOf = (_animal, _time) => ({})) =>
    Array.from({ length: 40 }, (_, tenth) => {
      const [animal, time] = [{ ...still, activity: 'tracking', ...changes }, tenth / 10];
      return poseFor(animal, { time, events: [], hounds: [animal], score: {}, ...worldOf(animal, time) } as never);
    });
  const widest = (all) => Math.max(...all.map(({ headTurn }) => Math.abs(headTurn)));

  it('has the nose down on a trail, up in a plume and swinging at a check', () => {
    expect(poses({})[0].neck).toBeGreaterThan(1);
    expect(poses({ decision: { cue: 'air' } })[0].neck).toBeLessThan(0);
    expect(widest(poses({ activity: 'casting' }))).toBeGreaterThan(5 * widest(poses({})));
  });

  it('leans into a turn, and throws up the head to bay', () => {
    expect([0.05, 0, -0.05].map((heading) => Math.sign(poses({ heading })[0].lean))).toEqual([1, 0, -1]);
    const [{ neck, jaw }] = poses({}, (_, time) => ({ events: [{ kind: 'bay', time, position: origin }] }));
    expect([neck < 0, jaw > 0]).toEqual([true, true]);
  });

  it('has a fox look back at a hound that is near', () => {
    const hunted = (z) =>
      poses({ species: 'fox', activity: 'fleeing' }, (subject) => ({
        score: { subject },
        hounds: [{ position: { ...origin, z } }],
      }));
    expect([widest(hunted(-10)) > 1.5, widest(hunted(-60))]).toEqual([true, 0]);
  });
});
