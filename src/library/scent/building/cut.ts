import { boxRound, type Box } from '../graph/box-tree.js';
import { splitOutline } from '../graph/geometry.js';
import { squareAt } from '../graph/tile-grid.js';
import type { Point } from '../point.js';

/** Metres across. A polygon up to this size may be a doorway, so it shares no cell and is cut evenly by itself. */
export const WIDEST_DOOR = 8;
/** Metres from a cut within which a corner counts as on it. */
export const SNAP = 0.005;
/** Of a cell's width: by how much a small polygon's cells may be wider, and below what a piece is a crumb. */
const STRETCH = 0.1;
const CRUMB = 0.02;

export interface Piece {
  readonly corners: readonly Point[];
  readonly polygons: readonly number[];
  /** The square of the world's grid that it lies in, if it may be joined to other pieces there. */
  readonly square: number | undefined;
}

/** About how many pieces `cut` makes. */
export function countPieces({ minX, minZ, maxX, maxZ }: Box, area: number, size: number): number {
  return Math.max(1, area / size ** 2, (maxX - minX) / size, (maxZ - minZ) / size);
}

/** Cuts a convex polygon into pieces no more than about `size` wide. */
export function cut(polygon: number, corners: readonly Point[], size: number): Piece[] {
  const { minX, minZ, maxX, maxZ } = boxRound(corners);
  const isSmall = Math.max(maxX - minX, maxZ - minZ) <= WIDEST_DOOR;
  const gridOver = (min: number, max: number): Grid =>
    isSmall ? { origin: min, step: (max - min) / Math.ceil((max - min) / size - STRETCH) } : { origin: 0, step: size };
  const pieces: Piece[] = [];
  for (const [column, strip] of slices(corners, 'x', gridOver(minX, maxX))) {
    for (const [row, piece] of slices(strip, 'z', gridOver(minZ, maxZ))) {
      pieces.push({ corners: piece, polygons: [polygon], square: isSmall ? undefined : squareAt(column, row) });
    }
  }
  return pieces.filter((piece) => pieces.length === 1 || widthOf(piece.corners) > CRUMB * size);
}

interface Grid {
  readonly origin: number;
  readonly step: number;
}

/** The parts of an outline between the lines of a grid along one axis, each with its number in the grid. */
function slices(outline: readonly Point[], axis: 'x' | 'z', { origin, step }: Grid): [number, readonly Point[]][] {
  const { minX, minZ, maxX, maxZ } = boxRound(outline);
  const first = Math.floor(((axis === 'x' ? minX : minZ) + SNAP - origin) / step);
  const last = Math.floor(((axis === 'x' ? maxX : maxZ) - SNAP - origin) / step);
  const parts: [number, readonly Point[]][] = [];
  let [slice, rest] = [first, outline];
  for (; slice < last; slice++) {
    const line = origin + (slice + 1) * step;
    const [before, after] = splitOutline(rest, ({ x, z }) => (axis === 'x' ? x : z) - line, SNAP);
    if (before.length >= 3) parts.push([slice, before]);
    rest = after;
  }
  if (rest.length >= 3) parts.push([slice, rest]);
  return parts;
}

function widthOf(corners: readonly Point[]): number {
  const { minX, minZ, maxX, maxZ } = boxRound(corners);
  return Math.max(maxX - minX, maxZ - minZ);
}
