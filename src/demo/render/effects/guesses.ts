// Where the pack thinks that a lost trail goes on. Scent is a coloured haze, so this is a lattice of white lights.
import type { Point, ScentGraph } from 'navscent';
import { paint } from '../../level/shapes.js';
import { distance } from '../../sim/basics/space.js';
import type { WorldView } from '../../sim/view.js';
import { easing, type Frame } from '../frame.js';
import { Shape, type Sprites } from './sprites.js';

/** Metres between lights, and over which a guess spreads. */
const SPACING = 1.1;
const SPREAD = 5.5;
/** Metres round a hound within which it has just sniffed, as a share of its nose's radius. */
const SNIFFED = 0.8;
/** Of the brightest light: the dimmest that is drawn. */
const DIMMEST = 0.06;
/** The hounds whose guesses are shown, and the seconds between two readings of them. */
const MOST_HOUNDS = 3;
const READS_EVERY = 0.2;
/** Per second: how quickly a light follows the belief. */
const FOLLOWS = 4;
const ink = paint('#eef0ff');

interface Light {
  /** None where there is no ground. */
  readonly at: Point | undefined;
  /** From 0 to 1: what the pack believes, and what is shown of that so far. */
  belief: number;
  shown: number;
}

export class Guesses {
  private readonly lights = new Map<string, Light>();
  private readAt = -Infinity;

  /** Call it on every frame, so that the lights can fade once they are not `wanted`. */
  draw(ground: Sprites, { world, view, seconds, pixelAt }: Frame, wanted: boolean): void {
    if (Math.abs(world.time - this.readAt) >= READS_EVERY) this.read(world);
    const share = easing(FOLLOWS, seconds);
    for (const [key, light] of this.lights) {
      const { at, belief } = light;
      const shown = (light.shown += ((wanted ? belief : 0) - light.shown) * share);
      if (shown < DIMMEST && belief === 0) this.lights.delete(key);
      if (shown < DIMMEST || !at || at.y > view.cutHeight) continue;
      const radius = Math.max(SPACING * (0.16 + 0.36 * shown), 2.5 * pixelAt(at));
      ground.add({ shape: Shape.glow, at, radius, colour: ink, opacity: 0.3 + 1.2 * shown });
    }
  }

  private read({ hounds, field, settings, time }: WorldView): void {
    this.readAt = time;
    for (const light of this.lights.values()) light.belief = 0;
    const casting = hounds.filter(({ activity }) => activity === 'casting').slice(0, MOST_HOUNDS);
    for (const { point, share } of casting.flatMap((hound) => hound.guesses?.() ?? []))
      this.spread(field.graph, point, share);
    let brightest = Number.MIN_VALUE;
    for (const light of this.lights.values()) {
      const { at } = light;
      if (!at || casting.some(({ position }) => distance(position, at) < SNIFFED * settings.noseRadius))
        light.belief = 0;
      brightest = Math.max(brightest, light.belief);
    }
    for (const light of this.lights.values()) light.belief /= brightest;
  }

  private spread(graph: ScentGraph, guess: Point, share: number): void {
    const from = (metres: number): number => Math.ceil((metres - SPREAD) / SPACING);
    for (let column = from(guess.x); column * SPACING < guess.x + SPREAD; column++) {
      for (let row = from(guess.z); row * SPACING < guess.z + SPREAD; row++) {
        const place = { x: column * SPACING, y: guess.y, z: row * SPACING };
        const nearness = 1 - (distance(place, guess) / SPREAD) ** 2;
        if (nearness <= 0) continue;
        const key = `${column} ${row}`;
        const light = this.lights.get(key) ?? { at: groundAt(graph, place), belief: 0, shown: 0 };
        light.belief += share * nearness ** 2;
        this.lights.set(key, light);
      }
    }
  }
}

/** Its height is that of the nearest corners. */
function groundAt(graph: ScentGraph, place: Point): Point | undefined {
  const ref = graph.locate(place, 1.5);
  if (ref === undefined) return undefined;
  let [height, weights] = [0, 0];
  for (const corner of graph.corners(ref)) {
    const weight = 1 / (distance(corner, place) ** 2 + 0.01);
    [height, weights] = [height + weight * corner.y, weights + weight];
  }
  return { ...place, y: height / weights };
}
