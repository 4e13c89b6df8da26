import { signal } from '@preact/signals-core';
import type { Ground } from '../../level/ground.js';
import { huntsOf, Odds } from '../../sim/odds/odds.js';
import { evenOddsOf } from '../../sim/odds/statistics.js';
import type { Pool } from '../../sim/pool/pool.js';
import { DEFAULT_RUNS, FIRST_SEED, summarise } from '../../sim/scenarios/trial.js';
import type { Session } from '../../sim/session/session.js';
import { parameters, type Parameter, type ParameterKey, type Settings } from '../../sim/settings/parameters.js';
import { differences } from '../../sim/settings/settings.js';
import { Axis, onStep, valuesToTry } from './axis.js';

/** A switch has so few values that each can have this many times the runs. */
const FEW_VALUES = { count: 3, times: 3 };

/** The odds of one setting, asked of the hunt as it stood then. */
export class OddsRun {
  readonly odds: Odds;
  /** The same chases without noses, as a baseline: at each value if eyes and legs could care about it, and else at one. */
  readonly noseless: Odds | undefined;
  readonly state = signal<'running' | 'stopped' | 'failed'>('stopped');
  /** Chases played. */
  readonly done = signal(0);
  private readonly ground: Ground;
  private readonly settings: Settings;
  private readonly round: number;
  private hasTriedEvenOdds = false;
  private work: AbortController | undefined;

  constructor(
    private readonly session: Session,
    key: ParameterKey,
  ) {
    const { scenario, settings } = session.view;
    this.ground = session.ground;
    this.settings = settings;
    const values = valuesToTry(parameters[key], settings[key]);
    this.round = DEFAULT_RUNS * (values.length <= FEW_VALUES.count ? FEW_VALUES.times : 1);
    // Not the page's seed, which changes with each chase that is watched from here.
    this.odds = new Odds({ scenario, seed: FIRST_SEED, settings }, key, values, this.round);
    const setUp = { ...this.odds.setUp, settings: { ...settings, strategy: 'noseless' as const } };
    const isOfScent = ['Main', 'Scent', 'Decoys'].includes(parameters[key].group) && key !== 'cells';
    const hasBaseline =
      key !== 'strategy' && settings.strategy !== 'noseless' && !scenario.beat && !scenario.strategies;
    this.noseless = hasBaseline ? new Odds(setUp, key, isOfScent ? [settings[key]] : values, this.round) : undefined;
  }

  get axis(): Axis {
    return new Axis(
      parameters[this.odds.key],
      this.odds.points.map(({ value }) => value),
    );
  }

  get total(): number {
    return this.odds.total + (this.noseless?.total ?? 0);
  }

  /** The value at which the curve crosses one half, if it does so once. */
  get evenOdds(): number | undefined {
    const curve = this.odds.points.map((point) => {
      const { caught, runs } = summarise(huntsOf(point));
      return { value: Number(point.value), rate: caught / runs };
    });
    return this.axis.isContinuous ? evenOddsOf(curve) : undefined;
  }

  /** What has changed since it was asked, other than its own setting. */
  get outdatedBy(): string | undefined {
    const [scenario, settings] = [this.session.scenario.value, this.session.settings.value];
    if (this.ground !== this.session.groundInUse.value) return 'the level';
    const asked = this.odds.setUp.scenario;
    if (scenario.id !== asked.id) return 'the scenario';
    if (scenario.plan !== asked.plan) return 'the plan';
    const changed = Object.keys(differences(this.settings, settings)).find((key) => key !== this.odds.key);
    return changed && parameters[changed as ParameterKey].label;
  }

  /** Plays the chases that are missing, or if none are, another round. */
  run(pool: Pool): void {
    if (this.done.value === this.total)
      for (const odds of [this.odds, this.noseless]) if (odds) odds.runs += this.round;
    const { signal: stopped } = (this.work = new AbortController());
    this.state.value = 'running';
    this.play(pool, stopped).then(
      () => this.stop(),
      () => stopped.aborted || (this.state.value = 'failed'),
    );
  }

  /** Chases under way are dropped, and are played anew by the next `run`. */
  stop(): void {
    this.work?.abort();
    this.state.value = 'stopped';
  }

  /** The value with even odds is played too, so that it can be adopted and watched like the rest. */
  private async play(pool: Pool, stopped: AbortSignal): Promise<void> {
    const { odds, noseless } = this;
    const play = (some?: Odds): Promise<void> | undefined => some?.play(pool, () => this.done.value++, stopped);
    await play(odds);
    const [parameter, { evenOdds }]: [Parameter, OddsRun] = [parameters[odds.key], this];
    if (!this.hasTriedEvenOdds && evenOdds !== undefined && parameter.kind === 'number') {
      const value = onStep(parameter, Number(evenOdds.toPrecision(2)));
      if (!this.axis.values.includes(value)) odds.add(value);
      this.hasTriedEvenOdds = true;
      await play(odds);
    }
    await play(noseless);
  }
}
