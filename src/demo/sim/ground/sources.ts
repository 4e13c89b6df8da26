import type { Point, ScentField } from 'navscent';
import { Area } from '../../level/level.js';
import { STEP } from '../basics/clock.js';
import type { Random } from '../basics/random.js';
import { distance, nearest } from '../basics/space.js';
import type { PlacedThing } from '../plans/plan-schema.js';
import { REEKS, sourceThings, things, type SourceKind } from '../plans/things.js';
import type { Settings } from '../settings/parameters.js';
import type { SourceView } from '../view.js';
import type { Spot, Terrain } from './terrain.js';

export const DECOY_SCENT = 'decoy';
export const CLOVER_SCENT = 'clover';

/** Seconds between deposits. */
const RENEW_EVERY = 0.5;
/** What is left of a fading scent after each renewal. */
const FADE_SHARE = 0.45;
/** Metres. `emit` scents the whole of each polygon that it touches, so about half of one more than its radius. */
const OVERHANG = 1;

/** Metres between patches of wild garlic. */
const APART = 25;
/** Seconds, at most, for which what lay there before a chase spreads its scent again, and of each step of that. */
const RESPREAD = { seconds: 10, every: 0.5 };

/** What an animal carries from a roll, until a time of the field's. */
export interface Stink {
  readonly scent: string;
  readonly strength: number;
  readonly radius: number;
  readonly until: number;
}

/** A source as a plan has it. */
export type PlacedSource = PlacedThing & { readonly kind: SourceKind };

export class Source implements SourceView {
  life = 1;
  smells = true;
  /** When a hound found it. */
  caughtAt: number | undefined;
  renewedAt = -Infinity;

  constructor(
    readonly id: number,
    readonly placed: PlacedSource,
    readonly position: Point,
    readonly radius: number,
    /** On the field's clock; with none it stays fresh. Garlic is born anew whenever it is trampled. */
    public bornAt: number | undefined,
    public endsAt: number,
  ) {}

  get kind(): SourceKind {
    return this.placed.kind;
  }

  get scent(): string {
    return this.kind;
  }
}

/** Things that lie still and give off scent. */
export class Sources {
  all: readonly Source[] = [];
  /** Those that have worn off or been eaten. */
  spent: readonly Source[] = [];
  private nextId = 1;

  constructor(
    private readonly surroundings: {
      readonly field: ScentField;
      readonly terrain: Terrain;
      readonly settings: Settings;
    },
  ) {}

  ofKind(kind: Source['kind']): Source[] {
    return this.all.filter((source) => source.kind === kind);
  }

  /** `earlier` is how many seconds before the moment that it is given for it is put down. */
  add(placed: PlacedSource, spot: Spot, earlier = 0): void {
    const { field, settings } = this.surroundings;
    const { kind, radius = sourceThings[kind].radius(settings), age, lasts = Infinity } = placed;
    const bornAt = age === undefined ? undefined : field.time - age + earlier;
    const source = new Source(this.nextId++, placed, spot.position, radius, bornAt, (bornAt ?? field.time) + lasts);
    this.all = [...this.all, source];
    this.renew(source);
  }

  /** A new one, which wears off if its kind does. In a plan made of this chase it will not. */
  drop(kind: SourceKind, spot: Spot): void {
    const { settings, field } = this.surroundings;
    this.add({ kind, at: spot.position }, spot);
    const lasts = sourceThings[kind].lasts?.(settings);
    if (lasts) Object.assign(this.all[this.all.length - 1], { bornAt: field.time, endsAt: field.time + lasts });
  }

  /** Puts down what a plan has. Whatever has lain there for a while has spread its scent. */
  stage(all: readonly (readonly [PlacedSource, Spot])[]): void {
    const spread = Math.min(RESPREAD.seconds, Math.max(0, ...all.map(([{ age = 0 }]) => age)));
    for (const [placed, spot] of all) this.add(placed, spot, spread);
    for (let left = spread; left > 0; left -= RESPREAD.every) {
      this.surroundings.field.advance(Math.min(left, RESPREAD.every));
      this.update();
    }
  }

  /** Takes its scent with it. */
  remove(source: Source): void {
    this.scale(source, 0);
    this.all = this.all.filter((other) => other !== source);
  }

  rollIn(source: Source): Stink {
    const { field, settings } = this.surroundings;
    if (source.kind === 'garlic' && source.bornAt !== undefined) source.bornAt = field.time;
    const { clings, strength } = sourceThings[source.kind];
    return {
      scent: source.scent,
      strength: clings.share * strength(settings, 0),
      radius: clings.radius,
      until: field.time + clings.seconds,
    };
  }

  /** Puts as many patches of wild garlic as the settings ask for on the grass, well apart. */
  sowGarlic(random: Random): void {
    const { terrain, settings } = this.surroundings;
    const { graph, refs } = terrain;
    const hectares = refs.reduce((sum, ref) => sum + graph.area(ref), 0) / 1e4;
    const cost = (centre: Point, ref: number): number =>
      (graph.areaId(ref) === Area.grass ? 0 : APART) +
      Math.max(0, ...this.all.map(({ position }) => APART - distance(position, centre)));
    for (let left = Math.min(things.garlic.most - 1, Math.round(hectares * settings.garlic)); left > 0; left--) {
      const spot = terrain.choose(random, cost);
      this.add({ kind: 'garlic', at: spot.position, age: REEKS }, spot);
    }
  }

  consume(source: Source): void {
    source.caughtAt = this.surroundings.field.time;
    source.endsAt = source.caughtAt + sourceThings[source.kind].meal;
  }

  update(): void {
    const { time } = this.surroundings.field;
    for (const source of this.all) {
      const left = source.endsAt - time;
      if (Number.isFinite(left))
        source.life = Math.max(0, left / (source.endsAt - (source.caughtAt ?? source.bornAt ?? 0)));
      if (left <= 0) {
        this.remove(source);
        this.spent = [...this.spent, source].slice(-things.decoy.most);
      } else if (time - source.renewedAt >= RENEW_EVERY) this.renew(source);
    }
  }

  private renew(source: Source): void {
    const { field, settings } = this.surroundings;
    const thing = sourceThings[source.kind];
    const age = field.time - (source.bornAt ?? field.time);
    const strength = age < -STEP ? 0 : thing.strength(settings, age);
    const fadesAt = Math.max(source.endsAt - thing.fades, source.caughtAt ?? (source.bornAt ?? 0) + 2);
    [source.renewedAt, source.smells] = [field.time, strength > 0];
    if (field.time >= fadesAt) this.scale(source, FADE_SHARE);
    else if (source.smells) field.emit(source.position, source.scent, strength, Math.max(0, source.radius - OVERHANG));
  }

  /** Weakens the scent on all ground that it has reached and that no other source of its kind is nearer to. */
  private scale(source: Source, share: number): void {
    const { field, terrain } = this.surroundings;
    const { scent, position, radius } = source;
    const kin = this.ofKind(source.kind);
    const isOwn = (ref: number): boolean => {
      const centre = terrain.graph.centre(ref);
      const reached = field.strength(ref, scent) > 0 || distance(centre, position) <= radius;
      return reached && nearest(kin, centre) === source;
    };
    const spot = terrain.snap(position, 4);
    for (const ref of spot ? terrain.flood(spot.ref, isOwn) : []) field.erase(ref, scent, 1 - share);
  }
}
