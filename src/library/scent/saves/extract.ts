// Footprints by position, from one field to another. docs/formats.md describes the bytes.
import { merge } from '../check.js';
import { grown } from '../graph/box-tree.js';
import type { Point } from '../point.js';
import { halvingsIn } from '../store/decay.js';
import { afterErasures, radiusOf, takeErasure } from '../store/erase.js';
import { file, park, polygonFor } from '../store/filing.js';
import { OWN_CLOCK, type PlacedRecord } from '../store/placed-record.js';
import { SELECT_ALL, Selection, type SelectOptions } from '../store/select.js';
import type { Erasure, ScentStore } from '../store/store.js';
import { readClock } from './clocks.js';
import { readRecords, writeRecords, type RecordKinds } from './record-bytes.js';
import { writeSave, type SaveFile } from './save-file.js';

export interface ExtractOptions extends SelectOptions {
  /** The last extract's `near`. Footprints that have come within `radius` since then are taken at any age. */
  readonly wasNear?: Point;
}

/** Its records have log₂ of the strength for a strength and an age for a time, which 32 bits hold well. An `until` is in seconds from now. */
export interface Extract {
  /** By the key that its records give: a field's id, and what its clock read when this was made. The sender's is first. */
  clocks: [key: number, id: number, reading: number][];
  erasures: Erasure[];
  records: PlacedRecord[];
}

type ExtractHead = Omit<Extract, 'records'> & { kinds: RecordKinds };

export function extract(store: ScentStore, given: ExtractOptions): Uint8Array {
  const selection = new Selection(
    store,
    merge<ExtractOptions>('options', { ...SELECT_ALL, wasNear: undefined }, given),
  );
  const { box } = selection;
  const clocks = new Map<number, Extract['clocks'][number]>();
  clocks.set(OWN_CLOCK, [OWN_CLOCK, (store.id ??= Math.floor(Math.random() * 2 ** 48)), store.time]);
  const known = new Map(Array.from(store.clocks, ([id, { key, offset }]) => [key, { id, offset }]));
  const toSend = <T extends PlacedRecord>(record: T): T => {
    const from = known.get(record.clock);
    if (from) clocks.set(record.clock, [record.clock, from.id, store.time - from.offset]);
    return {
      ...record,
      strength: Math.log2(record.strength),
      time: store.time - record.time,
      clock: from ? record.clock : OWN_CLOCK,
    };
  };
  const footprints = [
    ...selection.polygons().flatMap((polygon) => store.recordsOn(polygon)),
    ...store.parked.within(box),
  ];
  const { kinds, body } = writeRecords(
    footprints.filter((record) => selection.has(record, record.time)).map(toSend),
    4,
  );
  const erasures = store.erasures
    .within(box && grown(box, store.widestErasure))
    .filter((erasure) => selection.has(erasure, erasure.erasedAt, radiusOf(erasure)))
    .map((erasure) => ({ ...toSend(erasure), until: erasure.until - store.time }));
  const head: ExtractHead = { clocks: [...clocks.values()], erasures, kinds };
  return writeSave('extract', undefined, head, body);
}

export function readExtract({ head, body }: SaveFile): Extract {
  const { kinds, ...rest } = head as ExtractHead;
  return { ...rest, records: readRecords(kinds, body, 4) };
}

/** `age` is the seconds that have passed since it was made, at the least. */
export function mergeExtract(store: ScentStore, { clocks, erasures, records }: Extract, age: number): void {
  const [[, sender]] = clocks;
  const stands = clocks.map(([, id, reading]) => {
    const { key, offset } = readClock(store, id, reading, sender, age);
    return { key, madeAt: reading + offset };
  });
  const standOf = new Map(clocks.map(([key], at) => [key, stands[at]]));
  const received = <T extends PlacedRecord>(record: T): T => {
    const { key, madeAt } = standOf.get(record.clock) ?? stands[0];
    const late = Math.max(0, store.time - madeAt);
    const strength = 2 ** (record.strength - halvingsIn(store, record.areaId, store.natures.of(record.scent), late));
    return { ...record, strength, time: Math.min(store.time, madeAt - record.time), clock: key };
  };
  const heard = erasures.map((one) => ({ ...received(one), erasedAt: store.time, until: store.time + one.until }));
  for (const erasure of heard) if (erasure.strength > 0) takeErasure(store, erasure);
  for (const sent of records) {
    const record = afterErasures(store, received(sent), heard);
    if (!(record.strength >= store.options.faintest)) continue;
    const polygon = polygonFor(store, record);
    if (polygon < 0) park(store, record);
    else if (file(store, polygon, record) !== record) store.changed(polygon);
  }
}
