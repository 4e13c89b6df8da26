import { batch, computed, signal, type ReadonlySignal } from '@preact/signals-core';
import type { Ground } from '../../level/ground.js';
import { STEP, stepsIn } from '../basics/clock.js';
import { roundedPoint } from '../basics/space.js';
import type { Chase, SetUp } from '../plans/chase.js';
import { BEFOREHAND, type Command, type Stamped } from '../plans/command.js';
import type { Plan } from '../plans/plan-schema.js';
import { isFixedBy } from '../plans/plan.js';
import { kindOf } from '../plans/scenario.js';
import type { Settings } from '../settings/parameters.js';
import { differences } from '../settings/settings.js';
import type { Outcome, ScoreView, WorldView } from '../view.js';
import { planOfChase } from '../world/plan-of-chase.js';
import { progressOf, type Progress } from '../world/progress.js';
import { snapshotOf, type Snapshot } from '../world/snapshot.js';
import { World } from '../world/world.js';
import { Seek, type Seekable } from './seek.js';

/** What is known of the viewer's hunt besides its present chase. */
interface Past {
  /** The settings from before animals were erased by hand, whom a restart brings back. */
  beforeErasing: { -readonly [Key in keyof Settings]?: Settings[Key] };
  /** How far the chase had got when it was rewound. */
  furthest?: Progress;
  firstOutcome?: Outcome;
  /** Of a player's earlier games in this scenario. */
  readonly earlier: Tally;
}

type Tally = Pick<ScoreView, 'catches' | 'escapes'>;

/** A chase that is watched in place of the viewer's own, and all that is needed to come back. */
export interface Detour {
  readonly title: string;
  readonly own: Pick<Session, 'chase' | 'setUp' | 'tally' | 'timely'> & { readonly time: number; readonly past: Past };
}

const NONE: Tally = { catches: 0, escapes: 0 };

/**
 * The history of a hunt: its chases, commands, rewinds and restarts. An effect that reads any of its getters runs again
 * when the world is reported to have changed; `watch` narrows that to one part.
 */
export class Session {
  onRefusal: (reason: string) => void = () => {};
  onTune: (changes: Partial<Settings>) => void = () => {};
  /** Counts of restarts, of chases begun, of moments that a seek has reached, and of the viewer's changes to their own chase. */
  readonly restarts = this.watch(() => this.counts.restarts);
  readonly chases = this.watch(() => this.counts.chases);
  readonly arrivals = this.watch(() => this.counts.arrivals);
  readonly acts = this.watch(() => this.counts.acts);
  readonly scenario = this.watch(() => this.view.scenario);
  /** Each edit of a plan makes another scenario, with the same id. */
  readonly scenarioId = this.watch(() => this.view.scenario.id);
  /** The viewer's own, during a detour too. */
  readonly settings = this.watch(() => this.away?.own.setUp.settings ?? this.view.settings) as ReadonlySignal<Settings>;
  readonly detour = this.watch(() => this.away);
  readonly groundInUse = this.watch(() => this.ground);
  private readonly counts = { restarts: 0, chases: 0, arrivals: 0, acts: 0, changes: 0 };
  private readonly reported = signal(0);
  private world: World;
  private past: Past = { beforeErasing: {}, earlier: NONE };
  private seeking: Seek | undefined;
  private away: Detour | undefined;

  /** `now` is a clock in milliseconds. */
  constructor(
    public ground: Ground,
    chase: Chase,
    readonly now: () => number,
  ) {
    this.world = World.open(ground, chase);
  }

  /** While `isSeeking`, it shows some moment on the way. */
  get view(): WorldView {
    return this.tracked.view;
  }

  get chase(): World['chase'] {
    return this.tracked.chase;
  }

  /** This and `tally` are the viewer's own, during a detour too. */
  get setUp(): Required<SetUp> {
    const { scenario, chase, settings } = this.tracked;
    return (
      this.away?.own.setUp ?? { scenario, seed: chase.seed, settings: { ...settings, ...this.past.beforeErasing } }
    );
  }

  /** The furthest that this chase has been played. */
  get progress(): Progress {
    const [{ furthest }, { tracked }] = [this.past, this];
    return furthest && (this.isSeeking || furthest.steps > tracked.steps) ? furthest : progressOf(tracked);
  }

