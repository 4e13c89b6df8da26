import type { Point } from 'navscent';
import { ahead, distance, nearest } from '../basics/space.js';
import { DECOY_SCENT, type Stink } from '../ground/sources.js';
import type { Spot } from '../ground/terrain.js';
import type { Leg } from '../movement/pilot.js';
import type { Plan, Stop } from '../plans/plan-schema.js';
import { BLOOD_SCENT, HOUND_SCENT } from '../settings/settings.js';
import type { RoutePoint } from '../view.js';
import { Animal } from './animal.js';
import { breakCover, flee, tricks, type Danger, type TrickName } from './tricks.js';

/** Metres within which prey sees a hound, hears a bay, and drops any trick to run; from hiding, later. */
const SEES = 12;
const HEARS = 30;
const PANICS = { usually: 9, hiding: 3 };
/** Seconds for which it stays alarmed. */
const ALARM = 8;
const FLEEING_PACE = 1.5;
const LEAPING_PACE = 2.4;
/** Times its usual scent that pools round it as it lies panting after its leaps, and drifts to a pack that casts. */
const HOT = 60;
/** Seconds of plain running after which it looks for a trick again. */
const RETHINKS = 1;
/** Seconds that a quarry runs before it is tired enough to hide. */
const STAMINA = 15;
/** Metres between remembered points of its own track. */
const TRACK_SPACING = 3;
/** Metres between the drops of blood that a wound leaves, and the strength of each. */
const DROPS = { apart: 3.5, strength: 0.5 };

/** A stretch of the trail, in metres walked, that has no scent or lies under a stink. */
export interface Spoilt {
  readonly from: number;
  readonly to: number;
  readonly by: 'gap' | 'stink';
}

export interface Company {
  readonly hounds: readonly Animal[];
  readonly deer: readonly Animal[];
}

/** What can be hunted. It roams until it sees, hears or smells a hound, and then tries to get away. */
export class Prey extends Animal {
  company: Company = { hounds: [], deer: [] };
  /** Whether the hounds are given its scent. */
  wanted = false;
  /** What its plan says of it. */
  orders: Pick<Plan['others'][number], 'route' | 'afterwards'> = { route: [] };
  /** Whether it has legs of a plan still to walk; it heeds nothing until they are done. */
  isScripted = false;
  spoilt: Spoilt | undefined = undefined;
  caughtAt: number | undefined = undefined;
  /** The latest way out that it chose. */
  escape: TrickName | 'flees' | undefined = undefined;
  /** Every name that its trail has been laid under. */
  scents: readonly string[] = [];
  /** When the wind last warned it of hounds that it had not seen or heard. */
  smelledPackAt = -Infinity;
  private haunts: readonly Point[] = [];
  /** Until then it runs and heeds nothing. */
  private boltsUntil = -Infinity;
  private lastTrick: TrickName | undefined = undefined;
  private threat: Point | undefined = undefined;
  private alarmedAt = -Infinity;
  private plannedAt = -Infinity;
  /** What it last rolled in. */
  private stink: Stink | undefined = undefined;
  /** Metres walked. */
  private tookOffAt = 0;
  private bleedsAt = Infinity;
  private wayBack: Point[] = [];

  /** Walks from where it stands through some stops, by the shortest way, wet or dry. */
  follow(route: readonly Stop[], afterwards: Plan['afterwards']): void {
    this.orders = { route, afterwards };
    const stops = route.filter(({ leaping }) => !leaping || this.surroundings.settings.leaps);
    const legs: Leg[] = stops.map(({ x, y, z, ...manner }) => ({ to: { x, y, z }, direct: true, ...manner }));
    if (afterwards === 'hides' || afterwards === 'rests')
      legs.push({ to: this.position, ...legs.pop(), stay: Infinity });
    const last = legs.pop();
    this.pilot.plan(last ? [...legs, { ...last, staying: afterwards === 'rests' ? 'resting' : 'hiding' }] : []);
    this.isScripted = last !== undefined;
  }

  override applySettings(): void {
    super.applySettings();
    if (!this.scents.includes(this.scent)) this.scents = [...this.scents, this.scent];
  }

