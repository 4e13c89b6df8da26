// Rule: deposit. Whoever crosses a polygon puts their scent into its list.
import type { ScentStore } from './store.js';

/** The list decays first, then the scent goes in at its rank, and a list that is too long drops its weakest record. */
export function deposit(store: ScentStore, polygon: number, scent: string, strength: number): void {
  if (strength < store.options.faintest || !store.takesScent(polygon)) return;
  store.refresh(polygon);
  const { lists, options, time } = store;
  const laid = strength * lists.unitOn(polygon);
  const slot = store.slotOf(polygon, scent);
  if (slot >= 0) {
    // By default repeats do not add up, since that makes a false peak wherever the prey lingered.
    if (options.repeat === 'add') lists.stored[slot] += laid;
    else if (laid > lists.stored[slot]) lists.stored[slot] = laid;
    lists.stamp(slot, time);
    lists.lift(polygon, slot);
  } else {
    lists.insert(polygon, store.names.intern(scent), laid, time);
  }
  store.changed(polygon);
}
