import type { Point } from '../scent/point.js';
import type { ScentStore } from '../scent/field/store.js';
import type { Reason } from './decision.js';
import type { Memory } from './memory.js';
import type { Reading } from './nose.js';
import type { TrackerOptions } from './tracker-options.js';
import type { Pack } from './pack.js';

/** What a strategy has to go on for one decision. */
export interface Situation {
  readonly store: ScentStore;
  readonly tuning: TrackerOptions;
  readonly memory: Memory;
  readonly pack: Pack | undefined;
  readonly quarry: ReadonlySet<string>;
  readonly here: number;
  readonly position: Point;
  /** The nose's readings of the locked scent, the polygon underfoot first. */
  readonly readings: readonly Reading[];
  /** Whether a link can be walked, as far as the tracker knows. */
  readonly passes: (from: number, link: number) => boolean;
}

/** A strategy's answer; it keeps its state in the memory. */
export interface Move {
  readonly reason: Reason;
  /** The link to leave by and the point to steer for; none to stay. */
  readonly step?: { readonly link: number; readonly point: Point };
  readonly pace?: number;
  readonly bays?: boolean;
}

/** Why the quarry is missing from ground that the nose reaches, if the ground shows a cause. Never steers a move. */
export function hiddenBecause(readings: readonly Reading[]): Reason | undefined {
  const masked = readings.find(({ kind }) => kind === 'masked');
  if (masked) return `masked by ${masked.maskedBy}`;
  // The rim of any diffused trail is too faint; it is only the cause once no footprint can be smelled.
  const faded = readings.some(({ kind }) => kind === 'faint') && !readings.some(({ kind }) => kind === 'trail');
  return faded ? 'too faint' : undefined;
}
