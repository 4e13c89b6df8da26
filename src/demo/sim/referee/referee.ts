import type { Point } from 'navscent';
import { Forager } from '../animals/forager.js';
import type { Game, Hound } from '../animals/hound.js';
import type { Population } from '../animals/population.js';
import { Prey, SteeredFox } from '../animals/prey.js';
import type { Surroundings } from '../animals/surroundings.js';
import { STEP } from '../basics/clock.js';
import { nearest } from '../basics/space.js';
import { Source } from '../ground/sources.js';
import type { Start } from '../plans/chase.js';
import { isSearch } from '../plans/plan.js';
import type { Kind } from '../plans/scenario.js';
import type { Outcome, PlanView, ScoreView } from '../view.js';
import { Home } from './home.js';
import { PackNews } from './pack-news.js';

/** Seconds for which an ending is shown, and one without a result. */
export const ENDING = 7;
const BRIEF_ENDING = 4;
/** Seconds that caught prey lies there before new prey takes its place, where there are no chases. */
const LIES_FOR = 2.5;

/** What a chase is judged by. */
export interface Terms {
  readonly staged: PlanView;
  readonly kind: Kind;
  readonly start: Start | undefined;
  /** Where the pack gathers before it is let go, if it does. */
  readonly meet: Point | undefined;
  readonly startsAt: number;
  readonly timedFrom: number;
}

/** Tells the hounds what to hunt, lets them go, says when the chase has ended, and keeps the score. */
export class Referee implements Game, ScoreView {
  quarry: readonly string[] = [];
  catches: number;
  escapes: number;
  outcome: Outcome | undefined = undefined;
  catcher: Hound | undefined = undefined;
  subject: Prey | Source | undefined = undefined;
  victim: Prey | undefined = undefined;
  /** Where the pack gathers: before it is let go, and at the end. */
  meet: Point | undefined;
  readonly startsAt: number;
  readonly timedFrom: number;
  readonly home: Home | undefined;
  private endedAt: number | undefined = undefined;
  /** The scents that some hound was working at the last step. */
  private pursued = new Set<string>();
  private readonly news = new PackNews();

  constructor(
    private readonly surroundings: Pick<Surroundings, 'time' | 'letGoAt' | 'settings' | 'sources' | 'announce'>,
    private readonly population: Population,
    private readonly terms: Terms,
  ) {
    const { start, staged } = terms;
    [this.catches, this.escapes] = [start?.catches ?? 0, start?.escapes ?? 0];
    [this.meet, this.startsAt, this.timedFrom] = [terms.meet, terms.startsAt, terms.timedFrom];
    const { escape, stay } = staged.plan;
    this.home = escape === 'home' && staged.route.length > 0 ? new Home(staged.route, stay) : undefined;
    this.briefHounds();
  }

  get prey(): readonly Prey[] {
    return this.population.prey;
  }

  get letGoAt(): number {
    return this.surroundings.letGoAt;
  }

  get phase(): ScoreView['phase'] {
    if (this.endedAt !== undefined && this.terms.kind.hasChases) return 'ending';
    return this.surroundings.time < this.letGoAt ? 'head start' : 'hunt';
  }

  /** When the chase is over, its ending included. */
  get overAt(): number {
    const { terms, outcome, endedAt = Infinity } = this;
    return terms.kind.hasChases ? endedAt + (outcome ? ENDING : BRIEF_ENDING) : Infinity;
  }

  get isOver(): boolean {
    return this.surroundings.time >= this.overAt - STEP / 2;
  }

  /** Gives the hounds the scents of all that is hunted. Call it whenever those, or the hounds, may have changed. */
  briefHounds(): void {
    if (this.phase !== 'ending') this.watchSubject();
    if (this.phase === 'ending') return void this.population.hounds.forEach((hound) => (hound.game = this));
    const quarry = [...new Set(this.hunted.flatMap((one) => (one instanceof Prey ? one.scents : one.scent)))];
    const changed = quarry.join() !== this.quarry.join();
    if (changed) this.quarry = quarry;
    for (const hound of this.population.hounds) {
      if (changed || !hound.game) hound.tracker.follow(this.quarry);
      hound.game = this;
    }
  }

  /** Only the subject's catch is a catch. Another animal's leaves it free, and a carcass only draws the pack off. */
  seize(victim: Prey | Source, hound: Hound): void {
    const isPrey = victim instanceof Prey;
    if (isPrey) victim.fall();
    else this.surroundings.sources.consume(victim);
    this.surroundings.announce(isPrey ? 'catch' : 'find', victim.position);
    if (isPrey && (victim === this.subject || !this.terms.kind.hasChases)) {
      this.catches++;
      this.conclude('caught', victim, hound);
    } else if (isPrey) {
      this.victim ??= victim;
      if (!this.outcome && this.subject instanceof Prey) this.escapes++;
      this.conclude('wrong animal', this.subject, hound);
    } else if (this.subject instanceof Source) this.conclude('found', victim, hound);
    this.briefHounds();
  }

