import type { Heading, Point } from '../scent/point.js';

export type TrackerState = 'searching' | 'tracking' | 'casting' | 'answering' | 'at-source' | 'gave-up';

export type Reason =
  | 'no scent'
  | 'strongest neighbour'
  | 'dead end'
  | 'fresher trail'
  | 'drifting scent'
  | 'trail ends'
  | 'too faint'
  | `masked by ${string}`
  | 'closed door'
  | 'ground not loaded'
  | `avoiding ${string}`
  | 'packmate bays'
  | 'seen or heard'
  | 'scent starts here'
  | 'out of patience'
  | 'off the mesh';

/** What the nose got of its quarry on one polygon. */
export interface Whiff {
  readonly ref: number;
  /** `masked` and `faint` are for debugging: the tracker moves as if they were `none`. */
  readonly kind: 'trail' | 'drift' | 'masked' | 'faint' | 'none';
  /** 0 unless the kind is `trail` or `drift`. */
  readonly strength: number;
  /** Seconds since a trail was laid, as this nose judges it; otherwise `null`. */
  readonly age: number | null;
}

/** A place where a lost trail may go on, and its share of the hound's belief. */
export interface Guess {
  readonly point: Point;
  readonly share: number;
}

export interface Decision {
  readonly state: TrackerState;
  /** The neighbouring polygon to head for, its own while it crosses that, or `undefined` to stay. */
  readonly target: number | undefined;
  /** Where to steer: in a straight line through `target`, and perhaps beyond it. */
  readonly point: Point | undefined;
  /** The place that it is making for, which may be far off. */
  readonly goal: Point | undefined;
  /** In words for people. Code should read `state` and `cue`. */
  readonly reason: Reason;
  /** What it is going by, if anything: the next footprint, rising drift, a plume, or a trail that runs under a door. */
  readonly cue?: 'footprint' | 'drift' | 'air' | 'door';
  /** Its `scent` in the air, if it smells any: how strong, and a unit heading to where it comes from. */
  readonly air?: { readonly strength: number; readonly from: Heading };
  /** The strongest of the scents in `avoid` that it smells, likewise. `from` is 0 where that lies evenly all round. */
  readonly danger: { readonly scent: string; readonly strength: number; readonly from: Heading } | undefined;
  /** Seconds until it gives up, unless it gains on its quarry. */
  readonly patienceLeft: number;
  /** The share of full speed that suits this move, from 0 to 1. */
  readonly pace: number;
  /** The scent that it has locked on to, or the lure that has drawn it aside. */
  readonly scent: string | undefined;
  /** Every polygon that it sniffed, its own first. */
  readonly smelled: readonly Whiff[];
  /** Whether it called to its pack just now. */
  readonly bays: boolean;
}
