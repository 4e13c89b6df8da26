import { Tracker, type Decision, type Point } from 'navscent';
import { TrackerSteering } from 'navscent/recast';
import { STEP } from '../basics/clock.js';
import { bearing, distance, minBy, nearest } from '../basics/space.js';
import type { Source } from '../ground/sources.js';
import type { Spot } from '../ground/terrain.js';
import { StallTimer } from '../movement/stall-timer.js';
import type { Plan } from '../plans/plan-schema.js';
import type { Settings } from '../settings/parameters.js';
import { MEAT_SCENT, NEVER_MASKING, trackerOptionsOf } from '../settings/settings.js';
import type { Activity, Footfall, ScoreView } from '../view.js';
import { Animal, LOOK_EVERY } from './animal.js';
import { modes, newsIn, type ModeName } from './hound-modes.js';
import type { Prey } from './prey.js';

const NAMES = ['Bramble', 'Tansy', 'Rook', 'Sorrel', 'Pippin', 'Juniper', 'Flint', 'Teasel'];
/** Metres within which something crouched or lying is seen, and anything is seized. */
const SEES_HIDDEN = 2.2;
const SEIZES = 1.3;
const CHASING_PACE = 1.25;
const ROAMING_PACE = 0.8;
const GATHERING_PACE = 0.7;
const PATROL_PACE = 0.6;
/** Metres from where it started beyond which it turns back when it has no scent. */
const RANGE = 28;
/** The share by which luck makes a hound faster or slower, at most. */
const FORM = 0.03;
/** Metres from the meeting point at which the first of the pack stop. */
const RING = 1.8;
/** Where a trail ends, each hound swings out on an arc of its own: so many radians off its line, and half as many again each second. */
const FAN = [0.1, -1, 1, -1.7, 1.7];
/** Metres. A hound on the plain rule that stays within this for all its patience is called off. */
const RUT = 9;
/** So is one that gains under half a second's run in this many seconds, as the rule sends it to and fro. */
const DITHERS = 5;

export const NOSE_HISTORY = { samples: 100, seconds: 100 * LOOK_EVERY * STEP };
/** A hound's track has a footfall every so many steps, and keeps them for this many seconds. */
export const TRACK = { every: 4, seconds: 22 };
/** Footfalls over which it reckons the way that it has been running: 2.5 s of them. */
const LINE = Math.ceil(2.5 / (TRACK.every * STEP));

export type Orders = Omit<Plan['hounds'][number], 'at'>;

export interface Game extends Pick<ScoreView, 'phase' | 'outcome'> {
  /** Where the pack gathers while it is not hunting. */
  readonly meet: Point | undefined;
  readonly prey: readonly Prey[];
  readonly quarry: readonly string[];
  seize(victim: Prey | Source, hound: Hound): void;
}

