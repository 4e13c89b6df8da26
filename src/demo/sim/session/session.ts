import { batch, computed, signal, type ReadonlySignal } from '@preact/signals-core';
import type { Ground } from '../../level/ground.js';
import { BEFOREHAND, roundedPoint, type Chase, type SetUp, type Stamped } from '../chases/chase.js';
import { progressOf, type Progress } from '../chases/progress.js';
import type { Command } from '../commands.js';
import { STEP, stepsIn } from '../habitat.js';
import { CAST_KEYS } from '../plans/plan.js';
import type { Settings } from '../settings/parameters.js';
import { differences } from '../settings/settings.js';
import { snapshotOf, type Snapshot } from '../snapshot.js';
import type { Outcome, WorldView } from '../view.js';
import { World } from '../world.js';
import { Seek, type Traveller } from './seek.js';

/**
 * The history of a hunt: its chases, commands, rewinds and restarts. An effect that reads any of its getters runs again
 * when the world is reported to have changed; `watch` narrows that to one part.
 */
export class Session {
  onRefusal: (reason: string) => void = () => {};
  onTune: (changes: Partial<Settings>) => void = () => {};
  /** Counts of restarts, of chases begun, and of moments that a seek has reached. */
  readonly restarts = this.watch(() => this.counts.restarts);
  readonly chases = this.watch(() => this.counts.chases);
  readonly arrivals = this.watch(() => this.counts.arrivals);
  readonly scenario = this.watch(() => this.view.scenario);
  /** Each edit of a plan makes another scenario, with the same id. */
  readonly scenarioId = this.watch(() => this.view.scenario.id);
  readonly settings = this.watch(() => this.view.settings);
  readonly groundInUse = this.watch(() => this.ground);
  private readonly counts = { restarts: 0, chases: 0, arrivals: 0, changes: 0 };
  private readonly reported = signal(0);
  private world: World;
  /** The settings from before animals were erased by hand, whom a restart brings back. */
  private beforeErasing: { -readonly [Key in keyof Settings]?: Settings[Key] } = {};
  private seeking: Seek | undefined;
  /** How far the chase had got when it was rewound. */
  private furthest: Progress | undefined;
  private firstOutcome: Outcome | undefined;
  /** Of a player's earlier games in this scenario. */
  private earlier = { catches: 0, escapes: 0 };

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

  get setUp(): Required<SetUp> {
    const { scenario, chase, settings } = this.tracked;
    return { scenario, seed: chase.seed, settings: { ...settings, ...this.beforeErasing } };
  }

  /** The furthest that this chase has been played. */
  get progress(): Progress {
    const { furthest, tracked } = this;
    return furthest && (this.isSeeking || furthest.steps > tracked.steps) ? furthest : progressOf(tracked);
  }

  get tally(): { catches: number; escapes: number } {
    const { catches, escapes } = this.view.score;
    return { catches: catches + this.earlier.catches, escapes: escapes + this.earlier.escapes };
  }

  /** The chase's commands, less any that were given too late to change how it ended. */
  get timelyCommands(): Stamped[] {
    const { outcome } = this.progress;
    return this.chase.commands.filter(({ step }) => !outcome || step < stepsIn(outcome.time));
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
      const { world } = this;
      const { settings, chase } = world;
      const refusal = world.send('at' in command ? { ...command, at: roundedPoint(command.at) } : command);
      if (refusal) this.onRefusal(refusal);
      if (world.chase !== chase) this.furthest = undefined;
      const before = differences(world.settings, settings);
      if (command.type === 'remove') this.beforeErasing = { ...before, ...this.beforeErasing };
      else for (const key of Object.keys(before)) delete this.beforeErasing[key as keyof Settings];
      this.changed();
    });
  }

  /** Changes settings. What a lesson shows was laid before the hounds set off, so it is laid again. */
  tune(changes: Partial<Settings>): void {
    this.whenStill(() => {
      if (Object.keys(differences(this.world.settings, changes)).length === 0) return;
      if (this.world.staged && CAST_KEYS.some((key) => key in changes)) {
        return this.onRefusal('A plan names its own animals and garlic. Place them in the editor.');
      }
      batch(() => {
        this.send({ type: 'set', changes });
        if (this.world.rules.follows === 'the same again') this.restart();
      });
      this.onTune(changes);
    });
  }

  /** Starts again with some of the set-up changed, or as a given chase, perhaps on another ground. The caller still owns the old ground. */
  restart(changes: Partial<Chase> = {}, ground = this.ground): void {
    const old = this.world;
    const isNewGround = ground !== this.ground;
    const isRetry = old.rules.follows === 'the same again' && !changes.settings && !changes.scenario;
    const chase = { ...this.setUp, ...(isRetry && this.withChangesBeforehand()), ...changes };
    const { outcome } = this.progress;
    const { catches, escapes } = this.earlier;
    const isNextGame = old.rules.hasPlayer && chase.scenario === old.scenario;
    // A world must hand its ground back before another uses it; on new ground, the old one outlives a failure.
    if (!isNewGround) old.destroy();
    this.world = World.open(ground, chase);
    if (isNewGround) old.destroy();
    this.ground = ground;
    this.seeking?.cancel();
    this.earlier = {
      catches: isNextGame ? catches + Number(outcome?.by !== undefined) : 0,
      escapes: isNextGame ? escapes + Number(outcome?.kind === 'reached the den') : 0,
    };
    this.beforeErasing = {};
    this.furthest = this.firstOutcome = undefined;
    this.counts.restarts++;
    this.counts.chases++;
    this.changed();
  }

  /** Goes to a time of this chase, or the nearest that it has. Resolves to false if something else is started meanwhile. */
  seek(time: number): Promise<boolean> {
    if (!this.world.rules.hasChases) throw new Error('This scenario has no chases, so it cannot be rewound');
    const goal = Math.max(this.world.chase.start?.steps ?? 0, Math.round(time / STEP));
    if (this.seeking?.isUnderWay) this.seeking.goal = goal;
    else this.seeking = new Seek(goal, this.traveller, this.now);
    return this.seeking.arrival;
  }

  snapshot(): Snapshot {
    const snapshot = { ...snapshotOf(this.world), ...this.tally };
    return this.firstOutcome ? { ...snapshot, outcome: { ...this.firstOutcome } } : snapshot;
  }

  /** Advances the world at once. */
  run(seconds: number, afterStep?: () => void): void {
    this.seeking?.cancel();
    while (this.world.isStaging) this.world.step();
    for (let left = stepsIn(seconds); left > 0; left--) {
      this.step();
      afterStep?.();
    }
    this.changed();
  }

  /** One step, into the next chase if need be. Only a new chase is reported at once. */
  step(): void {
    const { world } = this;
    if (world.isOver && world.rules.follows === 'the next chase') {
      this.firstOutcome ??= world.referee.outcome;
      this.furthest = undefined;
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

  private changed(): void {
    this.counts.changes++;
    this.report();
  }

  private readonly traveller: Traveller = {
    setOut: (goal) => {
      const { world, furthest } = this;
      if (goal >= world.steps) return;
      this.furthest = furthest && furthest.steps > world.steps ? furthest : progressOf(world);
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
  private withChangesBeforehand(): Pick<Chase, 'settings' | 'commands'> {
    const { settings } = this.world.chase;
    const changes = differences(settings, this.setUp.settings);
    const change: Stamped = { type: 'set', changes, step: BEFOREHAND };
    return { settings, commands: Object.keys(changes).length > 0 ? [change] : [] };
  }
}
