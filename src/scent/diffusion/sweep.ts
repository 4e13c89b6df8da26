import type { Decay } from '../field/decay.js';
import type { Flow } from './flow.js';
import { Bank, LAID as LAID_BIT, type ScentLists } from '../field/lists.js';
import type { Mesh } from '../graph/mesh.js';

// A local copy: the compiler folds a module's own constants, and loads an imported one at every use.
const LAID = LAID_BIT;

/**
 * One step of diffusion and wind over the scented ground and its rim.
 *
 * In the model a sweep happens everywhere at one instant. `begin` only sets the old lists aside; each polygon's new list
 * is then worked out ("settled") from them either a little on each tick or when someone first asks for it. So the work
 * is spread over a whole period, and no reader can tell.
 */
export class Sweep {
  /** Whether some polygons may still be unsettled. */
  running = false;
  private before: Bank;
  /** How many of the polygons that were scented it has been to, and where it goes on from. */
  private visited = 0;
  private cursor = 0;
  private readonly settledIn: Int32Array;
  private number = 0;
  private faintest = 0;
  /** By area id, at the sweep's instant: the decay unit, its inverse, and `faintest` in that unit. */
  private readonly unit = new Float64Array(256);
  private readonly perUnit = new Float64Array(256);
  private readonly floor = new Float64Array(256);
  /** The mix being gathered for one polygon; `mixOfScent` holds a scent's place in it plus one. */
  private mixOfScent = new Int32Array(256);
  private readonly mixTags: Int32Array;
  private readonly mixStrengths: Float64Array;
  private readonly mixTimes: Float64Array;

  constructor(
    private readonly mesh: Mesh,
    private readonly lists: ScentLists,
    readonly flow: Flow,
    private readonly watcher: { changed(polygon: number): void },
  ) {
    this.before = new Bank(mesh.size, lists.capacity);
    this.settledIn = new Int32Array(mesh.size);
    const mostMixed = (flow.diffused.length + 1) * lists.capacity;
    this.mixTags = new Int32Array(mostMixed);
    this.mixStrengths = new Float64Array(mostMixed);
    this.mixTimes = new Float64Array(mostMixed);
  }

  /** The previous sweep must have finished. */
  begin(decay: Decay, faintest: number, idLimit: number): void {
    const { lists, before } = this;
    this.before = lists.bank;
    lists.bank = before;
    this.visited = this.cursor = 0;
    this.number = (this.number % 0x3fffffff) + 1;
    this.faintest = faintest;
    this.running = true;
    for (let at = 0; at < decay.areaIds.length; at++) {
      const areaId = decay.areaIds[at];
      this.unit[areaId] = decay.unit[areaId];
      this.perUnit[areaId] = 1 / decay.unit[areaId];
      this.floor[areaId] = faintest * decay.unit[areaId];
    }
    if (this.mixOfScent.length < idLimit) this.mixOfScent = new Int32Array(idLimit * 2);
  }

  /** Settles polygons until `percent` of the sweep is done. */
  work(percent: number): void {
    if (!this.running) return;
    const { settledIn, number } = this;
    const { scented, counts } = this.before;
    const { linkStart, linkTarget } = this.mesh;
    for (const goal = (scented.count * percent) / 100; this.visited < goal; this.visited++) {
      const polygon = scented.firstFrom(this.cursor);
      this.cursor = polygon + 1;
      if (settledIn[polygon] !== number) this.gather(polygon);
      for (let link = linkStart[polygon], end = linkStart[polygon + 1]; link < end; link++) {
        if (settledIn[linkTarget[link]] !== number) this.gather(linkTarget[link]);
      }
    }
    if (this.visited < scented.count) return;
    // The next sweep writes into this bank, and relies on finding it empty wherever it does not write.
    for (let polygon = 0; scented.count > 0; scented.delete(polygon))
      counts[(polygon = scented.firstFrom(polygon))] = 0;
    this.running = false;
  }

  finish(): void {
    this.work(100);
  }

  /** Call before reading or changing a polygon's list. */
  settle(polygon: number): void {
    if (this.running && this.settledIn[polygon] !== this.number) this.gather(polygon);
  }

