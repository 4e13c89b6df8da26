// The order in which a trail was laid, from the times of its footprints.
import type { FieldView } from './field-view.js';
import { distance, type Point } from '../point.js';

export interface ListedFootprint {
  readonly polygon: number;
  readonly point: Point;
  readonly time: number;
  readonly strength: number;
}

/** The footprint of one scent on a polygon, if one can be smelled there. */
export type Footprints = (polygon: number) => ListedFootprint | undefined;

/** Seconds² that a step costs besides its wait, so that of footprints with one time it takes the fewest. */
const STEP_COST = 1e-6;

/**
 * The links from a footprint to the freshest one that fresher and fresher footprints lead to, or with a `way` of −1 the
 * oldest; but only until it is `metres` from the start. Each step costs the square of its wait, so the route takes every
 * footprint in turn, and skips only a loop, whose crossing was stamped anew.
 */
export function succession(
  field: FieldView,
  footprints: Footprints,
  start: number,
  way: 1 | -1,
  metres = Infinity,
): number[] {
  const timeOn = (polygon: number): number => way * (footprints(polygon)?.time ?? NaN);
  const waitFor = (from: number, link: number): number => timeOn(field.targetOf(link)) - timeOn(from);
  const origin = field.centreOf(start);
  let end = start;
  field.search.spread(start, {
    radius: Infinity,
    passes: (from, link) => waitFor(from, link) >= 0,
    stride: (from, link) => waitFor(from, link) ** 2 + STEP_COST,
    visit(polygon) {
      if (timeOn(polygon) > timeOn(end) || (timeOn(polygon) === timeOn(end) && end !== start)) end = polygon;
      return distance(origin, field.centreOf(end)) > metres;
    },
  });
  return field.search.routeTo(end);
}

/** The links to the nearest footprint that is fresher than `after`, within `metres` along the mesh. */
export function routeToFootprint(
  field: FieldView,
  footprints: Footprints,
  from: { polygon: number; point: Point },
  after: number,
  metres: number,
): number[] | undefined {
  const isFresher = (polygon: number): boolean => {
    const footprint = footprints(polygon);
    return (
      footprint !== undefined && footprint.time > after && !field.isBehindDoor(polygon, footprint.point, from.point)
    );
  };
  let found = -1;
  let jump: number[] = [];
  field.walkFrom(from.polygon, from.point, {
    passes: field.walkableFrom(from.point),
    visit(polygon, walk) {
      if (walk > metres) return true;
      // A climber may hang over other ground, and stamp that later than the foot of its ladder.
      const leadsOn = (link: number): boolean => field.jumpOf(link) !== undefined && isFresher(field.targetOf(link));
      if (!isFresher(polygon) && after > -Infinity) jump = field.linksOf(polygon).filter(leadsOn).slice(0, 1);
      if (isFresher(polygon) || jump.length > 0) found = polygon;
      return found >= 0;
    },
  });
  return found < 0 ? undefined : [...field.search.routeTo(found), ...jump];
}
