import type { Airborne } from '../scent/air/smell.js';
import type { FieldView } from '../scent/reading/field-view.js';
import type { Point } from '../scent/point.js';
import type { Decision, Reason, TrackerState } from './decision.js';
import type { Memory } from './memory.js';
import type { Nose, Reading } from './nose.js';
import type { Tuning } from './tracker-options.js';

/** What a strategy has to go on for one decision. */
export interface Situation {
  readonly field: FieldView;
  readonly now: number;
  readonly tuning: Tuning;
  readonly nose: Nose;
  /** Whether this is the mind that heeds a tracker's lures. */
  readonly isOnLures: boolean;
  readonly memory: Memory;
  readonly pack: Packmates | undefined;
  readonly quarry: ReadonlySet<string>;
  readonly here: number;
  readonly position: Point;
  /** Whether the game gave that position. If not it is the centre, and there is no moving within a polygon. */
  readonly hasPosition: boolean;
  /** The nose's readings of the locked scent, the polygon underfoot first. */
  readonly readings: readonly Reading[];
  /** The same scent in the air. */
  readonly airborne: Airborne | undefined;
  /** Whether a link can be walked, as far as the tracker knows. */
  readonly isOpen: (from: number, link: number) => boolean;
  /** Whether it is open, and leads to ground that the tracker does not shun. */
  readonly passes: (from: number, link: number) => boolean;
}

/** The polygon to head for, the link that leads there unless it is the one underfoot, and the point to steer for. */
export interface Step {
  readonly polygon: number;
  readonly link?: number;
  readonly point: Point;
  /** Where the walk ends, if that is further on. */
  readonly goal?: Point;
}

/** A strategy's answer. */
export interface Move {
  readonly state: TrackerState;
  readonly reason: Reason;
  readonly cue?: Decision['cue'];
  /** None to stay. */
  readonly step?: Step;
  readonly pace?: number;
  readonly bays?: boolean;
}

/** A hound's move, as its state calls it unless it says otherwise; or nothing, if that state has come to an end. */
export type Turn = (Omit<Move, 'state'> & Partial<Move>) | undefined;

/** A bay. A hound's voice tells how fresh its trail is, so those who are ahead of it do not turn back. */
export interface Call {
  readonly scent: string;
  readonly position: Point;
  readonly time: number;
  readonly trailTime: number;
}

/** All that a hound has of its pack. */
export interface Packmates {
  bay(situation: Situation): void;
  /** The freshest bay that it hears now, on a scent that it may follow. */
  callFor(situation: Situation): Call | undefined;
  /** The nearest packmates in earshot that are guessing at the same trail. */
  companyOf(listener: Memory, quarry: ReadonlySet<string>): Memory[];
}
