import type { DetourMeshTile, NavMesh } from 'recast-navigation';
import type { CellOptions } from '../scent/building/cells.js';
import { merge, refuse } from '../scent/check.js';
import { checkField, type ScentField } from '../scent/field/field.js';
import type { ScentGraph } from '../scent/graph/graph.js';
import { graphOfTiles } from '../scent/building/tiles.js';
import { readTiles, type FlagFilter } from './read-tile.js';

/** What tells a tile from any other that has had its index, and where it lies. */
interface Stamp {
  readonly salt: number;
  readonly bytes: number;
  readonly column: number;
  readonly row: number;
  readonly layer: number;
}

/** How a graph was read. */
class Reading {
  constructor(
    readonly navMesh: NavMesh,
    readonly filter: FlagFilter,
    /** By index. A navmesh's slots for tiles never move. */
    readonly slots: readonly DetourMeshTile[],
    readonly stamps: readonly (Stamp | undefined)[],
  ) {}
}

/**
 * Reads a solo, tiled or tile-cache navmesh. An off-mesh connection becomes a link between the polygons at its ends:
 * trackers follow it, and no scent drifts along it.
 */
export function graphFromNavMesh(navMesh: NavMesh, options: Partial<CellOptions & FlagFilter> = {}): ScentGraph {
  const defaults: CellOptions & FlagFilter = { cellSize: undefined, includeFlags: undefined, excludeFlags: 0 };
  const { cellSize, ...filter } = merge('options', defaults, options);
  for (const [name, flags = 0] of Object.entries(filter)) {
    if ((flags & 0xffff) !== flags) refuse(name, flags, 'a whole number from 0 to 65535');
  }
  const reading = look(navMesh, filter);
  const indices = reading.stamps.flatMap((stamp, index) => (stamp ? index : []));
  return Object.assign(graphOfTiles(readTiles(navMesh, indices, filter), cellSize), { reading });
}

/**
 * Takes in the tiles that were added, removed or rebuilt since the field's graph was read. Refs on other tiles stay as they
 * are. Scent stays where it lay, and that on a tile that is unloaded waits for it to come back.
 */
export function syncTiles(field: ScentField, navMesh: NavMesh): void {
  const before = checkField(field).graph.reading;
  if (!(before instanceof Reading)) throw new RangeError('syncTiles needs a field on a graph from graphFromNavMesh');
  const now = look(navMesh, before.filter, before);
  const [gone, added] = [onlyIn(before, now), onlyIn(now, before)];
  if (gone.length + added.length === 0) return;

  const changed = [...gone, ...added];
  const near = new Set(changed.flatMap(({ column, row }) => AROUND.map(([x, z]) => squareOf(column + x, row + z))));
  const beside: number[] = [];
  now.stamps.forEach((stamp, index) => {
    if (stamp && stamp === before.stamps[index] && near.has(squareOf(stamp.column, stamp.row))) beside.push(index);
  });
  const placeOf = ({ column, row, layer }: Stamp): string => `${column} ${row} ${layer}`;
  const rebuilt = new Set(added.map(placeOf));
  const tiles = readTiles(navMesh, [...added.map(({ index }) => index), ...beside], now.filter);
  field.takeInTiles(
    { gone: gone.map(({ index }) => index), added: tiles.slice(0, added.length), beside: tiles.slice(added.length) },
    gone.flatMap((stamp) => (rebuilt.has(placeOf(stamp)) ? [] : stamp.index)),
  );
  field.graph.reading = now;
}

/** Detour links a tile, by edges and by connections, to those in the nine squares round it. */
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z]));

function squareOf(column: number, row: number): number {
  return column * 2 ** 15 + row;
}

/** A tile that is as it was `before` keeps its stamp. */
function look(navMesh: NavMesh, filter: FlagFilter, before?: Reading): Reading {
  if (typeof navMesh?.getMaxTiles !== 'function') refuse('navMesh', navMesh, 'a recast-navigation NavMesh');
  const known = before?.navMesh === navMesh ? before : undefined;
  const slots = known?.slots ?? Array.from({ length: navMesh.getMaxTiles() }, (_, index) => navMesh.getTile(index));
  const stamps = slots.map((tile, index): Stamp | undefined => {
    const [salt, bytes, old] = [tile.salt(), tile.dataSize(), known?.stamps[index]];
    if (old?.salt === salt && old.bytes === bytes) return old;
    const header = tile.header();
    return header ? { salt, bytes, column: header.x(), row: header.y(), layer: header.layer() } : undefined;
  });
  return new Reading(navMesh, filter, slots, stamps);
}

function onlyIn(reading: Reading, other: Reading): (Stamp & { index: number })[] {
  const only: (Stamp & { index: number })[] = [];
  reading.stamps.forEach((stamp, index) => {
    if (stamp && stamp !== other.stamps[index]) only.push({ ...stamp, index });
  });
  return only;
}
