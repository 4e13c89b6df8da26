import { signedArea } from '../graph/geometry.js';
import type { PolygonDraft } from '../graph/mesh.js';
import { distance, leftness, type Point } from '../point.js';
import { SNAP, type Piece } from './cut.js';

/**
 * Makes one cell of the pieces in a square that join up, share an area id and together are convex. Otherwise open ground
 * that Recast left in long wedges would be all slivers, through which scent hardly spreads.
 */
export function joinPieces(pieces: readonly Piece[], ground: readonly PolygonDraft[], size: number): Piece[] {
  const cells = pieces.filter(({ square }) => square === undefined);
  const bySquare = new Map<number, Piece[]>();
  for (const piece of pieces) {
    if (piece.square === undefined) continue;
    const others = bySquare.get(piece.square);
    if (others) others.push(piece);
    else bySquare.set(piece.square, [piece]);
  }
  for (const inSquare of bySquare.values()) {
    if (inSquare.length === 1) {
      cells.push(inSquare[0]);
      continue;
    }
    const square = new Map(inSquare.map((piece) => [piece.polygons[0], piece]));
    for (const piece of square.values()) cells.push(...joined(takeGroup(piece, square, ground), size));
  }
  return cells;
}

/** Takes from a square one piece and all that can be walked to from it there. */
function takeGroup(first: Piece, square: Map<number, Piece>, ground: readonly PolygonDraft[]): Piece[] {
  const group = [first];
  square.delete(first.polygons[0]);
  for (const {
    polygons: [polygon],
  } of group) {
    for (const { target: other } of ground[polygon].links) {
      const piece = square.get(other);
      if (piece && ground[other].areaId === ground[polygon].areaId && square.delete(other)) group.push(piece);
    }
  }
  return group;
}

function joined(group: readonly Piece[], size: number): readonly Piece[] {
  if (group.length === 1) return group;
  const points: Point[] = [];
  for (const piece of group) points.push(...piece.corners);
  const corners = convexHull(points);
  const area = group.reduce((sum, piece) => sum + Math.abs(signedArea(piece.corners)), 0);
  const isConvex = corners.length >= 3 && Math.abs(Math.abs(signedArea(corners)) - area) < SNAP * size;
  return isConvex ? [{ corners, polygons: group.map((piece) => piece.polygons[0]), square: group[0].square }] : group;
}

/** Seen from above, by Andrew's monotone chain, and without the corners that hardly bend it. */
function convexHull(points: readonly Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.z - b.z);
  const hull = halfHull(sorted).concat(halfHull(sorted.reverse()));
  for (let at = hull.length - 1; at >= 0 && hull.length > 3; at--) {
    const [a, b, c] = [hull[(at || hull.length) - 1], hull[at], hull[(at + 1) % hull.length]];
    if (leftness(a, b, c) < (SNAP / 5) * distance(a, c)) hull.splice(at, 1);
  }
  return hull;
}

function halfHull(sorted: readonly Point[]): Point[] {
  const chain: Point[] = [];
  for (const point of sorted) {
    while (chain.length > 1 && leftness(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
    chain.push(point);
  }
  return chain.slice(0, -1);
}
