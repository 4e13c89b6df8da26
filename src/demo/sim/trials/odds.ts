import type { Chase, SetUp } from '../plans/chase.js';
import type { ParameterKey, Settings } from '../settings/parameters.js';
import type { Result } from './play.js';
import type { Pool } from './pool.js';
import { Runner } from './runner.js';

export type Value = Settings[ParameterKey];

/** One value of the setting, and its results so far by run. One that is still out leaves a hole. */
export interface OddsPoint {
  readonly value: Value;
  readonly hunts: readonly (Result | undefined)[];
}

/**
 * A trial for each value of a setting, on the same seeds. A hunt is decided by its value and run alone, so the results do
 * not depend on who plays it, or when.
 */
export class Odds {
  readonly runner = new Runner();

  /** `runs` is for each value. Both may be added to between plays. */
  constructor(
    readonly setUp: SetUp,
    readonly key: ParameterKey,
    public values: readonly Value[],
    public runs: number,
  ) {}

  get total(): number {
    return this.runs * this.values.length;
  }

  get points(): OddsPoint[] {
    return this.values.map((value) => ({
      value,
      hunts: Array.from({ length: this.runs }, (_, run) => this.runner.result(`${value} ${run}`)),
    }));
  }

  chaseOf(value: Value, run: number): Chase {
    return { ...this.setUp, run, settings: { ...this.setUp.settings, [this.key]: value } };
  }

  /** Every value gets its first run before any gets its second, so that a rough curve comes early. */
  play(pool: Pick<Pool, 'play'>): Promise<boolean> {
    const orders = new Map<string, Chase>();
    for (let run = 0; run < this.runs; run++) {
      for (const value of this.values) orders.set(`${value} ${run}`, this.chaseOf(value, run));
    }
    return this.runner.play(pool, orders);
  }
}

export function huntsOf({ hunts }: OddsPoint): Result[] {
  return hunts.filter((hunt) => hunt !== undefined);
}