  /** As the quarry of a chase it runs from one of the level's named places to another. */
  makeOff(boltsUntil: number): void {
    const { spot, surroundings } = this;
    const { terrain } = surroundings;
    if (!spot) return;
    const isReachable = (place: Point): boolean =>
      terrain.regionOf(terrain.snap(place)?.ref ?? 0) === terrain.regionOf(spot.ref);
    this.haunts = Object.values(terrain.ground.level.places).filter(isReachable);
    this.range = { ...this.range, radius: Infinity };
    this.threat = nearest(this.company.hounds, spot.position)?.position ?? spot.position;
    this.boltsUntil = this.alarmedAt = boltsUntil;
    this.take('flees', breakCover(this.danger(spot, this.threat)));
    this.plannedAt = boltsUntil - RETHINKS;
  }

  wound(): void {
    this.bleedsAt = this.walked;
    this.scents = [...this.scents, BLOOD_SCENT];
  }

  fall(): void {
    this.caughtAt = this.surroundings.time;
    this.activity = 'caught';
    this.pilot.stop();
  }

  think(): void {
    const { pilot, spot, surroundings } = this;
    if (this.caughtAt !== undefined || !spot) return;
    if (pilot.isDone) this.isScripted = false;
    const bolts = surroundings.time < this.boltsUntil;
    if (bolts && pilot.isDone && this.threat) pilot.plan(breakCover(this.danger(spot, this.threat)));
    if (!this.isScripted && !bolts && this.isDue()) this.lookRound(spot);
    const alarmed = surroundings.time - this.alarmedAt < ALARM;
    if (pilot.isDone) {
      this.escape = undefined;
      pilot.plan([{ to: this.somewhereAhead(25), stay: surroundings.random.next() < 0.25 && !alarmed ? 2 : 0 }]);
    }
    const hurries = this.escape !== undefined && (alarmed || this.escape !== 'flees');
    const leaps = pilot.legs[0].leaping;
    if (this.activity !== 'leaping') this.tookOffAt = this.walked;
    pilot.walk(surroundings.settings.preySpeed * (leaps ? LEAPING_PACE : hurries ? FLEEING_PACE : 1));
    const staying = pilot.staying === 'hiding' && !surroundings.settings.hides ? 'resting' : pilot.staying;
    this.activity = staying ?? (leaps ? 'leaping' : hurries ? 'fleeing' : 'roaming');
    this.spoilTrail(spot);
    this.bleed(spot);
  }

  get leapt(): number {
    return this.activity === 'leaping' ? this.walked - this.tookOffAt : 0;
  }

  get gapInTrail(): RoutePoint['gap'] {
    if (this.activity === 'leaping') return 'broken by a leap';
    return this.spoiltBy() === 'gap' ? 'a gap in the trail' : undefined;
  }

  strength(): number {
    if (this.caughtAt !== undefined || this.gapInTrail) return 0;
    return this.surroundings.settings.preyStrength * (this.pilot.legs.at(0)?.leaping ? HOT : 1);
  }

  private spoiltBy(): Spoilt['by'] | undefined {
    const { spoilt, walked } = this;
    return spoilt && walked >= spoilt.from && walked < spoilt.to ? spoilt.by : undefined;
  }

  private spoilTrail({ ref, position }: Spot): void {
    const { field, settings, sources } = this.surroundings;
    const source = this.activity === 'rolling' && nearest(sources.all, position, 2);
    if (source) this.stink = sources.rollIn(source);
    const { stink } = this;
    if (stink && field.time < stink.until && this.isDue())
      field.emit(position, stink.scent, stink.strength, stink.radius);
    if (this.spoiltBy() === 'stink') field.deposit(ref, DECOY_SCENT, settings.decoyStrength);
  }

  /** Where it lies, the blood pools. */
  private bleed({ position }: Spot): void {
    const pools = this.bleedsAt < Infinity && this.pilot.staying !== undefined && this.isDue();
    if (!pools && this.walked < this.bleedsAt) return;
    this.bleedsAt = this.walked + DROPS.apart;
    this.surroundings.field.emit(position, BLOOD_SCENT, DROPS.strength);
  }

