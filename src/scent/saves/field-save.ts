import type { DecayState } from '../field/decay.js';
import type { ScentGraph } from '../graph/graph.js';
import { LAID } from '../field/lists.js';
import { defaultOptions, resolveOptions, type FieldOptions } from '../field/field-options.js';
import { loadPolygon, readSave, savePolygon, writeSave, type SavedPoint } from './save-file.js';
import { ScentStore } from '../field/store.js';

interface FieldHead {
  options: FieldOptions;
  time: number;
  sweepAt: number;
  decay: DecayState[];
  scents: string[];
  closed: SavedPoint[];
}

/** Stands for the time of a record that only drifted in. */
const DRIFTED = -1;

export function saveStore(store: ScentStore): Uint8Array {
  store.refreshAll();
  const { graph, lists, names } = store;
  const { counts, tags, strengths } = lists.bank;
  const placeOfScent = new Map<number, number>();
  const closed: SavedPoint[] = [];
  const numbers: number[] = [];
  for (let polygon = 0; polygon < graph.size; polygon++) {
    if (store.closed[polygon] === 1) closed.push(savePolygon(graph, polygon));
    if (counts[polygon] === 0) continue;
    numbers.push(...savePolygon(graph, polygon), graph.mesh.areaIds[polygon], counts[polygon]);
    lists.eachSlot(polygon, (slot) => {
      const place = placeOfScent.get(tags[slot] >> 1) ?? placeOfScent.size;
      placeOfScent.set(tags[slot] >> 1, place);
      numbers.push(place, strengths[slot], (tags[slot] & LAID) === LAID ? lists.times[slot] : DRIFTED);
    });
  }
  const scents = Array.from(placeOfScent.keys(), (id) => names.nameOf(id));
  const { options, time, sweepAt } = store;
  const head: FieldHead = { options, time, sweepAt, decay: store.decay.save(), scents, closed };
  return writeSave('field', graph, head, numbers);
}

export function loadStore(graph: ScentGraph, bytes: Uint8Array): ScentStore {
  const { head, numbers } = readSave<FieldHead>('field', graph, bytes);
  const store = new ScentStore(graph, resolveOptions(defaultOptions, head.options), head.time, head.sweepAt);
  const { decay, names, lists } = store;
  decay.restore(head.decay, graph.mesh, store.options, head.time);
  for (const centre of head.closed) store.setClosed(loadPolygon('field', graph, centre), true);

  let at = 0;
  const next = (): number => numbers[at++];
  while (at < numbers.length) {
    const polygon = loadPolygon('field', graph, [next(), next(), next()]);
    // The game may have given the polygon another area id since.
    const scale = decay.unit[graph.mesh.areaIds[polygon]] / decay.unit[next()];
    for (let left = next(); left > 0; left--) {
      const [scent, strength, time] = [head.scents[next()], next(), next()];
      const tag = (names.intern(scent) << 1) | (time === DRIFTED ? 0 : LAID);
      lists.insert(polygon, tag, strength * scale, time);
    }
  }
  return store;
}
