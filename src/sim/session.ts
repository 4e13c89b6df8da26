import type { Ground } from '../level/ground.js';
import { BEFOREHAND, roundedPoint, type Chase, type SetUp, type Stamped } from './chases/chase.js';
import { progressOf, type Progress } from './chases/progress.js';
import type { Command } from './commands.js';
import { STEP, stepsIn } from './habitat.js';
import { isEndless } from './scenarios/scenario.js';
import type { Settings } from './settings/parameters.js';
import { differences } from './settings/settings.js';
import { snapshotOf, type Snapshot } from './snapshot.js';
import type { Outcome, WorldView } from './view.js';
import { World } from './world.js';

/** Seconds of a stall or a hidden tab that are made up for; the rest is let go. */
const LONGEST_FRAME = 0.25;
/** Milliseconds of a frame that stepping may take. Past that the world slows, and the page stays responsive. */
const STEPPING_BUDGET = 24;
/** An ending starts at this share of the speed, which comes back over this many seconds of the world. */
const SLOW_MOTION = { share: 0.2, seconds: 0.9 };

/** `world` is a restart, `chase` any new chase, and `moment` the arrival of a seek. */
export type SessionEvent = 'ground' | 'scenario' | 'world' | 'chase' | 'command' | 'moment' | 'settings' | 'playback';

/** Chases played against a real clock, one after another: pausing, speed, seeking, restarts and changes of level. */
export class Session {
  /** Held until the player first moves. */
  awaitsPlayer = false;
  /** Held while the viewer drags the timeline. */
  isHeld = false;
  onRefusal: (reason: string) => void = () => {};
  private world: World;
  private isPaused = false;
  private pace = 1;
  /** The settings from before animals were erased by hand, whom a restart brings back. */
  private unerased: { -readonly [Key in keyof Settings]?: Settings[Key] } = {};
  /** Seconds of world time that are due but make no whole step yet. */
  private owed = 0;
  /** The step that a seek is making for, and its arrival there. */
  private goal: number | undefined;
  private arrival = Promise.resolve();
  private isTravelling = false;
  /** How far the chase had got when it was rewound. */
  private furthest: Progress | undefined;
  private firstOutcome: Outcome | undefined;
  private readonly listeners: { events: SessionEvent[]; listener: () => void }[] = [];

  /** `now` is a clock in milliseconds. */
  constructor(
    public ground: Ground,
    chase: Chase,
    private readonly now: () => number,
  ) {
    this.world = World.open(ground, chase);
    this.awaitsPlayer = isWaitingGame(chase);
  }

  /** While `isSeeking`, it shows some moment on the way. */
  get view(): WorldView {
    return this.world.view;
  }

  get chase(): World['chase'] {
    return this.world.chase;
  }

  get seed(): number {
    return this.chase.seed;
  }

  get setUp(): Required<SetUp> {
    return { scenario: this.world.scenario, seed: this.seed, settings: { ...this.world.settings, ...this.unerased } };
  }

  /** The furthest that this chase has been played. */
  get progress(): Progress {
    const { furthest, world } = this;
    return furthest && (this.isSeeking || furthest.steps > world.steps) ? furthest : progressOf(world);
  }

  get isSeeking(): boolean {
    return this.goal !== undefined;
  }

  /** Seconds of the world to a second of the clock. */
  get speed(): number {
    return this.pace;
  }

  set speed(speed: number) {
    this.pace = speed;
    this.emit('playback');
  }

  get paused(): boolean {
    return this.isPaused;
  }

  set paused(paused: boolean) {
    this.isPaused = paused;
    this.emit('playback');
  }

  /** How far the present lies between the last two steps. */
  get blend(): number {
    return this.isStill ? 1 : Math.min(1, this.owed / STEP);
  }

  /** Whether the scenario shows one idea, and plays again once it has. */
  get replays(): boolean {
    const { endsAtFirst, den } = this.world.scenario;
    return endsAtFirst === true && !den;
  }

  /** Calls the listener now, and after each of these events. */
  on(events: SessionEvent[], listener: () => void): void {
    this.listeners.push({ events, listener });
    listener();
  }

  /** After a rewind, this makes a new future. */
  send(command: Command): void {
    if (this.isSeeking) return void this.arrival.then(() => this.send(command));
    if (command.type === 'steer' && command.course !== undefined) this.awaitsPlayer = false;
    this.telling(() => {
      const { settings } = this.world;
      const refusal = this.world.send('at' in command ? { ...command, at: roundedPoint(command.at) } : command);
      if (refusal) this.onRefusal(refusal);
      else this.furthest = undefined;
      const before = differences(this.world.settings, settings);
      if (command.type === 'remove') this.unerased = { ...before, ...this.unerased };
      else for (const key of Object.keys(before)) delete this.unerased[key as keyof Settings];
    });
    this.emit('command');
  }

