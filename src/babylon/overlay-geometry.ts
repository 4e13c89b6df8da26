import { closestOnSegment, lerp, type Point } from '../scent/point.js';
import type { GroundHeights } from './ground-heights.js';

/** A navmesh polygon, with its neighbours as indices into the same list. */
export interface Outline {
  readonly corners: readonly Point[];
  readonly neighbours: readonly number[];
}

export interface OverlayGeometry {
  readonly position: Float32Array;
  /** Four polygon indices a vertex, its own first, whose scent is blended there… */
  readonly polygons: Float32Array;
  /** …by these shares. */
  readonly shares: Float32Array;
  /** How far out the vertex is (0 at the centre, 1 on the edge), and the metres by which ground bulges through. */
  readonly placement: Float32Array;
  /** As `placement`'s first, but 0 unless it is on the way to an edge with no neighbour. */
  readonly walled: Float32Array;
  readonly indices: Uint32Array;
}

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
function meetingAt(outlines: readonly Outline[], own: number, point: Point): number[] {
  const meeting = [own];
  for (const index of meeting) {
    for (const other of outlines[index].neighbours) {
      if (meeting.length < 4 && !meeting.includes(other) && touches(outlines[other].corners, point))
        meeting.push(other);
    }
  }
  return meeting;
}

/**
 * Makes each polygon a web of rings round its centre. Scent is the polygon's own at the centre and the mean of all
 * that meet on the edge, which joins a chain of polygons into one smooth trail.
 */
export function buildOverlayGeometry(outlines: readonly Outline[], heights?: GroundHeights): OverlayGeometry {
  const position: number[] = [];
  const polygons: number[] = [];
  const shares: number[] = [];
  const placement: number[] = [];
  const walled: number[] = [];
  const indices: number[] = [];

  outlines.forEach(({ corners, neighbours }, own) => {
    // An off-mesh connection has no surface.
    if (corners.length < 3) return;
    const centre = corners.reduce((mean, corner, i) => lerp(mean, corner, 1 / (i + 1)));
    const radius = Math.max(...corners.map(({ x, z }) => Math.hypot(x - centre.x, z - centre.z)));
    const rings = heights ? Math.min(MAX_RINGS, Math.ceil(radius / SPACING)) : 1;
    const settle = (x: number, y: number, z: number): number => heights?.near(x, y, z, 1 + radius / 3) ?? y;
    const rim = corners.flatMap((corner, i) => {
      const next = corners[(i + 1) % corners.length];
      const length = Math.hypot(next.x - corner.x, next.z - corner.z);
      // At least two, so that a doorway has a vertex that is on neither of its walls.
      const steps = 2 * Math.min(rings, Math.ceil(length / (2 * SPACING)));
      return Array.from({ length: steps }, (_, step) => lerp(corner, next, step / steps));
    });
    const walls = rim.map((point, i) => {
      const middle = lerp(point, rim[(i + 1) % rim.length], 0.5);
      return !neighbours.some((other) => touches(outlines[other].corners, middle));
    });

    const first = position.length / 3;
    const addVertex = ({ x, y, z }: Point, meeting: readonly number[], out: number, isWall = false): void => {
      position.push(x, settle(x, y, z), z);
      placement.push(out, 0);
      walled.push(isWall ? out : 0);
      for (let slot = 0; slot < 4; slot++) {
        polygons.push(meeting[slot] ?? own);
        shares.push((slot < meeting.length ? out / meeting.length : 0) + (slot === 0 ? 1 - out : 0));
      }
    };
    addVertex(centre, [own], 0);
    for (const [i, point] of rim.entries()) {
      const meeting = meetingAt(outlines, own, point);
      const isWall = walls[i] || walls.at(i - 1);
      for (let ring = 1; ring <= rings; ring++)
        addVertex(lerp(centre, point, ring / rings), meeting, ring / rings, isWall);
    }

    let bulge = 0;
    const measure = (a: number, b: number): void => {
      const x = (position[a * 3] + position[b * 3]) / 2;
      const y = (position[a * 3 + 1] + position[b * 3 + 1]) / 2;
      const z = (position[a * 3 + 2] + position[b * 3 + 2]) / 2;
      bulge = Math.max(bulge, settle(x, y, z) - y);
    };
    const addTriangle = (a: number, b: number, c: number): void => {
      indices.push(a, b, c);
      measure(a, b);
      measure(b, c);
    };
    for (let spoke = 0; spoke < rim.length; spoke++) {
      const here = first + 1 + spoke * rings;
      const next = first + 1 + ((spoke + 1) % rim.length) * rings;
      addTriangle(first, here, next);
      for (let ring = 1; ring < rings; ring++) {
        addTriangle(here + ring - 1, here + ring, next + ring);
        addTriangle(here + ring - 1, next + ring, next + ring - 1);
      }
    }
    for (let vertex = first; vertex < position.length / 3; vertex++) placement[vertex * 2 + 1] = bulge;
  });

  return {
    position: new Float32Array(position),
    polygons: new Float32Array(polygons),
    shares: new Float32Array(shares),
    placement: new Float32Array(placement),
    walled: new Float32Array(walled),
    indices: new Uint32Array(indices),
  };
}
