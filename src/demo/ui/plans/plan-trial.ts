import { computed, signal } from '@preact/signals-core';
import type { Order } from '../../sim/trials/play.js';
import { Runner } from '../../sim/trials/runner.js';
import { gotAway, PLAN_RUNS } from '../../sim/trials/summary.js';
import { toLink } from '../../stored/link.js';
import type { App } from '../app.js';

const RUNS = [...Array(PLAN_RUNS).keys()];

/** Plays the plan many times in the pool, on the seeds that the command uses. */
export class PlanTrial {
  readonly runner = new Runner();
  /** By run. One that is still out leaves a hole. */
  readonly hunts = computed(() => RUNS.map((run) => this.runner.result(`${this.asked.value} ${run}`)));
  readonly played = computed(() => this.hunts.value.filter((hunt) => hunt !== undefined));
  readonly escapes = computed(() => this.played.value.filter(gotAway).length);
  readonly isDone = computed(() => this.played.value.length === PLAN_RUNS);
  /** The catch of middling length, while the plan falls short: of a puzzle's par, or else of half its chases. */
  readonly typicalCatch = computed(() => {
    const catches = this.played.value.filter(({ fate }) => fate === 'caught').toSorted((a, b) => a.seconds - b.seconds);
    const par = this.app.session.scenario.value.puzzle?.par ?? PLAN_RUNS / 2;
    return this.isDone.value && this.escapes.value < par ? catches.at(catches.length >> 1) : undefined;
  });
  /** The link of the set-up that is being tried. */
  private readonly asked = signal('');
  private watched = -1;

  constructor(private readonly app: App) {}

  /** Tries the set-up on screen. Without `isSound` there is nothing to try. */
  ask(isSound: boolean): void {
    const { setUp } = this.app.session;
    const link = (this.asked.value = toLink(setUp));
    const orders = RUNS.map((run): [string, Order] => [`${link} ${run}`, { ...setUp, run, keeps: 'track' }]);
    void this.runner.play(this.app.pool.value, new Map(isSound ? orders : []));
  }

  runsThatEnd(inEscape: boolean): number[] {
    return RUNS.filter((run) => this.hunts.value[run]?.fate === (inEscape ? 'free' : 'caught'));
  }

  /** Each call plays the next such chase. */
  watch(inEscape: boolean): void {
    const runs = this.runsThatEnd(inEscape);
    const run = runs.find((other) => other > this.watched) ?? runs.at(0);
    if (run !== undefined) this.app.playback.watch((this.watched = run));
  }
}
