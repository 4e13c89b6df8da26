import { closestOnSegment, lerp, type Point } from '../scent/point.js';
import type { GroundHeights } from './ground-heights.js';

/** A navmesh polygon, with its neighbours as indices. */
export interface Outline {
  readonly corners: readonly Point[];
  readonly neighbours: readonly number[];
}

/** What a vertex holds, in this order, and in how many floats. */
export const ATTRIBUTES = {
  position: 3,
  /** Four polygon indices, its own first, whose scent is blended there… */
  polygons: 4,
  /** …by these shares. */
  shares: 4,
  /** How far out the vertex is (0 at the centre, 1 on the edge), and the metres by which ground bulges through. */
  placement: 2,
  /** As `placement`'s first, but 0 unless it is on the way to an edge with no neighbour. */
  walled: 1,
};
export const FLOATS_PER_VERTEX = 14;
export const FLOATS_PER_QUAD = 4 * FLOATS_PER_VERTEX;
const BULGE = 12;

/** Metres between vertices on a large polygon, so that it can follow the ground. */
const SPACING = 2;
const MAX_RINGS = 12;
/** Metres within which a point counts as lying on another polygon's edge. */
const TOUCH = { across: 0.02, up: 0.6 };

function touches(corners: readonly Point[], point: Point): boolean {
  return corners.some((a, i) => {
    const { x, y, z } = closestOnSegment(a, corners[(i + 1) % corners.length], point);
    return (x - point.x) ** 2 + (z - point.z) ** 2 < TOUCH.across ** 2 && Math.abs(y - point.y) < TOUCH.up;
  });
}

/** Up to four polygons that meet at a point. Only linked ones count, so no glow crosses a wall or a floor. */
function meetingAt(outlineOf: (polygon: number) => Outline, own: number, point: Point): number[] {
  const meeting = [own];
  for (const index of meeting) {
    for (const other of outlineOf(index).neighbours) {
      if (meeting.length < 4 && !meeting.includes(other) && touches(outlineOf(other).corners, point))
        meeting.push(other);
    }
  }
  return meeting;
}

/**
 * The vertices of one polygon's quads, which make a web of rings round its centre. Scent is the polygon's own at the centre
 * and the mean of all that meet on the edge, which joins a chain of polygons into one smooth trail.
 */
export function quadsOf(own: number, outlineOf: (polygon: number) => Outline, heights?: GroundHeights): number[][] {
  const { corners, neighbours } = outlineOf(own);
  const centre = corners.reduce((mean, corner, i) => lerp(mean, corner, 1 / (i + 1)));
  const radius = Math.max(...corners.map(({ x, z }) => Math.hypot(x - centre.x, z - centre.z)));
  const rings = heights ? Math.min(MAX_RINGS, Math.ceil(radius / SPACING)) : 1;
  const settle = (x: number, y: number, z: number): number => heights?.near(x, y, z, 1 + radius / 3) ?? y;
  const rim = corners.flatMap((corner, i) => {
    const next = corners[(i + 1) % corners.length];
    const length = Math.hypot(next.x - corner.x, next.z - corner.z);
    // An even number, so that a doorway has a vertex that is on neither of its walls.
    const steps = 2 * Math.min(rings, Math.ceil(length / (2 * SPACING)));
    return Array.from({ length: steps }, (_, step) => lerp(corner, next, step / steps));
  });
  const walls = rim.map((point, i) => {
    const middle = lerp(point, rim[(i + 1) % rim.length], 0.5);
    return !neighbours.some((other) => touches(outlineOf(other).corners, middle));
  });

  const vertexAt = ({ x, y, z }: Point, meeting: readonly number[], out: number, isWall = false): number[] => {
    const vertex = [x, settle(x, y, z), z, own, own, own, own, 1 - out, 0, 0, 0, out, 0, isWall ? out : 0];
    meeting.forEach((polygon, slot) => {
      vertex[3 + slot] = polygon;
      vertex[7 + slot] += out / meeting.length;
    });
    return vertex;
  };
  const middle = vertexAt(centre, [own], 0);
  const spokes = rim.map((point, i) => {
    const [meeting, isWall] = [meetingAt(outlineOf, own, point), walls[i] || walls.at(i - 1)];
    const outs = Array.from({ length: rings }, (_, ring) => (ring + 1) / rings);
    return outs.map((out) => vertexAt(lerp(centre, point, out), meeting, out, isWall));
  });

  const quads: number[][][] = [];
  spokes.forEach((here, spoke) => {
    const next = spokes[(spoke + 1) % rim.length];
    if (spoke % 2 === 0) quads.push([middle, here[0], next[0], spokes[(spoke + 2) % rim.length][0]]);
    for (let ring = 1; ring < rings; ring++) quads.push([here[ring - 1], here[ring], next[ring], next[ring - 1]]);
  });
  const bulgeOver = (a: readonly number[], b: readonly number[]): number => {
    const y = (a[1] + b[1]) / 2;
    return settle((a[0] + b[0]) / 2, y, (a[2] + b[2]) / 2) - y;
  };
  let bulge = 0;
  for (const [a, b, c, d] of quads)
    bulge = Math.max(bulge, bulgeOver(a, b), bulgeOver(b, c), bulgeOver(a, c), bulgeOver(c, d));
  for (const vertex of [middle, ...spokes.flat()]) vertex[BULGE] = bulge;
  return quads.flat();
}
