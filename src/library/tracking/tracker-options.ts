import { checkRange, checkScents, merge, refuse } from '../scent/check.js';

export type TrackerOptions = Partial<Tuning>;

/** The options that `configure` can change and that a save holds. */
export interface Tuning {
  /** Default `'hound'`. */
  readonly strategy: 'hound' | 'gradient';
  /** Scents that never mask for this nose, such as its own pack's. */
  readonly ignore: readonly string[];
  /** The weakest strength that a hound detects. Default 5e-4. */
  readonly sensitivity: number;
  /** Metres along the mesh within which a hound sniffs, besides the polygons next to its own. Default 4.5. */
  readonly noseRadius: number;
  /** Seconds that a hound goes on without a fresher scent; may be `Infinity`. Default 120. */
  readonly patience: number;
  /** Seconds from giving up to searching afresh. Default `Infinity`. */
  readonly rests: number;
  /** Fixes the luck of a hound's guesses. Default 1. */
  readonly seed: number;
  /** Whether a hound with no trail goes looking for one. If not it names no target, and a patrol can go on. Default true. */
  readonly searches: boolean;
  /** Scents that draw it aside, and hold it for as long as they are laid anew. */
  readonly lures: readonly string[];
  /** Scents whose ground it keeps off, and leaves. */
  readonly avoid: readonly string[];
}

export const defaultTuning: Tuning = {
  strategy: 'hound',
  ignore: [],
  sensitivity: 5e-4,
  noseRadius: 4.5,
  patience: 120,
  rests: Infinity,
  seed: 1,
  searches: true,
  lures: [],
  avoid: [],
};

export function resolveTuning(base: Tuning, changes: TrackerOptions): Tuning {
  const tuning = merge<Tuning>('options', base, changes);
  const { strategy, sensitivity, noseRadius, seed, searches } = tuning;
  // JSON writes `Infinity` as `null`.
  const [patience, rests] = [tuning.patience ?? Infinity, tuning.rests ?? Infinity];
  if (strategy !== 'hound' && strategy !== 'gradient') refuse('strategy', strategy, '"hound" or "gradient"');
  if (!Number.isFinite(seed)) refuse('seed', seed, 'a finite number');
  checkRange('sensitivity', sensitivity, 0);
  checkRange('noseRadius', noseRadius, 0);
  checkRange('patience', patience, 0, Infinity);
  checkRange('rests', rests, 0, Infinity);
  if (typeof searches !== 'boolean') refuse('searches', searches, 'a boolean');
  const [ignore, lures, avoid] = (['ignore', 'lures', 'avoid'] as const).map((list) =>
    Object.freeze(checkScents(list, tuning[list])),
  );
  // Spelled out, so that every tracker's options share one hidden class.
  return Object.freeze({ strategy, ignore, sensitivity, noseRadius, patience, rests, seed, searches, lures, avoid });
}

export function resolveQuarry(quarry: string | readonly string[]): ReadonlySet<string> {
  return new Set(checkScents('quarry', typeof quarry === 'string' ? [quarry] : quarry));
}