  get tally(): Tally {
    const [{ catches, escapes }, { earlier }] = [this.view.score, this.past];
    return this.away?.own.tally ?? { catches: catches + earlier.catches, escapes: escapes + earlier.escapes };
  }

  /** The chase, less any commands that were given too late to change how it ended. */
  get timely(): World['chase'] {
    const [{ outcome }, { chase }] = [this.progress, this];
    return { ...chase, commands: chase.commands.filter(({ step }) => !outcome || step < stepsIn(outcome.time)) };
  }

  /** The chase on screen as a plan, in the navmesh's frame. */
  get asPlan(): Plan {
    return planOfChase(this.world);
  }

  get isSeeking(): boolean {
    return this.seeking?.isUnderWay ?? false;
  }

  /** A game is held until its player first moves. */
  get awaitsPlayer(): boolean {
    return (
      this.view.kind.hasPlayer && !this.chase.commands.some((one) => one.type === 'steer' && one.course !== undefined)
    );
  }

  /** A signal of one part of the session, which changes only when that part does. */
  watch<T>(read: () => T): ReadonlySignal<T> {
    return computed(() => (void this.reported.value, read()));
  }

  /** Acts at once, or when the seek under way arrives. */
  whenStill(act: () => void): void {
    if (this.isSeeking) this.seeking?.afterwards(act);
    else act();
  }

  /** After a rewind, this makes a new future. */
  send(command: Command): void {
    this.whenStill(() => {
      if (this.away) return this.onRefusal('This is not your own chase. Go back to yours to change it.');
      const { world, past } = this;
      const { settings, chase } = world;
      const refusal = world.send('at' in command ? { ...command, at: roundedPoint(command.at) } : command);
      if (refusal) this.onRefusal(refusal);
      if (world.chase !== chase) [past.furthest, this.counts.acts] = [undefined, this.counts.acts + 1];
      const before = differences(world.settings, settings);
      if (command.type === 'remove') past.beforeErasing = { ...before, ...past.beforeErasing };
      else for (const key of Object.keys(before)) delete past.beforeErasing[key as keyof Settings];
      this.changed();
    });
  }

  /** Changes settings. What a lesson shows was laid before the hounds set off, so it is laid again. */
  tune(changes: Partial<Settings>): void {
    this.comeBack();
    this.whenStill(() => {
      if (Object.keys(differences(this.world.settings, changes)).length === 0) return;
      if (Object.keys(changes).some((key) => isFixedBy(this.world.staged.plan, key))) {
        return this.onRefusal('A plan names its own animals and garlic. Place them in the editor.');
      }
      batch(() => {
        this.send({ type: 'set', changes });
        if (this.world.kind.follows === 'the same again') this.restart();
      });
      this.onTune(changes);
    });
  }

  /** Starts again with some of the set-up changed, or as a given chase, perhaps on another ground. The caller still owns the old ground. */
  restart(changes: Partial<Chase> = {}, ground = this.ground, isByViewer = true): void {
    const { chase: own, past } = this.away?.own ?? { chase: this.chase, past: this.past };
    const { follows, hasPlayer } = kindOf(own.scenario);
    const isRetry = follows === 'the same again' && !changes.settings && !changes.scenario;
    const chase = { ...this.setUp, ...(isRetry && this.withChangesBeforehand(own.settings)), ...changes };
    const { kind } = this.progress.outcome ?? {};
    const { catches, escapes } = past.earlier;
    const played = {
      catches: catches + Number(kind === 'caught'),
      escapes: escapes + Number(kind === 'reached the den'),
    };
    this.open(chase, ground);
    this.past = { beforeErasing: {}, earlier: hasPlayer && chase.scenario === own.scenario ? played : NONE };
    this.away = undefined;
    this.counts.acts += Number(isByViewer);
    this.changed();
  }

