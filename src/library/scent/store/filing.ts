// A footprint's point is the truth, and the lists are an index. Filing puts a record into the list under its point.
import { boxAround, grown, type Box } from '../graph/box-tree.js';
import { pointWithin } from '../graph/geometry.js';
import type { Point } from '../point.js';
import { isFootprint, OWN_CLOCK, supersedes, type PlacedRecord } from './placed-record.js';
import type { ScentStore } from './store.js';

/** Metres. Where no ground is loaded, a walker leaves one footprint in each square of this side. */
const STEP = 0.5;
/** Metres by which a footprint may stay off the height of the floor that it is filed on. */
const OFF_FLOOR = 0.1;

/** The polygon that a record belongs on, or −1 if there is none that takes scent. */
export function polygonFor(store: ScentStore, { point, nth = 0 }: PlacedRecord): number {
  const under = store.graph.polygonsUnder(point);
  const polygon = under.at(nth) ?? under.at(0) ?? -1;
  return polygon >= 0 && store.takesScent(polygon) ? polygon : -1;
}

/** Puts a record into a list. Returns whichever is crowded out, this one or another: by one of its scent, or by a full list. */
export function file(store: ScentStore, polygon: number, record: PlacedRecord): PlacedRecord | undefined {
  store.refresh(polygon);
  const { lists } = store;
  const own = store.slotOf(polygon, record.scent);
  const taken = own < 0 && lists.isFull(polygon) ? lists.end(polygon) - 1 : own;
  const rival = taken < 0 ? undefined : store.recordAt(polygon, taken);
  if (rival) {
    const outranks = isFootprint(record) && (!isFootprint(rival) || record.strength > rival.strength);
    if (own < 0 ? !outranks : !supersedes(record, rival, store.options.repeat)) return record;
    lists.remove(polygon, taken);
  }
  const floor = pointWithin(store.graph.mesh, polygon, record.point);
  const point = Math.abs(floor.y - record.point.y) > OFF_FLOOR ? { ...record.point, y: floor.y } : record.point;
  store.insert(polygon, { ...record, point });
  return rival;
}

/**
 * Files records on ground that is new, together with what is parked in some boxes. A footprint that finds no new ground, or
 * is crowded out, is parked: so it is back as it was once the ground is.
 */
export function fileAfresh(
  store: ScentStore,
  records: readonly PlacedRecord[],
  boxes: readonly Box[],
  isNew: (polygon: number) => boolean,
): void {
  const all = [...records];
  for (const box of boxes) {
    for (const record of store.parked.within(box)) {
      store.parked.delete(record);
      all.push(record);
    }
  }
  for (const record of all.sort(byPrecedence)) {
    const polygon = polygonFor(store, record);
    const hasGround = polygon >= 0 && isNew(polygon);
    const left = hasGround ? file(store, polygon, record) : record;
    if (left && (isFootprint(left) || !hasGround)) park(store, left);
  }
}

export function park(store: ScentStore, record: PlacedRecord): void {
  const known = store.parked.get(record);
  store.countFor([record.areaId]);
  if (!known || supersedes(record, known, store.options.repeat)) store.parked.set(record);
}

/** A deposit where no ground is loaded. */
export function parkStep(store: ScentStore, at: Point, scent: string, strength: number): void {
  const { parked, options, time } = store;
  if (strength < options.faintest) return;
  const point = { x: Math.fround(at.x), y: Math.fround(at.y), z: Math.fround(at.z) };
  // Nobody knows what that ground is, so it counts as plain.
  const areaId = Math.max(0, store.holds.indexOf(1));
  const step = { scent, strength, time, point, areaId, clock: OWN_CLOCK };
  const [x, z] = [point.x, point.z].map((metres) => (Math.floor(metres / STEP) + 0.5) * STEP);
  const earlier = parked
    .within(grown(boxAround({ x, z }), STEP / 2))
    .filter((other) => other.scent === scent && Math.abs(other.point.y - point.y) < 2 * STEP);
  if (!earlier.every((other) => supersedes(step, other, options.repeat))) return;
  for (const other of earlier) parked.delete(other);
  park(store, step);
}

/** Freshest first. It never goes by the order of polygons, which differs between a game and its save. */
function byPrecedence(a: PlacedRecord, b: PlacedRecord): number {
  const byPlace = a.point.x - b.point.x || a.point.z - b.point.z || a.point.y - b.point.y;
  return b.time - a.time || b.strength - a.strength || byPlace || Number(a.scent > b.scent) - Number(a.scent < b.scent);
}
