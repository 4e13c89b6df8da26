import { Decay } from './decay.js';
import { Flow } from '../diffusion/flow.js';
import type { ScentGraph } from '../graph/graph.js';
import { ScentLists } from './lists.js';
import { ScentNames } from './names.js';
import type { FieldOptions } from './field-options.js';
import { Sweep } from '../diffusion/sweep.js';

/** Seconds. Many small steps add up to a hair less than one long one; both must reach the same sweep. */
const CLOCK_SLACK = 1e-6;

/** A field's state and the rules that change it, by polygon index and on arguments that were already checked. */
export class ScentStore {
  lists: ScentLists;
  /** Starts as a number: a field that was ever `undefined` allocates for each fraction written to it. */
  time = 0;
  /** When the next sweep is due; `Infinity` while nothing drifts. */
  sweepAt = Infinity;
  /** A strength on its way to `lay` or from `read`. */
  passed = 0;
  /** By polygon: 1 where neither scent nor walkers pass. */
  closed: Uint8Array;
  listeners: ((ref: number) => void)[] = [];
  readonly names = new ScentNames((live) => {
    const floors = this.decay.unit.map((unit) => unit * this.options.faintest);
    this.lists.bank.markScents(live, this.graph.mesh.areaIds, floors);
    this.sweep?.markScents(live);
  });
  readonly decay = new Decay((areaId, factor) => {
    this.lists.bank.rescale(this.graph.mesh.areaIds, areaId, factor);
    this.sweep?.rescale(areaId, factor);
  });
  /** Made when first needed, so a field without diffusion does not pay for it. */
  sweep: Sweep | undefined;

  constructor(
    public graph: ScentGraph,
    public options: FieldOptions,
    time = 0,
    sweepAt = Infinity,
  ) {
    this.time = time;
    this.sweepAt = sweepAt;
    this.lists = new ScentLists(graph.size, options.capacity);
    this.closed = new Uint8Array(graph.size);
    this.decay.include(graph.mesh, options, time);
    this.prepareSweep();
  }

  /** Brings a polygon's list up to now. */
  refresh(polygon: number): void {
    this.sweep?.settle(polygon);
    const { counts, strengths } = this.lists.bank;
    const first = polygon * this.lists.capacity;
    const floor = this.options.faintest * this.decay.unit[this.graph.mesh.areaIds[polygon]];
    while (counts[polygon] > 0 && strengths[first + counts[polygon] - 1] < floor) counts[polygon]--;
  }

  /** The slot that holds a scent on a polygon now, or −1. */
  slotOf(polygon: number, scent: string): number {
    this.refresh(polygon);
    return this.lists.bank.counts[polygon] === 0 ? -1 : this.lists.find(polygon, this.names.find(scent));
  }

  scentAt(slot: number): string {
    return this.names.nameOf(this.lists.bank.tags[slot] >> 1);
  }

  strengthAt(polygon: number, slot: number): number {
    return this.lists.bank.strengths[slot] / this.decay.unit[this.graph.mesh.areaIds[polygon]];
  }

  /** The slot of the strongest scent on a refreshed polygon that is not ignored, or −1. */
  loudest(polygon: number, ignore: readonly string[]): number {
    const { counts } = this.lists.bank;
    const first = polygon * this.lists.capacity;
    for (let slot = first; slot < first + counts[polygon]; slot++) {
      if (ignore.length === 0 || !ignore.includes(this.scentAt(slot))) return slot;
    }
    return -1;
  }

  takesScent(polygon: number): boolean {
    return this.decay.takesScent[this.graph.mesh.areaIds[polygon]] === 1;
  }

  erase(polygon: number, scent: string | undefined): void {
    this.refresh(polygon);
    const slot = scent === undefined ? -1 : this.slotOf(polygon, scent);
    if (slot >= 0) this.lists.remove(polygon, slot);
    else if (scent === undefined) this.lists.bank.counts[polygon] = 0;
    this.changed(polygon);
  }

  /** Sweeps fall at the same moments, however the time in between is sliced. */
  advance(seconds: number): void {
    const { sweep } = this;
    this.time += seconds;
    if (sweep) {
      if (this.sweepAt <= this.time + CLOCK_SLACK) this.beginDueSweeps(sweep);
      sweep.work(Math.ceil(100 - (100 * (this.sweepAt - this.time)) / sweep.flow.period) | 0);
    }
    this.decay.moveTo(this.time);
  }

  /** Each sweep moves one period's worth under the options of its instant, and the next comes that period later. */
  private beginDueSweeps(sweep: Sweep): void {
    sweep.finish();
    if (Flow.isStill(this.options)) {
      this.sweepAt = Infinity;
      return;
    }
    sweep.flow.adopt(this.options);
    const { period } = sweep.flow;
    const due = Math.floor((this.time + CLOCK_SLACK - this.sweepAt) / period) + 1;
    for (let done = 0; done < due; done++) {
      sweep.finish();
      if (this.lists.bank.scented.count === 0) break;
      this.decay.moveTo(this.sweepAt + done * period);
      sweep.begin(this.decay, this.options.faintest, this.names.idLimit);
    }
    this.sweepAt += due * period;
  }

  setClosed(polygon: number, closed: boolean): void {
    this.closed[polygon] = closed ? 1 : 0;
    this.sweep?.flow.noteToggle(polygon);
  }

  configure(options: FieldOptions): void {
    const old = this.options;
    // Other options leave the lists as they are, and may change on every frame.
    const touchesLists =
      options.capacity !== old.capacity || options.surfaces !== old.surfaces || options.faintest < old.faintest;
    // What has faded under the old options must stay gone under the new.
    if (touchesLists) this.refreshAll();
    this.options = options;
    this.decay.configure(options, this.time);
    if (options.capacity !== old.capacity) {
      const lists = new ScentLists(this.graph.size, options.capacity);
      this.lists.eachScented((polygon) => lists.copy(this.lists, polygon, polygon));
      this.lists = lists;
      this.sweep &&= new Sweep(this.graph.mesh, lists, this.sweep.flow, this);
    }
    this.prepareSweep();
    if (!touchesLists) return;
    this.lists.eachScented((polygon) => {
      if (!this.takesScent(polygon)) this.lists.bank.counts[polygon] = 0;
      this.changed(polygon);
    });
  }

  /** Moves to another graph, with empty lists and nothing closed. */
  startOn(graph: ScentGraph): void {
    this.graph = graph;
    this.lists = new ScentLists(graph.size, this.options.capacity);
    this.closed = new Uint8Array(graph.size);
    this.decay.include(graph.mesh, this.options, this.time);
    this.sweep = undefined;
    this.prepareSweep();
  }

  refreshAll(): void {
    this.sweep?.finish();
    this.lists.eachScented((polygon) => this.refresh(polygon));
  }

  private prepareSweep(): void {
    const { graph, options } = this;
    const isIdle = this.sweepAt === Infinity;
    if (isIdle && Flow.isStill(options)) return;
    const { flow } = (this.sweep ??= new Sweep(
      graph.mesh,
      this.lists,
      new Flow(graph.mesh, options, this.closed),
      this,
    ));
    if (!isIdle) return;
    flow.adopt(options);
    this.sweepAt = (Math.floor((this.time + CLOCK_SLACK) / flow.period) + 1) * flow.period;
  }

  changed(polygon: number): void {
    const { listeners } = this;
    for (let at = 0; at < listeners.length; at++) listeners[at](this.graph.mesh.refs[polygon]);
  }
}