  /** Follows a change of unit in the new lists; the old ones are read in theirs. */
  rescale(areaId: number, factor: number): void {
    this.unit[areaId] *= factor;
  }

  /** Sets a 1 at the id of each scent that it has yet to carry over. */
  markScents(live: Uint8Array): void {
    if (this.running) this.before.markScents(live, this.mesh.areaIds, this.floor);
  }

  private gather(polygon: number): void {
    const { lists, flow, mixOfScent, mixTags, mixStrengths, mixTimes, perUnit, floor } = this;
    const { linkStart, linkTarget, areaIds } = this.mesh;
    const { counts, tags, strengths } = this.before;
    const { capacity, times } = lists;
    const { windy } = flow;
    const firstLink = linkStart[polygon];
    const endLink = linkStart[polygon + 1];
    const areaId = areaIds[polygon];
    const first = polygon * capacity;
    let mixed = 0;
    flow.weigh(polygon);

    if (counts[polygon] > 0) {
      const { kept } = flow;
      const keptAdrift = windy ? kept - flow.flushed : kept;
      for (let slot = first, end = first + counts[polygon]; slot < end && strengths[slot] >= floor[areaId]; slot++) {
        const tag = tags[slot];
        mixTags[mixed] = tag;
        mixStrengths[mixed] = strengths[slot] * perUnit[areaId] * ((tag & LAID) === LAID ? kept : keptAdrift);
        if ((tag & LAID) === LAID) mixTimes[mixed] = times[slot];
        mixOfScent[tag >> 1] = ++mixed;
      }
    }

    for (let link = firstLink; link < endLink; link++) {
      const other = linkTarget[link];
      const count = counts[other];
      if (count === 0) continue;
      const least = floor[areaIds[other]];
      const diffused = flow.diffused[link - firstLink] * perUnit[areaIds[other]];
      const blown = windy ? flow.blown[link - firstLink] * perUnit[areaIds[other]] : 0;
      for (let slot = other * capacity, end = slot + count; slot < end; slot++) {
        const strength = strengths[slot];
        if (strength < least) break;
        const tag = tags[slot];
        let place = mixOfScent[tag >> 1] - 1;
        if (place < 0) {
          place = mixed;
          mixOfScent[tag >> 1] = ++mixed;
          mixTags[place] = tag & ~LAID;
          mixStrengths[place] = 0;
        }
        // Wind neither lifts a ground trail nor adds to one.
        const adrift = windy && ((tag | mixTags[place]) & LAID) === 0;
        mixStrengths[place] += strength * (adrift ? diffused + blown : diffused);
      }
    }

    this.settledIn[polygon] = this.number;
    const count = this.store(polygon, mixed);
    if (count > 0 || counts[polygon] > 0) this.watcher.changed(polygon);
  }

  /** Sorts the mix into the polygon's new list. It starts in last sweep's order, so there is little to move. */
  private store(polygon: number, mixed: number): number {
    const { lists, mixOfScent, mixTags, mixStrengths, mixTimes } = this;
    const { counts, tags, strengths, scented } = lists.bank;
    const { capacity, times } = lists;
    const unit = this.unit[this.mesh.areaIds[polygon]];
    const floor = this.faintest * unit;
    const first = polygon * capacity;
    let count = 0;
    for (let place = 0; place < mixed; place++) {
      const tag = mixTags[place];
      const strength = mixStrengths[place] * unit;
      mixOfScent[tag >> 1] = 0;
      if (strength < floor) continue;
      let slot = first + count;
      if (count < capacity) count++;
      else if (strength <= strengths[--slot]) continue;
      for (; slot > first && strengths[slot - 1] < strength; slot--) {
        tags[slot] = tags[slot - 1];
        strengths[slot] = strengths[slot - 1];
        if ((tags[slot] & LAID) === LAID) times[slot] = times[slot - 1];
      }
      tags[slot] = tag;
      strengths[slot] = strength;
      if ((tag & LAID) === LAID) times[slot] = mixTimes[place];
    }
    counts[polygon] = count;
    if (count > 0) scented.add(polygon);
    return count;
  }
}
