// Moves a field on to other ground. Scent, doors and closed polygons stay where they lay.
import { checkCellSize } from '../building/cells.js';
import type { DiffusionSchedule } from '../diffusion/schedule.js';
import type { Box } from '../graph/box-tree.js';
import { cornersOf } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { changeTiles, graphOfOutlines, polygonsOfTiles, type TileChange } from '../building/tiles.js';
import { carryLists, layFootprints, patchOn } from '../store/patches.js';
import type { ScentStore } from '../store/store.js';
import type { ScentRecord } from '../store/lists.js';

/** To another graph altogether. Scent on ground that it lacks is lost. */
export function remap(store: ScentStore, graph: ScentGraph): void {
  store.pending?.finish();
  const old = store.graph;
  const lists = new Map<number, ScentRecord[]>();
  store.lists.eachScented((polygon) => lists.set(polygon, store.read(polygon)));
  const closed = store.closed.lift(old.mesh.polygons());
  store.startOn(graph);
  store.closed.carry(closed, old, graph, () => true);
  store.doors.followGround();
  carryLists(store, old, lists, () => true);
  unpark(store, boxesOf(graph, [...graph.tiles.keys()]), (polygon) => store.lists.isEmpty(polygon));
}

/** Costs in proportion to the tiles that change. `unloaded` has those of them that are gone with none in their place. */
export function takeInTiles(
  store: ScentStore,
  diffusion: DiffusionSchedule,
  change: TileChange,
  unloaded: readonly number[],
): void {
  const [added, beside] = [change.added, change.beside].map((tiles) => tiles.map(({ key }) => key));
  const leaving = polygonsOfTiles(store.graph, change.gone);
  checkCellSize(store.graph.cellSize, change.added, store.graph.size - leaving.length);
  // The sweep that is under way must have done with all whose links may change.
  for (const polygon of polygonsOfTiles(store.graph, beside)) store.refresh(polygon);
  const patches = leaving.map((polygon) => patchOn(store, polygon));
  const isUnloaded = new Set(polygonsOfTiles(store.graph, unloaded));
  const old = graphOfOutlines(leaving.map((polygon) => cornersOf(store.graph.mesh, polygon)));
  const closed = store.closed.lift(leaving, (polygon) => leaving.indexOf(polygon));
  for (const polygon of leaving) store.lists.clear(polygon);
  const reach = boxesOf(store.graph, [...change.gone, ...beside]);

  if (store.graph.owner !== store) store.graph = Object.assign(store.graph.copy(), { owner: store });
  const { graph } = store;
  const { fresh, relinked } = changeTiles(graph, change);
  store.lists.fit(graph.mesh.areaIds);
  store.countFor(Array.from(fresh, (polygon) => graph.mesh.areaIds[polygon]));
  diffusion.noteTiles([...fresh, ...relinked]);

  const isNew = (polygon: number): boolean => fresh.has(polygon);
  store.closed.carry(closed, old, graph, isNew);
  store.doors.followGround([...reach, ...boxesOf(graph, added)]);
  const lists = new Map(patches.flatMap(({ records }, at) => (records.length > 0 ? [[at, records] as const] : [])));
  const uncovered = carryLists(store, old, lists, isNew);
  unpark(store, boxesOf(graph, added), (polygon) => isNew(polygon) && store.lists.isEmpty(polygon));
  for (const at of uncovered) if (isUnloaded.has(leaving[at])) store.parked.add(patches[at]);
}

/** Lays the parked scent within some boxes. What finds no ground there stays parked. */
function unpark(store: ScentStore, boxes: readonly Box[], isFree: (polygon: number) => boolean): void {
  const patches = boxes.flatMap((box) => store.parked.take(box));
  const lifted = patches.filter(({ outline }) => outline);
  const old = graphOfOutlines(lifted.map(({ outline = [] }) => outline));
  const uncovered = carryLists(store, old, new Map(lifted.map(({ records }, at) => [at, records])), isFree);
  for (const at of uncovered) store.parked.add(lifted[at]);
  for (const patch of patches) if (!patch.outline && !layFootprints(store, patch)) store.parked.add(patch);
}

function boxesOf({ tiles }: ScentGraph, keys: readonly number[]): Box[] {
  return keys.flatMap((key) => tiles.get(key)?.tree.box ?? []);
}
