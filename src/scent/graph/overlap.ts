import { centreOf, closestOn, contains, cornerCount, cornersOf } from './geometry.js';
import type { ScentGraph } from './graph.js';
import type { Mesh } from './mesh.js';
import { leftness, lerp, type Point } from '../point.js';
import { boxOf } from './polygon-grid.js';

/** A rebuild may fit the same floor this many metres higher or lower, and more by this share of a large polygon's width. */
const REFIT = { metres: 1, perWidth: 0.2 };
/** Of the smaller polygon: less than this is a rounding error along a shared edge. */
const LEAST_SHARE = 0.01;

/** The polygon of `graph` that is the same as one of `mesh`, or −1. */
export function twinOf(mesh: Mesh, polygon: number, graph: ScentGraph): number {
  const other = graph.mesh;
  const isTwin = (candidate: number): boolean =>
    candidate >= 0 &&
    cornerCount(other, candidate) === cornerCount(mesh, polygon) &&
    Math.abs(other.areas[candidate] / mesh.areas[polygon] - 1) < 1e-4 &&
    [0, 1, 2].every((axis) => Math.abs(other.centres[candidate * 3 + axis] - mesh.centres[polygon * 3 + axis]) < 1e-3);
  const sameRef = graph.polygonOf(mesh.refs[polygon]);
  if (isTwin(sameRef)) return sameRef;
  const samePlace = graph.centredOn(centreOf(mesh, polygon));
  return isTwin(samePlace) ? samePlace : -1;
}

/** The polygons of `graph` that lie on the same ground as one of `old`, each with the share of itself that does. */
export function overlapsOf(old: ScentGraph, polygon: number, graph: ScentGraph): { polygon: number; share: number }[] {
  const { mesh } = old;
  const outline = cornersOf(mesh, polygon);
  const ownArea = Math.abs(signedArea(outline));
  const overlaps = [];
  for (const other of graph.near(boxOf(mesh, polygon))) {
    const corners = cornersOf(graph.mesh, other);
    const otherArea = Math.abs(signedArea(corners));
    const common = clip(corners, outline);
    const area = Math.abs(signedArea(common));
    if (area <= LEAST_SHARE * Math.min(ownArea, otherArea)) continue;
    const middle = common.reduce((mean, point, index) => lerp(mean, point, 1 / (index + 1)));
    const [was, is] = [closestOn(mesh, polygon, middle), closestOn(graph.mesh, other, middle)];
    const isLevel = Math.abs(is.y - was.y) <= REFIT.metres + REFIT.perWidth * Math.sqrt(Math.max(ownArea, otherArea));
    if (isLevel && floorAt(graph, was) === other && floorAt(old, is) === polygon) {
      overlaps.push({ polygon: other, share: area / otherArea });
    }
  }
  return overlaps;
}

/** Of the polygons straight above and below a point, the nearest. */
function floorAt(graph: ScentGraph, point: Point): number {
  let nearest = { polygon: -1, rise: Infinity };
  for (const polygon of graph.near({ minX: point.x, maxX: point.x, minZ: point.z, maxZ: point.z })) {
    if (!contains(graph.mesh, polygon, point)) continue;
    const rise = Math.abs(closestOn(graph.mesh, polygon, point).y - point.y);
    if (rise < nearest.rise) nearest = { polygon, rise };
  }
  return nearest.polygon;
}

function signedArea(outline: readonly Point[]): number {
  let twice = 0;
  for (let at = 2; at < outline.length; at++) twice += leftness(outline[0], outline[at - 1], outline[at]);
  return twice / 2;
}

/** Sutherland–Hodgman, seen from above; `window` is convex. */
function clip(subject: readonly Point[], window: readonly Point[]): readonly Point[] {
  const inward = Math.sign(signedArea(window));
  return window.reduce((points, from, edge) => {
    const to = window[(edge + 1) % window.length];
    const kept: Point[] = [];
    points.forEach((a, index) => {
      const b = points[(index + 1) % points.length];
      const depthA = inward * leftness(from, to, a);
      const depthB = inward * leftness(from, to, b);
      if (depthA >= 0) kept.push(a);
      if (depthA >= 0 !== depthB >= 0) kept.push(lerp(a, b, depthA / (depthA - depthB)));
    });
    return kept;
  }, subject);
}
