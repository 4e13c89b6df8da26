import { refuse } from '../check.js';
import { centreOf } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import type { Point } from '../point.js';

// The envelope that every save shares; docs/formats.md describes it.
const MAGIC = { field: 'NSCF', tracker: 'NSCT', pack: 'NSCP', extract: 'NSCX' } as const;
const VERSION = 3;
const HEADER_BYTES = 16;
const CHECKSUM_BYTES = 4;

export type SaveKind = keyof typeof MAGIC;
/** A polygon's centre, and which it is of those that share one. Version 1 had the centre alone. */
export type SavedPolygon = [x: number, y: number, z: number, nth?: number];

/** Tells navmeshes apart whatever their refs and order: polygons, links, then area and its moments. */
type GroundPrint = number[];

export interface SaveFile<Head> {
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
  const text = new TextEncoder().encode(toJson({ ground: graph ? printOf(graph) : [], ...head }));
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

export function readSave<Head>(kind: SaveKind, graph: ScentGraph, bytes: Uint8Array): SaveFile<Head> {
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1)
    refuse(kind === 'extract' ? 'An extract' : 'A save', bytes, 'a Uint8Array');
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
    ground: GroundPrint;
  };
  const ground = head.ground.length > 0 ? printOf(graph) : [];
  if (!isSameGround(head.ground, ground) && !(hasSeamsCut(version, graph) && isSameExtent(head.ground, ground))) {
    const sizes = (print: GroundPrint): string => `${print[0]} polygons, ${print[2].toFixed(1)} m²`;
    fail(kind, `it is from another navmesh (${sizes(head.ground)}; this one has ${sizes(ground)})`);
  }
  return {
    version,
    head,
    body: new DataView(bytes.buffer, bytes.byteOffset + textEnd, length - CHECKSUM_BYTES - textEnd),
  };
}

export function savePolygon(graph: ScentGraph, polygon: number): SavedPolygon {
  const centre = centreOf(graph.mesh, polygon);
  return [centre.x, centre.y, centre.z, graph.centredOn(centre).indexOf(polygon)];
}

/** The polygon itself, or the parts of a cell that has been cut along a seam since, the one under its centre first. */
export function loadPolygon(kind: SaveKind, graph: ScentGraph, [x, y, z, nth = 0]: SavedPolygon): number[] {
  const polygon = graph.centredOn({ x, y, z }).at(nth);
  const parts = polygon === undefined ? partsOfCell(graph, { x, y, z }) : [polygon];
  return parts.length > 0
    ? parts
    : fail(kind, `it is from another navmesh (no polygon is centred on ${x}, ${y}, ${z})`);
}

/** Up to version 2 a cell could lie on several tiles. Now each tile has its own part of that square of the grid. */
function hasSeamsCut(version: number, { cellSize, tiles }: ScentGraph): boolean {
  return version <= 2 && cellSize !== undefined && tiles.size > 1;
}

function partsOfCell(graph: ScentGraph, centre: Point): number[] {
  const { mesh, cellSize } = graph;
  const under = cellSize === undefined ? -1 : graph.nearest(centre, cellSize);
  if (cellSize === undefined || under < 0) return [];
  const squareOf = ({ x, z }: Point): string => `${Math.floor(x / cellSize)} ${Math.floor(z / cellSize)}`;
  const parts = new Set([under]);
  for (const part of parts) {
    for (const { target, jump } of mesh.linksOf(part)) {
      const isAlike = !jump && mesh.areaIds[target] === mesh.areaIds[under];
      if (isAlike && squareOf(centreOf(mesh, target)) === squareOf(centre)) parts.add(target);
    }
  }
  return [...parts];
}

/** Links are not compared: a new ladder, or a release that joins more edges, leaves the ground the same. */
function isSameGround(saved: GroundPrint, ground: GroundPrint): boolean {
  return saved.every((value, at) => at === 1 || Math.abs(value - ground[at]) <= 1e-6 * Math.abs(value) + 1e-3);
}

/** Whether two prints have much the same area and middle. Cells that are cut differently lie a little differently on hills. */
function isSameExtent(saved: GroundPrint, ground: GroundPrint): boolean {
  const middles = [4, 5, 6].map((at) => Math.abs(saved[at] / saved[2] - ground[at] / ground[2]));
  return saved[0] <= ground[0] && Math.abs(saved[2] / ground[2] - 1) < 2e-3 && Math.max(...middles) < 0.05;
}

function fail(kind: SaveKind, cause: string): never {
  throw new Error(`Cannot ${kind === 'extract' ? 'merge' : 'load'} the ${kind}: ${cause}`);
}

function printOf({ mesh }: ScentGraph): GroundPrint {
  const print = [mesh.size, 0, 0, 0, 0, 0, 0];
  for (const polygon of mesh.polygons()) {
    print[1] += mesh.linkCounts[polygon];
    const area = mesh.areas[polygon];
    print[2] += area;
    print[3] += area * area;
    for (let axis = 0; axis < 3; axis++) print[4 + axis] += area * mesh.centres[polygon * 3 + axis];
  }
  return print;
}

/** JSON has no infinity, so it is written as `{ "infinity": ±1 }`. */
function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    item === Infinity || item === -Infinity ? { infinity: Math.sign(item) } : item,
  );
}

function fromJson(text: string): unknown {
  return JSON.parse(text, (_, item: { infinity?: number } | null) =>
    item?.infinity ? item.infinity * Infinity : item,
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
