import type { Point } from 'navscent';
import type { Result, Loss } from './play.js';

/** Metres along each side of the boxes within which like events make one spot. */
const SAME_PLACE = 3;

/** A place where chases turned or ended. */
export interface MapSpot {
  readonly kind: Loss['kind'] | 'caught';
  readonly at: Point;
  readonly count: number;
}

export function mapOf(hunts: readonly Result[]): MapSpot[] {
  const spots = new Map<string, MapSpot>();
  const add = (kind: MapSpot['kind'], at: Point): void => {
    const box = [kind, ...[at.x, at.y, at.z].map((metres) => Math.round(metres / SAME_PLACE))].join();
    const spot = spots.get(box) ?? { kind, at, count: 0 };
    spots.set(box, { ...spot, count: spot.count + 1 });
  };
  for (const { losses, caughtAt } of hunts) {
    for (const { at, kind } of losses) add(kind, at);
    if (caughtAt) add('caught', caughtAt);
  }
  return [...spots.values()];
}
