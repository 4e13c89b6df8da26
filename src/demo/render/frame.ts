import type { Point } from 'navscent';
import { clamp } from '../level/noise.js';
import type { Result } from '../sim/trials/play.js';
import type { AnimalView, WorldView } from '../sim/view.js';
import type { Explanation } from './explanation.js';
import type { ViewOptions } from './stage-api.js';

/** An animal as it is drawn in this frame. */
export interface Placed {
  readonly animal: AnimalView;
  readonly position: Point;
  readonly heading: number;
  /** Times its model's size. */
  readonly scale: number;
  /** A hound, its quarry or the selected animal: nothing may hide it. */
  readonly watched: boolean;
}

/** The other ways that a chase could have gone. */
export interface Alternatives {
  /** The hounds and quarry of the chase without the viewer's changes. */
  readonly ghosts: readonly AnimalView[];
  /** By turns with the viewer's changes and without, and the index of one to pick out. */
  readonly futures: readonly (Pick<Result, 'track'> | undefined)[];
  readonly litFuture: number | undefined;
}

/** What the parts of the stage draw from. */
export interface Frame extends Alternatives {
  readonly world: WorldView;
  readonly view: ViewOptions;
  readonly explanation: Explanation;
  /** The hound through whose senses the world is shown, if any. */
  readonly nose: AnimalView | undefined;
  /** Those near enough to the screen to be drawn, the most important first. */
  readonly animals: readonly Placed[];
  /** Where the animal is that the camera keeps to. */
  readonly followed: Point | undefined;
  /** From 0 (the previous step) to 1 (the latest). */
  readonly blend: number;
  /** How far to move anything that eases towards a goal. */
  readonly seconds: number;
  /** Seconds of ambient motion; it stands still under reduced motion. */
  readonly clock: number;
  /** Of the level's walker, against the countryside's. */
  readonly unit: number;
  /** Times the size of their models at which animals are drawn. */
  readonly scale: number;
  /** Metres that one CSS pixel spans at a point. */
  pixelAt(point: Point): number;
}

/** Seconds over which one chase of the endless hunt fades out, the next fades in, and an ending draws the route. */
export const FADES_OUT = 1;
const FADES_IN = 0.5;
const DRAWS_ROUTE = 1.6;

const share = (value: number): number => clamp(value, 0, 1);

/** From 0 to 1: how much shows of what belongs to this chase alone, which is its scent, its tracks and its quarry. */
export function sceneShown({ time, kind, score: { startsAt, overAt } }: WorldView): number {
  if (kind.follows !== 'the next chase') return 1;
  return share(Math.min((overAt - time) / FADES_OUT, startsAt > 0 ? (time - startsAt) / FADES_IN : 1));
}

/** From 0 to 1: how much of the quarry's true route is drawn. */
export function routeShown({ time, score: { phase, outcome } }: WorldView): number {
  return phase === 'ending' && outcome ? share((time - outcome.time) / DRAWS_ROUTE) : 0;
}

/** The share of the way to its goal that something covers in `seconds`, closing the gap at `rate` per second. */
export const easing = (rate: number, seconds: number): number => 1 - Math.exp(-rate * seconds);
