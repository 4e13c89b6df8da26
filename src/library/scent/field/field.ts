import type { Puff } from '../air/air.js';
import type { Source } from '../air/sources.js';
import { checkPoint, checkRange, merge, checkRef, checkScent, checkScents, checkStrength, refuse } from '../check.js';
import { DiffusionSchedule } from '../diffusion/schedule.js';
import { FieldView } from '../reading/field-view.js';
import { pointWithin } from '../graph/geometry.js';
import { checkGraph, type Ref, type ScentGraph } from '../graph/graph.js';
import type { TileChange } from '../building/tiles.js';
import type { Point } from '../point.js';
import { TrailReader, type TrailPoint, type TrailSample } from '../reading/read-trail.js';
import { sniffAt, type Smell, type SniffOptions } from '../reading/sniff.js';
import { listFootprints, type Footprint, type FootprintOptions } from '../reading/footprints.js';
import { readOldExtract, readOldField } from '../saves/old-formats.js';
import { readSave, VERSION, type Bytes } from '../saves/save-file.js';
import { erase } from '../store/erase.js';
import { parkStep } from '../store/filing.js';
import { loadField, readField, saveField } from '../saves/field-save.js';
import { extract, mergeExtract, readExtract, type ExtractOptions } from '../saves/extract.js';
import { Walker } from '../reading/walker.js';
import { remap, takeInTiles } from './change-ground.js';
import { deposit } from '../store/deposit.js';
import {
  decayClassOf,
  defaultOptions,
  resolveOptions,
  type FieldOptions,
  type FieldSettings,
} from '../store/field-options.js';
import type { Door } from '../store/doors.js';
import { ScentStore } from '../store/store.js';
import type { ScentRecord } from '../store/lists.js';

/** Seconds. Far enough below the largest double that the clock stays finite. */
const LONGEST = 1e100;

/** A short, sorted list of fading scents on every polygon of a graph. */
export class ScentField {
  /** @internal */
  view: FieldView;
  private store: ScentStore;
  private diffusion: DiffusionSchedule;

  constructor(graph: ScentGraph, options: FieldOptions = {}) {
    this.store = new ScentStore(checkGraph(graph), resolveOptions(defaultOptions, options));
    this.diffusion = new DiffusionSchedule(this.store);
    this.view = new FieldView(this.store);
  }

  /** Opens what `save` made, on the same level, whatever its refs, obstacles and loaded tiles are now. */
  static load(graph: ScentGraph, bytes: Bytes): ScentField {
    const field = new ScentField(graph, { capacity: 1 });
    const file = readSave('field', graph, bytes);
    [field.store, field.diffusion] = loadField(
      graph,
      file.version < VERSION ? readOldField(file, graph) : readField(file),
    );
    field.view = new FieldView(field.store);
    return field;
  }

  get graph(): ScentGraph {
    return this.store.graph;
  }

  get options(): FieldSettings {
    return this.store.options;
  }

  /** Seconds advanced so far. */
  get time(): number {
    return this.store.time;
  }

  /** The footprint lies at the polygon's centre. */
  deposit(ref: Ref, scent: string, strength: number): void {
    checkStrength(strength);
    checkScent(scent);
    const polygon = this.polygonOf(ref);
    if (polygon >= 0) deposit(this.store, polygon, scent, strength);
  }

  /** @internal A deposit as near to `point` as a polygon and its doors allow, or with −1 on ground that is not loaded. */
  depositAt(polygon: number, point: Point, scent: string, strength: number): void {
    checkStrength(strength);
    checkScent(scent);
    if (polygon < 0) return parkStep(this.store, point, scent, strength);
    const { view } = this;
    const spot = pointWithin(this.graph.mesh, polygon, point);
    if (!view.isCut(polygon)) return deposit(this.store, polygon, scent, strength, spot);
    const spots = [spot, view.closestOn(polygon, point), view.middleFor(polygon, point)];
    deposit(this.store, polygon, scent, strength, spots.find((one) => !view.isBehindDoor(polygon, one, point)) ?? spot);
  }

