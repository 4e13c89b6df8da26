// A stock navmesh has polygons tens of metres long, and one list cannot say where on them the quarry went. Cells are
// convex parts of those polygons. The field and the trackers take them for the polygons of a finer mesh.
import { refuse } from '../check.js';
import { boxRound, type Box } from '../graph/box-tree.js';
import { signedArea } from '../graph/geometry.js';
import type { TileContents } from '../graph/graph.js';
import type { Drafts, LinkDraft, PolygonDraft } from '../graph/mesh.js';
import { edgesOf, sew } from './seams.js';
import { squareAt } from '../graph/tile-grid.js';
import type { Point } from '../point.js';
import { countPieces, cut, SNAP, type Piece } from './cut.js';
import { joinPieces } from './join.js';

export interface CellOptions {
  /** Metres. Cuts the polygons into cells about this wide, which the graph's refs then name. Default: no cutting. */
  cellSize: number | undefined;
}

/** Gives the true height of a polygon's ground under a point, where that is not flat. */
export type Relief = (polygon: number) => ((point: Point) => number) | undefined;

const MOST_CELLS = 1_000_000;
/** Metres. Smaller cells would be lost in the slack with which they are cut and joined. */
const SMALLEST_CELL = 0.1;
/** The polygons' own links say which floors meet, so heights need not. */
export const SEAM = { across: 2.5 * SNAP, up: Infinity };

/** The cells of one tile, linked to each other. The targets of its polygons' links are indices. */
export function cellsOf(tile: Drafts, size: number, relief?: Relief): Omit<TileContents, 'key'> {
  const { polygons } = tile;
  const pieces = polygons.flatMap((draft, polygon) => {
    const heightAt = relief?.(polygon);
    return cut(polygon, outlineOf(tile, draft), size).map((piece) => (heightAt ? draped(piece, heightAt) : piece));
  });
  const cells = joinPieces(pieces, polygons, size);
  const cellsOn = new Map(polygons.map(({ ref }): [number, number[]] => [ref, []]));
  const vertices: number[] = [];
  const drafts = cells.map(({ corners, polygons: under }, cell): PolygonDraft => {
    for (const polygon of under) cellsOn.get(polygons[polygon].ref)?.push(cell);
    const indices = corners.map(({ x, y, z }) => vertices.push(x, y, z) / 3 - 1);
    return { ref: 0, areaId: polygons[under[0]].areaId, corners: indices, links: [] };
  });
  linkCells(cells, polygons, size, (cell) => drafts[cell].links);
  return { vertices, polygons: drafts, cellsOn };
}

/** In 32 bits, as a graph keeps it. */
function outlineOf({ vertices }: Drafts, { corners }: PolygonDraft): Point[] {
  const axis = (at: number): number => Math.fround(vertices[at]);
  return Array.from(corners, (at) => ({ x: axis(at * 3), y: axis(at * 3 + 1), z: axis(at * 3 + 2) }));
}

function draped({ corners, polygons, square }: Piece, heightAt: (point: Point) => number): Piece {
  return { corners: corners.map((corner) => ({ x: corner.x, y: heightAt(corner), z: corner.z })), polygons, square };
}

/** Refuses a size that would make too many cells of these tiles, with so many there `already`. */
export function checkCellSize(size: number | undefined, tiles: readonly Drafts[], already: number): void {
  if (size === undefined) return;
  if (!Number.isFinite(size) || size <= 0) refuse('cellSize', size, 'a finite number above 0');
  let count = already;
  for (const tile of tiles) {
    for (const outline of tile.polygons.map((polygon) => outlineOf(tile, polygon))) {
      count += countPieces(boxRound(outline), Math.abs(signedArea(outline)), size);
    }
  }
  if (count > MOST_CELLS) {
    throw new RangeError(
      `A cellSize of ${size} would make about ${Math.round(count)} cells; the limit is ${MOST_CELLS}`,
    );
  }
  if (size < SMALLEST_CELL) refuse('cellSize', size, `at least ${SMALLEST_CELL}`);
}

/** Cells meet where their edges do, if they lie on one polygon or on two that are linked. */
function linkCells(
  cells: readonly Piece[],
  ground: readonly PolygonDraft[],
  size: number,
  linksOf: (cell: number) => LinkDraft[],
): void {
  const boxes = cells.map(({ corners }) => boxRound(corners));
  // No cell is as wide as a bucket, so cells that meet start in the same bucket or in neighbouring ones.
  const bucketWidth = 1.25 * size;
  const lastInBucket = new Map<number, number>();
  const previousInBucket = new Int32Array(cells.length);
  /** By polygon: the latest cell that lies on it or on a neighbour. */
  const besideCell = new Int32Array(ground.length).fill(-1);
  cells.forEach(({ polygons }, cell) => {
    for (const polygon of polygons) {
      besideCell[polygon] = cell;
      for (const { target } of ground[polygon].links) besideCell[target] = cell;
    }
    const column = Math.floor(boxes[cell].minX / bucketWidth);
    const row = Math.floor(boxes[cell].minZ / bucketWidth);
    const edges = edgesOf(cell, cells[cell].corners);
    for (let around = 0; around < 9; around++) {
      const bucket = squareAt(column + (around % 3) - 1, row + Math.floor(around / 3) - 1);
      for (let other = lastInBucket.get(bucket) ?? -1; other >= 0; other = previousInBucket[other]) {
        if (!mayShareEdge(boxes[cell], boxes[other]) || !liesBeside(cells[other], cell, besideCell)) continue;
        for (const a of edgesOf(other, cells[other].corners)) for (const b of edges) sew(a, b, SEAM, linksOf);
      }
    }
    previousInBucket[cell] = lastInBucket.get(squareAt(column, row)) ?? -1;
    lastInBucket.set(squareAt(column, row), cell);
  });
}

function liesBeside({ polygons }: Piece, cell: number, besideCell: Int32Array): boolean {
  for (const polygon of polygons) if (besideCell[polygon] === cell) return true;
  return false;
}

/** Whether two boxes touch by more than a corner. */
function mayShareEdge(a: Box, b: Box): boolean {
  const width = Math.min(a.maxX, b.maxX) - Math.max(a.minX, b.minX);
  const depth = Math.min(a.maxZ, b.maxZ) - Math.max(a.minZ, b.minZ);
  return width >= -SEAM.across && depth >= -SEAM.across && (width >= SNAP || depth >= SNAP);
}
