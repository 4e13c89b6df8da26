import { maskOver } from './field/masking.js';
import type { ScentRecord, ScentStore } from './field/store.js';
import { centreDistance, centreOf, closestOn, portalOf, type Portal } from './graph/geometry.js';
import type { Ref, ScentGraph } from './graph/graph.js';
import type { Jump } from './graph/mesh.js';
import { twinOf } from './graph/overlap.js';
import { Search, type SearchRules } from './graph/search.js';
import { walkFrom } from './graph/walks.js';
import type { Point } from './point.js';

export type { Portal, ScentRecord, SearchRules };

/**
 * All that trackers and adapters may read of a field and its graph. A `polygon` is an index into the graph, and a `link`
 * is one way out of a polygon. Both change when the field is remapped; −1 is none.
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
  readonly isWalkable: SearchRules['passes'] = (_, link) => !this.isClosed(this.targetOf(link)) && !this.jumpOf(link);

  /** Strongest first. */
  recordsOn(polygon: number): ScentRecord[] {
    return this.store.read(polygon);
  }

  /** The scent among these records that masks one of this strength, if any does. */
  maskOver(strength: number, records: readonly ScentRecord[], ignore: readonly string[]): string | undefined {
    return maskOver(strength, records, this.store.options.maskingRatio, ignore)?.scent;
  }

  takesScent(polygon: number): boolean {
    return this.store.takesScent(polygon);
  }

  isClosed(polygon: number): boolean {
    return this.store.doors.closed[polygon] === 1;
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

  /** The polygon that has taken the place of one of an earlier graph. */
  heirOf(old: ScentGraph, polygon: number): number {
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
    const { linkStart } = this.graph.mesh;
    const links = [];
    for (let link = linkStart[polygon]; link < linkStart[polygon + 1]; link++) links.push(link);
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
