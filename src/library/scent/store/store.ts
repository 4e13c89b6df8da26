import { Air } from '../air/air.js';
import { centreOf, type Outline } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { Doors } from './doors.js';
import { AREA_IDS, decayClassOf, holdsOf, type FieldSettings } from './field-options.js';
import { ScentLists, type ScentRecord } from './lists.js';
import { ScentNames } from './names.js';
import { NatureTable } from './natures.js';
import { isFootprint, type PlacedRecord } from './placed-record.js';
import { RecordsByPlace } from './records-by-place.js';

/** A change to all the lists that has happened in the model, and is worked out for each polygon when it is needed. */
export interface PendingChange {
  settle(polygon: number): void;
  finish(): void;
  /** Sets a 1 at the id of each scent that it has yet to carry over. */
  markScents(live: Uint8Array): void;
}

/** The latest footprint of one scent that was erased from a polygon, with that polygon's centre for its point. */
export interface Erasure extends PlacedRecord {
  readonly outline: Outline;
  /** The share of its strength that was left. */
  readonly left: number;
  /** When this field did it, or heard of it. */
  readonly erasedAt: number;
  /** When it is forgotten, even if its footprints would not have faded. */
  readonly until: number;
}

/** How the clock of a field that was merged from stands to this one's. */
export interface Clock {
  /** Marks the footprints that it timed. */
  readonly key: number;
  /** What to add to its reading. */
  offset: number;
  /** The field from which this one hears that reading: itself, or one that passes its footprints on. */
  via: number;
  /** The latest reading so far, and since when all new ones have come late. */
  latest: number;
  lateSince?: number;
}

/** A field's state, by polygon index. It trusts its arguments. */
export class ScentStore {
  time = 0;
  natures: NatureTable;
  /** By decay class: the half-lives that have gone by. */
  halvings: Float64Array;
  /** The area ids that are or were in use; only these are counted for. */
  areaIds: readonly number[] = [];
  lists!: ScentLists;
  readonly doors: Doors = new Doors(this);
  /** Scent with no ground under it, or that a rebuild has crowded out. */
  readonly parked: RecordsByPlace<PlacedRecord> = new RecordsByPlace(this);
  readonly erasures: RecordsByPlace<Erasure> = new RecordsByPlace(this);
  /** Metres from the point of any erasure to its furthest corner, at the most. */
  widestErasure = 0;
  /** What other fields know this one by. It is drawn at the first extract. */
  id: number | undefined = undefined;
  /** By the id of their field. The one that was heard of longest ago comes first. */
  clocks = new Map<number, Clock>();
  /** For diffusion, which takes up a change of doors at its next sweep. */
  onDoor: ((polygon: number) => void) | undefined = undefined;
  readonly air: Air = new Air(this);
  pending: PendingChange | undefined = undefined;
  /** By area id; far quicker to look up than the options' `surfaces`. */
  holds: Float64Array;
  listeners: readonly ((ref: number) => void)[] = [];
  readonly names = new ScentNames(
    (live) => {
      this.lists.markScents(live);
      this.pending?.markScents(live);
    },
    (name) => this.natures.of(name),
  );

  constructor(
    public graph: ScentGraph,
    public options: FieldSettings,
  ) {
    this.holds = holdsOf(options);
    this.natures = new NatureTable(options);
    this.halvings = new Float64Array(this.natures.count * AREA_IDS);
    this.startOn(graph);
  }

  /** Moves to a graph, with empty lists. */
  startOn(graph: ScentGraph): void {
    this.graph = graph;
    // Another field may be on it, so neither may change it from now on.
    graph.owner = undefined;
    this.countFor(Array.from(graph.mesh.polygons(), (polygon) => graph.mesh.areaIds[polygon]));
    this.lists = new ScentLists(graph.mesh.areaIds, this.options.capacity, this.options.faintest, this.natures.count);
  }

  countFor(areaIds: readonly number[]): void {
    if (areaIds.every((areaId) => this.areaIds.includes(areaId))) return;
    this.areaIds = [...new Set([...this.areaIds, ...new Set(areaIds)])];
  }

  decayClassOf({ areaId, scent }: Pick<PlacedRecord, 'areaId' | 'scent'>): number {
    return decayClassOf(areaId, this.natures.of(scent));
  }

  takesScent(polygon: number): boolean {
    return this.holds[this.lists.areaIds[polygon]] > 0;
  }

  /** Brings a polygon's list up to now. Call it before reading or changing one. */
  refresh(polygon: number): void {
    this.pending?.settle(polygon);
    this.lists.tidy(polygon);
  }

  /** The slot that holds a scent in a refreshed list, or −1. */
  slotOf(polygon: number, scent: string): number {
    const { lists, names } = this;
    for (let slot = lists.first(polygon), end = lists.end(polygon); slot < end; slot++) {
      if (names.nameOf(lists.idAt(slot)) === scent) return slot;
    }
    return -1;
  }

