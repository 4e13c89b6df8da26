import { resized } from '../graph/runs.js';
import type { Point } from '../point.js';
import { AREA_IDS, decayClassOf } from './field-options.js';
import { MOST_NATURES } from './natures.js';
import { PolygonSet } from './polygon-set.js';

/** The `time` of a record that only drifted in: nobody set foot there. */
export const DRIFTED = -Infinity;

/** The low bits of a tag: whether the record is a footprint, and whether it has more to tell than its time. */
const FOOTPRINT = 1;
const PLACED = 2;
/** Above those come its nature and its id. */
const NATURE_SHIFT = 2;
const ID_SHIFT = 10;

/**
 * Every polygon's records `(scent id, strength, time, point)` in flat arrays. A polygon owns `capacity` slots, and uses those
 * from `first(polygon)` up to `end(polygon)`. They are strongest first once it has been through `tidy`.
 */
export class ScentLists {
  /** By slot: a strength times the unit of its decay class. */
  stored = new Float64Array(0);
  /** By decay class. They grow as scent decays. */
  readonly units: Float64Array;
  /** Each polygon that has a record, and some that have lost theirs. */
  readonly scented = new PolygonSet();
  private counts = new Uint16Array(0);
  /** By slot: the scent's id and nature, and flags. */
  private tags = new Int32Array(0);
  /** By slot, for footprints only. */
  times = new Float64Array(0);
  /** Four to a slot, for placed footprints only: x, y, z and a clock. Any other lies at the centre, by the field's own clock. */
  private places = new Float32Array(0);

  /** Diffusion's second set of lists shares the times and places of the first: a polygon's are read before they are rewritten. */
  constructor(
    /** By polygon. */
    public areaIds: Uint8Array,
    readonly capacity: number,
    public faintest: number,
    /** How many there are. */
    readonly natures: number,
    sharing?: ScentLists,
  ) {
    this.units = new Float64Array(natures * AREA_IDS).fill(1);
    this.fit(areaIds, sharing);
  }

  /** Makes room for a mesh that may have grown. */
  fit(areaIds: Uint8Array, sharing?: ScentLists): void {
    const slots = areaIds.length * this.capacity;
    this.areaIds = areaIds;
    this.stored = resized(this.stored, slots);
    this.scented.fit(areaIds.length);
    this.counts = resized(this.counts, areaIds.length);
    this.tags = resized(this.tags, slots);
    this.times = sharing?.times ?? resized(this.times, slots);
    this.places = sharing?.places ?? resized(this.places, 4 * slots);
  }

  first(polygon: number): number {
    return polygon * this.capacity;
  }

  end(polygon: number): number {
    return polygon * this.capacity + this.counts[polygon];
  }

  isEmpty(polygon: number): boolean {
    return this.counts[polygon] === 0;
  }

  isFull(polygon: number): boolean {
    return this.counts[polygon] === this.capacity;
  }

  unitOn(polygon: number, nature: number): number {
    return this.units[decayClassOf(this.areaIds[polygon], nature)];
  }

  decayClassAt(polygon: number, slot: number): number {
    return decayClassOf(this.areaIds[polygon], this.natureAt(slot));
  }

  unitAt(polygon: number, slot: number): number {
    return this.units[this.natures === 1 ? this.areaIds[polygon] : this.decayClassAt(polygon, slot)];
  }

  strengthAt(polygon: number, slot: number): number {
    return this.stored[slot] / this.unitAt(polygon, slot);
  }

  hasFaded(polygon: number, slot: number): boolean {
    return this.stored[slot] < this.faintest * this.unitAt(polygon, slot);
  }

  idAt(slot: number): number {
    return this.tags[slot] >> ID_SHIFT;
  }

  natureAt(slot: number): number {
    return (this.tags[slot] >> NATURE_SHIFT) & MOST_NATURES;
  }

  isFootprint(slot: number): boolean {
    return (this.tags[slot] & FOOTPRINT) !== 0;
  }

  timeAt(slot: number): number {
    return this.isFootprint(slot) ? this.times[slot] : DRIFTED;
  }

  /** `undefined` at the polygon's centre. */
  pointAt(slot: number): Point | undefined {
    if ((this.tags[slot] & PLACED) === 0) return undefined;
    return { x: this.places[4 * slot], y: this.places[4 * slot + 1], z: this.places[4 * slot + 2] };
  }

  clockAt(slot: number): number {
    return (this.tags[slot] & PLACED) === 0 ? 0 : this.places[4 * slot + 3];
  }

