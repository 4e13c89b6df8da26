import { refuse } from '../check.js';
import { centreOf } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { differenceFrom, printOf, type GroundPrint } from './ground-print.js';

// The envelope that every save shares; docs/formats.md describes it.
const MAGIC = { field: 'NSCF', tracker: 'NSCT', pack: 'NSCP', extract: 'NSCX' } as const;
export const VERSION = 4;
const HEADER_BYTES = 16;
const CHECKSUM_BYTES = 4;

export type SaveKind = keyof typeof MAGIC;
/** A polygon's centre, and which it is of those that share one. Version 1 had the centre alone. */
export type SavedPolygon = [x: number, y: number, z: number, nth?: number];

/** As `save` gave them, or as a socket or a file did. */
export type Bytes = ArrayBufferView | ArrayBufferLike;

export interface SaveFile<Head = unknown> {
  readonly version: number;
  readonly head: Head;
  readonly body: DataView;
}

/** Without a graph, the save opens on any. */
export function writeSave<Head>(
  kind: SaveKind,
  graph: ScentGraph | undefined,
  head: Head,
  body: Uint8Array = new Uint8Array(0),
): Uint8Array {
  const text = new TextEncoder().encode(toJson({ ground: graph && printOf(graph), ...head }));
  const bytes = new Uint8Array(HEADER_BYTES + text.length + body.length + CHECKSUM_BYTES);
  const view = new DataView(bytes.buffer);
  new TextEncoder().encodeInto(MAGIC[kind], bytes);
  view.setUint32(4, VERSION, true);
  view.setUint32(8, bytes.length, true);
  view.setUint32(12, text.length, true);
  bytes.set(text, HEADER_BYTES);
  bytes.set(body, HEADER_BYTES + text.length);
  view.setUint32(bytes.length - CHECKSUM_BYTES, crc32(bytes.subarray(0, -CHECKSUM_BYTES)), true);
  return bytes;
}

export function readSave<Head>(kind: SaveKind, graph: ScentGraph, given: Bytes): SaveFile<Head> {
  const isBuffer = Object.prototype.toString.call(given).endsWith('ArrayBuffer]');
  if (!isBuffer && !ArrayBuffer.isView(given))
    refuse(kind === 'extract' ? 'An extract' : 'A save', given, 'a Uint8Array or an ArrayBuffer');
  const bytes = ArrayBuffer.isView(given)
    ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
    : new Uint8Array(given);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const magic = new TextDecoder().decode(bytes.subarray(0, 4));
  if (!MAGIC[kind].startsWith(magic)) {
    const actual = Object.entries(MAGIC).find(([, known]) => known === magic)?.[0];
    fail(kind, actual ? `it is a saved ${actual}` : 'it is not a Navscent save (wrong magic number)');
  }
  if (bytes.length < HEADER_BYTES + CHECKSUM_BYTES) fail(kind, `it is truncated to ${bytes.length} bytes`);
  const version = view.getUint32(4, true);
  if (version > VERSION) fail(kind, `its format version ${version} is newer than this library's ${VERSION}`);
  const length = view.getUint32(8, true);
  if (bytes.length < length) fail(kind, `it is truncated to ${bytes.length} of ${length} bytes`);
  if (view.getUint32(bytes.length - CHECKSUM_BYTES, true) !== crc32(bytes.subarray(0, -CHECKSUM_BYTES))) {
    fail(kind, 'its checksum is wrong, so it was altered or corrupted');
  }

  const textEnd = HEADER_BYTES + view.getUint32(12, true);
  const head = fromJson(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, textEnd))) as Head & {
    ground?: GroundPrint | number[];
  };
  const { ground = [] } = head;
  const difference = Array.isArray(ground) ? differenceFromSums(ground, graph) : differenceFrom(ground, graph);
  if (difference) fail(kind, `it is from another navmesh (${difference})`);
  return {
    version,
    head,
    body: new DataView(bytes.buffer, bytes.byteOffset + textEnd, length - CHECKSUM_BYTES - textEnd),
  };
}

export function savePolygon(graph: ScentGraph, polygon: number): SavedPolygon {
  const centre = centreOf(graph.mesh, polygon);
  return [centre.x, centre.y, centre.z, graph.polygonsUnder(centre).indexOf(polygon)];
}

/** The polygon itself, or whichever has taken its place, or −1. */
export function loadPolygon(graph: ScentGraph, [x, y, z, nth = 0]: SavedPolygon): number {
  return graph.polygonsUnder({ x, y, z }).at(nth) ?? graph.nearest({ x, y, z }, 1);
}

/** Up to version 3 a save knows its ground by sums: of polygons, links, area, area², and area times each axis of the centre. */
function differenceFromSums([, , area, , ...moments]: readonly number[], { mesh }: ScentGraph): string | undefined {
  if (moments.length === 0) return undefined;
  const sumOf = (factor: (polygon: number) => number): number =>
    mesh.polygons().reduce((sum, polygon) => sum + mesh.areas[polygon] * factor(polygon), 0);
  const own = sumOf(() => 1);
  const [x, y, z] = moments.map((moment, axis) => moment / area - sumOf((one) => mesh.centres[3 * one + axis]) / own);
  // Room for some obstacles.
  const isOther = Math.abs(own - area) > 0.05 * area || Math.hypot(x, z) > 0.02 * Math.sqrt(area) || Math.abs(y) > 0.2;
  return isOther ? `its ${area.toFixed(1)} m² are not where these ${own.toFixed(1)} m² are` : undefined;
}

function fail(kind: SaveKind, cause: string): never {
  throw new Error(`Cannot ${kind === 'extract' ? 'merge' : 'load'} the ${kind}: ${cause}`);
}

/** JSON has no infinity, so it is written as `{ "infinity": ±1 }`. */
function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    item === Infinity || item === -Infinity ? { infinity: Math.sign(item) } : item,
  );
}

function fromJson(text: string): unknown {
  return JSON.parse(text, (_, item: { infinity?: number } | null) =>
    typeof item?.infinity === 'number' ? item.infinity * Infinity : item,
  );
}

// Written out, since only Node has a CRC-32 built in and the core has no dependencies.
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
