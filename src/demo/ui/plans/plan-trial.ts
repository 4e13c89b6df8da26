import { computed, signal } from '@preact/signals-core';
import type { SetUp } from '../../sim/chases/chase.js';
import { gotAway, PLAN_RUNS, type HuntResult } from '../../sim/scenarios/trial.js';
import { toLink } from '../../stored/link.js';
import type { App } from '../app.js';

/** Plays the plan many times in the pool, on the seeds that the command uses. */
export class PlanTrial {
  /** By run. One that is still out leaves a hole. */
  readonly hunts = signal<readonly (HuntResult | undefined)[]>([]);
  readonly played = computed(() => this.hunts.value.filter((hunt) => hunt !== undefined));
  readonly escapes = computed(() => this.played.value.filter(gotAway).length);
  readonly hasFailed = signal(false);
  private asked: { setUp: SetUp; link: string; pool: unknown } | undefined;
  private work = new AbortController();
  private watched = -1;

  constructor(private readonly app: App) {}

  /** What the results are of. */
  get scenario(): SetUp['scenario'] | undefined {
    return this.asked?.setUp.scenario;
  }

  /** Tries the set-up on screen, unless that has been done. Without `isSound` there is nothing to try. */
  ask(isSound: boolean): void {
    const { session, pool } = this.app;
    const { setUp } = session;
    const link = toLink(setUp);
    if (this.asked?.link === link && this.asked.pool === pool.value) return;
    this.stop();
    [this.hunts.value, this.hasFailed.value] = [[], false];
    if (!isSound) return;
    this.asked = { setUp, link, pool: pool.value };
    const { signal: stopped } = (this.work = new AbortController());
    const chases = Array.from({ length: PLAN_RUNS }, (_, run) => ({ ...setUp, seed: setUp.seed + run }));
    const take = (hunt: HuntResult, run: number): void =>
      void (this.hunts.value = Object.assign([...this.hunts.value], { [run]: hunt }));
    pool.value
      .play('hunt', chases, take, stopped)
      .catch(() => stopped.aborted || ((this.hasFailed.value = true), this.stop()));
  }

  stop(): void {
    this.work.abort();
    this.asked = undefined;
  }

  runsThatEnd(inEscape: boolean): number[] {
    return this.hunts.value.flatMap((hunt, run) => (hunt && (inEscape ? gotAway(hunt) : hunt.caughtAt) ? run : []));
  }

  /** Each call plays the next such chase. */
  watch(inEscape: boolean): void {
    const runs = this.runsThatEnd(inEscape);
    const run = runs.find((other) => other > this.watched) ?? runs.at(0);
    if (!this.asked || run === undefined) return;
    this.watched = run;
    this.app.playback.watch({ seed: this.asked.setUp.seed + run });
  }
}
