import type { Air } from '../air/air.js';
import type { Wind } from '../air/puff.js';
import type { Airborne } from '../air/smell.js';
import type { NatureTable } from '../store/natures.js';
import { isSheltered } from '../store/field-options.js';
import { maskOver, type Rival } from '../store/masking.js';
import type { ScentStore } from '../store/store.js';
import type { ScentRecord } from '../store/lists.js';
import { boxAround, grown } from '../graph/box-tree.js';
import { centreDistance, centreOf, closestOn, portalOf, type Portal } from '../graph/geometry.js';
import type { Ref, ScentGraph } from '../graph/graph.js';
import type { Jump } from '../graph/mesh.js';
import { Search, type SearchRules } from '../graph/search.js';
import { walkFrom } from '../graph/walks.js';
import { distance, groundDistance, type Point } from '../point.js';

export type { Portal, ScentRecord, SearchRules };

/** A polygon in reach of a nose, its list, and what is in the air at that nose. */
export interface Patch {
  readonly polygon: number;
  readonly records: readonly ScentRecord[];
  readonly air: readonly Airborne[];
}

const CLEAN: readonly Airborne[] = [];
/** Metres from the end of a trail within which it may go on past a tile's border. */
const BORDER = 3;

/**
 * All that trackers and adapters may read of a field and its graph. A `polygon` is an index into the graph, and a `link`
 * is one way out of a polygon. Either may change with the ground; −1 is none.
 */
export class FieldView {
  constructor(private readonly store: ScentStore) {}

  get time(): number {
    return this.store.time;
  }

  get air(): Air {
    return this.store.air;
  }

  get natures(): NatureTable {
    return this.store.natures;
  }

  windAt(point: Point): Wind {
    return this.store.air.windAt(point);
  }

  get graph(): ScentGraph {
    return this.store.graph;
  }

  /** Shortest walks over the graph. */
  get search(): Search {
    return Search.on(this.graph.mesh);
  }

  /** Visits polygons by the metres that it takes to set foot on them from a point. */
  walkFrom(start: number, origin: Point, rules: Pick<SearchRules, 'passes' | 'visit'>): void {
    walkFrom(this.graph.mesh, start, origin, rules);
  }

  /** For a search from a point that keeps to open ground, and takes no jump. */
  walkableFrom(viewer: Point): SearchRules['passes'] {
    return (_, link) => !this.isBarred(link, viewer) && !this.jumpOf(link);
  }

  /** Strongest first. */
  recordsOn(polygon: number): ScentRecord[] {
    return this.store.read(polygon);
  }

  /** Where the footprint of a scent lies on a polygon; for drift, or none, the centre. */
  pointOf(polygon: number, scent: string | undefined): Point {
    const slot = scent === undefined ? -1 : this.store.slotOf(polygon, scent);
    return (slot < 0 ? undefined : this.store.lists.pointAt(slot)) ?? this.centreOf(polygon);
  }

  /** Strongest first. `polygon` is the one at that point, or −1. */
  airAt(polygon: number, point: Point): readonly Airborne[] {
    const { air } = this.store;
    return air.isEmpty || this.isSheltered(polygon) ? CLEAN : air.at(polygon, point);
  }

  isSheltered(polygon: number): boolean {
    return polygon >= 0 && isSheltered(this.store.options, this.graph.mesh.areaIds[polygon]);
  }

  /** The polygons that a nose reaches, its own first: the neighbours, and those within `radius` along the mesh. */
  patchesInReach(here: number, position: Point, radius: number): Patch[] {
    const neighbours = this.linksOf(here).map((link) => this.targetOf(link));
    const air = this.airAt(here, position);
    const patches: Patch[] = [];
    this.search.spread(here, {
      radius,
      passes: (_, link) => !this.isBarred(link, position),
      visit: (polygon) => {
        // The search measures from the centre, and on a large polygon the nose may be far from that.
        if (polygon === here || neighbours.includes(polygon) || distance(position, this.centreOf(polygon)) <= radius) {
          patches.push({ polygon, records: this.recordsFor(polygon, position), air });
        }
      },
    });
    return patches;
  }

  /** Those that are not behind a door, for a nose at a point. */
  private recordsFor(polygon: number, nose: Point): ScentRecord[] {
    const records = this.recordsOn(polygon);
    if (!this.isCut(polygon)) return records;
    return records.filter(({ scent }) => !this.isBehindDoor(polygon, this.pointOf(polygon, scent), nose));
  }

