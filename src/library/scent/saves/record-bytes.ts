// Placed records as bytes, for saves and extracts alike. docs/formats.md describes them.
import type { PlacedRecord } from '../store/placed-record.js';

/** What the records have in common goes into the head of their file. */
export type RecordKinds = [scent: string, clock: number][];

/** Bytes for each of a record's strength and time: a save must be exact, and an extract small. */
export type Precision = 4 | 8;

/** Three 32-bit coordinates, and then one word: `nth` in 4 bits, the area id in 8, and the kind. */
const PLACE_BYTES = 16;

export function writeRecords(
  records: readonly PlacedRecord[],
  size: Precision,
): { kinds: RecordKinds; body: Uint8Array } {
  const body = new DataView(new ArrayBuffer(records.length * (PLACE_BYTES + 2 * size)));
  const write = size === 4 ? body.setFloat32.bind(body) : body.setFloat64.bind(body);
  const kinds: RecordKinds = [];
  const indexOfKind = new Map<string, number>();
  records.forEach(({ scent, clock, point, areaId, nth = 0, strength, time }, index) => {
    const name = `${clock} ${scent}`;
    const kind = indexOfKind.get(name) ?? kinds.push([scent, clock]) - 1;
    indexOfKind.set(name, kind);
    const at = index * (PLACE_BYTES + 2 * size);
    [point.x, point.y, point.z].forEach((metres, axis) => body.setFloat32(at + 4 * axis, metres, true));
    body.setUint32(at + 12, (kind << 12) | (areaId << 4) | Math.min(15, nth), true);
    write(at + PLACE_BYTES, strength, true);
    write(at + PLACE_BYTES + size, time, true);
  });
  return { kinds, body: new Uint8Array(body.buffer) };
}

export function readRecords(kinds: RecordKinds, body: DataView, size: Precision): PlacedRecord[] {
  const read = size === 4 ? body.getFloat32.bind(body) : body.getFloat64.bind(body);
  return Array.from({ length: body.byteLength / (PLACE_BYTES + 2 * size) }, (_, index) => {
    const at = index * (PLACE_BYTES + 2 * size);
    const [x, y, z] = [0, 4, 8].map((axis) => body.getFloat32(at + axis, true));
    const word = body.getUint32(at + 12, true);
    const [scent, clock] = kinds[word >>> 12];
    const [strength, time] = [read(at + PLACE_BYTES, true), read(at + PLACE_BYTES + size, true)];
    return { scent, clock, point: { x, y, z }, areaId: (word >> 4) & 255, nth: word & 15, strength, time };
  });
}
