import type { Point } from 'navscent';
import type { Game, Hound } from '../animals/hound.js';
import type { Population } from '../animals/population.js';
import { Prey, SteeredFox } from '../animals/prey.js';
import type { Start } from '../chases/chase.js';
import type { Source } from '../ground/sources.js';
import { STEP, type Habitat } from '../habitat.js';
import { gap, nearest } from '../space.js';
import type { Outcome, PlanView, ScoreView } from '../view.js';
import { PackNews } from './pack-news.js';
import type { Kind, Scenario } from './scenario.js';

/** Seconds that a chase may take when its scenario sets no limit. */
export const TIME_LIMIT = 180;
/** Seconds for which the pack waits while a new quarry runs, and for which an ending is shown. */
export const HEAD_START = 9;
export const ENDING = 7;
/** Seconds for which an ending without a result is shown. */
const BRIEF_ENDING = 4;
/** Metres from the den within which the quarry is there. */
const DEN_RADIUS = 2;

/** Tells the hounds what to hunt, lets them go, and keeps the score. The scenario's rules say when the chase has ended. */
export class Referee implements Game, ScoreView {
  quarry: readonly string[] = [];
  catches: number;
  escapes: number;
  outcome: Outcome | undefined = undefined;
  endedAt: number | undefined = undefined;
  catcher: Hound | undefined = undefined;
  /** What the chase is about: what was seized, or else what the pack last had the scent of. */
  subject: Prey | Source | undefined;
  firstSubject: Prey | Source | undefined;
  readonly startsAt: number;
  readonly letGoAt: number;
  /** Where the pack gathers: before it is let go, and at the end. */
  meet: Point | undefined;
  /** Whether something was seized since the hounds were last briefed. */
  hasFreshCatch = false;
  /** The scents that some hound was working at the last step. */
  private pursued = new Set<string>();
  /** Since when the quarry has been at the den. */
  private homeSince = Infinity;
  private readonly news = new PackNews();

  constructor(
    readonly habitat: Habitat,
    readonly population: Population,
    private readonly scenario: Scenario,
    private readonly kind: Kind,
    start: Start | undefined,
    readonly den: Point | undefined,
    readonly staged: PlanView | undefined,
  ) {
    [this.catches, this.escapes] = [start?.catches ?? 0, start?.escapes ?? 0];
    const quarry = this.prey.find(({ wanted }) => wanted);
    this.subject = quarry ?? habitat.sources.ofKind('clover').at(0);
    this.startsAt = (start?.steps ?? 0) * STEP;
    this.letGoAt = this.startsAt + (staged?.plan.headStart ?? (start && quarry ? HEAD_START : 0));
    this.meet = staged ? undefined : quarry?.position;
  }

  get prey(): readonly Prey[] {
    return this.population.prey;
  }

  get phase(): ScoreView['phase'] {
    if (this.endedAt !== undefined && this.kind.hasChases) return 'ending';
    return this.habitat.time < this.letGoAt ? 'head start' : 'hunt';
  }

  /** When the chase is over, its ending included. */
  get overAt(): number {
    const { kind, outcome, endedAt = Infinity } = this;
    return kind.hasChases ? endedAt + (outcome ? ENDING : BRIEF_ENDING) : Infinity;
  }

  get isOver(): boolean {
    return this.habitat.time >= this.overAt - STEP / 2;
  }

  /** Seconds from when the hounds are let go. */
  get timeLimit(): number {
    return this.staged?.timeLimit ?? this.scenario.timeLimit ?? TIME_LIMIT;
  }

  get isTimeUp(): boolean {
    return this.habitat.time >= this.letGoAt + this.timeLimit;
  }

  /** Gives the hounds the scents of all that is hunted. Call it whenever those, or the hounds, may have changed. */
  briefHounds(): void {
    this.hasFreshCatch = false;
    if (this.kind.hasChases && this.phase !== 'ending') this.watchSubject();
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
    // In a plan a carcass only draws the pack off.
    if (this.staged && !isPrey) return this.briefHounds();
    this.hasFreshCatch = true;
    this.catcher ??= hound;
    this.countCatch(victim, isPrey ? (victim.wanted ? 'caught' : 'wrong animal') : 'found', { by: hound.strategy });
  }

