import { lay, read } from './access.js';
import { checkRange, checkRef, checkScent, refuse } from '../check.js';
import { loadStore, saveStore } from '../saves/field-save.js';
import { checkGraph, type ScentGraph } from '../graph/graph.js';
import { LAID } from './lists.js';
import { defaultOptions, resolveOptions, type FieldOptions } from './field-options.js';
import { remapStore } from './remap.js';
import { ScentStore } from './store.js';

export interface ScentRecord {
  scent: string;
  /** As of now. */
  strength: number;
  /** The field's clock at the last deposit here, or `null` if the scent only drifted in. */
  time: number | null;
}

/** Leaves room for the decay unit within a double. */
const STRONGEST = 1e200;
/** Seconds. Leaves room for the clock times the fastest decay. */
const LONGEST = 1e100;
const NONE: readonly string[] = [];

/** A short, sorted list of fading scents on every polygon of a graph. */
export class ScentField {
  /** @internal */
  store: ScentStore;

  constructor(graph: ScentGraph, options: Partial<FieldOptions> = {}) {
    this.store = new ScentStore(checkGraph(graph), resolveOptions(defaultOptions, options));
  }

  /** Opens what `save` made, on the same ground, whatever its refs are now. */
  static load(graph: ScentGraph, bytes: Uint8Array): ScentField {
    const field = new ScentField(graph, { capacity: 1 });
    field.store = loadStore(graph, bytes);
    return field;
  }

  get graph(): ScentGraph {
    return this.store.graph;
  }

  get options(): FieldOptions {
    return this.store.options;
  }

  /** Seconds advanced so far. */
  get time(): number {
    return this.store.time;
  }

  deposit(ref: number, scent: string, strength: number): void {
    this.store.passed = checkRange('strength', strength, 0, STRONGEST);
    lay(this.store, ref, scent);
  }

  /** Removes one scent from a polygon, or all of them. */
  erase(ref: number, scent?: string): void {
    if (scent !== undefined) checkScent(scent);
    const polygon = this.polygonOf(ref);
    if (polygon >= 0) this.store.erase(polygon, scent);
  }

  advance(seconds: number): void {
    this.store.advance(checkRange('seconds', seconds, 0, LONGEST));
  }

  /** Strongest first. */
  records(ref: number): ScentRecord[] {
    const polygon = this.polygonOf(ref);
    if (polygon < 0) return [];
    this.store.refresh(polygon);
    const { lists } = this.store;
    const { tags } = lists.bank;
    const records: ScentRecord[] = [];
    lists.eachSlot(polygon, (slot) => {
      const time = (tags[slot] & LAID) === LAID ? lists.times[slot] : null;
      records.push({ scent: this.store.scentAt(slot), strength: this.store.strengthAt(polygon, slot), time });
    });
    return records;
  }

  /** 0 when absent. */
  strength(ref: number, scent: string): number {
    read(this.store, ref, scent, false, NONE);
    return this.store.passed;
  }

  /** The strength, or 0 when masked. The scents in `ignore` mask nothing. */
  smell(ref: number, scent: string, ignore = NONE): number {
    read(this.store, ref, scent, true, ignore);
    return this.store.passed;
  }

  /** Applies from now on. */
  configure(options: Partial<FieldOptions>): void {
    this.store.configure(resolveOptions(this.options, options));
  }

  /** Shuts a polygon, as a gate does: no scent drifts through it, and trackers neither sniff nor head through it. */
  setClosed(ref: number, closed: boolean): void {
    if (typeof closed !== 'boolean') refuse('closed', closed, 'a boolean');
    const polygon = this.polygonOf(ref);
    if (polygon >= 0) this.store.setClosed(polygon, closed);
  }

  isClosed(ref: number): boolean {
    const polygon = this.polygonOf(ref);
    return polygon >= 0 && this.store.closed[polygon] === 1;
  }

  /** Moves to the graph of a rebuilt navmesh. Scent stays where it lay, and trackers carry on. */
  remap(graph: ScentGraph): void {
    remapStore(this.store, checkGraph(graph));
  }

  save(): Uint8Array {
    return saveStore(this.store);
  }

  /**
   * For drawing: reports each polygon whose list changes other than by decay or `remap`, at the latest one diffusion
   * period afterwards. The listener must not use the field. Returns a function that ends the watch.
   */
  watch(listener: (ref: number) => void): () => void {
    if (typeof listener !== 'function') refuse('listener', listener, 'a function');
    this.store.listeners = [...this.store.listeners, listener];
    return () => {
      this.store.listeners = this.store.listeners.filter((other) => other !== listener);
    };
  }

  /** For drawing: between two moments, strengths on this class of ground fall by `exp(earlier − later)`. */
  decayExponent(areaId: number): number {
    if ((areaId & 255) !== areaId) refuse('areaId', areaId, 'a whole number from 0 to 255');
    return this.store.decay.exponent(areaId, this.time);
  }

  private polygonOf(ref: number): number {
    const polygon = this.store.graph.polygonOf(ref);
    if (polygon < 0) checkRef(ref);
    return polygon;
  }
}
