import { Tracker, type Decision, type Guess, type Point } from 'navscent';
import { TrackerSteering } from 'navscent/recast';
import { STEP } from '../basics/clock.js';
import { bearing, distance, nearest } from '../basics/space.js';
import type { Source } from '../ground/sources.js';
import type { Spot } from '../ground/terrain.js';
import { StallTimer } from '../movement/stall-timer.js';
import type { Plan } from '../plans/plan-schema.js';
import type { Settings } from '../settings/parameters.js';
import { HOUND_BODY, MEAT_SCENT, trackerOptionsOf } from '../settings/settings.js';
import type { Activity, Footfall, ScoreView } from '../view.js';
import { Animal, LOOK_EVERY } from './animal.js';
import type { Prey } from './prey.js';

const NAMES = ['Bramble', 'Tansy', 'Rook', 'Sorrel', 'Pippin', 'Juniper', 'Flint', 'Teasel'];
const ROAMING_PACE = 0.8;
const GATHERING_PACE = 0.7;
const PATROL_PACE = 0.6;
/** Metres from where it started beyond which it turns back when it has no scent. */
const RANGE = 28;
/** The share by which luck makes a hound faster or slower, at most. */
const FORM = 0.03;
/** Metres from the meeting point at which the first of the pack stop. */
const RING = 1.8;
/** Seconds for which it stands over a catch. */
const GLOATS = 2.5;
/**
 * The plain rule never gives up, so a dog on it is called off for some `seconds`: when it stays within a `rut` of metres for
 * all its patience, or `dithers` on the spot for so many seconds.
 */
const CALL_OFF = { seconds: 5, rut: 9, dithers: 5 };

export const NOSE_HISTORY = { samples: 100, seconds: 100 * LOOK_EVERY * STEP };
/** A hound's track has a footfall every so many steps, and keeps them for this many seconds. */
export const TRACK = { every: 4, seconds: 22 };

export type Orders = Omit<Plan['hounds'][number], 'at'>;

export interface Game extends Pick<ScoreView, 'phase' | 'outcome'> {
  /** Where the pack gathers while it is not hunting. */
  readonly meet: Point | undefined;
  readonly prey: readonly Prey[];
  readonly quarry: readonly string[];
  seize(victim: Prey | Source, hound: Hound): void;
}

/** A body and a pair of eyes for the library's tracker. It learns where prey is only by a short sight that walls block. */
export class Hound extends Animal {
  readonly tracker = new Tracker(this.surroundings.field, [], { seed: this.surroundings.random.between(0, 1e6) });
  /** What its plan says of it. */
  orders: Orders = { patrol: [] };
  decision: Decision | undefined = undefined;
  game: Game | undefined = undefined;
  protected override range = { home: this.position, radius: RANGE };
  /** Times its usual speed. */
  private form = this.drawnForm();
  private onFirstScent: (() => void) | undefined = undefined;
  readonly name = NAMES[this.serial - 1] ?? `Hound ${this.serial}`;
  /** The strength at its nose at each look round, the latest last. */
  readonly noseHistory: number[] = [];
  readonly track: Footfall[] = [];
  private readonly steering = new TrackerSteering(this.tracker, this.agent);
  /** Hounds differ a little, so that a pack strings out along a trail and does not run in a knot. */
  private readonly fleetness = 1 - 0.07 * ((this.serial - 1) % 3);
  private readonly stall = new StallTimer();
  private rut: { position: Point; since: number } | undefined = undefined;
  private sighted: Prey | Source | undefined = undefined;
  private gloatsUntil = -Infinity;
  private calledOffUntil = -Infinity;

  get strategy(): Settings['strategy'] {
    return this.orders.strategy ?? this.surroundings.settings.strategy;
  }

  override applySettings(): void {
    super.applySettings();
    const { settings } = this.surroundings;
    const searches = this.orders.patrol.length === 0;
    this.tracker.configure({ ...trackerOptionsOf({ ...settings, strategy: this.strategy }), searches });
  }