  /** The scent among these records that masks one of this strength, if any does. */
  maskOver(strength: number, records: readonly Rival[], ignore: readonly string[]): string | undefined {
    return maskOver(strength, records, this.store.options.maskingRatio, ignore)?.scent;
  }

  takesScent(polygon: number): boolean {
    return this.store.takesScent(polygon);
  }

  isClosed(polygon: number): boolean {
    return this.store.doors.isClosed(polygon);
  }

  get hasShutDoors(): boolean {
    return !this.store.doors.areAllOpen;
  }

  /** Whether a shut door parts a polygon in two. */
  isCut(polygon: number): boolean {
    return this.store.doors.isCut(polygon);
  }

  /** Whether, for someone at a point, a link leads through a shut door or on to a closed polygon. */
  isBarred(link: number, viewer: Point): boolean {
    return this.store.doors.isBarred(link, viewer);
  }

  /** The middle of a polygon, or if it is cut, of the part on the viewer's side. */
  middleFor(polygon: number, viewer: Point): Point {
    return this.store.doors.middleFor(polygon, viewer);
  }

  /** Whether a point of a polygon lies past a door that cuts it, for someone who is on that polygon or can walk to it. */
  isBehindDoor(polygon: number, point: Point, viewer: Point): boolean {
    if (!this.isCut(polygon)) return false;
    const foot = this.closestOn(polygon, viewer);
    const from = groundDistance(foot, viewer) === 0 ? foot : this.middleFor(polygon, viewer);
    return this.store.doors.stopOn(from, point, [polygon]) <= 1;
  }

  /** Metres along a straight line from a point of a polygon to the first shut door; `Infinity` if there is none. */
  metresToDoor(polygon: number, from: Point, to: Point): number {
    const { doors } = this.store;
    if (doors.areAllOpen) return Infinity;
    // Its floor counts, and not its own height.
    const share = doors.stopOn({ ...from, y: this.closestOn(polygon, from).y }, to);
    return share > 1 ? Infinity : share * groundDistance(from, to);
  }

  /** Whether air can pass straight between a point of one polygon and the middle of another, which is not sheltered. */
  sharesAir(here: number, point: Point, other: number): boolean {
    const { airways } = this.store.air;
    const [from, to] = [airways.placeOf(here, point), airways.placeOf(other, this.centreOf(other))];
    return !this.isSheltered(other) && airways.isClear(from, to);
  }

  /**
   * Whether a trail that ends at a point goes on, after some time, over ground that is not loaded. A tile that is all wall
   * looks no different, so only a footprint there shows it. `polygon` is the one at the point, or −1.
   */
  leadsToUnloadedGround(scent: string | undefined, polygon: number, point: Point, after: number): boolean {
    // A polygon keeps only its last footprint, so where they are large the next one is far off.
    const reach = BORDER + (polygon < 0 ? 0 : Math.sqrt(2 * this.graph.mesh.areas[polygon]));
    return this.store.parked
      .within(grown(boxAround(point), reach))
      .some((one) => one.scent === scent && one.time >= after && this.graph.isUnloaded(one.point));
  }

  polygonOf(ref: Ref): number {
    return this.graph.polygonOf(ref);
  }

  refOf(polygon: number): number {
    return this.graph.mesh.refs[polygon];
  }

  nearest(point: Point, reach: number): number {
    return this.graph.nearest(point, reach);
  }

  /** The polygon that has taken the place of one of an earlier graph, or of an earlier edition of this one. */
  successorOf(old: ScentGraph, edition: number, earlier: number): number {
    const polygon = old.successorOf(earlier, edition);
    return polygon < 0 || old === this.graph ? polygon : this.nearest(centreOf(old.mesh, polygon), 1);
  }

  centreOf(polygon: number): Point {
    return centreOf(this.graph.mesh, polygon);
  }

  closestOn(polygon: number, point: Point): Point {
    return closestOn(this.graph.mesh, polygon, point);
  }

  linksOf(polygon: number): number[] {
    return this.graph.mesh.linksFrom(polygon);
  }

  targetOf(link: number): number {
    return this.graph.mesh.linkTarget[link];
  }

  /** Metres from centre to centre. */
  strideOf(polygon: number, link: number): number {
    return centreDistance(this.graph.mesh, polygon, this.targetOf(link));
  }

  /** Where a link leaves a polygon, unless it is a jump. */
  portalOf(polygon: number, link: number): Portal {
    return portalOf(this.graph.mesh, polygon, link);
  }

  /** The ends of an off-mesh connection. */
  jumpOf(link: number): Jump | undefined {
    return this.graph.mesh.jumps.get(link);
  }
}