  /** Puts in a scent that the list lacks, as drift, and returns its slot. A full list drops its weakest record: −1 if that is this one. */
  insert(polygon: number, id: number, nature: number, stored: number): number {
    const count = this.counts[polygon];
    let slot = this.first(polygon) + count;
    if (count === 0) this.scented.add(polygon);
    if (count < this.capacity) this.counts[polygon] = count + 1;
    else if (stored / this.unitOn(polygon, nature) <= this.strengthAt(polygon, --slot)) return -1;
    this.tags[slot] = (id << ID_SHIFT) | (nature << NATURE_SHIFT);
    this.stored[slot] = stored;
    return this.lift(polygon, slot);
  }

  /** Makes a record a footprint. */
  stamp(slot: number, time: number, point: Point | undefined, clock: number): void {
    this.tags[slot] = (this.tags[slot] & ~PLACED) | (point ? FOOTPRINT | PLACED : FOOTPRINT);
    this.times[slot] = time;
    if (!point) return;
    const { places } = this;
    places[4 * slot] = point.x;
    places[4 * slot + 1] = point.y;
    places[4 * slot + 2] = point.z;
    places[4 * slot + 3] = clock;
  }

  /** Moves a record that has grown stronger up to its rank, and returns its slot there. */
  lift(polygon: number, slot: number): number {
    if (this.natures > 1) return this.liftAmongNatures(polygon, slot);
    for (; slot > this.first(polygon) && this.stored[slot - 1] < this.stored[slot]; slot--) this.swap(slot - 1, slot);
    return slot;
  }

  /** Sorts a list again, since natures decay at different rates, and drops what has faded. */
  tidy(polygon: number): void {
    const first = this.first(polygon);
    let count = this.counts[polygon];
    if (this.natures > 1) for (let slot = first + 1; slot < first + count; slot++) this.lift(polygon, slot);
    while (count > 0 && this.hasFaded(polygon, first + count - 1)) this.counts[polygon] = --count;
  }

  /** For lists that decay no more: puts one into the unit of plain scents, so that one unit serves for all of it. */
  makePlain(polygon: number): void {
    for (let slot = this.first(polygon); slot < this.end(polygon); slot++) {
      this.stored[slot] *= this.unitOn(polygon, 0) / this.unitAt(polygon, slot);
      this.tags[slot] &= ~(MOST_NATURES << NATURE_SHIFT);
      this.lift(polygon, slot);
    }
  }

  clear(polygon: number): void {
    this.counts[polygon] = 0;
  }

  /** Takes a record out, and closes the gap. */
  remove(polygon: number, slot: number): void {
    for (; slot + 1 < this.end(polygon); slot++) this.swap(slot, slot + 1);
    this.counts[polygon]--;
  }

  clearAll(): void {
    const { scented } = this;
    for (let polygon = scented.firstFrom(0); polygon >= 0; polygon = scented.firstFrom(polygon)) {
      this.counts[polygon] = 0;
      scented.delete(polygon);
    }
  }

  /** Visits each scented polygon, and then strikes it off if it has no record left. */
  eachScented(visit: (polygon: number) => void): void {
    const { scented } = this;
    for (let polygon = scented.firstFrom(0); polygon >= 0; polygon = scented.firstFrom(polygon + 1)) {
      visit(polygon);
      if (this.isEmpty(polygon)) scented.delete(polygon);
    }
  }

  /** Sets a 1 at the id of each scent that has not faded. */
  markScents(live: Uint8Array): void {
    for (let polygon = this.scented.firstFrom(0); polygon >= 0; polygon = this.scented.firstFrom(polygon + 1)) {
      for (let slot = this.first(polygon); slot < this.end(polygon); slot++) {
        if (!this.hasFaded(polygon, slot)) live[this.idAt(slot)] = 1;
      }
    }
  }

  /** Stored numbers in different units cannot be compared. */
  private liftAmongNatures(polygon: number, slot: number): number {
    const strength = this.strengthAt(polygon, slot);
    for (; slot > this.first(polygon) && this.strengthAt(polygon, slot - 1) < strength; slot--)
      this.swap(slot - 1, slot);
    return slot;
  }

  private swap(a: number, b: number): void {
    const { tags, stored, times, places } = this;
    const tag = tags[a];
    const strength = stored[a];
    const flags = tag | tags[b];
    tags[a] = tags[b];
    stored[a] = stored[b];
    tags[b] = tag;
    stored[b] = strength;
    if (flags & FOOTPRINT) swapIn(times, a, b);
    if (flags & PLACED) for (let at = 0; at < 4; at++) swapIn(places, 4 * a + at, 4 * b + at);
  }
}

function swapIn(numbers: Float32Array | Float64Array, a: number, b: number): void {
  const first = numbers[a];
  numbers[a] = numbers[b];
  numbers[b] = first;
}

export interface ScentRecord {
  scent: string;
  /** As of now. */
  strength: number;
  /** The field's clock at the last deposit here, or `null` if the scent only drifted in. */
  time: number | null;
}