  drawForm(): void {
    this.form = this.drawnForm();
  }

  /** `onFirstScent` is called when it first meets what it hunts. */
  brief(orders: Orders, onFirstScent: () => void): void {
    [this.orders, this.onFirstScent] = [orders, onFirstScent];
    this.face(orders.heading);
    this.applySettings();
  }

  think(): void {
    const { spot, game } = this;
    const { time, settings } = this.surroundings;
    if (this.orders.hunts === false) return this.patrol('roaming');
    if (this.isDue(TRACK.every)) this.leaveFootfall();
    if (!spot || !game) return;
    if (game.phase !== 'hunt') return this.gather(game);
    if (this.activity === 'waiting') this.pilot.plan([]);
    if (time < this.gloatsUntil) return;
    this.pilot.setSpeed(settings.houndSpeed * this.fleetness * this.form);
    if (this.isDue()) this.sighted = this.lookRound(spot, game);
    if (this.isDue() && this.sighted) this.tracker.hint(this.sighted.position);
    const decision = this.sniff();
    if (this.sighted) this.chase(spot, game, this.sighted);
    else if (decision?.scent === MEAT_SCENT) this.takeBait(spot, decision);
    else if (decision && !this.isLeftToItself(decision)) this.heed(decision);
    else if (this.orders.patrol.length > 0) this.patrol('searching');
    else this.roam();
  }

  guesses(): Guess[] {
    return this.decision ? this.tracker.guesses() : [];
  }

  strength(): number {
    return this.surroundings.settings.houndStrength;
  }

  private drawnForm(): number {
    return 1 + this.surroundings.random.between(-FORM, FORM);
  }

  private leaveFootfall(): void {
    const { track, position, activity } = this;
    if (track.push({ position, activity, time: this.surroundings.time }) > TRACK.seconds / (TRACK.every * STEP))
      track.shift();
  }

  /** Asks the tracker, and lets its steering set the body going. */
  private sniff(): Decision | undefined {
    const { sources, time } = this.surroundings;
    // Sniffing for lures doubles the cost of a decision, so it is left out while there is no meat anywhere.
    const lures = sources.all.some(({ kind }) => kind === 'meat') ? [MEAT_SCENT] : [];
    if (lures.length !== this.tracker.options.lures.length) this.tracker.configure({ lures });
    const decision = this.strategy === 'noseless' || time < this.calledOffUntil ? undefined : this.steering.update();
    if (decision !== this.decision && decision?.bays) this.surroundings.announce('bay', this.position);
    if (decision?.scent !== undefined && decision.scent !== MEAT_SCENT) {
      this.onFirstScent?.();
      this.onFirstScent = undefined;
    }
    const strength = Math.max(decision?.smelled[0]?.strength ?? 0, decision?.air?.strength ?? 0);
    if (this.isDue() && this.noseHistory.push(strength) > NOSE_HISTORY.samples) this.noseHistory.shift();
    return (this.decision = decision);
  }

  /** The tracker does not search for a guard, and the plain rule has no way to search at all. */
  private isLeftToItself({ state, point }: Decision): boolean {
    return !point && (this.strategy === 'gradient' || (state === 'searching' && !this.tracker.options.searches));
  }

  /** Before the hunt the pack waits where it saw the quarry break cover. After it, the pack comes together. */
  private gather({ phase, outcome, meet }: Game): void {
    const { pilot, position } = this;
    const { settings } = this.surroundings;
    const isThere = !meet || distance(position, meet) < RING + 0.3 * Math.sqrt(settings.hounds);
    const activity =
      phase === 'head start' ? 'waiting' : !outcome?.by ? 'gave-up' : isThere ? 'at-source' : 'answering';
    if (isThere || activity !== this.activity) pilot.plan(isThere ? [] : [{ to: meet }]);
    if (pilot.isDone) pilot.stop();
    else pilot.walk(settings.houndSpeed * (outcome && !outcome.by ? GATHERING_PACE : 1));
    [this.activity, this.decision] = [activity, undefined];
    if (activity === 'waiting' && meet) this.startedAt = position;
  }

