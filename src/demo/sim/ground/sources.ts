import type { Point, ScentField } from 'navscent';
import { Area } from '../../level/level.js';
import { MOST_SOURCES } from '../cast.js';
import type { Random } from '../random.js';
import type { Settings } from '../settings/parameters.js';
import { gap, nearest } from '../space.js';
import type { Spot, Terrain } from './terrain.js';
import type { SourceView } from '../view.js';

export const DECOY_SCENT = 'decoy';
export const CLOVER_SCENT = 'clover';

/** Seconds for which trampled garlic reeks. */
const REEKS = 15;
/** Seconds between deposits. */
const RENEW_EVERY = 0.5;
/** What is left of a fading scent after each renewal. */
const FADE_SHARE = 0.45;
/** Metres. `emit` scents the whole of each polygon that it touches, so about half of one more than its radius. */
const OVERHANG = 1;

/** Metres across half a patch of wild garlic, and between patches. */
const PATCH = { radius: 2, apart: 25 };

/** How one kind of source behaves. Lengths are metres, and times seconds. */
interface Nature {
  readonly radius: number;
  readonly lasts: number;
  /** How long before its end it begins to fade, and how long it lasts once a hound has got to it. */
  readonly fades: number;
  readonly meal: number;
  /** To an animal that rolls in it: that share of its strength, how far round the animal, and for how long. */
  readonly clings: { readonly share: number; readonly radius: number; readonly seconds: number };
  strengthAt(age: number): number;
}

/** What an animal carries from a roll, until a time of the field's. */
export interface Stink {
  readonly scent: string;
  readonly strength: number;
  readonly radius: number;
  readonly until: number;
}

function natureOf(kind: Source['kind'], settings: Settings): Nature {
  const usual = { radius: 0.5, lasts: Infinity, fades: 6, meal: 3, clings: { share: 0.06, radius: 0, seconds: 5 } };
  const { decoyRadius, decoyLife, decoyStrength, carcassStrength } = settings;
  switch (kind) {
    case 'decoy':
      return { ...usual, radius: decoyRadius, lasts: decoyLife, strengthAt: () => decoyStrength };
    case 'meat':
      // It draws hounds only while it is kept up, so it fades late.
      return { ...usual, radius: 3, lasts: decoyLife, fades: 2, meal: 8, strengthAt: () => 30 };
    case 'carcass':
      return { ...usual, strengthAt: () => carcassStrength };
    case 'garlic':
      // It reeks only while it is freshly trampled, so that it does not spoil every trail.
      return { ...usual, clings: { share: 0.1, radius: 3, seconds: 40 }, strengthAt: (age) => (age < REEKS ? 200 : 0) };
    case 'clover':
      return { ...usual, strengthAt: () => 200 };
  }
}

export class Source implements SourceView {
  life = 1;
  smells = true;
  /** When a hound found it. */
  caughtAt: number | undefined;
  renewedAt = -Infinity;

  constructor(
    readonly id: number,
    readonly kind: SourceView['kind'],
    readonly position: Point,
    readonly radius: number,
    /** On the field's clock. Garlic is born anew whenever it is trampled. */
    public bornAt: number,
    public endsAt: number,
  ) {}

  get scent(): string {
    return this.kind;
  }
}

/** Things that lie still and give off scent. */
export class Sources {
  all: readonly Source[] = [];
  private nextId = 1;

  constructor(
    private readonly habitat: { readonly field: ScentField; readonly terrain: Terrain; readonly settings: Settings },
  ) {}

  ofKind(kind: Source['kind']): Source[] {
    return this.all.filter((source) => source.kind === kind);
  }

  /** `lasts` and `age` are seconds from when it was first placed. */
  add(kind: Source['kind'], spot: Spot, radius?: number, lasts?: number, age = 0): void {
    const { field, settings } = this.habitat;
    const nature = natureOf(kind, settings);
    const bornAt = field.time - age;
    const endsAt = bornAt + (lasts ?? nature.lasts);
    const source = new Source(this.nextId++, kind, spot.position, radius ?? nature.radius, bornAt, endsAt);
    this.all = [...this.all, source];
    this.renew(source);
  }

  /** Takes its scent with it. */
  remove(source: Source): void {
    this.scale(source, 0);
    this.all = this.all.filter((other) => other !== source);
  }

  rollIn(source: Source): Stink {
    const { field, settings } = this.habitat;
    if (source.kind === 'garlic') source.bornAt = field.time;
    const { clings, strengthAt } = natureOf(source.kind, settings);
    return {
      scent: source.scent,
      strength: clings.share * strengthAt(0),
      radius: clings.radius,
      until: field.time + clings.seconds,
    };
  }

  /** Puts as many patches of wild garlic as the settings ask for on the grass, well apart. */
  sowGarlic(random: Random): void {
    const { terrain, settings } = this.habitat;
    const { graph, refs } = terrain;
    const hectares = refs.reduce((sum, ref) => sum + graph.area(ref), 0) / 1e4;
    const cost = (centre: Point, ref: number): number =>
      (graph.areaId(ref) === Area.grass ? 0 : PATCH.apart) +
      Math.max(0, ...this.all.map(({ position }) => PATCH.apart - gap(position, centre)));
    for (let left = Math.min(MOST_SOURCES.garlic - 1, Math.round(hectares * settings.garlic)); left > 0; left--) {
      this.add('garlic', terrain.choose(random, cost), PATCH.radius, Infinity, REEKS);
    }
  }

  consume(source: Source): void {
    source.caughtAt = this.habitat.field.time;
    source.endsAt = source.caughtAt + natureOf(source.kind, this.habitat.settings).meal;
  }

  update(): void {
    const { time } = this.habitat.field;
    for (const source of this.all) {
      const left = source.endsAt - time;
      if (Number.isFinite(left)) source.life = Math.max(0, left / (source.endsAt - (source.caughtAt ?? source.bornAt)));
      if (left <= 0) this.remove(source);
      else if (time - source.renewedAt >= RENEW_EVERY) this.renew(source);
    }
  }

  private renew(source: Source): void {
    const { field, settings } = this.habitat;
    const { fades, strengthAt } = natureOf(source.kind, settings);
    const strength = strengthAt(field.time - source.bornAt);
    const fadesAt = Math.max(source.endsAt - fades, source.caughtAt ?? source.bornAt + 2);
    [source.renewedAt, source.smells] = [field.time, strength > 0];
    if (field.time >= fadesAt) this.scale(source, FADE_SHARE);
    else if (source.smells) field.emit(source.position, source.scent, strength, Math.max(0, source.radius - OVERHANG));
  }

  /** Weakens the scent on all ground that it has reached and that no other source of its kind is nearer to. */
  private scale(source: Source, share: number): void {
    const { field, terrain } = this.habitat;
    const { scent, position, radius } = source;
    const kin = this.ofKind(source.kind);
    const isOwn = (ref: number): boolean => {
      const centre = terrain.graph.centre(ref);
      const reached = field.strength(ref, scent) > 0 || gap(centre, position) <= radius;
      return reached && nearest(kin, centre) === source;
    };
    const spot = terrain.snap(position, 4);
    for (const ref of spot ? terrain.flood(spot.ref, isOwn) : []) field.erase(ref, scent, 1 - share);
  }
}
