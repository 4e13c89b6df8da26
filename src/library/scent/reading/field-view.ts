import type { Airborne } from '../air/air.js';
import { isSheltered, onTheGround } from '../store/field-options.js';
import { maskOver, type Rival } from '../store/masking.js';
import type { ScentStore } from '../store/store.js';
import type { ScentRecord } from '../store/lists.js';
import { centreDistance, centreOf, closestOn, portalOf, type Portal } from '../graph/geometry.js';
import type { Ref, ScentGraph } from '../graph/graph.js';
import type { Jump } from '../graph/mesh.js';
import { twinOf } from '../graph/overlap.js';
import { Search, type SearchRules } from '../graph/search.js';
import { walkFrom } from '../graph/walks.js';
import { distance, type Point } from '../point.js';

export type { Portal, ScentRecord, SearchRules };

/** A polygon in reach of a nose, its list, and what is in the air at that nose. */
export interface Patch {
  readonly polygon: number;
  readonly records: readonly ScentRecord[];
  readonly air: readonly Airborne[];
}

const CLEAN: readonly Airborne[] = [];

/**
 * All that trackers and adapters may read of a field and its graph. A `polygon` is an index into the graph, and a `link`
 * is one way out of a polygon. Either may change with the ground; −1 is none.
 */
export class FieldView {
  constructor(private readonly store: ScentStore) {}

  get time(): number {
    return this.store.time;
  }

  /** m/s. */
  get wind(): { readonly x: number; readonly z: number } {
    return this.store.options.wind;
  }

  /** The same, or calm if it blows through the air and leaves the ground alone. */
  get groundWind(): { readonly x: number; readonly z: number } {
    return onTheGround(this.store.options).wind;
  }

  get graph(): ScentGraph {
    return this.store.graph;
  }

  /** Shortest walks over the graph. */
  get search(): Search {
    return Search.on(this.graph.mesh);
  }

  /** Visits polygons by the metres that it takes to set foot on them from a point. */
  walkFrom(start: number, origin: Point, rules: Pick<SearchRules, 'passes' | 'visit'>, withinStart?: number): void {
    walkFrom(this.graph.mesh, start, origin, rules, withinStart);
  }

  /** For a search that keeps to open ground, and takes no jump. */
  readonly isWalkable: SearchRules['passes'] = (_, link) => !this.isBarred(link) && !this.jumpOf(link);

  /** Strongest first. */
  recordsOn(polygon: number): ScentRecord[] {
    return this.store.read(polygon);
  }

  /** Strongest first. `polygon` is the one at that point, or −1. */
  airAt(polygon: number, point: Point): readonly Airborne[] {
    const { air, options } = this.store;
    return air && !this.isSheltered(polygon) ? air.at(point, options.faintest) : CLEAN;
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
      passes: (_, link) => !this.isBarred(link),
      visit: (polygon) => {
        // The search measures from the centre, and on a large polygon the nose may be far from that.
        if (polygon === here || neighbours.includes(polygon) || distance(position, this.centreOf(polygon)) <= radius) {
          patches.push({ polygon, records: this.recordsOn(polygon), air });
        }
      },
    });
    return patches;
  }

  /** The scent among these records that masks one of this strength, if any does. */
  maskOver(strength: number, records: readonly Rival[], ignore: readonly string[]): string | undefined {
    return maskOver(strength, records, this.store.options.maskingRatio, ignore)?.scent;
  }

  takesScent(polygon: number): boolean {
    return this.store.takesScent(polygon);
  }

  isClosed(polygon: number): boolean {
    return this.store.closed.has(polygon);
  }

  /** Whether a link leads through a closed door, or on to a closed polygon. */
  isBarred(link: number): boolean {
    const { shut } = this.store.doors;
    return this.isClosed(this.targetOf(link)) || (shut.size > 0 && shut.has(link));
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
  heirOf(old: ScentGraph, edition: number, earlier: number): number {
    const polygon = old.heirOf(earlier, edition);
    if (polygon < 0 || old === this.graph) return polygon;
    const twin = twinOf(old, polygon, this.graph);
    return twin >= 0 ? twin : this.nearest(centreOf(old.mesh, polygon), 1);
  }

  centreOf(polygon: number): Point {
    return centreOf(this.graph.mesh, polygon);
  }

  closestOn(polygon: number, point: Point): Point {
    return closestOn(this.graph.mesh, polygon, point);
  }

  linksOf(polygon: number): number[] {
    const { mesh } = this.graph;
    const links = [];
    for (let link = mesh.linkStart[polygon]; link < mesh.linkEnd(polygon); link++) links.push(link);
    return links;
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
