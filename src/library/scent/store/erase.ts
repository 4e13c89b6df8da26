// Erasing takes scent off a piece of ground. It is remembered for as long as the footprints would have lasted, up to an
// hour, so that other fields learn of it, and cannot send them back.
import { boxAround, boxRound, grown } from '../graph/box-tree.js';
import { centreOf, cornersOf, liesOn, type Outline } from '../graph/geometry.js';
import { distance } from '../point.js';
import { isFootprint, SAME_TIME, type PlacedRecord } from './placed-record.js';
import type { Erasure, ScentStore } from './store.js';

/** Seconds. */
const LONGEST_MEMORY = 3600;

/** Leaves `1 − share` of one scent on a polygon, or of all, and likewise of what is parked under it. */
export function erase(store: ScentStore, polygon: number, scent: string | undefined, share: number): void {
  const { mesh } = store.graph;
  const outline = cornersOf(mesh, polygon);
  const hit: PlacedRecord[] = [];
  weaken(store, [polygon], outline, (record) => {
    if (scent !== undefined && record.scent !== scent) return 1;
    if (isFootprint(record) && share > 0) hit.push(record);
    return 1 - share;
  });
  for (const record of hit.sort((a, b) => a.time - b.time)) {
    const [erasedAt, until] = [store.time, store.time + LONGEST_MEMORY];
    remember(store, { ...record, point: centreOf(mesh, polygon), outline, left: 1 - share, erasedAt, until });
  }
}

/** Does what another field has done, unless this one knows of it already. */
export function takeErasure(store: ScentStore, erasure: Erasure): void {
  const known = store.erasures.get(erasure);
  if (known && erasure.time <= known.time + SAME_TIME && limitOf(known) <= limitOf(erasure) * 1.001) return;
  const polygons = store.graph.tree.touching(boxRound(erasure.outline));
  weaken(store, polygons, erasure.outline, (record) => shareLeft(erasure, record));
  remember(store, erasure);
}

/** A footprint that another field has sent, less what was erased of it. `sentWith` are the erasures that came with it. */
export function afterErasures(store: ScentStore, record: PlacedRecord, sentWith: readonly Erasure[]): PlacedRecord {
  const near = store.erasures.within(grown(boxAround(record.point), store.widestErasure));
  const share = near.reduce((smallest, erasure) => Math.min(smallest, shareLeft(erasure, record)), 1);
  // If its sender has it in spite of an erasure, it was laid just after that, on the same tick.
  if (share === 1 || sentWith.some((erasure) => shareLeft(erasure, record) < 0.99)) return record;
  return { ...record, strength: record.strength * share };
}

export function radiusOf({ point, outline }: Erasure): number {
  return Math.max(...outline.map((corner) => distance(corner, point)));
}

/** An erasure sets a limit, where a factor would count twice if it came twice. */
function limitOf({ strength, left }: Erasure): number {
  return strength * left;
}

function shareLeft(erasure: Erasure, record: PlacedRecord): number {
  const isHit = record.scent === erasure.scent && isFootprint(record) && record.time <= erasure.time + SAME_TIME;
  return isHit && liesOn(erasure.outline, record.point) ? Math.min(1, limitOf(erasure) / record.strength) : 1;
}

function remember(store: ScentStore, erasure: Erasure): void {
  const known = store.erasures.get(erasure);
  if (known && known.time > erasure.time + SAME_TIME) return;
  // It must outlast the strongest footprint that it stands for.
  const strength = Math.max(erasure.strength, known?.strength ?? 0);
  store.countFor([erasure.areaId]);
  store.erasures.set({ ...erasure, strength, left: limitOf(erasure) / strength });
  store.widestErasure = Math.max(store.widestErasure, radiusOf(erasure));
}

/** Leaves a share of each record on some polygons, and of each that is parked within an outline. */
function weaken(
  store: ScentStore,
  polygons: readonly number[],
  outline: Outline,
  shareOf: (record: PlacedRecord) => number,
): void {
  for (const polygon of polygons) {
    store.refresh(polygon);
    const { lists } = store;
    for (let slot = lists.first(polygon); slot < lists.end(polygon); slot++) {
      lists.stored[slot] *= shareOf(store.recordAt(polygon, slot));
      lists.lift(polygon, slot);
    }
    store.changed(polygon);
  }
  for (const record of store.parked.within(boxRound(outline))) {
    const share = liesOn(outline, record.point) ? shareOf(record) : 1;
    if (share < 1) store.parked.set({ ...record, strength: record.strength * share });
  }
}
