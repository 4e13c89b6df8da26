import { Tracker, type Decision, type Point } from 'navscent';
import { TrackerSteering } from 'navscent/recast';
import { LOOK_EVERY } from './animal.js';
import { STEP } from '../habitat.js';
import { Headway } from '../movement/headway.js';
import type { Settings } from '../settings/parameters.js';
import type { Prey } from './prey.js';
import { trackerOptionsOf } from '../settings/settings.js';
import type { Source } from '../ground/sources.js';
import { bearing, gap } from '../space.js';
import type { Spot } from '../ground/terrain.js';
import { HOME_RANGE, Roamer } from './roamer.js';

/** Metres within which something crouched or lying is seen, and anything is seized. */
const SEES_HIDDEN = 2.2;
const SEIZES = 1.3;
const CHASING_PACE = 1.25;
const ROAMING_PACE = 0.8;
/** Seconds that it sits after giving up, stays at a kill, roams once called off, and noses about where its tracker left it. */
const SITS = 3.5;
const GLOATS = 2.5;
const CALLED_OFF = 5;
const NOSES_ABOUT = 5;
/** Metres. A hound on the plain rule that stays within this for all its patience is called off. */
const RUT = 9;
/** So is one that gains no metre in this many seconds, as the rule sends it to and fro between two polygons. */
const DITHERS = 5;

export const NOSE_HISTORY = { samples: 100, seconds: 100 * LOOK_EVERY * STEP };

export interface Game {
  readonly prey: readonly Prey[];
  readonly quarry: readonly string[];
  seize(victim: Prey | Source, hound: Hound): void;
}

/** It steers by its tracker, and learns where prey is only by a short sight that walls block. */
export class Hound extends Roamer {
  readonly tracker = new Tracker(this.habitat.field, [], { seed: this.habitat.random.between(0, 1e6) });
  /** A scenario may fix one hound's strategy. */
  ownStrategy: Settings['strategy'] | undefined;
  decision: Decision | undefined;
  game: Game | undefined;
  /** The strength underfoot at each look round, the latest last. */
  readonly noseHistory: number[] = [];
  private readonly steering = new TrackerSteering(this.tracker, this.agent);
  /** Hounds differ a little, so that a pack strings out along a trail and does not run in a knot. */
  private readonly stride = 1 - 0.07 * ((this.serial - 1) % 3);
  private readonly progress = new Headway();
  private sighted: Prey | Source | undefined;
  private gaveUpAt: number | undefined;
  private ledAt = 0;
  private gloatsUntil = -Infinity;
  private roamsUntil = -Infinity;
  private rut: { position: Point; since: number } | undefined;

  get strategy(): Settings['strategy'] {
    return this.ownStrategy ?? this.habitat.settings.strategy;
  }

  override applySettings(): void {
    super.applySettings();
    this.tracker.configure(trackerOptionsOf({ ...this.habitat.settings, strategy: this.strategy }));
  }

  think(): void {
    const { spot, game } = this;
    const { time, settings } = this.habitat;
    if (!spot || !game) return;
    if (time < this.gloatsUntil) return;
    const sniffs = this.strategy !== 'noseless' && time >= this.roamsUntil;
    this.setSpeed(settings.houndSpeed * this.stride);
    this.decide(sniffs ? this.steering.update() : undefined);
    if (this.isTimeToLook()) {
      this.sighted = this.lookRound(spot, game);
      if (this.noseHistory.push(this.decision?.smelled[0]?.strength ?? 0) > NOSE_HISTORY.samples)
        this.noseHistory.shift();
    }
    if (this.sighted) this.chase(spot, game, this.sighted);
    else if (this.decision?.point) this.heed(this.decision);
    else if (this.decision?.state === 'gave-up') this.giveUp(game);
    else this.roam(spot);
  }

  protected strength(): number {
    return this.habitat.settings.houndStrength;
  }

