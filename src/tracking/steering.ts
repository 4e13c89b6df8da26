import { centreOf, leftness, portalOf, type Portal } from '../scent/graph/geometry.js';
import type { Mesh } from '../scent/graph/mesh.js';
import { distance, lerp, type Point } from '../scent/point.js';

/** Metres kept from a portal's ends, and by which a steering point lies past a portal. */
const CLEARANCE = 0.35;
/** Metres past a portal that a steering point lies at the least, roughly. */
const SHORTEST_STEP = 0.02;
/** Portals looked through; further ones hardly change the direction. */
const LOOK_AHEAD = 6;

/**
 * The furthest point along a route that can be walked to in a straight line: the first corner of the funnel algorithm.
 * `goal` lies in the route's last polygon.
 */
export function steerAlong(mesh: Mesh, here: number, position: Point, route: readonly number[], goal: Point): Point {
  const sides = { left: { point: position, polygon: here }, right: { point: position, polygon: here } };
  const isOutside = (side: 'left' | 'right', point: Point): boolean =>
    leftness(position, sides[side].point, point) * (side === 'left' ? 1 : -1) > 0;
  const round = (side: 'left' | 'right'): Point =>
    stepInSight(mesh, sides[side].polygon, sides[side].point, position, portalOf(mesh, here, route[0]));

  let polygon = here;
  let end = goal;
  for (const [step, link] of route.entries()) {
    const jump = mesh.jumps.get(link);
    if (jump && step === 0) return jump.to;
    if (jump || step === LOOK_AHEAD) {
      end = jump?.from ?? centreOf(mesh, polygon);
      break;
    }
    const portal = narrowed(portalOf(mesh, polygon, link));
    polygon = mesh.linkTarget[link];
    if (isOutside('left', portal.right)) return round('left');
    if (isOutside('right', portal.left)) return round('right');
    if (!isOutside('left', portal.left)) sides.left = { point: portal.left, polygon };
    if (!isOutside('right', portal.right)) sides.right = { point: portal.right, polygon };
  }
  if (isOutside('left', end)) return round('left');
  return isOutside('right', end) ? round('right') : end;
}

/** Just past the middle of a portal. On a staircase of polygons these points lie in a line, as centres do not. */
export function steerThrough(mesh: Mesh, here: number, link: number): Point {
  const jump = mesh.jumps.get(link);
  if (jump) return jump.to;
  const { left, right } = portalOf(mesh, here, link);
  return stepInto(mesh, mesh.linkTarget[link], lerp(left, right, 0.5));
}

function stepInto(mesh: Mesh, polygon: number, from: Point, metres: number = CLEARANCE): Point {
  const centre = centreOf(mesh, polygon);
  return lerp(from, centre, Math.min(1, metres / distance(from, centre)));
}

/** Steps no further in than can be seen through `exit`; a line beside it may lead back into the polygon just left. */
function stepInSight(mesh: Mesh, polygon: number, from: Point, eye: Point, exit: Portal): Point {
  for (let metres = CLEARANCE; ; metres /= 2) {
    const point = stepInto(mesh, polygon, from, metres);
    const isSeen = leftness(eye, exit.left, point) <= 0 && leftness(eye, exit.right, point) >= 0;
    if (isSeen || metres < SHORTEST_STEP) return point;
  }
}

export function narrowed({ left, right }: Portal): Portal {
  const share = Math.min(0.3, CLEARANCE / distance(left, right));
  return { left: lerp(left, right, share), right: lerp(right, left, share) };
}
