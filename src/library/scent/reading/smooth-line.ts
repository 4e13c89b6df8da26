import type { Portal } from './field-view.js';
import { closestOnSegment, distance, lerp, type Point } from '../point.js';

/** Metres over which a line is averaged: the standard deviation, and where the weights are cut off. */
const BLUR = { spread: 1.5, reach: 4 };
const ROUNDS = 3;
/** The share of a portal kept clear at each end, since the walker may have passed at the other. */
const MARGIN = 0.2;

/**
 * A point on each portal, for a line that passes through them all as a walker would. Their middles make a staircase, and a
 * taut string would hug its corners, so each point is moved along its portal to where its neighbours' average is.
 */
export function smoothLine(portals: readonly Portal[]): Point[] {
  let line = portals.map(({ left, right }) => lerp(left, right, 0.5));
  for (let round = 0; round < ROUNDS; round++) {
    const walked = [0];
    for (let at = 1; at < line.length; at++) walked.push(walked[at - 1] + distance(line[at - 1], line[at]));
    line = portals.map(({ left, right }, at) =>
      closestOnSegment(lerp(left, right, MARGIN), lerp(right, left, MARGIN), trendAt(line, walked, at)),
    );
  }
  return line;
}

/** The point of the straight line that best fits the nearby points, which unlike their mean is not drawn in at an end. */
function trendAt(line: readonly Point[], walked: readonly number[], at: number): Point {
  const near: { point: Point; offset: number; weight: number }[] = [];
  for (const way of [1, -1]) {
    for (let other = way > 0 ? at : at - 1; Math.abs(walked[other] - walked[at]) < BLUR.reach; other += way) {
      const offset = walked[other] - walked[at];
      near.push({ point: line[other], offset, weight: Math.exp(-((offset / BLUR.spread) ** 2) / 2) });
    }
  }
  const sum = (of: (one: (typeof near)[number]) => number): number =>
    near.reduce((total, one) => total + one.weight * of(one), 0);
  const [whole, first, second] = [sum(() => 1), sum(({ offset }) => offset), sum(({ offset }) => offset ** 2) + 1e-9];
  const fit = (axis: keyof Point): number =>
    sum(({ point, offset }) => point[axis] * (second - first * offset)) / (whole * second - first * first);
  return { x: fit('x'), y: fit('y'), z: fit('z') };
}