  /**
   * One deposit on all ground within `radius` metres of a point along the mesh: not through a wall, a door or a jump. In
   * a wind it is also one puff, or if it is repeated at least every 2 s, a plume.
   */
  emit(point: Point, scent: string, strength: number, radius = 0): void {
    const start = this.polygonAt(point);
    checkScent(scent);
    checkStrength(strength);
    checkRange('radius', radius, 0, Infinity);
    const { view } = this;
    if (view.air.isOn) this.giveOff(start, point, scent, strength);
    if (start < 0) return this.graph.isUnloaded(point) ? this.depositAt(-1, point, scent, strength) : undefined;
    const foot = view.closestOn(start, point);
    const reached: number[] = [];
    view.walkFrom(start, foot, {
      passes: view.walkableFrom(foot),
      visit: (polygon, walk) => (walk >= radius && polygon !== start) || void reached.push(polygon),
    });
    for (const polygon of reached) this.depositAt(polygon, foot, scent, strength);
  }

  /** Removes one scent from a polygon, or all of them. With a `share` below 1 the rest stays, and keeps its time. */
  erase(ref: Ref, scent?: string, share = 1): void {
    if (scent !== undefined) checkScent(scent);
    checkRange('share', share, 0, 1);
    const polygon = this.polygonOf(ref);
    if (polygon >= 0) erase(this.store, polygon, scent, share);
  }

  /** Any step. Of one that is longer than a minute, only the last minute diffuses. */
  advance(seconds: number): void {
    this.diffusion.advanceTo(this.time + checkRange('seconds', seconds, 0, LONGEST));
    this.store.air.advance();
    this.store.parked.prune(seconds);
    this.store.erasures.prune(seconds);
  }

  /** Strongest first. */
  records(ref: Ref): ScentRecord[] {
    const polygon = this.polygonOf(ref);
    return polygon < 0 ? [] : this.store.read(polygon);
  }

  /** 0 when absent. */
  strength(ref: Ref, scent: string): number {
    return strengthIn(this.records(ref), scent);
  }

  /** The strength, or 0 when masked. The scents in `ignore` mask nothing. */
  smell(ref: Ref, scent: string, ignore: readonly string[] = []): number {
    const records = this.records(ref);
    const strength = strengthIn(records, scent);
    return this.view.maskOver(strength, records, checkScents('ignore', ignore)) === undefined ? strength : 0;
  }

  /** Every scent that can be smelled at a point, on the ground or in the air, strongest first. */
  sniff(point: Point, options: SniffOptions = {}): Smell[] {
    const { radius, ignore } = merge<Required<SniffOptions>>('options', { radius: 4.5, ignore: [] }, options);
    checkRange('radius', radius, 0, Infinity);
    return sniffAt(this.view, this.polygonAt(point), point, radius, checkScents('ignore', ignore));
  }

  /** For drawing: the puffs that are in the air. */
  puffs(): Iterable<Puff> {
    return this.store.air.puffs();
  }

  /** @internal Returns the source in the air, for whoever will give off more. */
  giveOff(polygon: number, point: Point, scent: string, strength: number, known?: Source): Source | undefined {
    const { air, natures } = this.store;
    const given = this.view.isSheltered(polygon) ? 0 : strength * natures.airs[natures.of(scent)];
    return given > 0 || known ? air.giveOff(polygon, point, scent, given, known) : undefined;
  }

  /** The footprint under a point; none where the scent has only drifted, or is masked by one that is not in `ignore`. */
  sample(point: Point, scent: string, ignore: readonly string[] = []): TrailSample | undefined {
    const [polygon, reader] = [this.polygonAt(point), this.readerOf(scent, ignore)];
    return polygon < 0 ? undefined : reader.sample(polygon, point);
  }

  /** A smooth line from the footprint nearest to a point, within 3 m, onward to the freshest end that it leads to. */
  trail(point: Point, scent: string, ignore: readonly string[] = []): TrailPoint[] {
    const [polygon, reader] = [this.polygonAt(point), this.readerOf(scent, ignore)];
    return polygon < 0 ? [] : reader.trail(polygon, point);
  }

  /** For a hunter's vision: the footprints that are not masked, freshest first. */
  footprints(options: FootprintOptions = {}): Footprint[] {
    return listFootprints(this.store, this.view, options);
  }

