import { distance, minBy } from '../../sim/basics/space.js';
import { lastingLoss } from '../../sim/story/story.js';
import type { AnimalView, WorldView } from '../../sim/view.js';

/** Metres by which being on the trail counts as nearer, and by which another hound must beat the last one chosen. */
const WORKING = 15;
const LOYALTY = 4;

const hasTrail = ({ activity }: AnimalView): boolean =>
  activity === 'tracking' || activity === 'deciding' || activity === 'chasing';

/** Whether a hound is at a check: it has no line to run, or the pack has lost the trail and is casting for it. */
export function isAtCheck({ hounds, story }: WorldView, hound: AnimalView): boolean {
  if (['chasing', 'waiting', 'answering'].includes(hound.activity)) return false;
  return (
    !hasTrail(hound) || (lastingLoss(story) !== undefined && hounds.some(({ activity }) => activity === 'casting'))
  );
}

/** The hound that is closing in. In a crowd, which has no one quarry, it stays the same one. */
export function leadHound(
  { hounds, kind, score: { subject } }: WorldView,
  lastId: number | undefined,
): AnimalView | undefined {
  return minBy(hounds, (hound) => {
    const gap = subject ? distance(hound.position, subject.position) : 0;
    return (kind.hasChases ? gap - (hasTrail(hound) ? WORKING : 0) : 0) - (hound.id === lastId ? LOYALTY : 0);
  });
}
