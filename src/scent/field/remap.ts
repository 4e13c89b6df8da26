import type { ScentGraph } from '../graph/graph.js';
import { LAID } from './lists.js';
import { overlapsOf, twinOf } from '../graph/overlap.js';
import type { ScentStore } from './store.js';

interface Blend {
  strength: number;
  /** The latest deposit, or `-Infinity` if it all drifted. */
  time: number;
}

/** Carries scent over by geometry. A polygon that changed gets the area-weighted mean of the ground that it covers. */
export function remapStore(store: ScentStore, graph: ScentGraph): void {
  store.refreshAll();
  const { lists: oldLists, closed: oldClosed, graph: oldGraph, decay } = store;
  const oldMesh = oldGraph.mesh;
  store.startOn(graph);
  const unitOf = (polygon: number): number => decay.unit[graph.mesh.areaIds[polygon]];

  const blends = new Map<number, Map<number, Blend>>();
  const twins = new Set<number>();
  oldLists.eachScented((old) => {
    const oldUnit = decay.unit[oldMesh.areaIds[old]];
    const twin = twinOf(oldMesh, old, graph);
    if (twin >= 0 && !twins.has(twin)) {
      twins.add(twin);
      if (store.takesScent(twin)) store.lists.copy(oldLists, old, twin, unitOf(twin) / oldUnit);
      return;
    }
    for (const { polygon, share } of overlapsOf(oldGraph, old, graph)) {
      const byScent = blends.get(polygon) ?? new Map<number, Blend>();
      blends.set(polygon, byScent);
      oldLists.eachSlot(old, (slot) => {
        const tag = oldLists.bank.tags[slot];
        const blend = byScent.get(tag >> 1) ?? { strength: 0, time: -Infinity };
        byScent.set(tag >> 1, blend);
        blend.strength += (oldLists.bank.strengths[slot] / oldUnit) * share;
        if ((tag & LAID) === LAID) blend.time = Math.max(blend.time, oldLists.times[slot]);
      });
    }
  });
  for (const [polygon, byScent] of blends) {
    if (twins.has(polygon) || !store.takesScent(polygon)) continue;
    for (const [id, { strength, time }] of byScent) {
      store.lists.insert(polygon, (id << 1) | (time > -Infinity ? LAID : 0), strength * unitOf(polygon), time);
    }
  }

  for (let old = oldClosed.indexOf(1); old >= 0; old = oldClosed.indexOf(1, old + 1)) {
    for (const { polygon, share } of overlapsOf(oldGraph, old, graph)) if (share > 0.5) store.setClosed(polygon, true);
  }
}