  /** Shows another chase of this scenario from some time on. The viewer's own is kept as it stands. */
  startDetour(title: string, chase: Chase, time = 0): void {
    this.whenStill(() => {
      const { setUp, tally, timely, view } = this;
      const past = { ...this.past, furthest: this.progress };
      const own = this.away?.own ?? { chase: this.chase, setUp, tally, timely, time: view.time, past };
      this.open(chase);
      [this.past, this.away] = [
        { beforeErasing: {}, earlier: NONE },
        { title, own },
      ];
      void this.seek(time);
      this.changed();
    });
  }

  /** Ends a detour, at the moment that the viewer's own chase was left. */
  comeBack(): void {
    if (!this.away) return;
    const { chase, time, past } = this.away.own;
    this.open(chase);
    [this.past, this.away] = [past, undefined];
    void this.seek(time);
    this.changed();
  }

  /** Goes to a time of this chase, or the nearest that it has. Resolves to false if something else is started meanwhile. */
  seek(time: number): Promise<boolean> {
    if (!this.world.kind.hasChases) throw new Error('This scenario has no chases, so it cannot be rewound');
    const goal = Math.max(this.world.chase.start?.steps ?? 0, Math.round(time / STEP));
    if (this.seeking?.isUnderWay) this.seeking.goal = goal;
    else this.seeking = new Seek(goal, this.seekable, this.now);
    return this.seeking.arrival;
  }

  snapshot(): Snapshot {
    const snapshot = { ...snapshotOf(this.world), ...this.tally };
    const { firstOutcome } = this.past;
    return firstOutcome ? { ...snapshot, outcome: { ...firstOutcome } } : snapshot;
  }

  /** Advances the world at once. */
  run(seconds: number, afterStep?: () => void): void {
    this.seeking?.cancel();
    while (this.world.isStaging) this.world.step();
    for (let left = stepsIn(seconds); left > 0 && !this.isSeeking; left--) {
      this.step();
      afterStep?.();
    }
    this.changed();
  }

  /** One step, into the next chase or back from a detour if need be. Only a new chase is reported at once. */
  step(): void {
    const { world, past } = this;
    if (world.isOver && this.away) return this.comeBack();
    if (world.isOver && world.kind.follows === 'the next chase') {
      past.firstOutcome ??= world.referee.outcome;
      past.furthest = undefined;
      const { next } = world;
      world.destroy();
      this.world = World.open(this.ground, next);
      this.counts.chases++;
      this.changed();
    }
    this.world.step();
    this.counts.changes++;
  }

  /** Lets effects know of the steps taken since the last report, if there were any. */
  report(): void {
    this.reported.value = this.counts.changes;
  }

  /** Hands the ground back. */
  destroy(): void {
    this.seeking?.cancel();
    this.world.destroy();
  }

  private get tracked(): World {
    void this.reported.value;
    return this.world;
  }

  private open(chase: Chase, ground = this.ground): void {
    const old = this.world;
    // A world must hand its ground back before another uses it; on new ground, the old one outlives a failure.
    if (ground === this.ground) old.destroy();
    this.world = World.open(ground, chase);
    if (ground !== this.ground) old.destroy();
    this.ground = ground;
    this.seeking?.cancel();
    this.counts.restarts++;
    this.counts.chases++;
  }

  private changed(): void {
    this.counts.changes++;
    this.report();
  }

  private readonly seekable: Seekable = {
    setOut: (goal) => {
      const [{ world }, { furthest }] = [this, this.past];
      if (goal >= world.steps) return;
      this.past.furthest = furthest && furthest.steps > world.steps ? furthest : progressOf(world);
      world.destroy();
      this.world = new World(this.ground, world.chase);
    },
    stepTowards: (goal) => {
      const { world } = this;
      const isShort = world.isStaging || (world.steps < goal && !world.isOver);
      if (isShort) world.step();
      return isShort;
    },
    arrive: () => {
      this.counts.arrivals++;
      this.changed();
    },
  };

  /** Changed settings hold from before the first trail is laid, as a command, so that the lesson as it was can be compared. */
  private withChangesBeforehand(settings: Settings): Pick<Chase, 'settings' | 'commands'> {
    const changes = differences(settings, this.setUp.settings);
    const change: Stamped = { type: 'set', changes, step: BEFOREHAND };
    return { settings, commands: Object.keys(changes).length > 0 ? [change] : [] };
  }
}