  /** Applies from now on. */
  configure(options: FieldOptions): void {
    this.store.configure(resolveOptions(this.options, options));
    this.diffusion.prepare();
  }

  /** An open door between two points, one at each side of the doorway. */
  addDoor(from: Point, to: Point): Door {
    this.store.doors.check(from, to);
    return this.store.doors.add(from, to);
  }

  /** In the order in which they were added, also after `load`. */
  get doors(): Door[] {
    return this.store.doors.all;
  }

  /** Shuts a door all round a polygon, or opens it. It stays in that place, whatever becomes of the polygon. */
  setClosed(ref: Ref, closed: boolean): void {
    if (typeof closed !== 'boolean') refuse('closed', closed, 'a boolean');
    const polygon = this.polygonOf(ref);
    if (polygon >= 0) this.store.doors.setClosed(polygon, closed);
  }

  isClosed(ref: Ref): boolean {
    const polygon = this.polygonOf(ref);
    return polygon >= 0 && this.view.isClosed(polygon);
  }

  /** Moves to the graph of a rebuilt navmesh. Scent stays where it lay, and trackers carry on. */
  remap(graph: ScentGraph): void {
    remap(this.store, checkGraph(graph));
    this.diffusion.noteGraph();
  }

  /** @internal See `syncTiles`. */
  takeInTiles(change: TileChange): void {
    takeInTiles(this.store, this.diffusion, change);
  }

  /** Footprints by position, with their strengths and ages, and what was erased, for another field to `merge`. */
  extract(options: ExtractOptions = {}): Uint8Array {
    return extract(this.store, options);
  }

  /** Lays the footprints of an `extract`, as if `age` seconds had passed since. It keeps any that it has that are later. */
  merge(bytes: Bytes, options: { age?: number } = {}): void {
    const age = checkRange('age', merge('options', { age: 0 }, options).age, 0, LONGEST);
    const file = readSave('extract', this.graph, bytes);
    mergeExtract(this.store, file.version < VERSION ? readOldExtract(file) : readExtract(file), age);
  }

  save(): Uint8Array {
    return saveField(this.store, this.diffusion);
  }

  /**
   * For drawing: reports each polygon whose list changes other than by decay, `remap` or `syncTiles`, at the latest one diffusion
   * period afterwards. The listener must not use the field. Returns a function that ends the watch.
   */
  watch(listener: (ref: number) => void): () => void {
    if (typeof listener !== 'function') refuse('listener', listener, 'a function');
    // A function of its own, since one listener may be watching twice.
    const watcher = (ref: number): void => listener(ref);
    this.store.listeners = [...this.store.listeners, watcher];
    return () => {
      this.store.listeners = this.store.listeners.filter((other) => other !== watcher);
    };
  }

  /** For drawing: between two moments, a scent on this kind of ground falls by `exp(earlier − later)`. */
  decayExponent(areaId: number, scent?: string): number {
    if ((areaId & 255) !== areaId) refuse('areaId', areaId, 'a whole number from 0 to 255');
    if (scent !== undefined) checkScent(scent);
    const { halvings, natures } = this.store;
    return halvings[decayClassOf(areaId, scent === undefined ? 0 : natures.of(scent))] * Math.LN2;
  }

  private readerOf(scent: string, ignore: readonly string[]): TrailReader {
    checkScent(scent);
    return new TrailReader(this.view, scent, checkScents('ignore', ignore));
  }

  /** The polygon that a character at this point would stand on, or −1. */
  private polygonAt(point: Point): number {
    checkPoint('point', point);
    return this.view.polygonOf(new Walker(this.view).moveTo(point).at(0));
  }

  private polygonOf(ref: Ref): number {
    const polygon = this.store.graph.polygonOf(ref);
    if (polygon < 0) checkRef(ref);
    return polygon;
  }
}

function strengthIn(records: readonly ScentRecord[], scent: string): number {
  checkScent(scent);
  return records.find((record) => record.scent === scent)?.strength ?? 0;
}

export function checkField(field: ScentField): ScentField {
  return field instanceof ScentField ? field : refuse('field', field, 'a ScentField');
}
