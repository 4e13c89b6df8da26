import { checkPoint, checkRange, refuse } from '../check.js';
import { distance, groundDistance, type Point } from '../point.js';
import { boxAround, BoxForest, BoxTree, grown, type Box } from './box-tree.js';
import { boxOf, centreOf, closestOn, cornersOf, EDGE, ON_FLOOR } from './geometry.js';
import { Mesh, type Drafts } from './mesh.js';
import { RefIndex } from './ref-index.js';
import { squareUnder, type TileGrid } from './tile-grid.js';

/** A polygon as the game names it. `undefined`, which `locate` gives off the mesh, is a ref that every graph lacks. */
export type Ref = number | undefined;

/** In choosing the polygon under a point: what a metre beside one counts for, against a metre of height. */
const BESIDE = 100;

/** Polygons that come and go together. */
export interface Tile {
  readonly tree: BoxTree;
  /** Of the graph's grid. */
  readonly square: number;
  /** The refs of the navmesh's own polygons on it, if the graph's are cells. */
  readonly sources: readonly number[];
}

export interface TileContents extends Drafts {
  readonly key: number;
  /** If its polygons are cells: by the ref of each of the navmesh's own polygons, those that lie on it. */
  readonly cellsOn?: ReadonlyMap<number, readonly number[]>;
}

/** The last polygon to leave an index. It was there in some of the editions from `since` and before `until`. */
interface Departure {
  readonly centre: Point;
  readonly since: number;
  readonly until: number;
}

/**
 * The polygons that can carry scent and how they join. One that a game has made never changes. `syncTiles` gives a field
 * a copy of its own, and from then on changes that.
 */
export class ScentGraph {
  /** @internal */
  mesh = new Mesh();
  /** @internal */
  tree = new BoxForest([]);
  /** @internal By the key that their reader gave them. */
  tiles = new Map<number, Tile>();
  /** @internal Rises whenever tiles have changed. */
  edition = 0;
  /** @internal The field's store that has this graph to itself, and may change it. */
  owner: object | undefined = undefined;
  /** @internal What the reader of a navmesh needs to read it again. It is replaced, never changed. */
  reading: unknown = undefined;
  private loadedSquares = new Set<number>();
  private index = new RefIndex(this.mesh);
  /** By the ref of one of the navmesh's own polygons. Empty without cells. */
  private cellsOn = new Map<number, readonly number[]>();
  /** Detour's "no polygon" is 0, so no cell is. A ref is never used twice, so a stale one names nothing. */
  private lastCellRef = 0;
  private readonly departures = new Map<number, Departure>();
  /** Handed out in place of the mesh's own, since a typed array cannot be frozen. */
  private refsCopy: Uint32Array | undefined = undefined;

  /** @internal An empty graph. */
  constructor(
    /** @internal */
    readonly cellSize?: number,
    /** @internal Only a navmesh has one. */
    readonly grid?: TileGrid,
  ) {}

  get size(): number {
    return this.mesh.size;
  }

  /** Every polygon's ref. */
  get refs(): ArrayLike<number> & Iterable<number> {
    return (this.refsCopy ??= this.mesh.polygons().map((polygon) => this.mesh.refs[polygon]));
  }

  has(ref: Ref): boolean {
    return this.index.find(ref) >= 0;
  }

  /** The graph's refs that lie on one of the navmesh's own polygons: its cells, or without cells just itself. */
  refsOf(polygonRef: Ref): number[] {
    return this.polygonsOn(polygonRef).map((polygon) => this.mesh.refs[polygon]);
  }

