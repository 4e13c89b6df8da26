// Rule: track. Go to the neighbour that smells strongest, but not back where you came from.
import { hiddenBecause, strongest } from './nose.js';
import type { Move, Situation } from './situation.js';
import { steerThrough, stepBy } from './steering.js';

/** It does go back when nothing else smells. */
export function followGradient(situation: Situation): Move {
  const { field, memory, here, readings, passes } = situation;
  const exits = field.linksOf(here).filter((link) => passes(here, link));
  const exitTo = (polygon: number | undefined): number | undefined =>
    exits.find((link) => field.targetOf(link) === polygon);
  const neighbours = readings.filter(({ polygon }) => exitTo(polygon) !== undefined);
  const onward = strongest(neighbours, ({ polygon }) => polygon !== memory.previous);
  const link = exitTo((onward ?? strongest(neighbours))?.polygon);
  if (link !== undefined) {
    const step = stepBy(situation, link, steerThrough(field, here, link));
    if (onward) return { state: 'tracking', reason: 'strongest neighbour', cue: 'footprint', step };
    return { state: 'tracking', reason: 'dead end', step };
  }
  if (readings[0].strength > 0) return { state: 'at-source', reason: hiddenBecause(readings) ?? 'scent starts here' };
  return { state: 'searching', reason: hiddenBecause(readings) ?? 'no scent' };
}
