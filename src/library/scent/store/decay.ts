// Rule: decay. Scent halves once in every half-life.
import { isSheltered } from './field-options.js';
import type { ScentStore } from './store.js';

/** No double survives this many halvings. Counting more would only cost the count its precision. */
const MOST_HALVINGS = 4096;
/** Leaves room in a double for the strongest deposit. */
const LARGEST_UNIT = 2 ** 300;

/**
 * A strength is its stored number divided by the unit of its class of ground. So doubling that one unit halves every
 * strength there, and no record need be visited.
 */
export function decay(store: ScentStore, areaId: number, seconds: number): void {
  const halvings = halvingsIn(store, areaId, seconds);
  store.lists.units[areaId] *= 2 ** halvings;
  store.halvings[areaId] += halvings;
  if (store.lists.units[areaId] > LARGEST_UNIT) resetUnit(store, areaId);
}

export function halvingsIn(
  { options, holds }: Pick<ScentStore, 'options' | 'holds'>,
  areaId: number,
  seconds: number,
): number {
  const halfLife = options.halfLife * holds[areaId];
  if (halfLife === 0) return 0;
  const rain = options.rain > 0 && !isSheltered(options, areaId) ? options.rain : 0;
  return Math.min(MOST_HALVINGS, seconds / halfLife + (seconds * rain) / Math.LN2);
}

/** Each sweep of diffusion starts again from a unit of 1, so this is rare while there is any. */
function resetUnit(store: ScentStore, areaId: number): void {
  store.pending?.finish();
  const { lists } = store;
  lists.eachScented((polygon) => {
    if (lists.areaIds[polygon] !== areaId) return;
    for (let slot = lists.first(polygon); slot < lists.end(polygon); slot++) lists.stored[slot] /= lists.units[areaId];
  });
  lists.units[areaId] = 1;
}
