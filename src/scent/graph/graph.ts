import { checkPoint, checkRange, refuse } from '../check.js';
import { boxAround, BoxTree, grown } from './box-tree.js';
import { boxOf, centreOf, closestOn, cornersOf } from './geometry.js';
import type { Mesh } from './mesh.js';
import { distance, type Point } from '../point.js';
import { RefIndex } from './ref-index.js';

/** A polygon as the game names it. `undefined`, which `locate` gives off the mesh, is a ref that every graph lacks. */
export type Ref = number | undefined;

/** Metres within which a save finds a polygon's centre. */
const SAME_PLACE = 0.01;

/** The polygons that can carry scent and how they join. It never changes: make a new one after rebuilding tiles. */
export class ScentGraph {
  /** @internal */
  readonly mesh: Mesh;
  /** @internal */
  readonly tree: BoxTree;
  private readonly index: RefIndex;
  /** Handed out in place of the mesh's own, since a typed array cannot be frozen. */
  private refsCopy: Uint32Array | undefined = undefined;
  /** The navmesh's own polygons, if the graph's are cells. */
  private readonly source: { index: RefIndex; cellsOn: readonly (readonly number[])[] } | undefined;

  /** @internal */
  constructor(mesh: Mesh, source?: { refs: Uint32Array; cellsOn: readonly (readonly number[])[] }) {
    this.source = source && { index: new RefIndex(source.refs), cellsOn: source.cellsOn };
    this.mesh = mesh;
    this.index = new RefIndex(mesh.refs);
    this.tree = new BoxTree(mesh.size, (polygon) => boxOf(mesh, polygon));
  }

  get size(): number {
    return this.mesh.size;
  }

  /** Every polygon's ref. */
  get refs(): ArrayLike<number> & Iterable<number> {
    return (this.refsCopy ??= this.mesh.refs.slice());
  }

  has(ref: Ref): boolean {
    return this.index.find(ref) >= 0;
  }

  /** The graph's refs that lie on one of the navmesh's own polygons: its cells, or without cells just itself. */
  refsOf(polygonRef: Ref): number[] {
    const { index = this.index, cellsOn } = this.source ?? {};
    const polygon = index.find(polygonRef);
    return polygon < 0 ? [] : Array.from(cellsOn?.[polygon] ?? [polygon], (cell) => this.mesh.refs[cell]);
  }

  /** The polygons one can walk or jump to from here; none for a ref that the graph lacks. */
  neighbours(ref: Ref): number[] {
    const polygon = this.index.find(ref);
    if (polygon < 0) return [];
    const { linkStart, linkTarget, refs } = this.mesh;
    const found: number[] = [];
    for (let link = linkStart[polygon]; link < linkStart[polygon + 1]; link++) {
      if (!found.includes(refs[linkTarget[link]])) found.push(refs[linkTarget[link]]);
    }
    return found;
  }

  centre(ref: Ref): Point {
    return centreOf(this.mesh, this.known(ref));
  }

  corners(ref: Ref): Point[] {
    return cornersOf(this.mesh, this.known(ref));
  }

  /** Square metres. */
  area(ref: Ref): number {
    return this.mesh.areas[this.known(ref)];
  }

  /** The game's own area id, which picks the polygon's surface. */
  areaId(ref: Ref): number {
    return this.mesh.areaIds[this.known(ref)];
  }

  /** The polygon nearest to a point, if one lies within `reach` metres. */
  locate(point: Point, reach = 2): number | undefined {
    checkPoint('point', point);
    const polygon = this.nearest(point, checkRange('reach', reach, 0, Infinity));
    return polygon < 0 ? undefined : this.mesh.refs[polygon];
  }

  /** @internal −1 when the graph lacks the ref. */
  polygonOf(ref: Ref): number {
    return this.index.find(ref);
  }

  /** @internal */
  nearest(point: Point, reach: number): number {
    return this.tree.least(boxAround(point), reach, (polygon) => distance(point, closestOn(this.mesh, polygon, point)));
  }

  /** @internal The polygon centred on a point. Where several share that centre, all of them, in order of shape. */
  centredOn(point: Point): number[] {
    const { mesh } = this;
    const near = this.tree.touching(grown(boxAround(point), SAME_PLACE));
    const gaps = near.map((polygon) => distance(point, centreOf(mesh, polygon)));
    const least = Math.min(SAME_PLACE, ...gaps);
    return near.filter((_, at) => gaps[at] === least).sort((a, b) => compareShapes(mesh, a, b) || a - b);
  }

  private known(ref: Ref): number {
    const polygon = this.index.find(ref);
    return polygon >= 0 ? polygon : refuse('ref', ref, 'a polygon of this graph');
  }
}

function compareShapes(mesh: Mesh, a: number, b: number): number {
  const [first, second] = [a, b].map((polygon) => JSON.stringify(cornersOf(mesh, polygon)));
  return Number(first > second) - Number(first < second);
}

export function checkGraph(graph: ScentGraph): ScentGraph {
  return graph instanceof ScentGraph ? graph : refuse('graph', graph, 'from graphFromNavMesh or graphFromPolygons');
}
