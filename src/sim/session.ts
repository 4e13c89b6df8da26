import type { Ground } from '../level/ground.js';
import type { Command } from './commands.js';
import { STEP } from './habitat.js';
import { snapshotOf, type Snapshot } from './snapshot.js';
import type { WorldView } from './view.js';
import { World, type SetUp } from './world.js';

/** Seconds of a stall or a hidden tab that are made up for; the rest is let go. */
const LONGEST_FRAME = 0.25;
/** Milliseconds of a frame that stepping may take. Past that the world slows, and the page stays responsive. */
const STEPPING_BUDGET = 24;
/** Seconds between the end of a one-idea scenario and its replay. */
const REPLAY_AFTER = 3.5;

export type SessionEvent = 'ground' | 'scenario' | 'world' | 'settings' | 'playback';

/** A world played against a real clock: pausing, speed, restarts and changes of level. */
export class Session {
  seed: number;
  speed = 1;
  /** Held until the player first moves. */
  awaitsPlayer = false;
  onRefusal: (reason: string) => void = () => {};
  private world: World;
  private isPaused = false;
  /** Seconds of world time that are due but make no whole step yet. */
  private owed = 0;
  private readonly listeners: { events: SessionEvent[]; listener: () => void }[] = [];

  /** `now` is a clock in milliseconds. */
  constructor(
    public ground: Ground,
    setUp: SetUp,
    private readonly now: () => number,
  ) {
    this.world = new World(ground, setUp);
    this.seed = setUp.seed;
    this.awaitsPlayer = setUp.scenario.den !== undefined;
  }

  get view(): WorldView {
    return this.world.view;
  }

  get setUp(): Required<SetUp> {
    return { scenario: this.world.scenario, seed: this.seed, settings: this.world.settings };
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
    return this.paused || this.awaitsPlayer ? 1 : Math.min(1, this.owed / STEP);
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

  send(command: Command): void {
    const { world } = this;
    const { settings } = world;
    if (command.type === 'steer' && command.course !== undefined) this.awaitsPlayer = false;
    world.send(command);
    for (const reason of world.applyPending()) this.onRefusal(reason);
    if (world.settings !== settings) this.emit('settings');
  }

  /** Starts again with some of the set-up changed, perhaps on another ground. The caller still owns the old ground. */
  restart(changes: Partial<SetUp> = {}, ground = this.ground): void {
    const setUp = { ...this.setUp, ...changes };
    const old = this.world;
    const isNewGround = ground !== this.ground;
    // A world must hand its ground back before another uses it; on new ground, the old one outlives a failure.
    if (!isNewGround) old.destroy();
    this.world = new World(ground, setUp);
    if (isNewGround) old.destroy();
    this.ground = ground;
    this.seed = setUp.seed;
    this.owed = 0;
    this.awaitsPlayer = setUp.scenario.den !== undefined;
    const events: SessionEvent[] = ['world', 'settings'];
    if (isNewGround) events.push('ground');
    if (isNewGround || setUp.scenario !== old.scenario) events.push('scenario');
    this.emit(...events);
  }

  snapshot(): Snapshot {
    return snapshotOf(this.world);
  }

  /** Advances the world at once, paused or not. */
  run(seconds: number): void {
    this.world.run(seconds);
  }

  /** Plays `seconds` of real time. */
  play(seconds: number): void {
    if (this.paused || this.awaitsPlayer) return;
    const deadline = this.now() + STEPPING_BUDGET;
    this.owed += Math.min(seconds, LONGEST_FRAME) * this.speed;
    while (this.owed >= STEP) {
      this.world.step();
      this.owed = this.now() < deadline ? this.owed - STEP : this.owed % STEP;
    }
    const { outcome } = this.world.referee;
    if (this.replays && outcome && this.world.time > outcome.time + REPLAY_AFTER) this.restart();
  }

  private emit(...happened: SessionEvent[]): void {
    for (const { events, listener } of this.listeners) if (happened.some((event) => events.includes(event))) listener();
  }
}
