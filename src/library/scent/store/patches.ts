// Lifts scent off the ground as patches, and lays patches on ground that may be cut up differently.
import { boxAround, grown } from '../graph/box-tree.js';
import { centreOf, closestOn, cornersOf } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { overlapsOf, twinOf } from '../graph/overlap.js';
import { graphOfOutlines } from '../building/tiles.js';
import { DRIFTED, type ScentRecord } from './lists.js';
import type { Patch } from './parked.js';
import type { ScentStore } from './store.js';

/** Seconds within which two footprints are one that has come twice. */
const SAME_TIME = 1e-3;
/** Metres from the ground within which a footprint that was sent lies on it. */
const REACH = { across: 0.5, up: 1.5 };

export function patchOn(store: ScentStore, polygon: number, records = store.read(polygon)): Patch {
  const { mesh } = store.graph;
  const areaId = mesh.areaIds[polygon];
  const [centre, outline] = [centreOf(mesh, polygon), cornersOf(mesh, polygon)];
  return { centre, width: Math.sqrt(mesh.areas[polygon]), outline, areaId, halvings: store.halvings[areaId], records };
}

/**
 * Gives each new polygon the area-weighted mean of the lists on the ground of `old` that it covers. Returns the polygons
 * of `old` that none covers.
 */
export function carryLists(
  store: ScentStore,
  old: ScentGraph,
  lists: ReadonlyMap<number, readonly ScentRecord[]>,
  isNew: (polygon: number) => boolean,
): number[] {
  const { graph } = store;
  const sources = new Map<number, { from: number; share: number }[]>();
  const twins = new Map<number, number>();
  const uncovered: number[] = [];
  for (const from of lists.keys()) {
    const twin = twinOf(old, from, graph);
    if (twin >= 0 && isNew(twin) && !twins.has(twin)) {
      twins.set(twin, from);
      continue;
    }
    const overlaps = overlapsOf(cornersOf(old.mesh, from), old, graph).filter(({ polygon }) => isNew(polygon));
    for (const { polygon, share } of overlaps) sources.set(polygon, [...(sources.get(polygon) ?? []), { from, share }]);
    if (overlaps.length === 0) uncovered.push(from);
  }
  for (const [twin, from] of twins) sources.set(twin, [{ from, share: 1 }]);

  for (const [polygon, parts] of sources) {
    if (!store.takesScent(polygon)) continue;
    const blends = new Map<string, { strength: number; time: number }>();
    for (const { from, share } of parts) {
      for (const record of lists.get(from) ?? []) {
        const { strength, time } = blends.get(record.scent) ?? { strength: 0, time: DRIFTED };
        blends.set(record.scent, {
          strength: strength + record.strength * share,
          time: Math.max(time, record.time ?? DRIFTED),
        });
      }
    }
    for (const [scent, { strength, time }] of blends) {
      store.lists.insert(polygon, store.names.intern(scent), strength * store.lists.unitOn(polygon), time);
    }
  }
  return uncovered;
}

/** Lays a patch's footprints, each unless a later one of its scent is there. Returns whether it found any ground. */
export function layFootprints(store: ScentStore, patch: Patch): boolean {
  const polygons = groundUnder(patch, store.graph);
  for (const polygon of polygons.filter((one) => store.takesScent(one))) {
    for (const record of patch.records) {
      const known = store.read(polygon).find(({ scent }) => scent === record.scent);
      if (!isLater(record, known)) continue;
      const { lists } = store;
      if (known) lists.remove(polygon, store.slotOf(polygon, record.scent));
      lists.insert(
        polygon,
        store.names.intern(record.scent),
        record.strength * lists.unitOn(polygon),
        record.time ?? DRIFTED,
      );
      store.changed(polygon);
    }
  }
  return polygons.length > 0;
}

/** The same, on the patch that is parked in its place. */
export function parkFootprints({ parked }: ScentStore, patch: Patch): void {
  const known = parked.at(patch.centre);
  const records = new Map(known?.records.map((record) => [record.scent, record]));
  for (const record of patch.records) if (isLater(record, records.get(record.scent))) records.set(record.scent, record);
  parked.add({ ...(known ?? patch), records: [...records.values()] });
}

function isLater(record: ScentRecord, known: ScentRecord | undefined): boolean {
  return (record.time ?? DRIFTED) > (known?.time ?? DRIFTED) + SAME_TIME;
}

/** The same polygon, if the graph has it. Otherwise the one under the patch's centre, and any that it mostly covers. */
function groundUnder({ centre, width }: Patch, graph: ScentGraph): number[] {
  const same = graph.centredOn(centre).find((polygon) => Math.abs(Math.sqrt(graph.mesh.areas[polygon]) - width) < 0.02);
  if (same !== undefined) return [same];
  const { minX, minZ, maxX, maxZ } = grown(boxAround(centre), width / 2);
  const { y } = centre;
  const square = [
    { x: minX, y, z: minZ },
    { x: maxX, y, z: minZ },
    { x: maxX, y, z: maxZ },
    { x: minX, y, z: maxZ },
  ];
  const under = graph.nearest(centre, REACH.up);
  if (under < 0) return [];
  const foot = closestOn(graph.mesh, under, centre);
  if (Math.hypot(foot.x - centre.x, foot.z - centre.z) > Math.min(REACH.across, width / 4)) return [];
  const covered = overlapsOf(square, graphOfOutlines([square]), graph).filter(
    ({ polygon, share }) => polygon !== under && share >= 0.5,
  );
  return [under, ...covered.map(({ polygon }) => polygon)];
}