  /** Starts again with some of the set-up changed, or as a given chase, perhaps on another ground. The caller still owns the old ground. */
  restart(changes: Partial<Chase> = {}, ground = this.ground): void {
    const old = this.world;
    const isNewGround = ground !== this.ground;
    const isRetry = this.replays && !changes.settings && !changes.scenario;
    const chase = { ...this.setUp, ...(isRetry && this.retuned()), ...changes };
    // A world must hand its ground back before another uses it; on new ground, the old one outlives a failure.
    if (!isNewGround) old.destroy();
    this.world = World.open(ground, chase);
    if (isNewGround) old.destroy();
    this.ground = ground;
    this.owed = 0;
    this.unerased = {};
    this.goal = this.furthest = this.firstOutcome = undefined;
    this.awaitsPlayer = isWaitingGame(chase);
    const events: SessionEvent[] = ['world', 'chase', 'settings'];
    if (isNewGround) events.push('ground');
    if (isNewGround || chase.scenario !== old.scenario) events.push('scenario');
    this.emit(...events);
  }

  /** Goes to a time of this chase, or the nearest that it has, by playing it there a slice at a time. */
  seek(time: number): Promise<void> {
    if (this.world.scenario.runsOn) throw new Error('This scenario has no chases, so it cannot be rewound');
    this.goal = Math.max(this.chase.start?.steps ?? 0, Math.round(time / STEP));
    if (!this.isTravelling) this.arrival = this.travel();
    return this.arrival;
  }

  snapshot(): Snapshot {
    const snapshot = snapshotOf(this.world);
    return this.firstOutcome ? { ...snapshot, outcome: { ...this.firstOutcome } } : snapshot;
  }

  /** Advances the world at once, paused or not. */
  run(seconds: number, afterStep?: () => void): void {
    this.goal = undefined;
    while (this.world.isStaging) this.world.step();
    for (let left = stepsIn(seconds); left > 0; left--) {
      this.step();
      afterStep?.();
    }
  }

  /** Plays `seconds` of real time. */
  play(seconds: number): void {
    if (this.isStill) return;
    const deadline = this.now() + STEPPING_BUDGET;
    const { share, seconds: slowFor } = SLOW_MOTION;
    const { phase, outcome } = this.world.referee;
    const recovered = phase === 'ending' && outcome ? Math.min(1, (this.world.time - outcome.time) / slowFor) : 1;
    this.owed += Math.min(seconds, LONGEST_FRAME) * this.speed * (share + (1 - share) * recovered ** 2);
    while (this.owed >= STEP) {
      this.step();
      this.owed = this.now() < deadline ? this.owed - STEP : this.owed % STEP;
    }
    if (this.replays && this.world.isOver) this.restart();
  }

  private get isStill(): boolean {
    const isGameOver = this.world.referee.den !== undefined && this.world.isOver;
    return this.paused || this.awaitsPlayer || this.isHeld || this.isSeeking || isGameOver;
  }

  private step(): void {
    const { world } = this;
    if (world.isOver && isEndless(world.scenario)) {
      this.firstOutcome ??= world.referee.outcome;
      this.furthest = undefined;
      const { next } = world;
      world.destroy();
      this.world = World.open(this.ground, next);
      this.emit('chase');
    }
    this.telling(() => this.world.step());
  }

  private async travel(): Promise<void> {
    this.isTravelling = true;
    let deadline = this.now() + STEPPING_BUDGET;
    // A drag moves the goal on the way. Each goal taken up is still reached, so that the picture keeps up with the drag.
    for (let { goal } = this; goal !== undefined; { goal } = this) {
      if (goal < this.world.steps) {
        const { chase } = this;
        this.furthest =
          this.furthest && this.furthest.steps > this.world.steps ? this.furthest : progressOf(this.world);
        this.world.destroy();
        this.world = new World(this.ground, chase);
      }
      const { world } = this;
      while (this.isSeeking && world === this.world && (world.isStaging || (world.steps < goal && !world.isOver))) {
        world.step();
        if (this.now() < deadline) continue;
        await new Promise((resolve) => setTimeout(resolve));
        deadline = this.now() + STEPPING_BUDGET;
      }
      if (this.goal === goal) this.goal = undefined;
      this.emit('settings', 'moment');
    }
    this.isTravelling = false;
  }

  /** What a lesson shows was laid before the hounds set off, so changed settings hold from then, and can be compared. */
  private retuned(): Pick<Chase, 'settings' | 'commands'> {
    const { settings } = this.chase;
    const changes = differences(settings, this.setUp.settings);
    const change: Stamped = { type: 'set', changes, step: BEFOREHAND };
    return { settings, commands: Object.keys(changes).length > 0 ? [change] : [] };
  }

  /** Does something to the world, and tells the listeners if that changed its settings. */
  private telling(act: () => void): void {
    const { settings } = this.world;
    act();
    if (this.world.settings !== settings) this.emit('settings');
  }

  private emit(...happened: SessionEvent[]): void {
    for (const { events, listener } of this.listeners) if (happened.some((event) => events.includes(event))) listener();
  }
}

function isWaitingGame({ scenario, commands = [] }: Chase): boolean {
  return scenario.den !== undefined && commands.length === 0;
}
