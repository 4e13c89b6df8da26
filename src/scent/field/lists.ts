import { PolygonSet } from './polygon-set.js';

/** The low bit of a tag: set when the scent was laid here, clear when it only drifted in. The rest is the scent's id. */
export const LAID = 1;

/** Every polygon's records, strongest first, in `capacity` slots from `polygon × capacity`. */
export class Bank {
  readonly counts: Uint16Array;
  readonly tags: Int32Array;
  /** In the decay unit of the polygon's ground. */
  readonly strengths: Float64Array;
  /** Each polygon that has a record, and some that have lost theirs. */
  readonly scented: PolygonSet;

  constructor(
    size: number,
    private readonly capacity: number,
  ) {
    this.counts = new Uint16Array(size);
    this.tags = new Int32Array(size * capacity);
    this.strengths = new Float64Array(size * capacity);
    this.scented = new PolygonSet(size);
  }

  /** Sets a 1 at the id of each record that reaches its ground's floor. */
  markScents(live: Uint8Array, areaIds: Uint8Array, floors: Float64Array): void {
    const { counts, tags, strengths, scented, capacity } = this;
    for (let polygon = scented.firstFrom(0); polygon >= 0; polygon = scented.firstFrom(polygon + 1)) {
      const floor = floors[areaIds[polygon]];
      for (let slot = polygon * capacity, end = slot + counts[polygon]; slot < end; slot++) {
        if (strengths[slot] >= floor) live[tags[slot] >> 1] = 1;
      }
    }
  }

  /** Multiplies every strength on one class of ground. */
  rescale(areaIds: Uint8Array, areaId: number, factor: number): void {
    const { counts, strengths, scented, capacity } = this;
    for (let polygon = scented.firstFrom(0); polygon >= 0; polygon = scented.firstFrom(polygon + 1)) {
      if (areaIds[polygon] !== areaId) continue;
      for (let slot = polygon * capacity, end = slot + counts[polygon]; slot < end; slot++) strengths[slot] *= factor;
    }
  }
}

/** The bounded, sorted lists. It knows nothing of time or geometry. */
export class ScentLists {
  bank: Bank;
  /** By slot: the last deposit, where the tag says that there was one. */
  readonly times: Float64Array;

  constructor(
    size: number,
    readonly capacity: number,
  ) {
    this.bank = new Bank(size, capacity);
    this.times = new Float64Array(size * capacity);
  }

  /** The slot that holds a scent, or −1. */
  find(polygon: number, id: number): number {
    const { counts, tags } = this.bank;
    const first = polygon * this.capacity;
    for (let slot = first, end = first + counts[polygon]; slot < end; slot++) if (tags[slot] >> 1 === id) return slot;
    return -1;
  }

  /** Puts in a scent that the list lacks; if the list is full, its weakest record goes, which may be this one. */
  insert(polygon: number, tag: number, strength: number, time: number): void {
    const slot = this.makeRoom(polygon, strength);
    if (slot < 0) return;
    this.bank.tags[slot] = tag;
    this.bank.strengths[slot] = strength;
    this.times[slot] = time;
    this.lift(polygon, slot);
  }

  /** The last slot, for a new record to be written to and lifted from; −1 if the list is full of stronger ones. */
  makeRoom(polygon: number, strength: number): number {
    const { counts, strengths, scented } = this.bank;
    const slot = polygon * this.capacity + counts[polygon];
    if (counts[polygon] === this.capacity) return strength > strengths[slot - 1] ? slot - 1 : -1;
    counts[polygon]++;
    scented.add(polygon);
    return slot;
  }

  /** Moves a record that has grown stronger up to its rank. */
  lift(polygon: number, slot: number): void {
    const { tags, strengths } = this.bank;
    const { times } = this;
    const tag = tags[slot];
    const strength = strengths[slot];
    const time = times[slot];
    for (const first = polygon * this.capacity; slot > first && strengths[slot - 1] < strength; slot--) {
      tags[slot] = tags[slot - 1];
      strengths[slot] = strengths[slot - 1];
      times[slot] = times[slot - 1];
    }
    tags[slot] = tag;
    strengths[slot] = strength;
    times[slot] = time;
  }

  remove(polygon: number, slot: number): void {
    const { counts, tags, strengths } = this.bank;
    const end = polygon * this.capacity + counts[polygon]--;
    for (const column of [tags, strengths, this.times]) column.copyWithin(slot, slot + 1, end);
  }

  /** Visits each scented polygon, and then strikes it off if it has no record left. */
  eachScented(visit: (polygon: number) => void): void {
    const { scented, counts } = this.bank;
    for (let polygon = scented.firstFrom(0); polygon >= 0; polygon = scented.firstFrom(polygon + 1)) {
      visit(polygon);
      if (counts[polygon] === 0) scented.delete(polygon);
    }
  }

  eachSlot(polygon: number, visit: (slot: number) => void): void {
    for (let rank = 0; rank < this.bank.counts[polygon]; rank++) visit(polygon * this.capacity + rank);
  }

  /** Adds another store's list to one of this store's, each strength times `scale`. */
  copy(from: ScentLists, source: number, target: number, scale = 1): void {
    const { tags, strengths } = from.bank;
    from.eachSlot(source, (slot) => this.insert(target, tags[slot], strengths[slot] * scale, from.times[slot]));
  }
}