  /** The polygons one can walk or jump to from here; none for a ref that the graph lacks. */
  neighbours(ref: Ref): number[] {
    const polygon = this.index.find(ref);
    if (polygon < 0) return [];
    const { linkStart, linkTarget, refs } = this.mesh;
    const found: number[] = [];
    for (let link = linkStart[polygon]; link < this.mesh.linkEnd(polygon); link++) {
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

  /** @internal `refsOf`, as indices. */
  polygonsOn(polygonRef: Ref): readonly number[] {
    if (this.cellSize === undefined) return this.has(polygonRef) ? [this.index.find(polygonRef)] : [];
    // Detour's queries give the same 32 bits as a signed number.
    const ref = typeof polygonRef === 'number' && (polygonRef | 0) === polygonRef ? polygonRef >>> 0 : polygonRef;
    return this.cellsOn.get(ref ?? -1) ?? [];
  }

  /** @internal Whether the polygon that had an index in an earlier edition has gone. */
  hasLost(polygon: number, edition: number): boolean {
    return (this.departures.get(polygon)?.until ?? 0) > edition;
  }

  /** @internal A polygon of an earlier edition, or whichever has taken its place, or −1. */
  successorOf(polygon: number, edition: number): number {
    const left = this.departures.get(polygon);
    if (!left || left.until <= edition) return polygon;
    return left.since <= edition ? this.nearest(left.centre, 1) : -1;
  }

  /** @internal Whether a point lies where a tile could be, and none is. */
  isUnloaded(point: Point): boolean {
    return this.grid?.isTiled === true && !this.loadedSquares.has(squareUnder(this.grid, point));
  }

  /** @internal By default, by the distance to each polygon. */
  nearest(
    point: Point,
    reach: number,
    gapTo = (polygon: number): number => distance(point, closestOn(this.mesh, polygon, point)),
  ): number {
    return this.tree.nearest(boxAround(point), reach, gapTo, (a, b) => comparePlaces(this.mesh, a, b));
  }

  /** @internal The polygons that a point lies on, the best fit first. There are two only where floors are close, or doubled. */
  polygonsUnder(point: Point, { above, below } = ON_FLOOR): number[] {
    const { mesh } = this;
    const fits = this.tree.touching(grown(boxAround(point), EDGE.slack)).flatMap((polygon) => {
      // A centre names its polygon even if that is concave, or too thin to hold a point.
      const offCentre = distance(point, centreOf(mesh, polygon));
      if (offCentre < EDGE.slack) return { polygon, misfit: offCentre - 1 };
      const foot = closestOn(mesh, polygon, point);
      const [beside, rise] = [groundDistance(foot, point), point.y - foot.y];
      const isOn = beside <= EDGE.slack && rise <= above && rise >= -below;
      return isOn ? { polygon, misfit: BESIDE * beside + Math.abs(rise) } : [];
    });
    return fits
      .sort((a, b) => a.misfit - b.misfit || comparePlaces(mesh, a.polygon, b.polygon))
      .map(({ polygon }) => polygon);
  }

  /** @internal Takes tiles out and puts others in, and returns the new ones' polygons, which have no links yet. */
  swapTiles(gone: readonly number[], added: readonly TileContents[]): Uint32Array[] {
    const { mesh, tiles, departures } = this;
    this.edition++;
    for (const key of gone) {
      const tile = tiles.get(key);
      if (!tile) continue;
      for (const polygon of tile.tree.items) {
        const since = departures.get(polygon)?.until ?? 0;
        departures.set(polygon, { centre: centreOf(mesh, polygon), since, until: this.edition });
      }
      for (const ref of tile.sources) this.cellsOn.delete(ref);
      mesh.remove(tile.tree.items);
      tiles.delete(key);
    }
    const placed = added.map(({ key, cellsOn, ...drafts }) => {
      const polygons = mesh.add(drafts);
      if (cellsOn) for (const cell of polygons) mesh.refs[cell] = ++this.lastCellRef;
      for (const [ref, cells] of cellsOn ?? []) {
        this.cellsOn.set(
          ref,
          cells.map((cell) => polygons[cell]),
        );
      }
      if (polygons.length === 0) return polygons;
      const tree = new BoxTree(polygons.slice(), boxesIn(mesh));
      const { minX, minZ, maxX, maxZ } = tree.box;
      const square = this.grid ? squareUnder(this.grid, { x: (minX + maxX) / 2, z: (minZ + maxZ) / 2 }) : 0;
      tiles.set(key, { tree, square, sources: [...(cellsOn?.keys() ?? [])] });
      return polygons;
    });
    this.index.add(placed.flatMap((polygons) => [...polygons]));
    this.indexTiles();
    this.refsCopy = undefined;
    return placed;
  }

  /** @internal */
  copy(): ScentGraph {
    const copy = new ScentGraph(this.cellSize, this.grid);
    const mesh = (copy.mesh = this.mesh.copy());
    for (const [key, tile] of this.tiles) copy.tiles.set(key, { ...tile, tree: tile.tree.readingFrom(boxesIn(mesh)) });
    copy.indexTiles();
    copy.index = this.index.copyFor(mesh);
    copy.cellsOn = new Map(this.cellsOn);
    [copy.lastCellRef, copy.reading] = [this.lastCellRef, this.reading];
    return copy;
  }

  private indexTiles(): void {
    this.tree = new BoxForest(Array.from(this.tiles.values(), ({ tree }) => tree));
    this.loadedSquares = new Set(Array.from(this.tiles.values(), ({ square }) => square));
  }

  private known(ref: Ref): number {
    const polygon = this.index.find(ref);
    return polygon >= 0 ? polygon : refuse('ref', ref, 'a polygon of this graph');
  }
}

function boxesIn(mesh: Mesh): (polygon: number) => Box {
  return (polygon) => boxOf(mesh, polygon);
}

/** Settles ties by geometry, since a game and its save number the same polygons differently. */
function comparePlaces(mesh: Mesh, a: number, b: number): number {
  const [one, other] = [centreOf(mesh, a), centreOf(mesh, b)];
  const shapeOf = (polygon: number): string => JSON.stringify(cornersOf(mesh, polygon));
  const byCentre = one.z - other.z || one.x - other.x || one.y - other.y;
  return byCentre || Number(shapeOf(a) > shapeOf(b)) - Number(shapeOf(a) < shapeOf(b)) || a - b;
}

export function checkGraph(graph: ScentGraph): ScentGraph {
  return graph instanceof ScentGraph ? graph : refuse('graph', graph, 'from graphFromNavMesh or graphFromPolygons');
}
