import { Tracker, type Decision, type Point } from 'navscent';
import { TrackerSteering } from 'navscent/recast';
import { Animal, LOOK_EVERY } from './animal.js';
import { STEP } from '../habitat.js';
import { Headway } from '../movement/headway.js';
import type { Settings } from '../settings/parameters.js';
import type { Prey } from './prey.js';
import { trackerOptionsOf } from '../settings/settings.js';
import type { Source } from '../ground/sources.js';
import { bearing, gap } from '../space.js';
import type { Spot } from '../ground/terrain.js';

/** Metres within which something crouched or lying is seen, and anything is seized. */
const SEES_HIDDEN = 2.2;
const SEIZES = 1.3;
const CHASING_PACE = 1.25;
const ROAMING_PACE = 0.8;
/** Metres. A hound on the plain rule that stays within this for all its patience is called off. */
const RUT = 9;
/** So is one that gains no metre in this many seconds, as the rule sends it to and fro between two polygons. */
const DITHERS = 5;

export const NOSE_HISTORY = { samples: 100, seconds: 100 * LOOK_EVERY * STEP };

/** What it is about while no prey is in sight. */
type Mode = 'led' | 'nosing about' | 'ranging' | 'sitting' | 'going home' | 'gloating' | 'called off';
/** The modes that last so many seconds at most, and what comes next. */
const PASSING: Partial<Record<Mode, [seconds: number, next: Mode]>> = {
  'nosing about': [5, 'ranging'],
  sitting: [3.5, 'going home'],
  gloating: [2.5, 'ranging'],
  'called off': [5, 'ranging'],
};

export interface Game {
  readonly prey: readonly Prey[];
  readonly quarry: readonly string[];
  seize(victim: Prey | Source, hound: Hound): void;
}

/** It steers by its tracker, and learns where prey is only by a short sight that walls block. */
export class Hound extends Animal {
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
  private readonly headway = new Headway();
  private rut: { position: Point; since: number } | undefined;
  private sighted: Prey | Source | undefined;
  private mode: Mode = 'nosing about';
  private modeSince = 0;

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
    const passing = PASSING[this.mode];
    if (passing && time >= this.modeSince + passing[0]) this.enter(passing[1]);
    if (!spot || !game || this.mode === 'gloating') return;
    this.pilot.setSpeed(settings.houndSpeed * this.stride);
    this.sniff();
    if (this.isTimeToLook()) {
      this.sighted = this.lookRound(spot, game);
      if (this.noseHistory.push(this.decision?.smelled[0]?.strength ?? 0) > NOSE_HISTORY.samples)
        this.noseHistory.shift();
    }
    if (this.sighted) this.chase(spot, game, this.sighted);
    else if (this.mode === 'led' && this.decision) this.heed(this.decision);
    else if (this.mode === 'sitting') this.sit();
    else if (this.mode === 'going home') this.goHome(game);
    else this.roam(spot);
  }

  protected strength(): number {
    return this.habitat.settings.houndStrength;
  }

  private enter(mode: Mode): void {
    [this.mode, this.modeSince] = [mode, this.habitat.time];
  }

  /** Asks the tracker, whose answer sets the mode. */
  private sniff(): void {
    const decision = this.strategy === 'noseless' || this.mode === 'called off' ? undefined : this.steering.update();
    if (decision !== this.decision && decision?.bays) this.habitat.announce('bay', this.position);
    this.decision = decision;
    const hadGivenUp = this.mode === 'sitting' || this.mode === 'going home';
    if (decision?.point) this.enter('led');
    else if (decision?.state === 'gave-up' && !hadGivenUp) this.enter('sitting');
    else if (decision?.state !== 'gave-up' && hadGivenUp) this.enter('ranging');
    else if (this.mode === 'led') this.mode = 'nosing about';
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
    const { settings, terrain } = this.habitat;
    this.pilot.plan([]);
    this.activity = 'chasing';
    if (victim.caughtAt !== undefined || !terrain.canSee(spot, victim.position)) {
      this.sighted = undefined;
    } else if (gap(victim.position, spot.position) > SEIZES) {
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
  private heed({ state, pace }: Decision): void {
    const { position, pilot, headway } = this;
    const { time, settings } = this.habitat;
    pilot.plan([]);
    pilot.wantsToMove = true;
    this.activity = state === 'tracking' && pace < 0.5 ? 'deciding' : state;
    if (this.strategy !== 'gradient') return;
    if (!this.rut || gap(this.rut.position, position) > RUT) this.rut = { position, since: time };
    if (headway.heldFor(position, 1) <= DITHERS && time - this.rut.since <= settings.patience) return;
    this.enter('called off');
    this.rut = undefined;
    headway.restart();
  }

  private sit(): void {
    const { home, radius } = this.range;
    this.pilot.plan(gap(this.position, home) > radius ? [{ to: home }] : []);
    this.pilot.stop();
    this.activity = 'gave-up';
  }

  /** Then it searches anew. A fresh trail on the way rouses the tracker. */
  private goHome({ quarry }: Game): void {
    const { home, radius } = this.range;
    if (this.pilot.isDone || gap(this.position, home) <= radius / 2) return this.tracker.follow(quarry);
    this.pilot.walk(this.habitat.settings.houndSpeed);
    this.activity = 'searching';
  }

  private roam(spot: Spot): void {
    const { terrain, random, settings } = this.habitat;
    const atSource = this.strategy === 'hound' && this.decision?.state === 'at-source';
    const nosesAbout = atSource || (this.decision !== undefined && this.mode === 'nosing about');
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
