import type { Point } from 'navscent';
import type { AnimalView, WorldView } from '../sim/view.js';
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

/** What the parts of the stage draw from. */
export interface Frame {
  readonly world: WorldView;
  readonly view: ViewOptions;
  /** Those near enough to the screen to be drawn, the most important first. */
  readonly animals: readonly Placed[];
  /** From 0 (the previous step) to 1 (the latest). */
  readonly blend: number;
  /** How far to move anything that eases towards a goal. */
  readonly seconds: number;
  /** Seconds of ambient motion; it stands still under reduced motion. */
  readonly clock: number;
  /** Of the level's walker, against the countryside's. */
  readonly unit: number;
  /** Metres that one CSS pixel spans at a point. */
  pixelAt(point: Point): number;
}

/** The share of the way to its goal that something covers in `seconds`, closing the gap at `rate` per second. */
export const easing = (rate: number, seconds: number): number => 1 - Math.exp(-rate * seconds);
