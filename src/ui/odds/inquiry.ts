import { partsOf } from '../../level/build-ground.js';
import type { Ground } from '../../level/ground.js';
import { Odds, type Runner } from '../../sim/odds/odds.js';
import { DEFAULT_RUNS, FIRST_SEED, type HuntResult } from '../../sim/scenarios/trial.js';
import type { Session } from '../../sim/session.js';
import { parameters, type ParameterKey, type Settings } from '../../sim/settings/parameters.js';
import { differences } from '../../sim/settings/settings.js';
import { Axis } from './axis.js';
import type { HuntRequest } from './odds-worker.js';

/** Each holds a copy of the level. */
const MOST_WORKERS = 6;
/** A switch has so few values that each can have this many times the runs. */
const FEW_VALUES = { count: 3, times: 3 };

/** The odds of one setting, asked of the hunt as it stood then, and the workers that play them. */
export class Inquiry {
  readonly odds: Odds;
  readonly axis: Axis;
  hasFailed = false;
  private readonly ground: Ground;
  private readonly settings: Settings;
  private readonly round: number;
  private workers: Worker[] = [];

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

  get isRunning(): boolean {
    return this.workers.length > 0;
  }

  get isOnThisLevel(): boolean {
    return this.ground === this.session.ground;
  }

  /** What has changed since it was asked, other than its own setting. */
  get outdatedBy(): string | undefined {
    const { scenario, settings } = this.session.view;
    if (!this.isOnThisLevel) return 'the level';
    if (scenario !== this.odds.setUp.scenario) return 'the scenario';
    const changed = Object.keys(differences(this.settings, settings)).find((key) => key !== this.odds.key);
    return changed && parameters[changed as ParameterKey].label;
  }

  /** Plays the chases that are missing, or if none are, another round. */
  run(): void {
    const { odds } = this;
    if (odds.done === odds.total) odds.runs += this.round;
    // One core is left to the live hunt.
    const length = Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
    const start = (): Worker => new Worker(new URL('./odds-worker.ts', import.meta.url), { type: 'module' });
    this.workers = Array.from({ length }, start);
    this.hasFailed = false;
    void odds
      .play(this.workers.map((worker) => runnerOn(worker, this.ground)))
      .catch(() => (this.hasFailed = true))
      .then(() => this.stop());
  }

  /** Chases under way are dropped, and are played anew by the next `run`. */
  stop(): void {
    for (const worker of this.workers.splice(0)) {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    }
  }
}

function runnerOn(worker: Worker, ground: Ground): Runner {
  return (setUp) =>
    new Promise((resolve, reject) => {
      const request: HuntRequest = { setUp, ground: worker.onmessage ? undefined : partsOf(ground) };
      worker.onmessage = ({ data }: MessageEvent<HuntResult>) => resolve(data);
      worker.onerror = (event) => (event.preventDefault(), reject(new Error(event.message)));
      worker.postMessage(request);
    });
}
