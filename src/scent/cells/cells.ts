// A stock navmesh has polygons tens of metres long, and one list cannot say where on them the quarry went. Cells are
// convex parts of those polygons. The field and the trackers take them for the polygons of a finer mesh.
import { refuse } from '../check.js';
import { boxRound, type Box } from '../graph/box-tree.js';
import { boxOf, closestOnOutline, cornersOf } from '../graph/geometry.js';
import { ScentGraph } from '../graph/graph.js';
import { JUMP, packMesh, type LinkDraft, type Mesh } from '../graph/mesh.js';
import { edgesOf, sew } from '../graph/seams.js';
import { distance, type Point } from '../point.js';
import { countPieces, cut, SNAP, squareAt, type Piece } from './cut.js';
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
const SEAM = { across: 2.5 * SNAP, up: Infinity };

/** The graph of a mesh's cells, or of the mesh itself if there is no `size`. */
export function graphOfCells(mesh: Mesh, size: number | undefined, relief?: Relief): ScentGraph {
  if (size === undefined) return new ScentGraph(mesh);
  checkSize(mesh, size);
  const pieces: Piece[] = [];
  for (let polygon = 0; polygon < mesh.size; polygon++) {
    const heightAt = relief?.(polygon);
    for (const piece of cut(polygon, cornersOf(mesh, polygon), size))
      pieces.push(heightAt ? draped(piece, heightAt) : piece);
  }
  const cells = joinPieces(pieces, mesh, size);
  const cellsOn = Array.from(mesh.refs, (): number[] => []);
  const vertices: number[] = [];
  const drafts = cells.map(({ corners, polygons }, cell) => {
    for (const polygon of polygons) cellsOn[polygon].push(cell);
    const indices = corners.map(({ x, y, z }) => vertices.push(x, y, z) / 3 - 1);
    // Detour's "no polygon" is 0, so no cell is.
    return { ref: cell + 1, areaId: mesh.areaIds[polygons[0]], corners: indices, links: [] as LinkDraft[] };
  });
  linkCells(cells, mesh, size, drafts);
  linkJumps(cells, cellsOn, mesh, drafts);
  return new ScentGraph(packMesh(vertices, drafts), { refs: mesh.refs, cellsOn });
}

function draped({ corners, polygons, square }: Piece, heightAt: (point: Point) => number): Piece {
  return { corners: corners.map((corner) => ({ x: corner.x, y: heightAt(corner), z: corner.z })), polygons, square };
}

function checkSize(mesh: Mesh, size: number): void {
  if (!Number.isFinite(size) || size <= 0) refuse('cellSize', size, 'a finite number above 0');
  const count = mesh.areas.reduce((sum, area, polygon) => sum + countPieces(boxOf(mesh, polygon), area, size), 0);
  if (count > MOST_CELLS) {
    throw new RangeError(
      `A cellSize of ${size} would make about ${Math.round(count)} cells; the limit is ${MOST_CELLS}`,
    );
  }
  if (size < SMALLEST_CELL) refuse('cellSize', size, `at least ${SMALLEST_CELL}`);
}

/** Cells meet where their edges do, if they lie on one polygon or on two that are linked. */
function linkCells(cells: readonly Piece[], mesh: Mesh, size: number, drafts: readonly { links: LinkDraft[] }[]): void {
  const { linkStart, linkTarget, linkEdge } = mesh;
  const boxes = cells.map(({ corners }) => boxRound(corners));
  // No cell is as wide as a bucket, so cells that meet start in the same bucket or in neighbouring ones.
  const bucketWidth = 1.25 * size;
  const lastInBucket = new Map<number, number>();
  const previousInBucket = new Int32Array(cells.length);
  /** By polygon: the latest cell that lies on it or on a neighbour. */
  const besideCell = new Int32Array(mesh.size).fill(-1);
  cells.forEach(({ polygons }, cell) => {
    for (const polygon of polygons) {
      besideCell[polygon] = cell;
      for (let link = linkStart[polygon]; link < linkStart[polygon + 1]; link++) {
        if (linkEdge[link] !== JUMP) besideCell[linkTarget[link]] = cell;
      }
    }
    const column = Math.floor(boxes[cell].minX / bucketWidth);
    const row = Math.floor(boxes[cell].minZ / bucketWidth);
    const edges = edgesOf(cell, cells[cell].corners);
    for (let around = 0; around < 9; around++) {
      const bucket = squareAt(column + (around % 3) - 1, row + Math.floor(around / 3) - 1);
      for (let other = lastInBucket.get(bucket) ?? -1; other >= 0; other = previousInBucket[other]) {
        if (!mayShareEdge(boxes[cell], boxes[other]) || !liesBeside(cells[other], cell, besideCell)) continue;
        for (const a of edgesOf(other, cells[other].corners)) for (const b of edges) sew(a, b, SEAM, drafts);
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

function linkJumps(
  cells: readonly Piece[],
  cellsOn: readonly number[][],
  mesh: Mesh,
  drafts: readonly { links: LinkDraft[] }[],
): void {
  const cellAt = (polygon: number, point: Point): number => {
    const gapTo = (cell: number): number => distance(closestOnOutline(cells[cell].corners, point), point);
    return cellsOn[polygon].reduce((best, cell) => (gapTo(cell) < gapTo(best) ? cell : best));
  };
  for (let polygon = 0; polygon < mesh.size; polygon++) {
    for (let link = mesh.linkStart[polygon]; link < mesh.linkStart[polygon + 1]; link++) {
      const jump = mesh.jumps.get(link);
      if (!jump) continue;
      const target = cellAt(mesh.linkTarget[link], jump.to);
      drafts[cellAt(polygon, jump.from)].links.push({ target, edge: JUMP, from: 0, to: 0, jump });
    }
  }
}
