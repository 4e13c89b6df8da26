import type { Point } from '../point.js';
import { DRIFTED, type ScentLists } from '../store/lists.js';
import type { ScentNames } from '../store/names.js';

/** Sums shares of old lists into the next list of one polygon. */
export class Mix {
  /** By scent id: its place in the mix plus one, or 0. */
  private readonly places: Int32Array;
  /** By place. */
  private readonly ids: Int32Array;
  private readonly strengths: Float64Array;
  private readonly times: Float64Array;
  /** By place, for footprints only. */
  private readonly points: (Point | undefined)[];
  private readonly clocks: Float32Array;
  private count = 0;

  constructor(
    readonly idLimit: number,
    private readonly names: ScentNames,
  ) {
    this.places = new Int32Array(idLimit);
    this.ids = new Int32Array(idLimit);
    this.strengths = new Float64Array(idLimit);
    this.times = new Float64Array(idLimit);
    this.points = Array.from({ length: idLimit });
    this.clocks = new Float32Array(idLimit);
  }

  /** Adds a share of the polygon's own list, whose footprints keep their times and points. */
  keep(old: ScentLists, polygon: number, share: number): void {
    const unit = plainUnitOn(old, polygon);
    const floor = old.faintest * unit;
    const scale = share / unit;
    for (let slot = old.first(polygon), end = old.end(polygon); slot < end && old.stored[slot] >= floor; slot++) {
      const place = this.placeOf(old.idAt(slot));
      this.strengths[place] += old.stored[slot] * scale;
      if (!old.isFootprint(slot)) continue;
      this.times[place] = old.times[slot];
      this.points[place] = old.pointAt(slot);
      this.clocks[place] = old.clockAt(slot);
    }
  }

  /** Adds a share of a neighbour's list. A scent that is new to the mix is drift. */
  add(old: ScentLists, polygon: number, share: number): void {
    if (old.isEmpty(polygon)) return;
    const { strengths } = this;
    const { stored } = old;
    const unit = plainUnitOn(old, polygon);
    const floor = old.faintest * unit;
    const scale = share / unit;
    for (let slot = old.first(polygon), end = old.end(polygon); slot < end && stored[slot] >= floor; slot++) {
      strengths[this.placeOf(old.idAt(slot))] += stored[slot] * scale;
    }
  }

  /** Makes the mix a polygon's list, among lists whose unit was 1 at the instant of the old ones, and empties it. */
  pourInto(lists: ScentLists, polygon: number, faintest: number): void {
    const { places, ids, strengths, times, count } = this;
    if (count > lists.capacity) this.dropDrift(lists.capacity, faintest);
    for (let place = 0; place < count; place++) {
      places[ids[place]] = 0;
      if (strengths[place] < faintest) continue;
      const slot = lists.insert(polygon, ids[place], this.names.natureOf(ids[place]), strengths[place]);
      if (times[place] !== DRIFTED) lists.stamp(slot, times[place], this.points[place], this.clocks[place]);
    }
    this.count = 0;
  }

  /** The weakest drift makes room, so that none takes a footprint's place. */
  private dropDrift(capacity: number, faintest: number): void {
    const { strengths, times, count } = this;
    let excess = -capacity;
    for (let place = 0; place < count; place++) if (strengths[place] >= faintest) excess++;
    for (; excess > 0; excess--) {
      let weakest = -1;
      for (let place = 0; place < count; place++) {
        const isDrift = times[place] === DRIFTED && strengths[place] >= faintest;
        if (isDrift && (weakest < 0 || strengths[place] <= strengths[weakest])) weakest = place;
      }
      strengths[weakest] = 0;
    }
  }

  private placeOf(id: number): number {
    if (this.places[id] > 0) return this.places[id] - 1;
    const place = this.count++;
    this.places[id] = place + 1;
    this.ids[place] = id;
    this.strengths[place] = 0;
    this.times[place] = DRIFTED;
    return place;
  }
}

function plainUnitOn(old: ScentLists, polygon: number): number {
  if (old.natures > 1) old.makePlain(polygon);
  return old.units[old.areaIds[polygon]];
}
