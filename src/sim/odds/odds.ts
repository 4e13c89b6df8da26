import type { SetUp } from '../chases/chase.js';
import type { Pool } from '../pool/pool.js';
import type { HuntResult } from '../scenarios/trial.js';
import type { ParameterKey, Settings } from '../settings/parameters.js';

export type Value = Settings[ParameterKey];

/** One value of the setting, and its hunts so far. A hunt's index is its run; one that is still out leaves a hole. */
export interface OddsPoint {
  readonly value: Value;
  readonly hunts: readonly (HuntResult | undefined)[];
}

/**
 * A trial for each value of a setting, on the same seeds. A hunt is decided by its value and run alone, so the results do
 * not depend on who plays it, or when.
 */
export class Odds {
  readonly points: readonly OddsPoint[];
  /** Hunts that have been played. */
  done = 0;
  private readonly hunts: (HuntResult | undefined)[][];

  /** `runs` is for each value, and may be raised later. */
  constructor(
    readonly setUp: SetUp,
    readonly key: ParameterKey,
    values: readonly Value[],
    public runs: number,
  ) {
    this.hunts = values.map(() => []);
    this.points = values.map((value, index) => ({ value, hunts: this.hunts[index] }));
  }

  get total(): number {
    return this.runs * this.points.length;
  }

  setUpOf({ value }: OddsPoint, run: number): SetUp {
    const { scenario, seed, settings } = this.setUp;
    return { scenario, seed: seed + run, settings: { ...settings, [this.key]: value } };
  }

  /** Plays the hunts that are missing. After a failure or an abort it can be called again. */
  play(pool: Pick<Pool, 'play'>, onHunt?: () => void, signal?: AbortSignal): Promise<void> {
    const missing = [...this.missing()];
    const chases = missing.map(({ index, run }) => this.setUpOf(this.points[index], run));
    const take = (hunt: HuntResult, at: number): void => {
      this.hunts[missing[at].index][missing[at].run] = hunt;
      this.done++;
      onHunt?.();
    };
    return pool.play('hunt', chases, take, signal);
  }

  /** Every value gets its first run before any gets its second, so that a rough curve comes early. */
  private *missing(): Generator<{ index: number; run: number }> {
    for (let run = 0; run < this.runs; run++) {
      for (const [index, hunts] of this.hunts.entries()) if (!hunts[run]) yield { index, run };
    }
  }
}

export function huntsOf({ hunts }: OddsPoint): HuntResult[] {
  return hunts.filter((hunt) => hunt !== undefined);
}
