import type { Point } from 'navscent';

/** Metres between two points, heights included. */
export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

/** The item with the least score; none if every score is `Infinity`. */
export function minBy<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Infinity;
  for (const item of items) {
    const value = score(item);
    if (!(value < lowest)) continue;
    best = item;
    lowest = value;
  }
  return best;
}

export function nearest<T extends { readonly position: Point }>(
  items: Iterable<T>,
  point: Point,
  within = Infinity,
): T | undefined {
  const found = minBy(items, ({ position }) => distance(position, point));
  return found && distance(found.position, point) <= within ? found : undefined;
}

/** Radians, `atan2(dx, dz)`. */
export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.x - from.x, to.z - from.z);
}

/** The same angle within a half turn, so that turning by it takes the short way. */
export function wrapped(radians: number): number {
  return radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI));
}

export function ahead(from: Point, heading: number, metres: number): Point {
  return { x: from.x + Math.sin(heading) * metres, y: from.y, z: from.z + Math.cos(heading) * metres };
}

export function between(from: Point, to: Point, share: number): Point {
  return {
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    z: from.z + (to.z - from.z) * share,
  };
}

/** The nearest point of the straight line between two. */
export function closestBetween(from: Point, to: Point, point: Point): Point {
  const share = (distance(from, point) ** 2 - distance(point, to) ** 2) / (2 * distance(from, to) ** 2) + 0.5 || 0;
  return between(from, to, Math.min(1, Math.max(0, share)));
}

export function lengthOf(corners: readonly Point[]): number {
  return corners.slice(1).reduce((sum, corner, at) => sum + distance(corners[at], corner), 0);
}

/** The few corners that keep a line within so many metres of itself (Douglas and Peucker). */
export function simplified(line: readonly Point[], metres: number): Point[] {
  if (line.length < 3) return [...line];
  const [from, to] = [line[0], line[line.length - 1]];
  const strays = (point: Point): number => distance(point, closestBetween(from, to, point));
  const worst = minBy(line.keys(), (at) => -strays(line[at])) ?? 0;
  if (strays(line[worst]) <= metres) return [from, to];
  return [...simplified(line.slice(0, worst + 1), metres).slice(0, -1), ...simplified(line.slice(worst), metres)];
}

/** Points so many metres apart on a line through some corners. */
export function along(corners: readonly Point[], metres: number): Point[] {
  const points = [];
  let next = metres;
  for (const [index, to] of corners.slice(1).entries()) {
    const length = distance(corners[index], to);
    for (; next <= length; next += metres) points.push(between(corners[index], to, next / length));
    next -= length;
  }
  return points;
}

/** To two decimals, which keeps links short. Adding 0 turns −0, which text cannot hold, into 0. */
export const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;
export const roundedPoint = ({ x, y, z }: Point): Point => ({ x: rounded(x), y: rounded(y), z: rounded(z) });
