import type { Point } from 'navscent';
import { Forager } from '../animals/forager.js';
import type { Game, Hound } from '../animals/hound.js';
import type { Population } from '../animals/population.js';
import { Prey, SteeredFox } from '../animals/prey.js';
import type { Start } from '../chases/chase.js';
import type { Source } from '../ground/sources.js';
import { STEP, type Habitat } from '../habitat.js';
import { gap, nearest } from '../space.js';
import type { Outcome, ScoreView } from '../view.js';
import { isEndless, type Scenario } from './scenario.js';

/** Seconds that a chase may take when its scenario sets no limit. */
export const TIME_LIMIT = 180;
/** Seconds for which the pack waits while a new quarry runs, and for which an ending is shown. */
export const HEAD_START = 9;
export const ENDING = 7;
/** Seconds after which a pack that has no trail of its quarry at all is called off. */
const CALLED_OFF_AFTER = 7;
/** Seconds that caught prey lies there before new prey takes its place, where the hunt runs on. */
const LIES_FOR = 2.5;
/** Metres from the den at which the fox is safe. */
const DEN_RADIUS = 2;

/** Tells the hounds what to hunt, lets them go, says when the chase has ended, and keeps the score. */
export class Referee implements Game, ScoreView {
  quarry: readonly string[] = [];
  catches: number;
  escapes: number;
  outcome: Outcome | undefined = undefined;
  /** What the chase is about: what was seized, or else what the pack last had the scent of. */
  subject: Prey | Source | undefined;
  readonly startsAt: number;
  readonly letGoAt: number;
  /** Where the pack gathers: before it is let go, and at the end. */
  meet: Point | undefined;
  /** The quarry whose trail was laid for the pack. */
  private staged: Prey | undefined;
  /** The scents that some hound was working at the last step. */
  private pursued = new Set<string>();
  private blindSince = Infinity;

  constructor(
    private readonly habitat: Habitat,
    private readonly population: Population,
    private readonly scenario: Scenario,
    start: Start | undefined,
    readonly den: Point | undefined,
  ) {
    [this.catches, this.escapes] = [start?.catches ?? 0, start?.escapes ?? 0];
    this.staged = this.prey.find(({ wanted }) => wanted);
    this.subject = this.staged ?? habitat.sources.ofKind('clover').at(0);
    this.startsAt = (start?.steps ?? 0) * STEP;
    this.letGoAt = this.startsAt + (start && this.staged ? HEAD_START : 0);
    this.meet = this.staged?.position;
  }

  get prey(): readonly Prey[] {
    return this.population.prey;
  }

  get phase(): ScoreView['phase'] {
    if (this.outcome && !this.scenario.runsOn) return 'ending';
    return this.habitat.time < this.letGoAt ? 'head start' : 'hunt';
  }

  /** When the chase is over, its ending included. One with no pack or nothing to hunt is over without an outcome. */
  get overAt(): number {
    const { scenario, outcome, staged } = this;
    if (scenario.runsOn) return Infinity;
    if (outcome) return outcome.time + ENDING;
    if (!isEndless(scenario)) return Infinity;
    if (staged && !this.prey.includes(staged)) return this.habitat.time;
    return this.isIdle ? this.timeUpAt : Infinity;
  }

  /** Gives the hounds the scents of all that is hunted. Call it whenever those, or the hounds, may have changed. */
  briefHounds(): void {
    if (this.phase === 'ending') return void this.population.hounds.forEach((hound) => (hound.game = this));
    const scents = new Set<string>();
    for (const one of this.hunted)
      for (const scent of one instanceof Prey ? one.scents : [one.scent]) scents.add(scent);
    const quarry = [...scents];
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
    this.conclude(isPrey ? (victim.wanted ? 'caught' : 'wrong animal') : 'found', victim, { by: hound.strategy });
  }

