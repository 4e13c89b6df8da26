import { Air, type SavedAir } from '../air/air.js';
import { DiffusionSchedule } from '../diffusion/schedule.js';
import { decay } from '../field/decay.js';
import { Doors, type Outline } from '../field/doors.js';
import { defaultOptions, resolveOptions, type FieldOptions } from '../field/field-options.js';
import { ScentStore } from '../field/store.js';
import type { ScentGraph } from '../graph/graph.js';
import { loadPolygon, readSave, savePolygon, writeSave, type SavedPolygon } from './save-file.js';

interface FieldHead {
  options: FieldOptions;
  time: number;
  sweepAt: number;
  /** Version 1 only. */
  decay?: [areaId: number, halvings: number, atTime: number, scaledOut: number][];
  units?: [areaId: number, unit: number, halvings: number][];
  scents: string[];
  closed: SavedPolygon[];
  doors?: Outline[];
  /** Its wisps' numbers follow those of the lists, and the head has how many each wisp has. */
  air?: Omit<SavedAir, 'wisps'> & { wisps: { scent: string; spread: number; numbers: number }[] };
}

export function saveField(store: ScentStore, { dueAt }: DiffusionSchedule): Uint8Array {
  store.pending?.finish();
  const { graph, lists, names, doors, options, time } = store;
  const placeOfScent = new Map<number, number>();
  const closed: SavedPolygon[] = [];
  const numbers: number[] = [];
  for (let polygon = 0; polygon < graph.size; polygon++) {
    if (doors.closed[polygon] === 1) closed.push(savePolygon(graph, polygon));
    store.refresh(polygon);
    const count = lists.end(polygon) - lists.first(polygon);
    if (count === 0) continue;
    const [x, y, z, nth = 0] = savePolygon(graph, polygon);
    numbers.push(x, y, z, nth, lists.areaIds[polygon], count);
    for (let slot = lists.first(polygon); slot < lists.end(polygon); slot++) {
      const place = placeOfScent.get(lists.idAt(slot)) ?? placeOfScent.size;
      placeOfScent.set(lists.idAt(slot), place);
      numbers.push(place, lists.stored[slot], lists.timeAt(slot));
    }
  }
  const scents = Array.from(placeOfScent.keys(), (id) => names.nameOf(id));
  const units: FieldHead['units'] = store.areaIds
    .toSorted((a, b) => a - b)
    .map((id) => [id, lists.units[id], store.halvings[id]]);
  const saved = store.air?.describe();
  const air = saved && {
    ...saved,
    wisps: saved.wisps.map(({ scent, spread, puffs }) => ({ scent, spread, numbers: puffs.length })),
  };
  for (const { puffs } of saved?.wisps ?? []) numbers.push(...puffs);
  return writeSave<FieldHead>(
    'field',
    graph,
    { options, time, sweepAt: dueAt, units, scents, closed, doors: doors.outlines, air },
    numbers,
  );
}

export function loadField(graph: ScentGraph, bytes: Uint8Array): [ScentStore, DiffusionSchedule] {
  const { version, head, numbers } = readSave<FieldHead>('field', graph, bytes);
  const store = new ScentStore(graph, resolveOptions(defaultOptions, head.options));
  const { names, lists, halvings } = store;
  store.time = head.time;
  store.areaIds = [...new Set([...store.areaIds, ...(head.units ?? head.decay ?? []).map(([areaId]) => areaId)])];
  for (const [areaId, unit, count] of head.units ?? []) [lists.units[areaId], halvings[areaId]] = [unit, count];
  for (const [areaId, count, atTime, scaledOut] of head.decay ?? []) {
    [lists.units[areaId], halvings[areaId]] = [2 ** count, scaledOut + count];
    decay(store, areaId, head.time - atTime);
  }
  store.doors = new Doors(graph, head.doors);
  for (const name of head.closed) store.doors.set(loadPolygon('field', graph, name), true);

  let at = 0;
  const next = (): number => numbers[at++];
  const airAt = numbers.length - (head.air?.wisps.reduce((sum, wisp) => sum + wisp.numbers, 0) ?? 0);
  while (at < airAt) {
    const [x, y, z] = [next(), next(), next()];
    let polygon = loadPolygon('field', graph, [x, y, z, version > 1 ? next() : 0]);
    // Version 1 cannot tell apart polygons that share a centre, so they take their lists in turn.
    if (!lists.isEmpty(polygon))
      polygon = graph.centredOn({ x, y, z }).find((other) => lists.isEmpty(other)) ?? polygon;
    // The game may have given the polygon another area id since.
    const scale = lists.unitOn(polygon) / lists.units[next()];
    for (let left = next(); left > 0; left--) {
      const [scent, stored, time] = [head.scents[next()], next(), next()];
      lists.insert(polygon, names.intern(scent), stored * scale, time);
    }
  }
  if (head.air) {
    const wisps = head.air.wisps.map(({ scent, spread, numbers: length }) => ({
      scent,
      spread,
      puffs: Array.from({ length }, next),
    }));
    store.air = Air.from(head.time, { ...head.air, wisps });
  }
  return [store, new DiffusionSchedule(store, head.sweepAt)];
}
