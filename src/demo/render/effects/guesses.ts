// Where the pack thinks that a lost trail goes on. Scent is coloured tiles, so this is white light that falls on the land.
import type { Point } from 'navscent';
import { between, distance } from '../../sim/basics/space.js';
import type { AnimalView, WorldView } from '../../sim/view.js';
import { POOLS } from '../atmosphere.js';
import { blendedPosition } from '../figures/place-animals.js';
import { easing, type Frame } from '../frame.js';
import { badgeOf } from '../marks.js';
import { Shape, type SpriteLayers } from './sprites.js';

/** The hounds whose guesses are shown, and the seconds between two readings of them. */
const MOST_HOUNDS = 3;
const READS_EVERY = 0.2;
/** Per second: how quickly a pool follows the belief. */
const FOLLOWS = 4;
/** Of a pool that a hound is making for, of the best other one, and below which one goes out. */
const BRIGHTNESS = { goal: 0.9, next: 0.5, dimmest: 0.03 };
/** Metres within which two guesses make one pool. */
const SAME_POOL = 2.5;
/** Metres added to a walk when a guess is weighed against it, as a hound does. */
const ANY_WALK = 10;
/** CSS pixels: the badge over a hound's goal, and the dots that lead there. */
const PIXELS = { badge: 11, dot: 4.5, apart: 22 };

interface Pool {
  readonly at: Point;
  /** From 0 to 1: what the pack believes, and what is shown of that so far. */
  belief: number;
  shown: number;
}

const castingIn = ({ hounds }: WorldView): AnimalView[] =>
  hounds.filter(({ activity }) => activity === 'casting').slice(0, MOST_HOUNDS);

export class Guesses {
  /** From 0 to 1: how far the rest of the picture should step back. */
  shown = 0;
  private pools: Pool[] = [];
  private readAt = -Infinity;

  /** `lights` is the atmosphere's list of pools. */
  constructor(private readonly lights: number[]) {}

  /** Call it on every frame, so that the light can fade after a check. */
  draw({ ground, air }: SpriteLayers, { world, explanation, blend, seconds, pixelAt }: Frame): void {
    const casting = explanation === 'guess' ? castingIn(world) : [];
    if (casting.length === 0 || Math.abs(world.time - this.readAt) >= READS_EVERY) this.read(casting, world.time);
    const share = easing(FOLLOWS, seconds);
    this.shown += (Number(casting.length > 0) - this.shown) * share;
    for (const pool of this.pools) pool.shown += (pool.belief - pool.shown) * share;
    this.pools = this.pools
      .filter(({ belief, shown }) => Math.max(belief, shown) > BRIGHTNESS.dimmest)
      .sort((a, b) => b.shown - a.shown);
    const lit = this.pools.slice(0, POOLS.most);
    // The dimmest is taken from all, so that none pops as it drops out of the list.
    const floor = this.pools.at(POOLS.most)?.shown ?? 0;
    this.lights.fill(0);
    lit.forEach(({ at, shown }, index) => this.lights.splice(4 * index, 4, at.x, at.y, at.z, shown - floor));
    // Thick scent hides the land, so the brightest shine through it.
    for (const { at, shown } of lit)
      ground.add({ shape: Shape.glow, at, radius: POOLS.radius, opacity: 0.4 * shown ** 2 });

    for (const hound of casting) {
      const [position, goal] = [blendedPosition(hound, blend), hound.decision?.goal];
      if (!goal) continue;
      const [metres, apart] = [distance(position, goal), Math.max(0.5, PIXELS.apart * pixelAt(goal))];
      // Counted from the goal, they lie still as the hound runs.
      for (let back = 0; back < metres - 1; back += apart) {
        const at = between(goal, position, back / metres);
        ground.add({ shape: Shape.dot, at, radius: PIXELS.dot * pixelAt(at), opacity: 0.9 * this.shown });
      }
      const radius = PIXELS.badge * pixelAt(goal);
      air.add({
        shape: Shape.badge,
        part: badgeOf('casting'),
        at: goal,
        radius,
        lift: 1.3 * radius,
        opacity: this.shown,
      });
    }
  }

  private read(casting: readonly AnimalView[], time: number): void {
    this.readAt = time;
    for (const pool of this.pools) pool.belief = 0;
    for (const hound of casting) {
      if (hound.decision?.goal) this.light(hound.decision.goal, BRIGHTNESS.goal);
      const guesses = hound.guesses?.() ?? [];
      const worths = guesses.map(({ point, share }) => share / (distance(point, hound.position) + ANY_WALK));
      const best = Math.max(...worths);
      guesses.forEach(({ point }, at) => this.light(point, BRIGHTNESS.next * Math.sqrt(worths[at] / best)));
    }
  }

  private light(at: Point, belief: number): void {
    const pool = this.pools.find((other) => distance(other.at, at) < SAME_POOL);
    if (pool) pool.belief = Math.max(pool.belief, belief);
    else this.pools.push({ at, belief, shown: 0 });
  }
}
