import type { Box } from './box-tree.js';
import { EDGE_STEPS, type Mesh } from './mesh.js';
import { closestOnSegment, groundDistance, leftness, lerp, type Point } from '../point.js';

/** The corners of a polygon, in order. */
export type Outline = readonly Point[];

/** Metres above and below a floor within which a point lies on it. A point may be the middle of a body. */
export interface HeightRange {
  readonly above: number;
  readonly below: number;
}

export const ON_FLOOR: HeightRange = { above: 1.6, below: 0.8 };
/** Metres beside an outline within which a point lies on it, and by which a footprint keeps inside its own. */
export const EDGE = { slack: 0.005, margin: 0.02 };

export interface Portal {
  readonly left: Point;
  readonly right: Point;
}

export function centreOf({ centres }: Mesh, polygon: number): Point {
  return { x: centres[polygon * 3], y: centres[polygon * 3 + 1], z: centres[polygon * 3 + 2] };
}

export function centreDistance({ centres }: Mesh, a: number, b: number): number {
  return gapWithin(centres, a, b);
}

function gapWithin(points: Float32Array, a: number, b: number): number {
  const x = points[a * 3] - points[b * 3];
  const y = points[a * 3 + 1] - points[b * 3 + 1];
  const z = points[a * 3 + 2] - points[b * 3 + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

export function cornerCount({ cornerCounts }: Mesh, polygon: number): number {
  return cornerCounts[polygon];
}

/** `corner` wraps around. */
export function cornerOf(mesh: Mesh, polygon: number, corner: number): Point {
  const at = mesh.cornerVertex[mesh.cornerStart[polygon] + (corner % cornerCount(mesh, polygon))] * 3;
  return { x: mesh.vertices[at], y: mesh.vertices[at + 1], z: mesh.vertices[at + 2] };
}

export function edgeLength(
  { cornerStart, cornerCounts, cornerVertex, vertices }: Mesh,
  polygon: number,
  edge: number,
): number {
  const corner = cornerStart[polygon] + edge;
  const next = edge + 1 < cornerCounts[polygon] ? corner + 1 : cornerStart[polygon];
  return gapWithin(vertices, cornerVertex[corner], cornerVertex[next]);
}

export function cornersOf(mesh: Mesh, polygon: number): Point[] {
  const corners: Point[] = [];
  for (let corner = 0; corner < cornerCount(mesh, polygon); corner++) corners.push(cornerOf(mesh, polygon, corner));
  return corners;
}

/** The ends of a link's portal, as seen by someone who leaves `polygon` through it. */
export function portalOf(mesh: Mesh, polygon: number, link: number): Portal {
  const start = cornerOf(mesh, polygon, mesh.linkEdge[link]);
  const end = cornerOf(mesh, polygon, mesh.linkEdge[link] + 1);
  const a = lerp(start, end, mesh.linkFrom[link] / EDGE_STEPS);
  const b = lerp(start, end, mesh.linkTo[link] / EDGE_STEPS);
  return leftness(centreOf(mesh, polygon), b, a) > 0 ? { left: a, right: b } : { left: b, right: a };
}

export function boxOf(mesh: Mesh, polygon: number): Box {
  const { cornerStart, cornerVertex, vertices } = mesh;
  const box = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
  for (let corner = cornerStart[polygon]; corner < mesh.cornerEnd(polygon); corner++) {
    const at = cornerVertex[corner] * 3;
    box.minX = Math.min(box.minX, vertices[at]);
    box.maxX = Math.max(box.maxX, vertices[at]);
    box.minZ = Math.min(box.minZ, vertices[at + 2]);
    box.maxZ = Math.max(box.maxZ, vertices[at + 2]);
  }
  return box;
}

export function closestOn(mesh: Mesh, polygon: number, point: Point): Point {
  const y = heightInside(mesh, polygon, point);
  return Number.isNaN(y) ? closestOnOutline(cornersOf(mesh, polygon), point) : { x: point.x, y, z: point.z };
}

/** The height of a polygon at a point that lies within all its edges, or NaN. Every step and puff asks, so it makes no corners. */
export function heightInside(mesh: Mesh, polygon: number, { x, z }: Point): number {
  const { cornerVertex, vertices } = mesh;
  const first = mesh.cornerStart[polygon];
  const count = mesh.cornerCounts[polygon];
  const a = 3 * cornerVertex[first];
  const ax = vertices[a] - x;
  const az = vertices[a + 2] - z;
  let height = NaN;
  let winding = 0;
  for (let edge = 0, b = a; edge < count; edge++) {
    const c = edge + 1 < count ? 3 * cornerVertex[first + edge + 1] : a;
    const bx = vertices[b] - x;
    const bz = vertices[b + 2] - z;
    const cx = vertices[c] - x;
    const cz = vertices[c + 2] - z;
    // Each is twice the area between the point and one side of the fan's triangle a, b, c.
    const towardA = bx * cz - bz * cx;
    const towardB = cx * az - cz * ax;
    const towardC = ax * bz - az * bx;
    winding ||= towardA;
    if (towardA * winding <= 0) return NaN;
    if (b !== a && c !== a && towardB * winding >= 0 && towardC * winding >= 0) {
      const rise = towardB * (vertices[b + 1] - vertices[a + 1]) + towardC * (vertices[c + 1] - vertices[a + 1]);
      height = vertices[a + 1] + rise / (towardA + towardB + towardC);
    }
    b = c;
  }
  return height;
}

/** The point within an outline straight above or below `point`, or else the nearest on its edge. */
export function closestOnOutline(corners: Outline, point: Point): Point {
  const y = heightWithin(corners, point);
  if (!Number.isNaN(y)) return { x: point.x, y, z: point.z };
  let closest = corners[0];
  let smallest = Infinity;
  corners.forEach((corner, index) => {
    const candidate = closestOnSegment(corner, corners[(index + 1) % corners.length], point);
    const gap = (candidate.x - point.x) ** 2 + (candidate.z - point.z) ** 2;
    if (gap < smallest) [closest, smallest] = [candidate, gap];
  });
  return closest;
}

export function liesOn(outline: Outline, point: Point): boolean {
  const foot = closestOnOutline(outline, point);
  return groundDistance(foot, point) <= EDGE.slack && Math.abs(point.y - foot.y) <= ON_FLOOR.above;
}

/** The nearest point of a polygon, clear of its edge, so that it is on no other. */
export function pointWithin(mesh: Mesh, polygon: number, point: Point): Point {
  const centre = centreOf(mesh, polygon);
  const foot = closestOn(mesh, polygon, point);
  const share = Math.min(1, EDGE.margin / groundDistance(foot, centre));
  return Number.isNaN(heightInside(mesh, polygon, lerp(foot, centre, -share))) ? lerp(foot, centre, share) : foot;
}

/**
 * Cuts a convex outline along a line, into the parts at or below 0 and at or above it. `sideOf` gives metres from the line;
 * a corner within `snap` of it goes to both parts.
 */
export function splitOutline(outline: Outline, sideOf: (point: Point) => number, snap: number): [Point[], Point[]] {
  const before: Point[] = [];
  const after: Point[] = [];
  let a = outline[outline.length - 1];
  let sideA = sideOf(a);
  for (const b of outline) {
    const sideB = sideOf(b);
    if (Math.min(sideA, sideB) < -snap && Math.max(sideA, sideB) > snap) {
      const crossing = lerp(a, b, sideA / (sideA - sideB));
      before.push(crossing);
      after.push(crossing);
    }
    if (sideB <= snap) before.push(b);
    if (sideB >= -snap) after.push(b);
    [a, sideA] = [b, sideB];
  }
  return [before, after];
}

/** Seen from above; positive when the corners run anticlockwise. */
export function signedArea(corners: readonly Point[]): number {
  let twice = 0;
  for (let at = 2; at < corners.length; at++) twice += leftness(corners[0], corners[at - 1], corners[at]);
  return twice / 2;
}

function contains(corners: readonly Point[], { x, z }: Point): boolean {
  let inside = false;
  let a = corners[corners.length - 1];
  for (const b of corners) {
    if (a.z > z !== b.z > z && x < a.x + ((b.x - a.x) * (z - a.z)) / (b.z - a.z)) inside = !inside;
    a = b;
  }
  return inside;
}

/** The height of an outline straight above or below a point; NaN if it is not there. */
function heightWithin(corners: readonly Point[], point: Point): number {
  if (!contains(corners, point)) return NaN;
  const a = corners[0];
  for (let index = 2; index < corners.length; index++) {
    const b = corners[index - 1];
    const c = corners[index];
    const whole = leftness(a, b, c);
    const towardB = leftness(c, a, point) / whole;
    const towardC = leftness(a, b, point) / whole;
    if (towardB >= -1e-6 && towardC >= -1e-6 && towardB + towardC <= 1 + 1e-6) {
      return a.y + towardB * (b.y - a.y) + towardC * (c.y - a.y);
    }
  }
  return a.y;
}
