/** Metres; right-handed, Y up. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

export function lerp(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share, z: a.z + (b.z - a.z) * share };
}

export function middleOf(points: readonly Point[]): Point {
  return points.reduce((mean, point, at) => lerp(mean, point, 1 / (at + 1)));
}

/** Seen from above. */
export function groundDistance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);
}

/** Positive when `point` lies to the left of the line from `from` through `to`, seen from above. */
export function leftness(from: Point, to: Point, point: Point): number {
  return (to.z - from.z) * (point.x - from.x) - (to.x - from.x) * (point.z - from.z);
}

/** Seen from above: how far a point lies along a line, from 0 at `a` to 1 at `b`. */
export function shareAlong(a: Point, b: Point, point: Point): number {
  const length = (b.x - a.x) ** 2 + (b.z - a.z) ** 2;
  return ((point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z)) / (length || 1);
}

/** Seen from above. */
export function closestOnSegment(a: Point, b: Point, point: Point): Point {
  return lerp(a, b, Math.min(1, Math.max(0, shareAlong(a, b, point))));
}

/** A direction on the ground, of length 1. */
export interface Heading {
  readonly x: number;
  readonly z: number;
}

/** Seen from above; none between two points that are one. */
export function headingOf(from: Omit<Point, 'y'>, to: Omit<Point, 'y'>): Heading | undefined {
  const [x, z] = [to.x - from.x, to.z - from.z];
  const length = Math.sqrt(x * x + z * z);
  return length > 0 ? { x: x / length, z: z / length } : undefined;
}
