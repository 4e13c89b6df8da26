import { batch, signal } from '@preact/signals-core';
import { STEP } from '../basics/clock.js';
import type { Scenario } from '../plans/scenario.js';
import { STEPPING_BUDGET } from './seek.js';
import type { Session } from './session.js';

/** Seconds of a stall or a hidden tab that are made up for; the rest is let go. */
const LONGEST_FRAME = 0.25;
/** Seconds between reports of a running world to the cards, which need fewer than the picture. */
const REPORT_EVERY = 0.08;
/** An ending starts at this share of the speed, which comes back over this many seconds of the world. */
const SLOW_MOTION = { share: 0.2, seconds: 0.9 };

/** Plays a session against a real clock. On a slow machine the world slows, and the page stays responsive. */
export class Playback {
  readonly paused = signal(false);
  /** Seconds of the world to a second of the clock. */
  readonly speed = signal(1);
  /** While the viewer drags the timeline. */
  readonly held = signal(false);
  /** While a sheet covers the hunt, or the browser has taken the picture away. */
  readonly isCovered = signal(false);
  readonly isBlank = signal(false);
  /** While a plan is being drawn. A plan opens so. */
  readonly isEditing = signal(false);
  /** Seconds of world time that are due but make no whole step yet. */
  private owed = 0;
  private unreported = 0;

  constructor(private readonly session: Session) {
    session.scenario.subscribe(({ kind }) => (this.isEditing.value = kind === 'planned'));
    // A detour plays, and the viewer comes back to their own chase as they left it.
    let left: { scenario: Scenario; paused: boolean; isEditing: boolean } | undefined;
    session.detour.subscribe((detour) => {
      const { paused, isEditing } = this;
      if (detour) {
        left ??= { scenario: detour.own.setUp.scenario, paused: paused.value, isEditing: isEditing.value };
        paused.value = isEditing.value = false;
        return;
      }
      if (left?.scenario === session.view.scenario) [paused.value, isEditing.value] = [left.paused, left.isEditing];
      left = undefined;
    });
    session.restarts.subscribe(() => {
      this.owed = 0;
      // A new game waits for its player anyway.
      if (session.view.kind.hasPlayer) this.paused.value = false;
    });
  }

  /** How far the present lies between the last two steps. */
  get blend(): number {
    return this.isStill ? 1 : Math.min(1, this.owed / STEP);
  }

  /** Plays `seconds` of real time. */
  play(seconds: number): void {
    const { session } = this;
    if (!this.isStill) this.advance(seconds);
    this.unreported += seconds;
    if (this.unreported < REPORT_EVERY) return;
    this.unreported = 0;
    session.report();
  }

  /** Plays one run of the viewer's plan. */
  watch(run: number): void {
    batch(() => {
      this.paused.value = this.isEditing.value = false;
      this.session.restart({ run });
    });
  }

  stepOnce(): void {
    this.paused.value = true;
    this.session.run(STEP);
  }

  private advance(seconds: number): void {
    const { session } = this;
    const deadline = session.now() + STEPPING_BUDGET;
    const { share, seconds: slowFor } = SLOW_MOTION;
    const { score, time, kind } = session.view;
    const recovered =
      score.phase === 'ending' && score.outcome ? Math.min(1, (time - score.outcome.time) / slowFor) : 1;
    this.owed += Math.min(seconds, LONGEST_FRAME) * this.speed.value * (share + (1 - share) * recovered ** 2);
    while (this.owed >= STEP && !session.isSeeking) {
      session.step();
      this.owed = session.now() < deadline ? this.owed - STEP : this.owed % STEP;
    }
    const isDue = kind.follows === 'the same again' && score === session.view.score && score.isOver;
    if (isDue && !session.detour.value) session.restart({}, session.ground, false);
  }

  private get isStill(): boolean {
    const { view, awaitsPlayer, isSeeking, detour } = this.session;
    const isGameOver = view.kind.follows === 'nothing' && view.score.isOver && !detour.value;
    const holds = [this.paused, this.held, this.isEditing, this.isCovered, this.isBlank];
    return holds.some(({ value }) => value) || awaitsPlayer || isSeeking || isGameOver;
  }
}