  /** Call after each step. */
  judge(): void {
    const { surroundings, subject, home, phase } = this;
    const { kind, staged } = this.terms;
    if (!kind.hasChases) return this.runOn();
    if (phase === 'ending') return;
    if (home && subject instanceof Prey && home.isSafe(subject, surroundings.time)) {
      this.countEscape(subject, 'reached the den');
    } else if (phase === 'hunt' && surroundings.time >= this.letGoAt + staged.timeLimit) this.endOnTime();
    else if (phase === 'hunt' && subject instanceof Source) this.watchForagers();
    else if (phase === 'hunt' && subject instanceof Prey && !home && !kind.hasPlayer) this.watchPack(subject);
  }

  /** A quarry that has a home to reach cannot escape by sitting the time out. */
  private endOnTime(): void {
    const { subject } = this;
    if (subject instanceof Source || this.home) this.conclude('got away', subject, undefined, true);
    else if (subject && this.population.hounds.length > 0) this.countEscape(subject, 'got away', true);
    else this.endedAt = this.surroundings.time;
  }

  private watchPack(subject: Prey): void {
    const { hounds } = this.population;
    const { time, settings } = this.surroundings;
    if (hounds.length === 0) return;
    this.news.note(hounds, time, STEP);
    if (this.news.hasRunOut(settings.patience)) this.countEscape(subject, 'got away');
  }

  private watchForagers(): void {
    const foragers = this.prey.filter((prey) => prey instanceof Forager);
    const patches = this.surroundings.sources.ofKind('clover');
    const found = patches.find(({ position, radius }) => nearest(foragers, position, radius + 1));
    if (!found) return;
    this.surroundings.announce('find', found.position);
    this.conclude('found', found);
  }

  /** Without chases, prey has got away when its last pursuer gives up, and what is caught is replaced. */
  private runOn(): void {
    const { population, surroundings, pursued: before } = this;
    this.pursued = new Set(population.hounds.flatMap(({ decision }) => decision?.scent ?? []));
    if (population.hounds.some(({ activity }) => activity === 'gave-up')) {
      for (const scent of [...before].filter((one) => !this.pursued.has(one))) {
        const owner = this.prey.find(({ scents, caughtAt }) => caughtAt === undefined && scents.includes(scent));
        if (owner) this.countEscape(owner, 'got away');
      }
    }
    for (const prey of this.prey.filter(({ caughtAt = Infinity }) => surroundings.time - caughtAt > LIES_FOR)) {
      population.remove(prey);
      population.matchSettings();
      this.briefHounds();
    }
  }

  private countEscape(subject: Prey, kind: Outcome['kind'], timedOut = false): void {
    this.escapes++;
    this.surroundings.announce('escape', subject.position);
    this.conclude(kind, subject, undefined, timedOut);
  }

  private get hunted(): (Prey | Source)[] {
    const all = [...this.prey.filter(({ wanted }) => wanted), ...this.surroundings.sources.ofKind('carcass')];
    return all.filter(({ caughtAt }) => caughtAt === undefined);
  }

  /** A chase is about the first thing that is sought in it. If that is taken away, it ends without a result. */
  private watchSubject(): void {
    const { staged, kind } = this.terms;
    const sought = [...this.hunted, ...this.surroundings.sources.ofKind('clover')];
    const isLike = (one: Prey | Source): boolean => one instanceof Source === this.subject instanceof Source;
    this.subject ??= sought.find((one) => one instanceof Source || !isSearch(staged.plan));
    if (!this.subject || sought.includes(this.subject) || !kind.hasChases) return;
    // Things of one kind smell alike, so a search goes on while any is left.
    const next = this.subject instanceof Source ? sought.find(isLike) : undefined;
    if (next) this.subject = next;
    else this.endedAt = this.surroundings.time;
  }

  private conclude(kind: Outcome['kind'], subject: Prey | Source | undefined, by?: Hound, timedOut = false): void {
    if (this.outcome) return;
    const { time } = this.surroundings;
    this.outcome = { kind, time, ...(by && { by: by.strategy }), ...(timedOut && { timedOut }) };
    [this.subject, this.catcher, this.endedAt] = [subject, by, time];
    // A pack that has failed does not know where its quarry is, and gathers round one of its own.
    this.meet = (by ? (this.victim ?? subject) : this.population.hounds.at(0))?.position;
    if (subject instanceof SteeredFox) subject.hasFinished = true;
  }
}
