// Every state of the hound, with what it keeps in mind while it is in it. states.ts says what it does there.
import type { Point } from '../../scent/point.js';
import type { TrackerState } from '../decision.js';

/** A place that it is making for. */
export interface Goal {
  readonly polygon: number;
  /** Where on that, if it is a footprint or a hint. */
  readonly point?: Point;
  /** Until when it goes on even without patience. */
  dueAt?: number;
  /** By polygon: the metres still to go, where it has found them to be more than the straight line. */
  detours?: Map<number, number>;
}

/** It tries one guess after another, and drops any that it has not got to in time. */
export interface Guessing {
  readonly name: 'searching' | 'casting';
  readonly goal?: Goal;
  readonly until?: number;
}

/** The game has said that the quarry was at a place at some time. The goal is a leg of the way there. */
export interface Hinted {
  readonly name: 'hinted';
  readonly at: Point;
  readonly time: number;
  readonly goal?: Goal;
  readonly plannedAt?: number;
}

export type HoundState =
  | Guessing
  | Hinted
  /** It slows at first, to read which way the trail runs. */
  | { readonly name: 'following'; readonly goal: Goal; readonly slowUntil: number }
  | { readonly name: 'climbing'; readonly goal: Goal; readonly strength: number }
  | { readonly name: 'closing in' | 'upwind' | 'crosswind'; readonly goal: Goal }
  /** A packmate's bay says that the quarry was at the goal at that time. */
  | { readonly name: 'answering'; readonly goal: Goal; readonly time: number }
  | { readonly name: 'at the edge' | 'at the quarry' | 'on a lone spot'; readonly goal?: undefined }
  | { readonly name: 'gave up'; readonly goal?: undefined; readonly since: number };

/** What a decision calls each state. */
export const shownAs: Record<HoundState['name'], TrackerState> = {
  searching: 'searching',
  following: 'tracking',
  climbing: 'tracking',
  'closing in': 'tracking',
  upwind: 'tracking',
  crosswind: 'casting',
  casting: 'casting',
  'at the edge': 'casting',
  answering: 'answering',
  hinted: 'answering',
  'at the quarry': 'at-source',
  'on a lone spot': 'at-source',
  'gave up': 'gave-up',
};

export const isGuessing = (state: HoundState): state is Guessing =>
  state.name === 'searching' || state.name === 'casting';