  countCatch(subject: Prey | Source, kind: Outcome['kind'], details?: Partial<Outcome>): void {
    this.catches++;
    this.habitat.announce(kind === 'found' ? 'find' : 'catch', subject.position);
    this.conclude(kind, subject, details);
  }

  countEscape(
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

  watchClock(): void {
    if (!this.isTimeUp || this.phase === 'ending') return;
    const hasSeekers = this.population.hounds.length > 0 || this.kind.seeksStillThing;
    if (this.subject && hasSeekers) this.countEscape(this.subject, 'got away', { timedOut: true });
    else this.endedAt = this.habitat.time;
  }

  /** The pack is never called off, and sitting the time out is no escape. `hasArrived` is asked of prey that is at the den. */
  watchDen(hasArrived: (prey: Prey) => boolean): void {
    const { den, staged } = this;
    const { time } = this.habitat;
    const quarry = den && this.prey.find((prey) => gap(prey.position, den) < DEN_RADIUS && hasArrived(prey));
    this.homeSince = quarry ? Math.min(this.homeSince, time) : Infinity;
    if (time >= this.homeSince + (staged?.plan.stay ?? 0)) this.countEscape(quarry, 'reached the den');
    else if (this.isTimeUp) this.conclude('got away', this.subject, { timedOut: true });
  }

  /** Prey has got away when the pack is called off. */
  watchPack(): void {
    const { hounds } = this.population;
    const { time, settings } = this.habitat;
    this.notePursuits();
    const [scent] = this.pursued;
    if (scent !== undefined) this.subject = this.ownerOf(scent) ?? this.subject;
    if (hounds.length === 0 || !this.subject) return;
    this.news.note(hounds, time, STEP);
    if (this.news.hasRunOut(settings.patience)) this.countEscape(this.subject);
  }

  /** Notes the scents that hounds are working, and returns those that the last of them has just left. */
  notePursuits(): string[] {
    const before = this.pursued;
    this.pursued = new Set();
    for (const { decision } of this.population.hounds)
      if (decision?.scent !== undefined) this.pursued.add(decision.scent);
    return [...before].filter((scent) => !this.pursued.has(scent));
  }

  ownerOf(scent: string): Prey | undefined {
    return this.prey.find(({ scents, wanted, caughtAt }) => wanted && caughtAt === undefined && scents.includes(scent));
  }

  private get hunted(): (Prey | Source)[] {
    const all = [...this.prey.filter(({ wanted }) => wanted), ...this.habitat.sources.ofKind('carcass')];
    return all.filter(({ caughtAt }) => caughtAt === undefined);
  }

  /** A chase whose subject is taken away turns to whatever else is sought. With nothing left, it ends without a result. */
  private watchSubject(): void {
    const { subject } = this;
    const sought = [...this.hunted, ...this.habitat.sources.ofKind('clover')];
    this.firstSubject ??= subject ?? sought.at(0);
    if (subject && sought.includes(subject)) return;
    this.subject = sought.at(0) ?? subject;
    if (subject && sought.length === 0) this.endedAt = this.habitat.time;
  }

  conclude(kind: Outcome['kind'], subject: Prey | Source | undefined, details?: Partial<Outcome>): void {
    if (this.outcome) return;
    const { hounds } = this.population;
    this.outcome = { kind, time: this.habitat.time, ...details };
    [this.subject, this.endedAt] = [subject, this.habitat.time];
    // A pack that has failed does not know where its quarry is, and gathers round one of its own.
    this.meet = (details?.by ? subject : (nearest(hounds, this.den ?? this.habitat.terrain.ground.home) ?? subject))
      ?.position;
    if (subject instanceof SteeredFox) subject.hasFinished = true;
  }
}
