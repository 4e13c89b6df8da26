import { centreOf, leftness, portalOf, type Portal } from '../scent/geometry.js';
import type { Mesh } from '../scent/mesh.js';
import { distance, lerp, type Point } from '../scent/point.js';

/** Metres kept from a portal's ends, and by which a steering point lies past a portal. */
const CLEARANCE = 0.35;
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
  const round = (side: 'left' | 'right'): Point => stepInto(mesh, sides[side].polygon, sides[side].point);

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

function stepInto(mesh: Mesh, polygon: number, from: Point): Point {
  const centre = centreOf(mesh, polygon);
  return lerp(from, centre, Math.min(1, CLEARANCE / distance(from, centre)));
}

export function narrowed({ left, right }: Portal): Portal {
  const share = Math.min(0.3, CLEARANCE / distance(left, right));
  return { left: lerp(left, right, share), right: lerp(right, left, share) };
}
