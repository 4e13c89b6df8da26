import type { FieldView, Portal } from '../scent/reading/field-view.js';
import { distance, groundDistance, leftness, lerp, type Point } from '../scent/point.js';
import type { Situation, Step } from './situation.js';

/** Metres kept from a portal's ends, and by which a steering point lies past a portal. */
const CLEARANCE = 0.35;
/** Metres past a portal that a steering point lies at the least, roughly. */
const SHORTEST_STEP = 0.02;
/** Portals looked through; further ones hardly change the direction. */
const LOOK_AHEAD = 6;

/** Metres from a point within which a tracker has got there. */
export const NEAR = 2;

/** Where to make for, to get to a point of a polygon. The middle is easier to run through, if that is near enough. */
export function placeFor(field: FieldView, polygon: number, point: Point | undefined): Point {
  const centre = field.centreOf(polygon);
  return point && groundDistance(centre, point) > NEAR ? point : centre;
}

/** The first step of a route of links, or none if it is empty. `point` is where on its last polygon it is to end. */
export function stepAlong(situation: Situation, route: readonly number[], point?: Point): Step | undefined {
  if (route.length === 0) return undefined;
  const { field, here, position } = situation;
  const goal = placeFor(field, field.targetOf(route[route.length - 1]), point);
  return { ...stepBy(situation, route[0], steerAlong(field, here, position, route, goal)), goal };
}

/** The first step of the straight line to a polygon, if that is open and crosses at most so many. A search would go by zigzags. */
export function stepStraight(
  situation: Situation,
  goal: number,
  point: Point | undefined,
  most: number,
): Step | undefined {
  const { field, here, position, passes } = situation;
  const end = placeFor(field, goal, point);
  const sideOf = (corner: Point): number => leftness(position, end, corner);
  let [polygon, first, aim] = [here, -1, end];
  for (let crossed = 0; polygon !== goal; crossed++) {
    const from = polygon;
    const link = field.linksOf(from).find((exit) => {
      const portal = field.jumpOf(exit) ? undefined : field.portalOf(from, exit);
      return portal && sideOf(portal.left) > 0 && sideOf(portal.right) <= 0;
    });
    if (link === undefined || crossed === most || !passes(from, link)) return undefined;
    if (crossed === 0) first = link;
    if (crossed === LOOK_AHEAD) {
      // A nearer point of the line, since the ground may rise and fall along it.
      const { left, right } = field.portalOf(from, link);
      aim = lerp(left, right, sideOf(left) / (sideOf(left) - sideOf(right)));
    }
    polygon = field.targetOf(link);
  }
  return stepBy(situation, first, aim);
}

/** A step over a link. Where the line to `point` meets a shut door, it keeps to the middle of its own side of that. */
export function stepBy({ field, here, position }: Situation, link: number, point: Point): Step {
  const polygon = field.targetOf(link);
  const isClear = (end: Point): boolean => field.metresToDoor(here, position, end) === Infinity;
  if (field.jumpOf(link) || isClear(point)) return { polygon, link, point };
  const next = field.middleFor(polygon, position);
  return { polygon, link, point: isClear(next) ? next : field.middleFor(here, position) };
}

/** A step across the polygon underfoot, towards a point or as far as a shut door; none once it is near. */
export function stepWithin({ field, here, position, hasPosition }: Situation, point: Point): Step | undefined {
  const [toPoint, toDoor] = [groundDistance(position, point), field.metresToDoor(here, position, point)];
  if (!hasPosition || Math.min(toPoint, toDoor) <= NEAR) return undefined;
  return { polygon: here, point: toDoor < toPoint ? lerp(position, point, (toDoor - NEAR / 2) / toPoint) : point };
}

/**
 * The furthest point along a route that can be walked to in a straight line: the first corner of the funnel algorithm.
 * `goal` lies in the route's last polygon.
 */
export function steerAlong(
  field: FieldView,
  here: number,
  position: Point,
  route: readonly number[],
  goal: Point,
): Point {
  const sides = { left: { point: position, polygon: here }, right: { point: position, polygon: here } };
  const isOutside = (side: 'left' | 'right', point: Point): boolean =>
    leftness(position, sides[side].point, point) * (side === 'left' ? 1 : -1) > 0;
  const round = (side: 'left' | 'right'): Point =>
    stepInSight(field, sides[side].polygon, sides[side].point, position, field.portalOf(here, route[0]));

  let polygon = here;
  let end = goal;
  for (const [step, link] of route.entries()) {
    const jump = field.jumpOf(link);
    if (jump && step === 0) return jump.to;
    if (jump || step === LOOK_AHEAD) {
      end = jump?.from ?? field.centreOf(polygon);
      break;
    }
    const portal = narrowed(field.portalOf(polygon, link));
    polygon = field.targetOf(link);
    if (isOutside('left', portal.right)) return round('left');
    if (isOutside('right', portal.left)) return round('right');
    if (!isOutside('left', portal.left)) sides.left = { point: portal.left, polygon };
    if (!isOutside('right', portal.right)) sides.right = { point: portal.right, polygon };
  }
  if (isOutside('left', end)) return round('left');
  return isOutside('right', end) ? round('right') : end;
}

/** Just past the middle of a portal. On a staircase of polygons these points lie in a line, as centres do not. */
export function steerThrough(field: FieldView, here: number, link: number): Point {
  const jump = field.jumpOf(link);
  if (jump) return jump.to;
  const { left, right } = field.portalOf(here, link);
  return stepInto(field, field.targetOf(link), lerp(left, right, 0.5));
}

function stepInto(field: FieldView, polygon: number, from: Point, metres: number = CLEARANCE): Point {
  const centre = field.centreOf(polygon);
  return lerp(from, centre, Math.min(1, metres / distance(from, centre)));
}

/** Steps no further in than can be seen through `exit`; a line beside it may lead back into the polygon just left. */
function stepInSight(field: FieldView, polygon: number, from: Point, eye: Point, exit: Portal): Point {
  for (let metres = CLEARANCE; ; metres /= 2) {
    const point = stepInto(field, polygon, from, metres);
    const isSeen = leftness(eye, exit.left, point) <= 0 && leftness(eye, exit.right, point) >= 0;
    if (isSeen || metres < SHORTEST_STEP) return point;
  }
}

export function narrowed({ left, right }: Portal): Portal {
  const share = Math.min(0.3, CLEARANCE / distance(left, right));
  return { left: lerp(left, right, share), right: lerp(right, left, share) };
}
