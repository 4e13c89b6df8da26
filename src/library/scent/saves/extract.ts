// Footprints by position, from one field to another. docs/formats.md describes the bytes.
import { checkPoint, checkRange, checkScents, merge } from '../check.js';
import { halvingsIn } from '../store/decay.js';
import type { Patch } from '../store/parked.js';
import { layFootprints, parkFootprints, patchOn } from '../store/patches.js';
import type { ScentStore } from '../store/store.js';
import type { ScentRecord } from '../store/lists.js';
import { boxAround, grown } from '../graph/box-tree.js';
import { distance, type Point } from '../point.js';
import { readSave, writeSave } from './save-file.js';

export interface ExtractOptions {
  /** With `radius`: only footprints within so many metres of this point, in a straight line. */
  near?: Point;
  radius?: number;
  /** Default: all. */
  scents?: readonly string[];
  /** Only footprints less than so many seconds old. */
  newerThan?: number;
}

interface ExtractHead {
  /** Tells apart the fields that a receiver hears from, since each has its own clock. */
  sender: number;
  time: number;
  /** In the order of the footprints. */
  scents: [name: string, footprints: number][];
}

/** Five 32-bit floats (x, y, z, log₂ of the strength, age), the width in centimetres in 16 bits, and the area id. */
const FOOTPRINT_BYTES = 23;
/** Seconds by which an extract may come later than the quickest did. Any more, and the sender's clock has stood still. */
const LONGEST_DELAY = 2;
const MOST_SENDERS = 256;

const senderIds = new WeakMap<ScentStore, number>();

export function extract(store: ScentStore, options: ExtractOptions): Uint8Array {
  const all: ExtractOptions = { near: undefined, radius: undefined, scents: undefined, newerThan: undefined };
  const { near, radius = Infinity, scents, newerThan = Infinity } = merge('options', all, options);
  if (near !== undefined) checkPoint('near', near);
  else if (options.radius !== undefined) throw new RangeError('radius needs near, the point that it is measured from');
  checkRange('radius', radius, 0, Infinity);
  checkRange('newerThan', newerThan, 0, Infinity);
  const wanted = scents === undefined ? undefined : new Set(checkScents('scents', scents));
  const isWanted = ({ scent, time }: ScentRecord): boolean =>
    time !== null && store.time - time < newerThan && (wanted?.has(scent) ?? true);

  const byScent = new Map<string, { patch: Patch; record: ScentRecord }[]>();
  const gather = (patch: Patch): void => {
    if (near && distance(near, patch.centre) > radius) return;
    for (const record of patch.records.filter(isWanted)) {
      if (!byScent.get(record.scent)?.push({ patch, record })) byScent.set(record.scent, [{ patch, record }]);
    }
  };
  const visit = (polygon: number): void => {
    const records = store.read(polygon);
    if (records.some(isWanted)) gather(patchOn(store, polygon, records));
  };
  if (near && radius < Infinity) store.graph.tree.touching(grown(boxAround(near), radius)).forEach(visit);
  else {
    store.pending?.finish();
    store.lists.eachScented(visit);
  }
  store.parked.all.forEach(gather);

  const footprints = [...byScent.values()].flat();
  const body = new DataView(new ArrayBuffer(footprints.length * FOOTPRINT_BYTES));
  footprints.forEach(({ patch: { centre, width, areaId }, record: { strength, time } }, index) => {
    const at = index * FOOTPRINT_BYTES;
    const numbers = [centre.x, centre.y, centre.z, Math.log2(strength), store.time - (time ?? 0)];
    numbers.forEach((number, place) => body.setFloat32(at + 4 * place, number, true));
    body.setUint16(at + 20, Math.min(0xffff, Math.round(width * 100)), true);
    body.setUint8(at + 22, areaId);
  });
  const sender = senderIds.get(store) ?? Math.floor(Math.random() * 2 ** 48);
  senderIds.set(store, sender);
  const head: ExtractHead = {
    sender,
    time: store.time,
    scents: Array.from(byScent, ([name, { length }]) => [name, length]),
  };
  return writeSave('extract', undefined, head, new Uint8Array(body.buffer));
}

export function mergeExtract(store: ScentStore, bytes: Uint8Array, age: number): void {
  const { head, body } = readSave<ExtractHead>('extract', store.graph, bytes);
  const elapsed = elapsedSince(store, head, age);
  let at = 0;
  for (const [scent, count] of head.scents) {
    for (const end = at + count * FOOTPRINT_BYTES; at < end; at += FOOTPRINT_BYTES) {
      const [x, y, z, level, ageThen] = [0, 4, 8, 12, 16].map((place) => body.getFloat32(at + place, true));
      const [width, areaId] = [body.getUint16(at + 20, true) / 100, body.getUint8(at + 22)];
      const strength = 2 ** (level - halvingsIn(store, areaId, elapsed));
      if (strength < store.options.faintest) continue;
      const records = [{ scent, strength, time: store.time - elapsed - ageThen }];
      const patch = { centre: { x, y, z }, width, areaId, halvings: store.halvings[areaId], records };
      // Only a graph of a navmesh's tiles can come by more ground.
      if (layFootprints(store, patch) || !store.graph.reading) continue;
      store.countFor([areaId]);
      parkFootprints(store, patch);
    }
  }
}

/**
 * Seconds on this field's clock since an extract was made, and at least `age`. It remembers how the sender's clock stands to
 * its own, so that one which comes twice, or late, does not pass for fresh.
 */
function elapsedSince({ senders, time }: ScentStore, { sender, time: sentAt }: ExtractHead, age: number): number {
  const ifPrompt = time - age - sentAt;
  const known = senders.get(sender) ?? { offset: ifPrompt, latest: sentAt };
  const hasStoodStill = sentAt > known.latest && ifPrompt > known.offset + LONGEST_DELAY;
  const offset = hasStoodStill ? ifPrompt : Math.min(known.offset, ifPrompt);
  senders.delete(sender);
  senders.set(sender, { offset, latest: Math.max(known.latest, sentAt) });
  const [leastRecent] = senders.keys();
  if (senders.size > MOST_SENDERS) senders.delete(leastRecent);
  return Math.max(age, time - sentAt - offset);
}
