// What a shut door does to a graph: which links it bars, and which polygons it cuts in two.
import {
  closestOnSegment,
  distance,
  groundDistance,
  leftness,
  lerp,
  middleOf,
  shareAlong,
  type Point,
} from '../point.js';
import { areTouching, boxAround, boxRound, grown, type Box } from './box-tree.js';
import { centreOf, closestOn, cornersOf, portalOf, splitOutline } from './geometry.js';
import type { ScentGraph } from './graph.js';

/** A line on the floor that nothing passes. */
export interface Barrier {
  readonly from: Point;
  readonly to: Point;
  /** If it bars only what comes from one side, that side. */
  readonly onlyFrom?: Side;
}

/** Looking from `from` to `to`: 0 is on the right, or on the line itself, and 1 on the left. */
export type Side = 0 | 1;

export interface Effect {
  readonly barrier: Barrier;
  /** The polygons that it may lie on. */
  readonly near: readonly number[];
  /** By polygon that it cuts: the middle of the part on each side. */
  readonly cuts: ReadonlyMap<number, readonly [Point, Point]>;
  /**
   * By link that it crosses: whether that is barred, as seen from each side. A cut polygon counts as lying on the side of
   * whoever looks, who can walk on it up to the door and no further.
   */
  readonly links: ReadonlyMap<number, readonly [boolean, boolean]>;
  /** The polygons that those links join. */
  readonly linked: readonly number[];
}

/** Metres above and below it within which it bars the way. Other floors pass over or under it. */
const HEIGHT = 1.5;
/** Metres by which a door reaches into its posts, in case they were given on the very edge of the mesh. */
const OVERLAP = 0.05;
/** Metres from a polygon's edge within which it lies on that edge, and cuts nothing. */
const ON_EDGE = 0.02;
/** Metres from a door within which its floor is sought: beside it, since an obstacle may fill the doorway, and below it. */
export const FLOOR = { sideways: 1.5, below: 3, perWidth: 0.2 };

export function sideOf({ from, to }: Barrier, point: Point): Side {
  return leftness(from, to, point) > 0 ? 1 : 0;
}

/** The share of the way from `a` to `b` at which it crosses, in either direction; `undefined` if it does not. */
function crossingOf({ from, to }: Barrier, a: Point, b: Point): number | undefined {
  const [sideA, sideB] = [leftness(from, to, a), leftness(from, to, b)];
  if (sideA > 0 === sideB > 0) return undefined;
  const share = sideA / (sideA - sideB);
  const crossing = lerp(a, b, share);
  const along = shareAlong(from, to, crossing);
  return along >= 0 && along <= 1 && Math.abs(crossing.y - lerp(from, to, along).y) <= HEIGHT ? share : undefined;
}

/** The same, but only in a direction that it bars. */
export function stopOf(barrier: Barrier, a: Point, b: Point): number | undefined {
  return barrier.onlyFrom === 1 - sideOf(barrier, a) ? undefined : crossingOf(barrier, a, b);
}

/** A door's barrier. It stands on the nearest floor, since its ends may have been given at the height of a handle. */
export function barrierBetween(from: Point, to: Point, graph: ScentGraph): Barrier {
  const slack = OVERLAP / groundDistance(from, to);
  const drop = floorNear(from, to, graph)?.rise ?? 0;
  const [start, end] = [-slack, 1 + slack].map((share) => lerp(from, to, share));
  return { from: { ...start, y: start.y - drop }, to: { ...end, y: end.y - drop } };
}

/** The nearest floor to a door: how far the door is beside it, and above it. */
export function floorNear(from: Point, to: Point, graph: ScentGraph): { sideways: number; rise: number } | undefined {
  const floors = graph.tree.touching(grown(boxRound([from, to]), FLOOR.sideways)).flatMap((polygon) => {
    // Back and forth between the two, which closes in on where they are nearest.
    let [foot, point] = [centreOf(graph.mesh, polygon), from];
    for (let round = 0; round < 4; round++)
      foot = closestOn(graph.mesh, polygon, (point = closestOnSegment(from, to, foot)));
    const [sideways, rise] = [groundDistance(point, foot), point.y - foot.y];
    // On hills the ground strays far from a large, flat polygon.
    const stray = FLOOR.perWidth * Math.sqrt(graph.mesh.areas[polygon]);
    const isNear = sideways <= FLOOR.sideways && rise <= FLOOR.below + stray && rise >= -HEIGHT - stray;
    return isNear ? { sideways, rise, misfit: sideways + (rise < 0 ? -3 * rise : rise) } : [];
  });
  return floors.sort((a, b) => a.misfit - b.misfit || a.rise - b.rise)[0];
}

