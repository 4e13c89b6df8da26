// Rule: deposit. Whoever crosses a polygon puts their scent into its list.
import type { Point } from '../point.js';
import { OWN_CLOCK, RENEWS_FROM } from './placed-record.js';
import type { ScentStore } from './store.js';

/**
 * The list decays first, then the scent goes in at its rank, and a list that is too long drops its weakest record. Without
 * a point, the footprint lies at the polygon's centre.
 */
export function deposit(store: ScentStore, polygon: number, scent: string, strength: number, point?: Point): void {
  if (strength < store.options.faintest || !store.takesScent(polygon)) return;
  store.refresh(polygon);
  const { lists, options, time } = store;
  let slot = store.slotOf(polygon, scent);
  const nature = slot < 0 ? store.natures.of(scent) : lists.natureAt(slot);
  const laid = strength * lists.unitOn(polygon, nature);
  if (slot < 0) slot = lists.insert(polygon, store.names.intern(scent), nature, laid);
  else if (options.repeat === 'add') lists.stored[slot] += laid;
  // Someone who has washed does not make their old trail fresh by walking over it.
  else if (laid < lists.stored[slot] * RENEWS_FROM && lists.isFootprint(slot)) return;
  // By default repeats do not add up, since that makes a false peak wherever the prey lingered.
  else if (laid > lists.stored[slot]) lists.stored[slot] = laid;
  if (slot < 0) return;
  lists.stamp(slot, time, point, OWN_CLOCK);
  lists.lift(polygon, slot);
  store.changed(polygon);
}