  private decide(decision: Decision | undefined): void {
    if (decision !== this.decision && decision?.bays) this.habitat.announce('bay', this.position);
    if (decision?.state !== 'gave-up') this.gaveUpAt = undefined;
    this.decision = decision;
  }

  private lookRound(spot: Spot, { prey, quarry }: Game): Prey | Source | undefined {
    const { terrain, settings, sources } = this.habitat;
    let best: Prey | Source | undefined;
    let least = settings.sight;
    for (const other of [...prey, ...sources.ofKind('carcass')]) {
      const distance = gap(other.position, spot.position);
      const isHidden = !('activity' in other) || other.activity === 'hiding';
      if (distance > least || (isHidden && distance > SEES_HIDDEN) || other.caughtAt !== undefined) continue;
      if (quarry.includes(other.scent) && terrain.canSee(spot, other.position)) [best, least] = [other, distance];
    }
    return best;
  }

  private chase(spot: Spot, game: Game, victim: Prey | Source): void {
    const { time, settings, terrain } = this.habitat;
    this.itinerary.set([]);
    this.activity = 'chasing';
    if (victim.caughtAt !== undefined || !terrain.canSee(spot, victim.position)) {
      this.sighted = undefined;
    } else if (gap(victim.position, spot.position) > SEIZES) {
      this.run(bearing(spot.position, victim.position), settings.houndSpeed * CHASING_PACE);
    } else {
      game.seize(victim, this);
      this.stop();
      this.sighted = undefined;
      this.activity = 'at-source';
      this.gloatsUntil = time + GLOATS;
    }
  }

  /** The steering has already set it going. */
  private heed({ state, pace }: Decision): void {
    const { time, settings } = this.habitat;
    this.itinerary.set([]);
    this.wantsToMove = true;
    this.ledAt = time;
    this.activity = state === 'tracking' && pace < 0.5 ? 'deciding' : state;
    if (this.strategy !== 'gradient') return;
    if (!this.rut || gap(this.rut.position, this.position) > RUT) this.rut = { position: this.position, since: time };
    const dithers = this.progress.heldFor(this.position, Infinity) > DITHERS;
    if (!dithers && time - this.rut.since <= settings.patience) return;
    [this.roamsUntil, this.rut] = [time + CALLED_OFF, undefined];
    this.progress.restart();
  }

  /** It sits a while, trots home if it has strayed, and searches anew. A fresh trail on the way rouses the tracker. */
  private giveUp({ quarry }: Game): void {
    const { time, terrain, settings } = this.habitat;
    const { itinerary } = this;
    const { home } = terrain.ground;
    this.gaveUpAt ??= time;
    if (time - this.gaveUpAt < SITS) {
      itinerary.set(gap(this.position, home) > HOME_RANGE ? [{ to: home }] : []);
      this.stop();
      this.activity = 'gave-up';
    } else if (!itinerary.isDone && gap(this.position, home) > HOME_RANGE / 2) {
      itinerary.follow(settings.houndSpeed);
      this.activity = 'searching';
    } else {
      this.tracker.follow(quarry);
    }
  }

  /** With nowhere to be led, it noses about the spot for a while, and then ranges at random. */
  private roam(spot: Spot): void {
    const { terrain, random, settings, time } = this.habitat;
    const atSource = this.strategy === 'hound' && this.decision?.state === 'at-source';
    const nosesAbout = atSource || (this.decision !== undefined && time - this.ledAt < NOSES_ABOUT);
    if (this.itinerary.isDone) {
      const { graph } = terrain;
      const nearby = (): Point =>
        random.pick(graph.corners(atSource ? spot.ref : random.pick(terrain.around(spot, 3))));
      this.itinerary.set([{ to: nosesAbout ? nearby() : this.somewhereAhead(25) }]);
    }
    this.itinerary.follow(settings.houndSpeed * (nosesAbout ? ROAMING_PACE / 2 : ROAMING_PACE));
    this.activity = atSource ? 'at-source' : 'searching';
  }
}