/** It steers by its tracker, and learns where prey is only by a short sight that walls block. */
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
  private mode: ModeName = 'nosing about';
  private modeSince = this.surroundings.time;
  /** The way that it had been running, for the last few seconds, when it ran out of trail. */
  private line = 0;

  get strategy(): Settings['strategy'] {
    return this.orders.strategy ?? this.surroundings.settings.strategy;
  }

  override applySettings(): void {
    super.applySettings();
    const { settings } = this.surroundings;
    // With no trail at all, one hound searches the ground about it. The others range, as the quarry may be anywhere by now.
    const searches = this.orders.patrol.length === 0 && (this.serial === 1 || settings.prey === 0);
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
    const { passes } = modes[this.mode];
    if (passes && time >= this.modeSince + passes[0]) this.enter(passes[1]);
    if (this.isDue(TRACK.every)) this.leaveFootfall();
    if (!spot || !game) return;
    if (game.phase !== 'hunt') return this.gather(game);
    if (this.activity === 'waiting') this.pilot.plan([]);
    if (!modes[this.mode].does) return;
    this.pilot.setSpeed(settings.houndSpeed * this.fleetness * this.form);
    this.sniff(game);
    if (this.isDue()) {
      this.sighted = this.lookRound(spot, game);
      if (
        this.noseHistory.push(Math.max(this.decision?.smelled[0]?.strength ?? 0, this.decision?.air?.strength ?? 0)) >
        NOSE_HISTORY.samples
      )
        this.noseHistory.shift();
    }
    const { does } = modes[this.mode];
    if (this.sighted) this.chase(spot, game, this.sighted);
    else if (does) this[does](spot, game);
  }

  strength(): number {
    return this.surroundings.settings.houndStrength;
  }

  private drawnForm(): number {
    return 1 + this.surroundings.random.between(-FORM, FORM);
  }

  private enter(mode: ModeName): void {
    [this.mode, this.modeSince] = [mode, this.surroundings.time];
  }

  private leaveFootfall(): void {
    const { track, position, activity } = this;
    if (track.push({ position, activity, time: this.surroundings.time }) > TRACK.seconds / (TRACK.every * STEP))
      track.shift();
  }

  /** Asks the tracker, whose answer sets the mode. */
  private sniff(game: Game): void {
    // Sniffing for lures doubles the cost of a decision, so it is left out while there is no meat anywhere.
    const lures = this.surroundings.sources.all.some(({ kind }) => kind === 'meat') ? [MEAT_SCENT] : [];
    if (lures.length !== this.tracker.options.lures.length) this.tracker.configure({ lures });
    const decision = this.strategy === 'noseless' || this.mode === 'called off' ? undefined : this.steering.update();
    if (decision !== this.decision && decision?.bays) this.surroundings.announce('bay', this.position);
    const news = newsIn(decision, this.decision);
    if (decision?.state === 'casting' && decision !== this.decision) this.takeUpNewName(decision, game);
    this.decision = decision;
    if (decision?.scent !== undefined && news !== 'smells meat') {
      this.onFirstScent?.();
      this.onFirstScent = undefined;
    }
    if (news === 'trail ran out')
      this.line = bearing((this.track.at(-LINE) ?? this.track.at(0) ?? this).position, this.position);
    const next = modes[this.mode].on[news];
    if (next) this.enter(next);
  }

  /** "Scent per" renames a trail part of the way along. The hound carries on where its nose finds the fresher part. */
  private takeUpNewName({ scent = '', smelled }: Decision, { prey }: Game): void {
    const { field, settings } = this.surroundings;
    const names = prey.find(({ wanted, scents }) => wanted && scents.includes(scent))?.scents ?? [];
    if (names.length < 2) return;
    const footprints = smelled.flatMap(({ ref }) =>
      field
        .records(ref)
        .filter(
          (one) => names.includes(one.scent) && field.smell(ref, one.scent, NEVER_MASKING) >= settings.sensitivity,
        ),
    );
    const freshest = minBy(footprints, ({ time }) => -(time ?? -Infinity));
    if (freshest && freshest.scent !== scent) this.tracker.follow(freshest.scent);
  }

  /** Its speed carries it past the end of a trail. It stops, and swings out before the tracker's own cast takes over. */
  runOn(_spot: Spot, _game: Game, swing = 0, pace = ROAMING_PACE): void {
    this.pilot.run(this.line + swing, this.surroundings.settings.houndSpeed * pace);
    this.activity = 'casting';
  }

  pause(spot: Spot, game: Game): void {
    this.runOn(spot, game, 0, 0);
  }

  fanOut(spot: Spot, game: Game): void {
    const { time, settings } = this.surroundings;
    const side = FAN[settings.earshot > 0 ? (this.serial - 1) % FAN.length : 0];
    this.runOn(spot, game, side * (1 + (time - this.modeSince) / 2));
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
  }

  private lookRound(spot: Spot, { prey, quarry }: Game): Prey | Source | undefined {
    const { terrain, settings, sources } = this.surroundings;
    let best: Prey | Source | undefined;
    let nearestSeen = settings.sight;
    for (const other of [...prey, ...sources.ofKind('carcass')]) {
      const metres = distance(other.position, spot.position);
      const isHidden = !('activity' in other) || other.activity === 'hiding';
      if (metres > nearestSeen || (isHidden && metres > SEES_HIDDEN) || other.caughtAt !== undefined) continue;
      if (quarry.includes(other.scent) && terrain.canSee(spot, other.position)) [best, nearestSeen] = [other, metres];
    }
    return best;
  }

  private chase(spot: Spot, game: Game, victim: Prey | Source): void {
    const { settings, terrain } = this.surroundings;
    this.pilot.plan([]);
    this.activity = 'chasing';
    if (victim.caughtAt !== undefined || !terrain.canSee(spot, victim.position)) {
      this.sighted = undefined;
    } else if (distance(victim.position, spot.position) > SEIZES) {
      this.pilot.run(bearing(spot.position, victim.position), settings.houndSpeed * CHASING_PACE);
    } else {
      game.seize(victim, this);
      this.pilot.stop();
      this.sighted = undefined;
      this.activity = 'at-source';
      this.enter('gloating');
    }
  }

  /** The steering has already set it going. */
  heed(): void {
    if (!this.decision) return;
    const { state, pace, point } = this.decision;
    const { position, pilot, stall } = this;
    const { time, settings } = this.surroundings;
    pilot.plan([]);
    pilot.wantsToMove = point !== undefined;
    this.activity = state === 'tracking' && pace < 0.5 ? 'deciding' : state;
    if (this.strategy !== 'gradient') return;
    if (!this.rut || distance(this.rut.position, position) > RUT) this.rut = { position, since: time };
    const held = stall.heldFor(position, settings.houndSpeed / 2);
    if (held <= DITHERS && time - this.rut.since <= settings.patience) return;
    this.enter('called off');
    this.rut = undefined;
    stall.restart();
  }

  /** Its nose brings it to the meat, and its eyes the last few strides. */
  takeBait(spot: Spot): void {
    const { pilot, decision } = this;
    const { sources, settings, terrain } = this.surroundings;
    const meat = nearest(sources.ofKind('meat'), spot.position, settings.sight);
    pilot.plan([]);
    pilot.wantsToMove = decision?.point !== undefined;
    this.activity = 'baited';
    if (!meat || !terrain.canSee(spot, meat.position)) return;
    const isThere = distance(meat.position, spot.position) <= SEIZES;
    pilot.run(bearing(spot.position, meat.position), isThere ? 0 : settings.houndSpeed * ROAMING_PACE);
    // A hound that packmates keep from the meat is not stuck.
    pilot.wantsToMove = false;
    if (isThere && meat.caughtAt === undefined) sources.consume(meat);
  }

  sit(): void {
    const { home, radius } = this.range;
    this.pilot.plan(distance(this.position, home) > radius ? [{ to: home }] : []);
    this.pilot.stop();
    this.activity = 'gave-up';
  }

  /** Then it searches anew. A fresh trail on the way rouses the tracker. */
  goHome(_: Spot, { quarry }: Game): void {
    const { home, radius } = this.range;
    if (this.pilot.isDone || distance(this.position, home) <= radius / 2) return this.tracker.follow(quarry);
    this.pilot.walk(this.surroundings.settings.houndSpeed);
    this.activity = 'searching';
  }

  private patrol(activity: Activity): void {
    const [{ pilot }, beat] = [this, this.orders.patrol];
    const isAtPost = beat.length === 1 && distance(beat[0], this.position) < RING;
    if (pilot.isDone && !isAtPost) pilot.plan(beat.map((to) => ({ to })));
    if (pilot.isDone) pilot.stop();
    else pilot.walk(this.surroundings.settings.houndSpeed * PATROL_PACE * this.form);
    this.activity = activity;
  }

  roam(spot: Spot): void {
    const { terrain, random, settings } = this.surroundings;
    const atSource = this.strategy === 'hound' && this.decision?.state === 'at-source';
    const nosesAbout =
      atSource || (this.decision !== undefined && this.decision.state !== 'searching' && this.mode === 'nosing about');
    if (this.orders.patrol.length > 0 && !nosesAbout) return this.patrol('searching');
    if (this.pilot.isDone) {
      const { graph } = terrain;
      const nearby = (): Point =>
        random.pick(graph.corners(atSource ? spot.ref : random.pick(terrain.around(spot, 3))));
      this.pilot.plan([{ to: nosesAbout ? nearby() : this.somewhereAhead(25) }]);
    }
    this.pilot.walk(settings.houndSpeed * (nosesAbout ? ROAMING_PACE / 2 : ROAMING_PACE));
    this.activity = atSource ? 'at-source' : 'searching';
  }
}
