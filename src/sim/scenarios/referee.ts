import type { Point } from 'navscent';
import type { Habitat } from '../habitat.js';
import type { Game, Hound } from '../animals/hound.js';
import type { Population } from '../animals/population.js';
import { Prey } from '../animals/prey.js';
import type { Scenario } from './scenario.js';
import type { Source } from '../ground/sources.js';
import { gap } from '../space.js';
import type { Outcome } from '../view.js';

/** Seconds that caught prey lies there before new prey takes its place. */
const LIES_FOR = 2.5;
/** Metres from the den at which the fox is safe. */
const DEN_RADIUS = 2;

/** Tells the hounds what to hunt, and keeps the score. */
export class Referee implements Game {
  quarry: readonly string[] = [];
  catches = 0;
  escapes = 0;
  /** How the first chase ended. */
  outcome: Outcome | undefined;
  /** The scents that some hound was working at the last step. */
  private pursued = new Set<string>();

  constructor(
    private readonly habitat: Habitat,
    private readonly population: Population,
    private readonly scenario: Scenario,
    readonly den: Point | undefined,
  ) {}

  get prey(): readonly Prey[] {
    return this.population.prey;
  }

  /** Gives the hounds the scents of all that is hunted, whenever those change. */
  briefHounds(): void {
    const hunted = [...this.prey.filter(({ wanted }) => wanted), ...this.habitat.sources.ofKind('carcass')];
    const quarry = [...new Set(hunted.filter(({ caughtAt }) => caughtAt === undefined).map(({ scent }) => scent))];
    const changed = quarry.length !== this.quarry.length || quarry.some((scent, at) => scent !== this.quarry[at]);
    if (changed) this.quarry = quarry;
    for (const hound of this.population.hounds) {
      if (changed || !hound.game) hound.tracker.follow(this.quarry);
      hound.game = this;
    }
  }

  seize(victim: Prey | Source, hound: Hound): void {
    const isPrey = victim instanceof Prey;
    if (isPrey) victim.fall();
    else this.habitat.sources.consume(victim);
    this.catches++;
    this.habitat.announce(isPrey ? 'catch' : 'find', victim.position);
    this.conclude(isPrey ? (victim.wanted ? 'caught' : 'wrong animal') : 'found', { by: hound.strategy });
  }

  judge(): void {
    const { habitat, population, scenario, den } = this;
    const isOver = scenario.endsAtFirst && this.outcome;
    for (const prey of this.prey) {
      if (prey.caughtAt !== undefined && habitat.time - prey.caughtAt > LIES_FOR && !isOver) {
        population.remove(prey);
        population.matchSettings();
      }
      if (den && prey.steered && prey.wanted && prey.caughtAt === undefined && gap(prey.position, den) < DEN_RADIUS) {
        prey.wanted = false;
        this.countEscape(prey.position, 'reached the den');
      }
    }
    if (!den) this.watchForEscapes();
    if (habitat.time >= (scenario.timeLimit ?? Infinity)) this.conclude('got away', { timedOut: true });
  }

  /** Prey has got away when the last hound that was on its scent gives up. */
  private watchForEscapes(): void {
    const { hounds } = this.population;
    const pursued = new Set<string>();
    for (const { decision } of hounds) if (decision?.scent !== undefined) pursued.add(decision.scent);
    if (hounds.some(({ activity }) => activity === 'gave-up')) {
      for (const scent of this.pursued) {
        const prey = pursued.has(scent)
          ? undefined
          : this.prey.find((one) => one.scent === scent && one.caughtAt === undefined);
        if (prey) this.countEscape(prey.position, 'got away');
      }
    }
    this.pursued = pursued;
  }

  private countEscape(position: Point, kind: Outcome['kind']): void {
    this.escapes++;
    this.habitat.announce('escape', position);
    this.conclude(kind);
  }

  private conclude(kind: Outcome['kind'], details?: Partial<Outcome>): void {
    this.outcome ??= { kind, time: this.habitat.time, ...details };
  }
}