  private lookRound(spot: Spot, { prey, quarry }: Game): Prey | Source | undefined {
    const { terrain, settings, sources } = this.surroundings;
    let best: Prey | Source | undefined;
    let nearestSeen = settings.sight;
    for (const other of [...prey, ...sources.ofKind('carcass')]) {
      const metres = distance(other.position, spot.position);
      const isHidden = !('activity' in other) || other.activity === 'hiding';
      if (metres > nearestSeen || (isHidden && metres > HOUND_BODY.seesHidden) || other.caughtAt !== undefined)
        continue;
      if (quarry.includes(other.scent) && terrain.canSee(spot, other.position)) [best, nearestSeen] = [other, metres];
    }
    return best;
  }

  private chase(spot: Spot, game: Game, victim: Prey | Source): void {
    const { settings, terrain, time } = this.surroundings;
    this.pilot.plan([]);
    this.activity = 'chasing';
    if (victim.caughtAt !== undefined || !terrain.canSee(spot, victim.position)) {
      this.sighted = undefined;
    } else if (distance(victim.position, spot.position) > HOUND_BODY.seizes) {
      this.pilot.run(bearing(spot.position, victim.position), settings.houndSpeed * HOUND_BODY.sprint);
    } else {
      game.seize(victim, this);
      this.pilot.stop();
      this.sighted = undefined;
      this.activity = 'at-source';
      this.gloatsUntil = time + GLOATS;
    }
  }

  private heed({ state, pace, point }: Decision): void {
    const { position, pilot, stall } = this;
    const { time, settings } = this.surroundings;
    pilot.plan([]);
    if (point) pilot.wantsToMove = true;
    else pilot.stop();
    this.activity = state === 'tracking' && pace < 0.5 ? 'deciding' : state;
    if (this.strategy !== 'gradient') return;
    if (!this.rut || distance(this.rut.position, position) > CALL_OFF.rut) this.rut = { position, since: time };
    const held = stall.heldFor(position, settings.houndSpeed / 2);
    if (held <= CALL_OFF.dithers && time - this.rut.since <= settings.patience) return;
    [this.calledOffUntil, this.rut] = [time + CALL_OFF.seconds, undefined];
    stall.restart();
  }

  /** Its nose brings it to the meat, and its eyes the last few strides. */
  private takeBait(spot: Spot, { point }: Decision): void {
    const { pilot } = this;
    const { sources, settings, terrain } = this.surroundings;
    const meat = nearest(sources.ofKind('meat'), spot.position, settings.sight);
    pilot.plan([]);
    pilot.wantsToMove = point !== undefined;
    this.activity = 'baited';
    if (!meat || !terrain.canSee(spot, meat.position)) return;
    const isThere = distance(meat.position, spot.position) <= HOUND_BODY.seizes;
    pilot.run(bearing(spot.position, meat.position), isThere ? 0 : settings.houndSpeed * ROAMING_PACE);
    // A hound that packmates keep from the meat is not stuck.
    pilot.wantsToMove = false;
    if (isThere && meat.caughtAt === undefined) sources.consume(meat);
  }

  private patrol(activity: Activity): void {
    const [{ pilot }, beat] = [this, this.orders.patrol];
    const isAtPost = beat.length === 1 && distance(beat[0], this.position) < RING;
    if (pilot.isDone && !isAtPost) pilot.plan(beat.map((to) => ({ to })));
    if (pilot.isDone) pilot.stop();
    else pilot.walk(this.surroundings.settings.houndSpeed * PATROL_PACE * this.form);
    this.activity = activity;
  }

  private roam(): void {
    if (this.pilot.isDone) this.pilot.plan([{ to: this.somewhereAhead(25) }]);
    this.pilot.walk(this.surroundings.settings.houndSpeed * ROAMING_PACE);
    this.activity = 'searching';
  }
}