  judge(): void {
    const { habitat, population, scenario, den } = this;
    if (this.phase !== 'hunt') return;
    const fox = den && this.prey.find(({ steered }) => steered);
    if (fox && gap(fox.position, den) < DEN_RADIUS) return this.countEscape(fox, 'reached the den');
    if (scenario.beat) this.watchForagers();
    else if (!den) this.watchForEscapes();
    if (scenario.runsOn) {
      for (const prey of this.prey.filter(({ caughtAt = Infinity }) => habitat.time - caughtAt > LIES_FOR)) {
        population.remove(prey);
        population.matchSettings();
      }
      this.briefHounds();
    } else if (habitat.time >= this.timeUpAt && !this.outcome && !(this.isIdle && isEndless(scenario))) {
      this.countEscape(this.subject ?? this.hunted.at(0), 'got away', { timedOut: true });
    }
  }

  private get hunted(): (Prey | Source)[] {
    const all = [...this.prey.filter(({ wanted }) => wanted), ...this.habitat.sources.ofKind('carcass')];
    return all.filter(({ caughtAt }) => caughtAt === undefined);
  }

  private get isIdle(): boolean {
    return this.quarry.length === 0 || this.population.hounds.length === 0;
  }

  private get timeUpAt(): number {
    return this.letGoAt + (this.scenario.timeLimit ?? TIME_LIMIT);
  }

  /** A hare that gets to clover counts as a hound does that gets to a carcass. */
  private watchForagers(): void {
    const foragers = this.prey.filter((prey) => prey instanceof Forager);
    const patches = this.habitat.sources.ofKind('clover');
    const found = patches.find(({ position, radius }) => nearest(foragers, position, radius + 1));
    if (!found) return;
    this.catches++;
    this.habitat.announce('find', found.position);
    this.conclude('found', found);
  }

  /** Prey has got away when the last hound that was on its scent gives up, or when no hound can find that scent. */
  private watchForEscapes(): void {
    const { hounds } = this.population;
    const ownerOf = (scent: string): Prey | undefined =>
      this.prey.find(({ scents, wanted, caughtAt }) => wanted && caughtAt === undefined && scents.includes(scent));
    const [before, pursued] = [this.pursued, new Set<string>()];
    for (const { decision } of hounds) if (decision?.scent !== undefined) pursued.add(decision.scent);
    this.pursued = pursued;
    const hasGivenUp = hounds.some(({ activity }) => activity === 'gave-up');
    if (this.scenario.runsOn) {
      const dropped = [...before].filter((scent) => !pursued.has(scent));
      for (const prey of hasGivenUp ? dropped.flatMap((scent) => ownerOf(scent) ?? []) : []) this.countEscape(prey);
      return;
    }
    const [scent] = pursued;
    if (scent !== undefined) this.subject = ownerOf(scent) ?? this.subject;
    const isBlind = hounds.length > 0 && hounds.every(({ decision, activity }) => decision && activity === 'searching');
    const { time } = this.habitat;
    this.blindSince = isBlind && this.staged && isEndless(this.scenario) ? Math.min(this.blindSince, time) : Infinity;
    const isLost = hasGivenUp && pursued.size === 0 && hounds.every(({ activity }) => activity !== 'chasing');
    if (this.subject && (isLost || time - this.blindSince >= CALLED_OFF_AFTER)) this.countEscape(this.subject);
  }

  private countEscape(
    subject: Prey | Source | undefined,
    kind: Outcome['kind'] = 'got away',
    details?: Partial<Outcome>,
  ): void {
    if (subject instanceof Prey) {
      this.escapes++;
      this.habitat.announce('escape', subject.position);
    }
    this.conclude(kind, subject, details);
  }

  private conclude(kind: Outcome['kind'], subject: Prey | Source | undefined, details?: Partial<Outcome>): void {
    if (this.outcome) return;
    const { hounds } = this.population;
    this.outcome = { kind, time: this.habitat.time, ...details };
    this.subject = subject;
    // A pack that has failed does not know where its quarry is, and gathers round one of its own.
    this.meet = (details?.by ? subject : (nearest(hounds, this.den ?? this.habitat.terrain.ground.home) ?? subject))
      ?.position;
    if (subject instanceof SteeredFox) subject.hasFinished = true;
  }
}
