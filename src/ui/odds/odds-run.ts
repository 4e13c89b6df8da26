import { signal } from '@preact/signals-core';
import type { Ground } from '../../level/ground.js';
import { Odds } from '../../sim/odds/odds.js';
import type { Pool } from '../../sim/pool/pool.js';
import { DEFAULT_RUNS, FIRST_SEED } from '../../sim/scenarios/trial.js';
import type { Session } from '../../sim/session/session.js';
import { parameters, type ParameterKey, type Settings } from '../../sim/settings/parameters.js';
import { differences } from '../../sim/settings/settings.js';
import { Axis } from './axis.js';

/** A switch has so few values that each can have this many times the runs. */
const FEW_VALUES = { count: 3, times: 3 };

/** The odds of one setting, asked of the hunt as it stood then. */
export class OddsRun {
  readonly odds: Odds;
  readonly axis: Axis;
  readonly state = signal<'running' | 'stopped' | 'failed'>('stopped');
  /** Chases played. */
  readonly done = signal(0);
  private readonly ground: Ground;
  private readonly settings: Settings;
  private readonly round: number;
  private work: AbortController | undefined;

  constructor(
    private readonly session: Session,
    key: ParameterKey,
  ) {
    const { scenario, settings } = session.view;
    this.ground = session.ground;
    this.settings = settings;
    this.axis = new Axis(parameters[key], settings[key]);
    const { values } = this.axis;
    this.round = DEFAULT_RUNS * (values.length <= FEW_VALUES.count ? FEW_VALUES.times : 1);
    // Not the page's seed, which changes with each chase that is watched from here.
    this.odds = new Odds({ scenario, seed: FIRST_SEED, settings }, key, values, this.round);
  }

  get isOnThisLevel(): boolean {
    return this.ground === this.session.groundInUse.value;
  }

  /** What has changed since it was asked, other than its own setting. */
  get outdatedBy(): string | undefined {
    const [scenario, settings] = [this.session.scenario.value, this.session.settings.value];
    if (!this.isOnThisLevel) return 'the level';
    if (scenario !== this.odds.setUp.scenario) return 'the scenario';
    const changed = Object.keys(differences(this.settings, settings)).find((key) => key !== this.odds.key);
    return changed && parameters[changed as ParameterKey].label;
  }

  /** Plays the chases that are missing, or if none are, another round. */
  run(pool: Pool): void {
    const { odds } = this;
    if (odds.done === odds.total) odds.runs += this.round;
    const { signal: stopped } = (this.work = new AbortController());
    this.state.value = 'running';
    odds
      .play(pool, () => (this.done.value = odds.done), stopped)
      .then(
        () => this.stop(),
        () => stopped.aborted || (this.state.value = 'failed'),
      );
  }

  /** Chases under way are dropped, and are played anew by the next `run`. */
  stop(): void {
    this.work?.abort();
    this.state.value = 'stopped';
  }
}
