// Rule: decay. Scent halves once in every half-life.
import { decayClassOf, isSheltered } from './field-options.js';
import type { ScentStore } from './store.js';

/** No double survives this many halvings. Counting more would only cost the count its precision. */
const MOST_HALVINGS = 4096;
/** Leaves room in a double for the strongest deposit. */
const LARGEST_UNIT = 2 ** 300;

/**
 * A strength is its stored number divided by the unit of its decay class: its nature on its kind of ground. So doubling that
 * one unit halves every strength in the class, and no record need be visited.
 */
export function decay(store: ScentStore, areaId: number, nature: number, seconds: number): void {
  const halvings = halvingsIn(store, areaId, nature, seconds);
  const decayClass = decayClassOf(areaId, nature);
  store.lists.units[decayClass] *= 2 ** halvings;
  store.halvings[decayClass] += halvings;
  if (store.lists.units[decayClass] > LARGEST_UNIT) resetUnit(store, decayClass);
}

export function halvingsIn(
  { options, holds, natures }: Pick<ScentStore, 'options' | 'holds' | 'natures'>,
  areaId: number,
  nature: number,
  seconds: number,
): number {
  if (holds[areaId] === 0) return 0;
  const halfLife = natures.halfLives[nature] * holds[areaId];
  const rain = options.rain > 0 && !isSheltered(options, areaId) ? options.rain : 0;
  return Math.min(MOST_HALVINGS, seconds / halfLife + (seconds * rain) / Math.LN2);
}

/** Each sweep of diffusion starts again from a unit of 1, so this is rare while there is any. */
function resetUnit(store: ScentStore, decayClass: number): void {
  store.pending?.finish();
  const { lists } = store;
  lists.eachScented((polygon) => {
    for (let slot = lists.first(polygon); slot < lists.end(polygon); slot++) {
      if (lists.decayClassAt(polygon, slot) === decayClass) lists.stored[slot] /= lists.units[decayClass];
    }
  });
  lists.units[decayClass] = 1;
}
