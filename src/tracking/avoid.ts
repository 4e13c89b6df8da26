// Keeping off ground that smells of danger. It comes before any strategy, and knows only ground that the nose has read.
import type { FieldView } from '../scent/field-view.js';
import type { Reason } from './decision.js';
import { note } from './hound/recall.js';
import { lookAround } from './hound/route.js';
import type { Memory } from './memory.js';
import { sniff, strongest, unsmelled, type Nose, type Patch, type Reading } from './nose.js';
import type { Move, Situation } from './situation.js';
import { stepAlong } from './steering.js';

/** Seconds for which it keeps off ground that is out of its nose's reach. */
const SHUNS_FOR = 20;

/** Notes which of the polygons in reach smell of something that it avoids, and which no longer do. */
export function noteDanger(
  field: FieldView,
  patches: readonly Patch[],
  avoid: readonly string[],
  nose: Nose,
  { shunned }: Memory,
): void {
  const now = field.time;
  for (const [polygon, { time }] of shunned) {
    if (time >= now - SHUNS_FOR) break;
    shunned.delete(polygon);
  }
  for (const patch of patches) {
    const { polygon } = patch;
    const whiffs = avoid.map((scent) => ({ ...sniff(field, patch, scent, nose), scent }));
    const worst = strongest(whiffs);
    if (worst) note(shunned, polygon, { scent: worst.scent, strength: worst.strength, time: now });
    else shunned.delete(polygon);
  }
}

/** What lies on shunned ground draws it no further than the edge. */
export function withoutShunned(readings: readonly Reading[], { shunned }: Memory): readonly Reading[] {
  if (shunned.size === 0) return readings;
  return readings.map((reading) => {
    const danger = reading.strength > 0 ? shunned.get(reading.polygon) : undefined;
    return danger ? { ...unsmelled(reading, 'none'), barredBy: danger.scent } : reading;
  });
}

/** For a tracker that leaves the moving to the game, which may want to turn its patrol. */
export function dangerNear({ memory, readings }: Situation): Reason | undefined {
  const [danger] = readings.flatMap(({ polygon }) => memory.shunned.get(polygon) ?? []);
  return danger && `avoiding ${danger.scent}`;
}

/** On shunned ground: the way off it that smells least. Where there is none, it goes to the faintest part and stays. */
export function leaveDanger(situation: Situation): Move | undefined {
  const { field, memory, here } = situation;
  const underfoot = memory.shunned.get(here);
  if (!underfoot) return undefined;
  const dangerOn = (polygon: number): number => memory.shunned.get(polygon)?.strength ?? 0;
  let refuge = here;
  lookAround(situation, {
    passes: situation.isOpen,
    stride: (from, link) => field.strideOf(from, link) * (dangerOn(from) + dangerOn(field.targetOf(link))),
    visit(polygon) {
      if (dangerOn(polygon) < dangerOn(refuge)) refuge = polygon;
      return dangerOn(refuge) === 0;
    },
  });
  const step = stepAlong(situation, field.search.routeTo(refuge));
  return { state: stateOnLeaving(memory), reason: `avoiding ${underfoot.scent}`, step };
}

/** The hunt is only put off, but it cannot be at a source that it runs from. */
function stateOnLeaving({ state }: Memory): Move['state'] {
  return state === 'at-source' ? 'searching' : state;
}
