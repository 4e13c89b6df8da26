import { distance, minBy } from '../../sim/basics/space.js';
import type { AnimalView, WorldView } from '../../sim/view.js';

/** Metres by which being on the trail counts as nearer, and by which another hound must beat the last one chosen. */
const WORKING = 15;
const LOYALTY = 3;

/** The hound that is closing in. */
export function leadHound(
  { hounds, score: { subject } }: WorldView,
  lastId: number | undefined,
): AnimalView | undefined {
  return minBy(hounds, ({ id, activity, position }) => {
    const isWorking = activity === 'tracking' || activity === 'deciding' || activity === 'chasing';
    return (
      (subject ? distance(position, subject.position) : 0) - (isWorking ? WORKING : 0) - (id === lastId ? LOYALTY : 0)
    );
  });
}
