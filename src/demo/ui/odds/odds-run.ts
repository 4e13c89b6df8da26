import { batch } from '@preact/signals-core';
import type { Ground } from '../../level/ground.js';
import { FIRST_SEED } from '../../sim/plans/chase.js';
import type { Session } from '../../sim/session/session.js';
import { parameters, type Parameter, type ParameterKey, type Settings } from '../../sim/settings/parameters.js';
import { differences } from '../../sim/settings/settings.js';
import { huntsOf, Odds } from '../../sim/trials/odds.js';
import type { Pool } from '../../sim/trials/pool.js';
import type { Runner } from '../../sim/trials/runner.js';
import { evenOddsOf } from '../../sim/trials/statistics.js';
import { DEFAULT_RUNS, summarise } from '../../sim/trials/summary.js';
import { Axis, onStep, valuesToTry } from './axis.js';

/** A switch has so few values that each can have this many times the runs. */
const FEW_VALUES = { count: 3, times: 3 };

/** The odds of one setting, asked of the hunt as it stood then. */
export class OddsRun {
  readonly odds: Odds;
  /** The same chases without noses, as a baseline: at each value if eyes and legs could care about it, and else at one. */
  readonly noseless: Odds | undefined;
  private readonly ground: Ground;
  private readonly settings: Settings;
  private readonly round: number;
  private hasTriedEvenOdds = false;

  constructor(
    private readonly session: Session,
    key: ParameterKey,
  ) {
    const [{ scenario }, settings] = [session.setUp, session.settings.value];
    this.ground = session.ground;
    this.settings = settings;
    const values = valuesToTry(parameters[key], settings[key]);
    this.round = DEFAULT_RUNS * (values.length <= FEW_VALUES.count ? FEW_VALUES.times : 1);
    // Not the page's seed, so that the command gives the same numbers.
    this.odds = new Odds({ scenario, seed: FIRST_SEED, settings }, key, values, this.round);
    const setUp = { ...this.odds.setUp, settings: { ...settings, strategy: 'noseless' as const } };
    const isOfScent = ['Main', 'Scent', 'Decoys'].includes(parameters[key].group) && key !== 'cells';
    const hasOwnWays = scenario.plan.hounds.some(({ strategy, hunts }) => strategy || hunts === false);
    const hasBaseline = key !== 'strategy' && settings.strategy !== 'noseless' && !hasOwnWays;
    this.noseless = hasBaseline ? new Odds(setUp, key, isOfScent ? [settings[key]] : values, this.round) : undefined;
  }

  get axis(): Axis {
    return new Axis(parameters[this.odds.key], this.odds.values);
  }

  /** Chases played. */
  get done(): number {
    return this.odds.runner.done.value + (this.noseless?.runner.done.value ?? 0);
  }

  get state(): Runner['state']['value'] {
    const { value } = this.odds.runner.state;
    return value === 'stopped' ? (this.noseless?.runner.state.value ?? value) : value;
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
  async run(pool: Pool): Promise<void> {
    const { odds, noseless } = this;
    if (this.done === this.total) for (const some of [odds, noseless]) if (some) some.runs += this.round;
    if (!(await odds.play(pool))) return;
    // The value with even odds is played too, so that it can be adopted and watched like the rest.
    const [parameter, { evenOdds }]: [Parameter, OddsRun] = [parameters[odds.key], this];
    if (!this.hasTriedEvenOdds && evenOdds !== undefined && parameter.kind === 'number') {
      const value = onStep(parameter, Number(evenOdds.toPrecision(2)));
      odds.values = [...new Set([...odds.values, value])].toSorted((a, b) => Number(a) - Number(b));
      this.hasTriedEvenOdds = true;
      if (!(await odds.play(pool))) return;
    }
    await noseless?.play(pool);
  }

  /** Chases under way are dropped, and are played anew by the next `run`. */
  stop(): void {
    batch(() => (this.odds.runner.stop(), this.noseless?.runner.stop()));
  }
}
