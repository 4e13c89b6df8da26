import type { SetUp } from '../chases/chase.js';
import type { Pool } from '../pool/pool.js';
import type { HuntResult } from '../scenarios/trial.js';
import type { ParameterKey, Settings } from '../settings/parameters.js';

export type Value = Settings[ParameterKey];

/** One value of the setting, and its hunts so far. A hunt's index is its run; one that is still out leaves a hole. */
export interface OddsPoint {
  readonly value: Value;
  readonly hunts: (HuntResult | undefined)[];
}

/**
 * A trial for each value of a setting, on the same seeds. A hunt is decided by its value and run alone, so the results do
 * not depend on who plays it, or when.
 */
export class Odds {
  points: readonly OddsPoint[];
  /** Hunts that have been played. */
  done = 0;

  /** `runs` is for each value, and may be raised later. */
  constructor(
    readonly setUp: SetUp,
    readonly key: ParameterKey,
    values: readonly Value[],
    public runs: number,
  ) {
    this.points = values.map((value) => ({ value, hunts: [] }));
  }

  get total(): number {
    return this.runs * this.points.length;
  }

  /** One more value of a number, in its place. */
  add(value: number): void {
    this.points = [...this.points, { value, hunts: [] }].toSorted((a, b) => Number(a.value) - Number(b.value));
  }

  setUpOf({ value }: OddsPoint, run: number): SetUp {
    const { scenario, seed, settings } = this.setUp;
    return { scenario, seed: seed + run, settings: { ...settings, [this.key]: value } };
  }

  /** Plays the hunts that are missing. After a failure or an abort it can be called again. */
  play(pool: Pick<Pool, 'play'>, onHunt?: () => void, signal?: AbortSignal): Promise<void> {
    const missing = [...this.missing()];
    const chases = missing.map(({ point, run }) => this.setUpOf(point, run));
    const take = (hunt: HuntResult, at: number): void => {
      missing[at].point.hunts[missing[at].run] = hunt;
      this.done++;
      onHunt?.();
    };
    return pool.play('hunt', chases, take, signal);
  }

  /** Every value gets its first run before any gets its second, so that a rough curve comes early. */
  private *missing(): Generator<{ point: OddsPoint; run: number }> {
    for (let run = 0; run < this.runs; run++) {
      for (const point of this.points) if (!point.hunts[run]) yield { point, run };
    }
  }
}

export function huntsOf({ hunts }: OddsPoint): HuntResult[] {
  return hunts.filter((hunt) => hunt !== undefined);
}
