import type { Point } from 'navscent';
import type { Command } from '../commands.js';
import type { Scenario } from '../scenarios/scenario.js';
import type { Settings } from '../settings/parameters.js';
import type { SourceView, Species } from '../view.js';

export interface SetUp {
  readonly scenario: Scenario;
  readonly seed: number;
  /** Over the scenario's own. */
  readonly settings?: Partial<Settings>;
}

/** All that decides a chase, as plain data: on the same ground it always plays out the same. */
export interface Chase extends SetUp {
  /** Where the chase before it left off. The first has none, and is staged by its scenario. */
  readonly start?: Start;
  /** In order. */
  readonly commands?: readonly Stamped[];
}

export interface Start {
  /** Chases, steps, catches and escapes before this chase. */
  readonly chases: number;
  readonly steps: number;
  readonly catches: number;
  readonly escapes: number;
  readonly leftovers: readonly Leftover[];
}

/** Something that one chase hands on to the next. Scent is not among them. */
export type Leftover =
  | { readonly type: 'animal'; readonly species: Species; readonly at: Point; readonly heading: number }
  | {
      readonly type: 'source';
      readonly kind: SourceView['kind'];
      readonly at: Point;
      readonly radius: number;
      /** Seconds since it was placed, and that it lasts in all. */
      readonly age: number;
      readonly lasts: number;
    }
  | { readonly type: 'crate'; readonly at: Point }
  | { readonly type: 'shut'; readonly index: number };

/** A command, and the count of steps at which it was given. */
export type Stamped = Command & { readonly step: number };

/** The stamp of a change of settings that holds from before the first trail is laid. */
export const BEFOREHAND = -1;

/** To two decimals, which keeps links short. Adding 0 turns −0, which text cannot hold, into 0. */
export const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;
export const roundedPoint = ({ x, y, z }: Point): Point => ({ x: rounded(x), y: rounded(y), z: rounded(z) });
