import { Air, type SavedAir } from '../air/air.js';
import { DiffusionSchedule } from '../diffusion/schedule.js';
import { ClosedGround, type Outline } from '../store/closed-ground.js';
import { decay } from '../store/decay.js';
import { defaultOptions, resolveOptions, type FieldOptions } from '../store/field-options.js';
import { DRIFTED } from '../store/lists.js';
import type { Patch } from '../store/parked.js';
import { ScentStore } from '../store/store.js';
import type { ScentGraph } from '../graph/graph.js';
import type { Point } from '../point.js';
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
  /** Closed ground that is no longer one polygon. */
  doors?: Outline[];
  /** Those of `addDoor`. */
  doorways?: { from: Point; to: Point; closed: boolean }[];
  parked?: Patch[];
  senders?: [id: number, clock: { offset: number; latest: number }][];
  /** Its wisps' numbers follow those of the lists, and the head has how many each wisp has. */
  air?: Omit<SavedAir, 'wisps'> & { wisps: { scent: string; spread: number; numbers: number }[] };
}

export function saveField(store: ScentStore, { dueAt }: DiffusionSchedule): Uint8Array {
  store.pending?.finish();
  const { graph, lists, names, options, time } = store;
  const placeOfScent = new Map<number, number>();
  const closed: SavedPolygon[] = [];
  const numbers: number[] = [];
  for (const polygon of graph.mesh.polygons()) {
    if (store.closed.has(polygon)) closed.push(savePolygon(graph, polygon));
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
  const body = new DataView(new ArrayBuffer(numbers.length * 8));
  numbers.forEach((number, at) => body.setFloat64(at * 8, number, true));
  const head: FieldHead = {
    options,
    time,
    sweepAt: dueAt,
    units,
    scents,
    closed,
    doors: store.closed.outlines,
    doorways: store.doors.all.map((door) => ({ from: door.from, to: door.to, closed: door.closed })),
    parked: store.parked.all,
    senders: [...store.senders],
    air,
  };
  return writeSave('field', graph, head, new Uint8Array(body.buffer));
}

export function loadField(graph: ScentGraph, bytes: Uint8Array): [ScentStore, DiffusionSchedule] {
  const { version, head, body } = readSave<FieldHead>('field', graph, bytes);
  const store = new ScentStore(graph, resolveOptions(defaultOptions, head.options));
  const { names, lists, halvings } = store;
  store.time = head.time;
  store.countFor((head.units ?? head.decay ?? []).map(([areaId]) => areaId));
  for (const [areaId, unit, count] of head.units ?? []) [lists.units[areaId], halvings[areaId]] = [unit, count];
  for (const [areaId, count, atTime, scaledOut] of head.decay ?? []) {
    [lists.units[areaId], halvings[areaId]] = [2 ** count, scaledOut + count];
    decay(store, areaId, head.time - atTime);
  }
  store.closed = new ClosedGround(graph, head.doors);
  for (const polygon of head.closed.flatMap((name) => loadPolygon('field', graph, name)))
    store.closed.set(polygon, true);
  for (const { from, to, closed } of head.doorways ?? []) store.doors.add(from, to).closed = closed;
  for (const patch of head.parked ?? []) store.parked.add(patch);
  store.senders = new Map(head.senders);

  let at = 0;
  const next = (): number => body.getFloat64(8 * at++, true);
  const airAt = body.byteLength / 8 - (head.air?.wisps.reduce((sum, wisp) => sum + wisp.numbers, 0) ?? 0);
  while (at < airAt) {
    const [x, y, z] = [next(), next(), next()];
    const named = loadPolygon('field', graph, [x, y, z, version > 1 ? next() : 0]);
    // Version 1 cannot tell apart polygons that share a centre, so they take their lists in turn.
    const isFree = (polygon: number): boolean => lists.isEmpty(polygon);
    const polygons = named.some(isFree)
      ? named.filter(isFree)
      : graph.centredOn({ x, y, z }).filter(isFree).slice(0, 1);
    const unit = lists.units[next()];
    for (let left = next(); left > 0; left--) {
      const [id, stored, saved] = [names.intern(head.scents[next()]), next(), next()];
      // Up to version 2 no footprint was older than the clock, and −1 stood for drift.
      const time = version <= 2 && saved < 0 ? DRIFTED : saved;
      // The game may have given the polygon another area id since.
      for (const polygon of polygons) lists.insert(polygon, id, stored * (lists.unitOn(polygon) / unit), time);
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
