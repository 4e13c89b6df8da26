import { ScentLists } from '../store/lists.js';
import type { PendingChange, ScentStore } from '../store/store.js';
import { resized } from '../graph/runs.js';
import { diffuse } from './diffuse.js';
import type { Flow } from './flow.js';
import { Mix } from './mix.js';

/**
 * One step of diffusion, over the scented polygons and their neighbours.
 *
 * In the model a sweep happens everywhere at one instant. `begin` only sets the old lists aside. Each polygon's new list
 * is then worked out ("settled") from them, a few on each tick or when someone first asks for it. So the work is spread
 * over a whole period, and no reader can tell.
 */
export class Sweep implements PendingChange {
  /** The lists at the sweep's instant. */
  private old: ScentLists;
  private mix: Mix;
  /** By polygon: the number of the sweep that last settled it. */
  private settledIn: Int32Array;
  private number = 0;
  /** How many of the polygons that were scented it has been to, and where it goes on from. */
  private visited = 0;
  private cursor = 0;

  constructor(
    private readonly store: ScentStore,
    readonly flow: Flow,
  ) {
    const { areaIds, capacity, faintest, natures } = store.lists;
    this.old = new ScentLists(areaIds, capacity, faintest, natures, store.lists);
    this.mix = new Mix(0, store.names);
    this.settledIn = new Int32Array(store.graph.mesh.room);
  }

  /** Whether it was made for the lists that the store has now. */
  get fits(): boolean {
    return this.old.times === this.store.lists.times;
  }

  /** Call after the store has taken in tiles, with the polygons that are new or have other links. It leaves them as they are. */
  passOver(polygons: readonly number[]): void {
    const { store, flow } = this;
    flow.mesh = store.graph.mesh;
    this.old.fit(flow.mesh.areaIds, store.lists);
    this.settledIn = resized(this.settledIn, flow.mesh.room);
    for (const polygon of polygons) {
      this.settledIn[polygon] = this.number;
      flow.noteChange(polygon);
    }
  }

  /** The previous sweep must have finished. */
  begin(): void {
    const { store } = this;
    [this.old, store.lists] = [store.lists, this.old];
    store.lists.units.fill(1);
    store.lists.faintest = this.old.faintest;
    if (this.mix.idLimit < store.names.idLimit) this.mix = new Mix(2 * store.names.idLimit, store.names);
    this.visited = this.cursor = 0;
    this.number = (this.number % 0x3fffffff) + 1;
    store.pending = this;
  }

  /** Settles polygons until a share of the sweep is done. */
  work(share: number): void {
    if (this.store.pending !== this) return;
    const { old } = this;
    const { linkStart, linkTarget } = this.flow.mesh;
    for (const goal = old.scented.count * Math.min(1, share); this.visited < goal; this.visited++) {
      const polygon = old.scented.firstFrom(this.cursor);
      this.cursor = polygon + 1;
      this.settle(polygon);
      for (let link = linkStart[polygon], end = this.flow.mesh.linkEnd(polygon); link < end; link++) {
        // A scented neighbour has a turn of its own.
        if (old.isEmpty(linkTarget[link])) this.settle(linkTarget[link]);
      }
    }
    if (this.visited < old.scented.count) return;
    // The next sweep fills these lists.
    old.clearAll();
    this.store.pending = undefined;
  }

  finish(): void {
    this.work(1);
  }

  settle(polygon: number): void {
    if (this.settledIn[polygon] !== this.number) this.workOut(polygon);
  }

  markScents(live: Uint8Array): void {
    this.old.markScents(live);
  }

  private workOut(polygon: number): void {
    const { store, old, flow, mix } = this;
    this.settledIn[polygon] = this.number;
    diffuse(polygon, old, flow, mix);
    mix.pourInto(store.lists, polygon, old.faintest);
    if (!store.lists.isEmpty(polygon) || !old.isEmpty(polygon)) store.changed(polygon);
  }
}
