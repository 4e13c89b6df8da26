import type { SavedAir } from '../air/air.js';
import { DiffusionSchedule, type Timing } from '../diffusion/schedule.js';
import type { Outline } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import type { Point } from '../point.js';
import { radiusOf } from '../store/erase.js';
import { AREA_IDS, decayClassOf, defaultOptions, resolveOptions, type FieldOptions } from '../store/field-options.js';
import { fileAfresh, polygonFor } from '../store/filing.js';
import type { PlacedRecord } from '../store/placed-record.js';
import { ScentStore, type Clock, type Erasure } from '../store/store.js';
import { knownClocks } from './clocks.js';
import { shapeOf } from './ground-print.js';
import { readRecords, writeRecords, type RecordKinds } from './record-bytes.js';
import { writeSave, type SaveFile } from './save-file.js';

export interface SavedField {
  options: FieldOptions;
  time: number;
  timing: Timing;
  units: [decayClass: number, unit: number, halvings: number][];
  /** The shape of each tile. */
  tiles: number[];
  doors: { from: Point; to: Point; closed: boolean }[];
  closed: Outline[];
  erasures: Erasure[];
  clocks: [id: number, clock: Clock][];
  air?: SavedAir;
  /** In the order of their lists, with strengths as the lists store them. */
  listed: PlacedRecord[];
  /** With levels for strengths, as they are kept. */
  parked: PlacedRecord[];
}

type FieldHead = Omit<SavedField, 'listed' | 'parked'> & { kinds: RecordKinds; listed: number };

export function saveField(store: ScentStore, { timing }: DiffusionSchedule): Uint8Array {
  store.pending?.finish();
  const { graph, lists, options, time } = store;
  const listed: PlacedRecord[] = [];
  lists.eachScented((polygon) => {
    let last = { point: { x: NaN, y: NaN, z: NaN }, nth: 0 };
    store.recordsOn(polygon).forEach((record, rank) => {
      const { point } = record;
      const isSame = point.x === last.point.x && point.z === last.point.z;
      if (!isSame) last = { point, nth: Math.max(0, graph.polygonsUnder(point).indexOf(polygon)) };
      listed.push({ ...record, nth: last.nth, strength: lists.stored[lists.first(polygon) + rank] });
    });
  });
  const { kinds, body } = writeRecords([...listed, ...store.parked.describe()], 8);
  const clocks = knownClocks(store);
  const areaIds = store.areaIds.toSorted((a, b) => a - b);
  const classes = store.natures.halfLives.flatMap((_, nature) => areaIds.map((areaId) => decayClassOf(areaId, nature)));
  const head: FieldHead = {
    // JSON leaves out functions.
    options,
    time,
    timing,
    units: classes.map((one) => [one, lists.units[one], store.halvings[one]]),
    tiles: Array.from(graph.tiles.values(), (tile) => shapeOf(graph, tile)),
    doors: store.doors.all.map(({ from, to, closed }) => ({ from, to, closed })),
    closed: store.doors.closedOutlines,
    // They matter only to a field that shares with others.
    erasures: clocks.length > 0 ? store.erasures.describe() : [],
    clocks,
    air: store.air.describe(),
    kinds,
    listed: listed.length,
  };
  return writeSave('field', graph, head, body);
}

export function readField({ head, body }: SaveFile): SavedField {
  const { kinds, listed, ...rest } = head as FieldHead;
  const records = readRecords(kinds, body, 8);
  return { ...rest, listed: records.slice(0, listed), parked: records.slice(listed) };
}

/** Tiles that are as they were get their lists back exactly. On the others it does what `syncTiles` would have. */
export function loadField(graph: ScentGraph, saved: SavedField): [ScentStore, DiffusionSchedule] {
  const store = new ScentStore(graph, resolveOptions(defaultOptions, saved.options));
  const { lists, halvings } = store;
  store.time = saved.time;
  store.countFor(saved.units.map(([decayClass]) => decayClass % AREA_IDS));
  for (const [decayClass, unit, count] of saved.units) [lists.units[decayClass], halvings[decayClass]] = [unit, count];
  for (const outline of saved.closed) store.doors.close(outline);
  for (const { from, to, closed } of saved.doors) store.doors.add(from, to).closed = closed;
  for (const record of saved.parked) store.parked.restore(record);
  for (const erasure of saved.erasures) {
    store.erasures.restore(erasure);
    store.widestErasure = Math.max(store.widestErasure, radiusOf(erasure));
  }
  store.clocks = new Map(saved.clocks);
  if (saved.air) store.air.restore(saved.air);

  const shapes = new Set(saved.tiles);
  const changed = [...graph.tiles.values()].filter((tile) => !shapes.has(shapeOf(graph, tile)));
  const fresh = new Set(changed.flatMap(({ tree }) => [...tree.items]));
  const moved: PlacedRecord[] = [];
  for (const record of saved.listed) {
    const polygon = polygonFor(store, record);
    const isBack = polygon >= 0 && !fresh.has(polygon) && store.slotOf(polygon, record.scent) < 0;
    const unit = lists.units[store.decayClassOf(record)];
    if (isBack) store.insert(polygon, record, unit);
    else moved.push({ ...record, strength: record.strength / unit });
  }
  const boxes = changed.map(({ tree }) => tree.box);
  fileAfresh(store, moved, boxes, (polygon) => fresh.has(polygon));
  return [store, new DiffusionSchedule(store, { ...saved.timing, turnover: saved.timing.turnover + fresh.size })];
}
