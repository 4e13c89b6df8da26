import type { DetourMeshTile, NavMesh } from 'recast-navigation';
import type { CellOptions } from '../scent/building/cells.js';
import { checkRef, merge, refuse } from '../scent/check.js';
import { checkField, type ScentField } from '../scent/field/field.js';
import type { ScentGraph } from '../scent/graph/graph.js';
import { graphOfTiles } from '../scent/building/tiles.js';
import { squareAt, type TileGrid } from '../scent/graph/tile-grid.js';
import { passes, readTiles, type FlagFilter, type ReadTile } from './read-tile.js';

/** What tells a tile from any other that has had its index, and where it lies. */
interface Stamp {
  readonly salt: number;
  readonly bytes: number;
  readonly column: number;
  readonly row: number;
}

/** How a graph was read. */
class Reading {
  /** By tile: what failed the filter when it was last read, perhaps for that moment only. */
  leftOut: ReadonlyMap<number, readonly number[]> = new Map();

  constructor(
    readonly navMesh: NavMesh,
    readonly filter: FlagFilter,
    /** By index. A navmesh's slots for tiles never move. */
    readonly slots: readonly DetourMeshTile[],
    readonly stamps: readonly (Stamp | undefined)[],
  ) {}

  read(indices: readonly number[]): ReadTile[] {
    const tiles = readTiles(this.navMesh, indices, this.filter);
    const leftOut = new Map([...this.leftOut, ...tiles.map((tile) => [tile.key, tile.leftOut] as const)]);
    this.leftOut = new Map([...leftOut].filter(([index, { length }]) => length > 0 && this.stamps[index]));
    return tiles;
  }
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
  return Object.assign(graphOfTiles(reading.read(indices), cellSize, gridOf(navMesh)), { reading });
}

/**
 * Takes in the tiles that were added, removed or rebuilt since the field's graph was read. Refs on other tiles stay as they
 * are. Scent stays where it lay, and waits wherever its ground is gone for that to come back.
 *
 * Detour keeps no trace of `setPolyArea` or `setPolyFlags`, so name the polygons that you have changed in `edited`.
 */
export function syncTiles(field: ScentField, navMesh: NavMesh, edited: readonly number[] = []): void {
  const before = checkField(field).graph.reading;
  if (!(before instanceof Reading)) throw new RangeError('syncTiles needs a field on a graph from graphFromNavMesh');
  if (!Array.isArray(edited)) refuse('edited', edited, 'a list of polygon references');
  edited.forEach(checkRef);
  const now = look(navMesh, before.filter, before, edited);
  const [gone, added] = [onlyIn(before, now), onlyIn(now, before)];
  if (gone.length + added.length === 0) return;

  const changed = [...gone, ...added];
  const near = new Set(changed.flatMap(({ column, row }) => AROUND.map(([x, z]) => squareAt(column + x, row + z))));
  const beside: number[] = [];
  now.stamps.forEach((stamp, index) => {
    if (stamp && stamp === before.stamps[index] && near.has(squareAt(stamp.column, stamp.row))) beside.push(index);
  });
  const tiles = now.read([...added.map(({ index }) => index), ...beside]);
  field.takeInTiles({
    gone: gone.map(({ index }) => index),
    added: tiles.slice(0, added.length),
    beside: tiles.slice(added.length),
  });
  field.graph.reading = now;
}

/** Detour links a tile, by edges and by connections, to those in the nine squares round it. */
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z]));

/** The binding does not give a navmesh's parameters, but it says which square a point is in. */
function gridOf(navMesh: NavMesh): TileGrid {
  const borderOf = (axis: 'tileX' | 'tileY', index: number): number => {
    let [low, high] = [-1e7, 1e7];
    while (high - low > 1e-5) {
      const middle = (low + high) / 2;
      if (navMesh.calcTileLoc({ x: middle, y: 0, z: middle })[axis]() < index) low = middle;
      else high = middle;
    }
    return high;
  };
  const [x, z] = [borderOf('tileX', 0), borderOf('tileY', 0)];
  const [width, depth] = [(borderOf('tileX', 64) - x) / 64, (borderOf('tileY', 64) - z) / 64];
  return { x, z, width, depth, isTiled: navMesh.getMaxTiles() > 1 };
}

/** A tile that is as it was `before` keeps its stamp. */
function look(navMesh: NavMesh, filter: FlagFilter, before?: Reading, edited: readonly number[] = []): Reading {
  if (typeof navMesh?.getMaxTiles !== 'function') refuse('navMesh', navMesh, 'a recast-navigation NavMesh');
  const known = before?.navMesh === navMesh ? before : undefined;
  const slots = known?.slots ?? Array.from({ length: navMesh.getMaxTiles() }, (_, index) => navMesh.getTile(index));
  const editedTiles = new Set(edited.map((ref) => navMesh.decodePolyId(ref).tileIndex));
  const isEdited = (index: number): boolean =>
    editedTiles.has(index) ||
    known?.leftOut.get(index)?.some((at) => passes(slots[index].polys(at).flags(), filter)) === true;
  const stamps = slots.map((tile, index): Stamp | undefined => {
    const [salt, bytes, old] = [tile.salt(), tile.dataSize(), known?.stamps[index]];
    if (old?.salt === salt && old.bytes === bytes && !isEdited(index)) return old;
    const header = tile.header();
    return header ? { salt, bytes, column: header.x(), row: header.y() } : undefined;
  });
  return Object.assign(new Reading(navMesh, filter, slots, stamps), known && { leftOut: known.leftOut });
}

function onlyIn(reading: Reading, other: Reading): (Stamp & { index: number })[] {
  const only: (Stamp & { index: number })[] = [];
  reading.stamps.forEach((stamp, index) => {
    if (stamp && stamp !== other.stamps[index]) only.push({ ...stamp, index });
  });
  return only;
}
