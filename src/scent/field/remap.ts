import { cornersOf } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { overlapsOf, twinOf } from '../graph/overlap.js';
import { DRIFTED } from './lists.js';
import type { ScentStore } from './store.js';

/** Carries scent over by geometry. A polygon that changed gets the area-weighted mean of the ground that it covers. */
export function remapStore(store: ScentStore, graph: ScentGraph): void {
  store.pending?.finish();
  store.lists.eachScented((polygon) => store.refresh(polygon));
  const { lists: oldLists, graph: oldGraph } = store;
  store.doors = store.doors.remapped(graph);
  store.startOn(graph);

  const sources = new Map<number, { old: number; share: number }[]>();
  const twins = new Map<number, number>();
  oldLists.eachScented((old) => {
    const twin = twinOf(oldGraph, old, graph);
    if (twin >= 0 && !twins.has(twin)) return void twins.set(twin, old);
    for (const { polygon, share } of overlapsOf(cornersOf(oldGraph.mesh, old), oldGraph, graph)) {
      sources.set(polygon, [...(sources.get(polygon) ?? []), { old, share }]);
    }
  });
  for (const [twin, old] of twins) sources.set(twin, [{ old, share: 1 }]);

  for (const [polygon, parts] of sources) {
    if (!store.takesScent(polygon)) continue;
    const blends = new Map<number, { strength: number; time: number }>();
    for (const { old, share } of parts) {
      for (let slot = oldLists.first(old); slot < oldLists.end(old); slot++) {
        const { strength, time } = blends.get(oldLists.idAt(slot)) ?? { strength: 0, time: DRIFTED };
        const added = (oldLists.stored[slot] / oldLists.unitOn(old)) * share;
        blends.set(oldLists.idAt(slot), { strength: strength + added, time: Math.max(time, oldLists.timeAt(slot)) });
      }
    }
    for (const [id, { strength, time }] of blends) store.lists.insert(polygon, id, strength, time);
  }
}
