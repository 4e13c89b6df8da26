import type { Point } from 'navscent';
import type { HuntResult } from '../scenarios/trial.js';

/** Metres along each side of the boxes within which like events make one spot. */
const SAME_PLACE = 3;

/** A place where chases turned or ended. `lost` is for good; `regained` is a loss that did not save the quarry. */
export interface MapSpot {
  readonly kind: 'regained' | 'lost' | 'caught';
  readonly at: Point;
  readonly count: number;
}

export function mapOf(hunts: readonly HuntResult[]): MapSpot[] {
  const spots = new Map<string, MapSpot>();
  const add = (kind: MapSpot['kind'], at: Point): void => {
    const box = [kind, ...[at.x, at.y, at.z].map((metres) => Math.round(metres / SAME_PLACE))].join();
    const spot = spots.get(box) ?? { kind, at, count: 0 };
    spots.set(box, { ...spot, count: spot.count + 1 });
  };
  for (const { losses, caughtAt } of hunts) {
    for (const { at, forGood } of losses) add(forGood ? 'lost' : 'regained', at);
    if (caughtAt) add('caught', caughtAt);
  }
  return [...spots.values()];
}
