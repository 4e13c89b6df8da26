import { checkPoint, checkRange, refuse } from '../check.js';
import { centreOf, closestOn, cornersOf } from './geometry.js';
import type { Mesh } from './mesh.js';
import { distance, type Point } from '../point.js';
import { PolygonGrid, type Box } from './polygon-grid.js';
import { RefIndex } from './ref-index.js';

/** The polygons that can carry scent and how they join. It never changes: make a new one after rebuilding tiles. */
export class ScentGraph {
  /** @internal */
  readonly mesh: Mesh;
  private readonly index: RefIndex;
  /** Handed out in place of the mesh's own, since a typed array cannot be frozen. */
  private refsCopy: Uint32Array | undefined = undefined;
  private grid: PolygonGrid | undefined = undefined;

  /** @internal */
  constructor(mesh: Mesh) {
    this.mesh = mesh;
    this.index = new RefIndex(mesh.refs);
  }

  get size(): number {
    return this.mesh.size;
  }

  /** Every polygon's ref. */
  get refs(): ArrayLike<number> & Iterable<number> {
    return (this.refsCopy ??= this.mesh.refs.slice());
  }

  has(ref: number): boolean {
    return this.index.find(ref) >= 0;
  }

  /** The polygons one can walk or jump to from here; none for a ref that the graph lacks. */
  neighbours(ref: number): number[] {
    const polygon = this.index.find(ref);
    if (polygon < 0) return [];
    const { linkStart, linkTarget, refs } = this.mesh;
    const targets = new Set(linkTarget.subarray(linkStart[polygon], linkStart[polygon + 1]));
    return Array.from(targets, (target) => refs[target]);
  }

  centre(ref: number): Point {
    return centreOf(this.mesh, this.known(ref));
  }

  corners(ref: number): Point[] {
    return cornersOf(this.mesh, this.known(ref));
  }

  /** Square metres. */
  area(ref: number): number {
    return this.mesh.areas[this.known(ref)];
  }

  /** The game's own area id, which picks the polygon's surface. */
  areaId(ref: number): number {
    return this.mesh.areaIds[this.known(ref)];
  }

  /** The polygon nearest to a point, if one lies within `reach` metres. */
  locate(point: Point, reach = 2): number | undefined {
    checkPoint('point', point);
    const polygon = this.nearest(point, checkRange('reach', reach, 0, Infinity));
    return polygon < 0 ? undefined : this.mesh.refs[polygon];
  }

  /** @internal −1 when the graph lacks the ref. */
  polygonOf(ref: number): number {
    return this.index.find(ref);
  }

  /** @internal */
  near(box: Box): Set<number> {
    return (this.grid ??= new PolygonGrid(this.mesh)).near(box);
  }

  /** @internal */
  nearest(point: Point, reach: number): number {
    return this.least(point, reach, (polygon) => distance(point, closestOn(this.mesh, polygon, point)));
  }

  /** @internal The polygon centred on a point, to within a centimetre: how saves name polygons. */
  centredOn(point: Point): number {
    return this.least(point, 0.01, (polygon) => distance(point, centreOf(this.mesh, polygon)));
  }

  private least({ x, z }: Point, reach: number, gapTo: (polygon: number) => number): number {
    let best = -1;
    let least = reach;
    for (const polygon of this.near({ minX: x - reach, minZ: z - reach, maxX: x + reach, maxZ: z + reach })) {
      const gap = gapTo(polygon);
      if (gap <= least) [best, least] = [polygon, gap];
    }
    return best;
  }

  private known(ref: number): number {
    const polygon = this.index.find(ref);
    return polygon >= 0 ? polygon : refuse('ref', ref, 'a polygon of this graph');
  }
}

export function checkGraph(graph: ScentGraph): ScentGraph {
  return graph instanceof ScentGraph ? graph : refuse('graph', graph, 'from graphFromNavMesh or graphFromPolygons');
}
