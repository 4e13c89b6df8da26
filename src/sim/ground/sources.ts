import type { Point, ScentField } from 'navscent';
import type { Settings } from '../settings/parameters.js';
import { gap, nearest } from '../space.js';
import type { Spot, Terrain } from './terrain.js';
import type { SourceView } from '../view.js';

export const DECOY_SCENT = 'decoy';
export const CLOVER_SCENT = 'clover';
export const MOST_SOURCES = { decoy: 32, meat: 16, carcass: 16, garlic: 16, clover: 16 };

/** Seconds between deposits. */
const RENEW_EVERY = 0.5;
/** What is left of a fading scent after each renewal. */
const FADE_SHARE = 0.45;
/** Metres. `emit` scents the whole of each polygon that it touches, so about half of one more than its radius. */
const OVERHANG = 1;

/** How one kind of source behaves. Lengths are metres, and times seconds. */
interface Nature {
  readonly radius: number;
  readonly lasts: number;
  /** How long before its end it begins to fade, and how long it lasts once a hound has got to it. */
  readonly fades: number;
  readonly meal: number;
  strengthAt(age: number): number;
}

function natureOf(kind: Source['kind'], settings: Settings): Nature {
  const usual = { radius: 0.5, lasts: Infinity, fades: 6, meal: 3 };
  const { decoyRadius, decoyLife, decoyStrength, carcassStrength } = settings;
  switch (kind) {
    case 'decoy':
      return { ...usual, radius: decoyRadius, lasts: decoyLife, strengthAt: () => decoyStrength };
    case 'meat':
      // It draws hounds only while it is kept up, so it fades late.
      return { radius: 3, lasts: decoyLife, fades: 2, meal: 8, strengthAt: () => 30 };
    case 'carcass':
      return { ...usual, strengthAt: () => carcassStrength };
    case 'garlic':
      // Trampled, it reeks and then settles, so that it does not spoil every later trail.
      return { ...usual, strengthAt: (age) => (age < 15 ? 200 : 6) };
    case 'clover':
      return { ...usual, strengthAt: () => 200 };
  }
}

export class Source implements SourceView {
  life = 1;
  /** When a hound found it. */
  caughtAt: number | undefined;
  renewedAt = -Infinity;

  constructor(
    readonly id: number,
    readonly kind: SourceView['kind'],
    readonly position: Point,
    readonly radius: number,
    /** On the field's clock. */
    readonly bornAt: number,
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
    source.renewedAt = field.time;
    if (field.time >= fadesAt) this.scale(source, FADE_SHARE);
    else field.emit(source.position, source.scent, strength, Math.max(0, source.radius - OVERHANG));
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