export function effectOf(barrier: Barrier, graph: ScentGraph): Effect {
  const { mesh } = graph;
  const box = grown(boxRound([barrier.from, barrier.to]), ON_EDGE);
  const near = graph.tree.touching(box);
  const cuts = new Map<number, [Point, Point]>();
  for (const polygon of near) {
    const parts = partsOf(cornersOf(mesh, polygon), barrier);
    if (parts) cuts.set(polygon, parts);
  }
  const links = new Map<number, [boolean, boolean]>();
  const linked = new Set<number>();
  const neighbours = near.flatMap((polygon) => mesh.linksFrom(polygon).map((link) => mesh.linkTarget[link]));
  for (const polygon of new Set([...near, ...neighbours, ...jumpStarts(graph, box, near)])) {
    for (const link of mesh.linksFrom(polygon)) {
      const ends = [polygon, mesh.linkTarget[link]];
      for (const side of [0, 1]) {
        const [start, end] = ends.map((one) => cuts.get(one)?.[side] ?? centreOf(mesh, one));
        if (!isCrossed(barrier, start, wayOf(graph, polygon, link, barrier), end)) continue;
        // Where one portal between two polygons is barred, all are.
        const isAlike = (other: number): boolean =>
          other === link || (mesh.linkTarget[other] === ends[1] && !mesh.jumps.has(other) && !mesh.jumps.has(link));
        for (const other of mesh.linksFrom(polygon).filter(isAlike)) {
          const barred = links.get(other) ?? [false, false];
          barred[side] = barrier.onlyFrom !== 1 - sideOf(barrier, start);
          links.set(other, barred);
        }
        for (const one of ends) linked.add(one);
      }
    }
  }
  return { barrier, near, cuts, links, linked: [...linked] };
}

/** The parts of an outline on each side of its line. */
export function splitBy({ from, to }: Barrier, corners: readonly Point[], snap: number): [Point[], Point[]] {
  const length = groundDistance(from, to);
  return splitOutline(corners, (point) => leftness(from, to, point) / length, snap);
}

/** The middles of the two parts of an outline that it cuts, if it does. */
function partsOf(corners: readonly Point[], barrier: Barrier): [Point, Point] | undefined {
  const { from, to } = barrier;
  const [right, left] = splitBy(barrier, corners, ON_EDGE);
  const chord = right.filter((point) => left.includes(point));
  if (chord.length < 2 || chord.length === right.length || chord.length === left.length) return undefined;
  const [start, end] = [chord[0], chord[chord.length - 1]].map((point) => closestOnSegment(from, to, point));
  const middle = lerp(start, end, 0.5);
  const isLevel = Math.abs(closestOnSegment(chord[0], chord[chord.length - 1], middle).y - middle.y) <= HEIGHT;
  return isLevel && distance(start, end) > OVERLAP + ON_EDGE ? [middleOf(right), middleOf(left)] : undefined;
}

/** The polygons from which a jump may pass through a box, or land on one of some polygons. */
function jumpStarts({ mesh, tree }: ScentGraph, box: Box, landings: readonly number[]): number[] {
  return [...mesh.jumps]
    .filter(
      ([link, { from, to }]) => areTouching(box, boxRound([from, to])) || landings.includes(mesh.linkTarget[link]),
    )
    .flatMap(([, { from }]) => tree.touching(grown(boxAround(from), 2)));
}

/** What a link passes on its way: the middle of its portal, or the ends of its jump, at a door's height if that is between. */
function wayOf({ mesh }: ScentGraph, polygon: number, link: number, barrier: Barrier): Point[] {
  const jump = mesh.jumps.get(link);
  if (!jump) {
    const { left, right } = portalOf(mesh, polygon, link);
    return [lerp(left, right, 0.5)];
  }
  const { from, to } = jump;
  const y = Math.min(Math.max(from.y, to.y), Math.max(Math.min(from.y, to.y), barrier.from.y));
  return [from, { ...from, y }, { ...to, y }, to];
}

/** A way that crosses twice ends on the side where it began. */
function isCrossed(barrier: Barrier, start: Point, via: readonly Point[], end: Point): boolean {
  const crossings = [...via, end].filter((point, at) => crossingOf(barrier, via[at - 1] ?? start, point) !== undefined);
  return crossings.length % 2 === 1;
}