  /** Drift has no place, so a polygon that a shut door cuts shows none. */
  read(polygon: number): ScentRecord[] {
    this.refresh(polygon);
    const { lists, names } = this;
    const records: ScentRecord[] = [];
    for (let slot = lists.first(polygon); slot < lists.end(polygon); slot++) {
      const strength = lists.strengthAt(polygon, slot);
      const time = lists.isFootprint(slot) ? lists.timeAt(slot) : null;
      records.push({ scent: names.nameOf(lists.idAt(slot)), strength, time });
    }
    return records.length > 0 && this.doors.isCut(polygon) ? records.filter(({ time }) => time !== null) : records;
  }

  /** All of a list, with places. */
  recordsOn(polygon: number): PlacedRecord[] {
    this.refresh(polygon);
    const { lists } = this;
    const records = [];
    for (let slot = lists.first(polygon); slot < lists.end(polygon); slot++) records.push(this.recordAt(polygon, slot));
    return records;
  }

  recordAt(polygon: number, slot: number): PlacedRecord {
    const { lists } = this;
    return {
      scent: this.names.nameOf(lists.idAt(slot)),
      strength: lists.strengthAt(polygon, slot),
      time: lists.timeAt(slot),
      point: lists.pointAt(slot) ?? centreOf(this.graph.mesh, polygon),
      areaId: lists.areaIds[polygon],
      clock: lists.clockAt(slot),
    };
  }

  /** Puts a record into a list that lacks its scent. Its strength is in some `unit`, or else as of now. */
  insert(polygon: number, record: PlacedRecord, unit = 1): void {
    const { lists, names } = this;
    const id = names.intern(record.scent);
    const nature = names.natureOf(id);
    const slot = lists.insert(polygon, id, nature, record.strength * (lists.unitOn(polygon, nature) / unit));
    if (slot >= 0 && isFootprint(record)) lists.stamp(slot, record.time, record.point, record.clock);
  }

  changed(polygon: number): void {
    for (let at = 0; at < this.listeners.length; at++) this.listeners[at](this.graph.mesh.refs[polygon]);
  }

  doorChanged(polygon: number): void {
    // After a change of ground, what a door has left may be gone.
    if (!this.graph.mesh.has(polygon)) return;
    this.onDoor?.(polygon);
    this.changed(polygon);
  }

  configure(options: FieldSettings): void {
    const { capacity, surfaces, faintest } = this.options;
    const natures = new NatureTable(options);
    const fits = options.capacity === capacity && options.surfaces === surfaces && options.faintest >= faintest;
    // Other options leave the lists as they are, and may change on every frame.
    if (!fits || !natures.numbersAlike(this.natures)) this.refill(options, natures);
    [this.options, this.natures] = [options, natures];
    if (options.air === false) this.air.clear();
    this.lists.faintest = options.faintest;
  }

  /** Copies the lists into ones that suit new options. What has faded under the old options stays gone. */
  private refill(options: FieldSettings, natures: NatureTable): void {
    this.pending?.finish();
    const old = this.lists;
    old.eachScented((polygon) => this.refresh(polygon));
    const [parked, erasures] = [this.parked.takeAll(), this.erasures.takeAll()];
    const lists = new ScentLists(old.areaIds, options.capacity, options.faintest, natures.count);
    const halvings = new Float64Array(lists.units.length);
    // A key that stays keeps its count, and a new one goes on from that of plain scents.
    [0, ...natures.keys.map((key) => this.natures.keys.indexOf(key) + 1)].forEach((was, nature) => {
      const [start, end] = [decayClassOf(0, was), decayClassOf(0, was + 1)];
      lists.units.set(old.units.subarray(start, end), decayClassOf(0, nature));
      halvings.set(this.halvings.subarray(start, end), decayClassOf(0, nature));
    });
    [this.holds, this.natures, this.halvings] = [holdsOf(options), natures, halvings];
    this.names.findNatures();
    old.eachScented((polygon) => {
      this.changed(polygon);
      for (let slot = old.first(polygon); slot < old.end(polygon) && this.takesScent(polygon); slot++) {
        const [id, nature] = [old.idAt(slot), this.names.natureOf(old.idAt(slot))];
        const stored = old.stored[slot] * (lists.unitOn(polygon, nature) / old.unitAt(polygon, slot));
        const copy = lists.insert(polygon, id, nature, stored);
        if (copy >= 0 && old.isFootprint(slot))
          lists.stamp(copy, old.timeAt(slot), old.pointAt(slot), old.clockAt(slot));
      }
    });
    this.lists = lists;
    for (const record of parked) if (this.holds[record.areaId] > 0) this.parked.set(record);
    for (const record of erasures) if (this.holds[record.areaId] > 0) this.erasures.set(record);
  }
}
