// Each field has its own clock. A footprint keeps the mark of the one that timed it, and its time here is always its time
// there plus that clock's offset. So one that comes late, twice or back round a ring of peers is still the same footprint.
import { halvingsIn } from '../store/decay.js';
import { isFootprint, OWN_CLOCK, type PlacedRecord } from '../store/placed-record.js';
import type { RecordsByPlace } from '../store/records-by-place.js';
import type { Clock, ScentStore } from '../store/store.js';

/** Seconds by which an extract must be quicker than all before for the offset to be corrected. Less is jitter. */
const QUICKER_BY = 0.02;
/** Seconds. A clock has stood still if its readings keep coming late `by` this much `for` this long, or one is `veryLate`. */
const LATE = { by: 2, for: 3, veryLate: 10 };
const MOST_CLOCKS = 256;

/** Takes in that the clock of field `id` read `reading` some `age` seconds ago or more, as field `sender` tells. */
export function readClock(
  store: ScentStore,
  id: number,
  reading: number,
  sender: number,
  age: number,
): Pick<Clock, 'key' | 'offset'> {
  const { clocks, time } = store;
  if (id === store.id) return { key: OWN_CLOCK, offset: 0 };
  const ifPrompt = time - age - reading;
  const clock = clocks.get(id) ?? { key: nextKey(store), offset: ifPrompt, via: sender, latest: reading };
  clocks.delete(id);
  clocks.set(id, clock);
  const [leastRecent] = clocks.keys();
  if (clocks.size > MOST_CLOCKS) clocks.delete(leastRecent);
  if (id === sender) clock.via = sender;
  // Heard from all sides, a reading could go round a ring of peers and gain on every lap.
  if (sender !== clock.via) return clock;

  const lateness = ifPrompt - clock.offset;
  const isNew = reading > clock.latest;
  if (isNew) [clock.latest, clock.lateSince] = [reading, lateness > LATE.by ? (clock.lateSince ?? time) : undefined];
  const hasStoodStill = isNew && (lateness > LATE.veryLate || time - (clock.lateSince ?? time) >= LATE.for);
  if (lateness < -QUICKER_BY || hasStoodStill) {
    shiftFootprints(store, clock.key, lateness);
    [clock.offset, clock.lateSince] = [ifPrompt, undefined];
  }
  return clock;
}

/** For a save. The field that loads it is another, since its clock may have gone back, but it knows how this one's stood. */
export function knownClocks(store: ScentStore): [id: number, clock: Clock][] {
  const { id, clocks, time } = store;
  return id === undefined ? [...clocks] : [...clocks, [id, { key: nextKey(store), offset: 0, via: id, latest: time }]];
}

function nextKey({ clocks }: ScentStore): number {
  return Math.max(OWN_CLOCK, ...Array.from(clocks.values(), ({ key }) => key)) + 1;
}

/** Makes all that one clock has timed so many seconds later, and as strong as it then would be. */
function shiftFootprints(store: ScentStore, key: number, seconds: number): void {
  const isMarked = (record: PlacedRecord): boolean => isFootprint(record) && record.clock === key;
  // The sender's footprints did not age while it stood still, but a gain must stay finite.
  const gainOf = ({ areaId, scent }: PlacedRecord): number =>
    2 ** Math.min(64, halvingsIn(store, areaId, store.natures.of(scent), seconds));
  const shifted = <T extends PlacedRecord>(record: T): T => ({
    ...record,
    time: Math.min(store.time, record.time + seconds),
    strength: record.strength * gainOf(record),
  });
  store.pending?.finish();
  const { lists } = store;
  lists.eachScented((polygon) => {
    for (const record of store.recordsOn(polygon).filter(isMarked).map(shifted)) {
      lists.remove(polygon, store.slotOf(polygon, record.scent));
      store.insert(polygon, record);
      store.changed(polygon);
    }
  });
  for (const records of [store.parked, store.erasures] as RecordsByPlace<PlacedRecord>[]) {
    for (const record of records.within().filter(isMarked)) records.set(shifted(record));
  }
}
