import { Decay } from './decay.js';
import { Flow } from './flow.js';
import type { ScentGraph } from './graph.js';
import { LAID, ScentLists } from './lists.js';
import { ScentNames } from './names.js';
import type { FieldOptions } from './options.js';
import { Sweep } from './sweep.js';

/** Seconds. Many small steps add up to a hair less than one long one; both must reach the same sweep. */
const CLOCK_SLACK = 1e-6;

/** A field's state and the rules that change it, by polygon index and on arguments that were already checked. */
export class ScentStore {
  time = 0;
  lists: ScentLists;
  /** By polygon: 1 where neither scent nor walkers pass. */
  closed: Uint8Array;
  listeners: ((ref: number) => void)[] = [];
  readonly names = new ScentNames((live) => this.eachRecord((slot) => (live[this.lists.bank.tags[slot] >> 1] = 1)));
  readonly decay = new Decay((areaId, factor) =>
    this.eachRecord((slot, polygon) => {
      if (this.graph.mesh.areaIds[polygon] === areaId) this.lists.bank.strengths[slot] *= factor;
    }),
  );
  /** Both are made when first needed, so a field without diffusion does not pay for them. */
  private flow: Flow | undefined;
  private sweep: Sweep | undefined;

  constructor(
    public graph: ScentGraph,
    public options: FieldOptions,
  ) {
    this.lists = new ScentLists(graph.size, options.capacity);
    this.closed = new Uint8Array(graph.size);
    this.decay.configure(graph.mesh, options, 0);
    this.prepareFlow();
  }

  /** Brings a polygon's list up to now, and returns the unit that its strengths are stored in. */
  refresh(polygon: number): number {
    this.sweep?.settle(polygon);
    const unit = this.decay.unit[this.graph.mesh.areaIds[polygon]];
    this.lists.trim(polygon, this.options.faintest * unit);
    return unit;
  }

  /** The slot that holds a scent on a polygon now, or −1. */
  slotOf(polygon: number, scent: string): number {
    this.refresh(polygon);
    return this.lists.bank.counts[polygon] === 0 ? -1 : this.lists.find(polygon, this.names.find(scent));
  }

  strengthAt(polygon: number, slot: number): number {
    return this.lists.bank.strengths[slot] / this.decay.unit[this.graph.mesh.areaIds[polygon]];
  }

  /** The scent on a refreshed polygon that would mask one of this strength, if any. */
  maskOver(polygon: number, strength: number, ignore: readonly string[]): string | undefined {
    const { counts, tags } = this.lists.bank;
    const first = polygon * this.lists.capacity;
    for (let slot = first; slot < first + counts[polygon]; slot++) {
      if (strength / this.strengthAt(polygon, slot) >= this.options.maskingRatio) break;
      const scent = this.names.nameOf(tags[slot] >> 1);
      if (!ignore.includes(scent)) return scent;
    }
    return undefined;
  }

  takesScent(polygon: number): boolean {
    return this.decay.takesScent[this.graph.mesh.areaIds[polygon]] === 1;
  }

  deposit(polygon: number, scent: string, strength: number): void {
    if (!this.takesScent(polygon)) return;
    const { lists, options } = this;
    const id = this.names.intern(scent);
    const stored = strength * this.refresh(polygon);
    const slot = lists.find(polygon, id);
    if (slot >= 0) {
      const held = lists.bank.strengths[slot];
      const repeated = options.repeat === 'add' ? held + stored : Math.max(held, stored);
      lists.raise(polygon, slot, (id << 1) | LAID, repeated, this.time);
    } else if (strength >= options.faintest) {
      lists.insert(polygon, (id << 1) | LAID, stored, this.time);
    }
    this.changed(polygon);
  }

  erase(polygon: number, scent: string | undefined): void {
    this.refresh(polygon);
    const slot = scent === undefined ? -1 : this.slotOf(polygon, scent);
    if (slot >= 0) this.lists.remove(polygon, slot);
    else if (scent === undefined) this.lists.bank.counts[polygon] = 0;
    this.changed(polygon);
  }

  /** Sweeps fall on whole multiples of the period, however the time in between is sliced. */
  advance(seconds: number): void {
    const end = this.time + seconds;
    const { flow, sweep } = this;
    if (flow && sweep) {
      const periods = (end + CLOCK_SLACK) / flow.period;
      for (let due = Math.floor((this.time + CLOCK_SLACK) / flow.period) + 1; due <= periods; due++) {
        sweep.work(1);
        if (this.lists.scentedCount === 0) break;
        this.decay.moveTo(due * flow.period);
        sweep.begin(flow, this.decay, this.options.faintest, this.names.idLimit);
      }
      sweep.work(periods - Math.floor(periods));
    }
    this.time = end;
    this.decay.moveTo(end);
  }

  setClosed(polygon: number, closed: boolean): void {
    this.sweep?.work(1);
    this.closed[polygon] = closed ? 1 : 0;
    this.flow?.reweighAround(polygon);
  }

  configure(options: FieldOptions): void {
    const old = this.options;
    // What has faded under the old options must stay gone under the new.
    this.refreshAll();
    this.options = options;
    this.decay.configure(this.graph.mesh, options, this.time);
    if (options.capacity !== old.capacity) {
      const lists = new ScentLists(this.graph.size, options.capacity);
      this.lists.eachScented((polygon) => lists.copy(this.lists, polygon, polygon));
      this.lists = lists;
      this.sweep = undefined;
    }
    const flowKey = ({ diffusion, wind, surfaces }: FieldOptions): string =>
      JSON.stringify([diffusion, wind, surfaces]);
    if (flowKey(options) !== flowKey(old)) this.flow = undefined;
    this.prepareFlow();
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
    this.decay.configure(graph.mesh, this.options, this.time);
    this.flow = this.sweep = undefined;
    this.prepareFlow();
  }

  refreshAll(): void {
    this.sweep?.work(1);
    this.lists.eachScented((polygon) => this.refresh(polygon));
  }

  private eachRecord(visit: (slot: number, polygon: number) => void): void {
    this.refreshAll();
    this.lists.eachScented((polygon) => this.lists.eachSlot(polygon, (slot) => visit(slot, polygon)));
  }

  private prepareFlow(): void {
    if (Flow.isStill(this.options)) return;
    this.flow ??= new Flow(this.graph.mesh, this.options, this.closed);
    this.sweep ??= new Sweep(this.graph.mesh, this.lists, (polygon) => this.changed(polygon));
  }

  private changed(polygon: number): void {
    const { listeners } = this;
    for (let at = 0; at < listeners.length; at++) listeners[at](this.graph.mesh.refs[polygon]);
  }
}
