import { leftness, lerp, type Point } from '../point.js';
import { boxAround, boxRound } from './box-tree.js';
import { centreOf, closestOnOutline, cornerCount, cornersOf, heightOn, signedArea } from './geometry.js';
import type { ScentGraph } from './graph.js';

/** A rebuild may fit the same floor this many metres higher or lower, and more by this share of a large polygon's width. */
const REFIT = { metres: 1, perWidth: 0.2 };
/** Of the smaller polygon: less than this is a rounding error along a shared edge. */
const LEAST_SHARE = 0.01;
/** Metres of rounding in a height. */
const HAIR = 1e-3;

/** The polygon of `graph` that is the same as one of `old`, or −1. */
export function twinOf(old: ScentGraph, polygon: number, graph: ScentGraph): number {
  const [mesh, other] = [old.mesh, graph.mesh];
  const isTwin = (candidate: number): boolean =>
    candidate >= 0 &&
    cornerCount(other, candidate) === cornerCount(mesh, polygon) &&
    Math.abs(other.areas[candidate] / mesh.areas[polygon] - 1) < 1e-4 &&
    [0, 1, 2].every((axis) => Math.abs(other.centres[candidate * 3 + axis] - mesh.centres[polygon * 3 + axis]) < 1e-3);
  const sameRef = graph.polygonOf(mesh.refs[polygon]);
  if (isTwin(sameRef)) return sameRef;
  const centre = centreOf(mesh, polygon);
  const samePlace = graph.centredOn(centre)[old.centredOn(centre).indexOf(polygon)] ?? -1;
  return isTwin(samePlace) ? samePlace : -1;
}

/** The polygons of `graph` that lie on an outline from the time of `old`, each with the share of itself that does. */
export function overlapsOf(
  outline: readonly Point[],
  old: ScentGraph,
  graph: ScentGraph,
): { polygon: number; share: number }[] {
  const ownArea = Math.abs(signedArea(outline));
  const overlaps = [];
  for (const other of graph.tree.touching(boxRound(outline))) {
    const corners = cornersOf(graph.mesh, other);
    const otherArea = Math.abs(signedArea(corners));
    const common = clip(corners, outline);
    const area = Math.abs(signedArea(common));
    if (area <= LEAST_SHARE * Math.min(ownArea, otherArea)) continue;
    const middle = common.reduce((mean, point, index) => lerp(mean, point, 1 / (index + 1)));
    const [was, is] = [closestOnOutline(outline, middle), closestOnOutline(corners, middle)];
    const rise = Math.abs(is.y - was.y);
    const isLevel = rise <= REFIT.metres + REFIT.perWidth * Math.sqrt(Math.max(ownArea, otherArea));
    // Neither may have a nearer floor on the other's side.
    if (isLevel && rise <= Math.min(gapToFloor(graph, was), gapToFloor(old, is)) + HAIR) {
      overlaps.push({ polygon: other, share: area / otherArea });
    }
  }
  return overlaps;
}

/** Metres to the nearest polygon straight above or below a point. */
function gapToFloor({ tree, mesh }: ScentGraph, point: Point): number {
  const gaps = tree.touching(boxAround(point)).map((polygon) => Math.abs(heightOn(mesh, polygon, point) - point.y));
  return Math.min(...gaps.filter((gap) => !Number.isNaN(gap)));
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