  private lookRound(spot: Spot): void {
    const { terrain, events, time, letGoAt, settings } = this.surroundings;
    const { position } = spot;
    if (distance(this.wayBack.at(-1) ?? { ...position, y: Infinity }, position) > TRACK_SPACING) {
      this.wayBack = [...this.wayBack.slice(-4), position];
    }
    // Until they are let go the hounds are no threat.
    if (time < letGoAt) return;
    const hound = nearest(this.company.hounds, position, SEES);
    const seen = hound && terrain.canSee(spot, hound.position) ? hound : undefined;
    const bays = events.filter((event) => event.kind === 'bay' && event.time > this.alarmedAt);
    const threat = seen ?? nearest(bays, position, HEARS) ?? this.smellPack(position);
    if (threat) [this.threat, this.alarmedAt] = [threat.position, time];
    // It does not wait until it hears the pack again: a trick works best with a long lead.
    if (!this.threat || time - this.alarmedAt >= ALARM) return;

    const limit = this.activity === 'hiding' ? PANICS.hiding : PANICS.usually;
    const panics =
      settings.flees &&
      this.activity !== 'leaping' &&
      seen &&
      distance(seen.position, position) < limit &&
      time - this.plannedAt > 2;
    const danger = this.danger(spot, this.threat);
    if (panics) this.take('flees', flee({ ...danger, haunts: [] }));
    else if (!this.escape || (this.escape === 'flees' && time - this.plannedAt > RETHINKS)) this.planEscape(danger);
  }

  /** It cannot tell how far off they are, only that they are upwind. */
  private smellPack(position: Point): { position: Point } | undefined {
    const { field } = this.surroundings;
    const smells =
      field.options.air && this.company.hounds.length > 0
        ? field.sniff(position, { radius: 0, ignore: this.scents })
        : [];
    const from = smells.find(({ scent, kind }) => scent === HOUND_SCENT && kind === 'air')?.from;
    if (from && this.surroundings.time - this.alarmedAt > ALARM) this.smelledPackAt = this.surroundings.time;
    return from && { position: ahead(position, Math.atan2(from.x, from.z), HEARS) };
  }

  private danger(spot: Spot, threat: Point): Danger {
    return {
      surroundings: this.surroundings,
      spot,
      threat,
      track: this.wayBack,
      herd: this.company.deer,
      haunts: this.haunts,
    };
  }

  private planEscape(danger: Danger): void {
    const { settings, random, time } = this.surroundings;
    const isFresh = time < this.boltsUntil + STAMINA;
    const names = (Object.keys(tricks) as TrickName[]).filter(
      (name) => settings[name] && name !== this.lastTrick && !(isFresh && name === 'hides'),
    );
    while (names.length > 0) {
      const [name] = names.splice(Math.floor(random.next() * names.length), 1);
      const legs = tricks[name](danger);
      if (legs) return this.take((this.lastTrick = name), legs);
    }
    this.plannedAt = this.surroundings.time;
    if (settings.flees && !this.escape) this.take('flees', flee(danger));
  }

  private take(escape: TrickName | 'flees', legs: readonly Leg[]): void {
    this.escape = escape;
    this.plannedAt = this.surroundings.time;
    this.pilot.plan(legs);
  }
}

/** The player's fox. */
export class SteeredFox extends Prey {
  override readonly steered = true;
  /** Radians, or `undefined` to stand. */
  course: number | undefined = undefined;
  /** The game is won or lost, and the steering has ended. */
  hasFinished = false;

  override think(): void {
    if (this.caughtAt !== undefined) return;
    if (this.hasFinished) this.course = undefined;
    // Before the game opens it walks its route, so that the pack has a trail to start on.
    if (this.surroundings.time < 0) return this.pilot.walk(this.surroundings.settings.preySpeed);
    this.pilot.plan([]);
    this.pilot.run(
      this.course ?? 0,
      this.course === undefined ? 0 : this.surroundings.settings.preySpeed * FLEEING_PACE,
    );
    // Pushing against a wall is the player's own choice.
    this.pilot.wantsToMove = false;
    this.activity = this.course === undefined ? 'resting' : 'fleeing';
  }
}
