import { Air } from '../air/air.js';
import type { ScentGraph } from '../graph/graph.js';
import { ClosedGround } from './closed-ground.js';
import { Doors } from './doors.js';
import { AREA_IDS, holdOf, type FieldOptions } from './field-options.js';
import { ScentLists, type ScentRecord } from './lists.js';
import { ScentNames } from './names.js';
import { ParkedScent } from './parked.js';

/** A change to all the lists that has happened in the model, and is worked out for each polygon when it is needed. */
export interface PendingChange {
  settle(polygon: number): void;
  finish(): void;
  /** Sets a 1 at the id of each scent that it has yet to carry over. */
  markScents(live: Uint8Array): void;
}

/** A field's state, by polygon index. It trusts its arguments. */
export class ScentStore {
  time = 0;
  /** By area id: the half-lives that have gone by on that class of ground. */
  readonly halvings = new Float64Array(AREA_IDS);
  /** The area ids that are or were in use; only these are counted for. */
  areaIds: readonly number[] = [];
  lists!: ScentLists;
  closed: ClosedGround;
  readonly doors: Doors = new Doors(this);
  readonly parked: ParkedScent = new ParkedScent(this);
  /** By each field that it has merged from: what to add to that field's clock, and the latest that it has read. */
  senders = new Map<number, { offset: number; latest: number }>();
  air: Air | undefined;
  pending: PendingChange | undefined = undefined;
  /** By area id; far quicker to look up than the options' `surfaces`. */
  holds: Float64Array;
  listeners: readonly ((ref: number) => void)[] = [];
  readonly names = new ScentNames((live) => {
    this.lists.markScents(live);
    this.pending?.markScents(live);
  });

  constructor(
    public graph: ScentGraph,
    public options: FieldOptions,
  ) {
    this.holds = holdsOf(options);
    this.closed = new ClosedGround(graph);
    this.air = options.air ? new Air(0) : undefined;
    this.startOn(graph);
  }

  /** Moves to a graph, with empty lists. */
  startOn(graph: ScentGraph): void {
    this.graph = graph;
    // Another field may be on it, so neither may change it from now on.
    graph.owner = undefined;
    this.countFor(Array.from(graph.mesh.polygons(), (polygon) => graph.mesh.areaIds[polygon]));
    this.lists = new ScentLists(graph.mesh.areaIds, this.options.capacity, this.options.faintest);
  }

  countFor(areaIds: readonly number[]): void {
    this.areaIds = [...new Set([...this.areaIds, ...new Set(areaIds)])];
  }

  takesScent(polygon: number): boolean {
    return this.holds[this.lists.areaIds[polygon]] > 0;
  }

  /** Brings a polygon's list up to now. Call it before reading or changing one. */
  refresh(polygon: number): void {
    this.pending?.settle(polygon);
    this.lists.dropFaded(polygon);
  }

  /** The slot that holds a scent in a refreshed list, or −1. */
  slotOf(polygon: number, scent: string): number {
    const { lists, names } = this;
    for (let slot = lists.first(polygon), end = lists.end(polygon); slot < end; slot++) {
      if (names.nameOf(lists.idAt(slot)) === scent) return slot;
    }
    return -1;
  }

  read(polygon: number): ScentRecord[] {
    this.refresh(polygon);
    const { lists, names } = this;
    const records: ScentRecord[] = [];
    for (let slot = lists.first(polygon); slot < lists.end(polygon); slot++) {
      const strength = lists.stored[slot] / lists.unitOn(polygon);
      const time = lists.isFootprint(slot) ? lists.timeAt(slot) : null;
      records.push({ scent: names.nameOf(lists.idAt(slot)), strength, time });
    }
    return records;
  }

  changed(polygon: number): void {
    for (let at = 0; at < this.listeners.length; at++) this.listeners[at](this.graph.mesh.refs[polygon]);
  }

  erase(polygon: number, scent: string | undefined, share: number): void {
    this.refresh(polygon);
    const { lists, names } = this;
    for (let slot = lists.first(polygon); slot < lists.end(polygon); slot++) {
      if (scent === undefined || names.nameOf(lists.idAt(slot)) === scent) lists.stored[slot] *= 1 - share;
      lists.lift(polygon, slot);
    }
    this.changed(polygon);
  }

  configure(options: FieldOptions): void {
    const { capacity, surfaces, faintest } = this.options;
    // Other options leave the lists as they are, and may change on every frame.
    if (options.capacity !== capacity || options.surfaces !== surfaces || options.faintest < faintest)
      this.refill(options);
    this.options = options;
    this.air = options.air ? (this.air ?? new Air(this.time)) : undefined;
    this.lists.faintest = options.faintest;
  }

  /** Copies the lists into ones that suit new options. What has faded under the old options stays gone. */
  private refill(options: FieldOptions): void {
    this.pending?.finish();
    this.holds = holdsOf(options);
    const old = this.lists;
    const lists = new ScentLists(old.areaIds, options.capacity, options.faintest);
    lists.units.set(old.units);
    old.eachScented((polygon) => {
      this.refresh(polygon);
      this.changed(polygon);
      if (!this.takesScent(polygon)) return;
      for (let slot = old.first(polygon); slot < old.end(polygon); slot++) {
        lists.insert(polygon, old.idAt(slot), old.stored[slot], old.timeAt(slot));
      }
    });
    this.lists = lists;
  }
}

function holdsOf(options: FieldOptions): Float64Array {
  return Float64Array.from({ length: AREA_IDS }, (_, areaId) => holdOf(options, areaId));
}
