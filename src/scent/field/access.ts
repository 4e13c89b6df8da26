// What a game does thousands of times a second. A fraction is boxed when it crosses a call that is not inlined, so the
// strength travels in `store.passed`, and the field's own methods must stay small enough to be inlined into the game.
// They do as long as V8 cannot inline these two into them: keep each above 460 bytes of bytecode. The benchmark's garbage
// row shows it if one falls below.
import { checkRef, checkScent, refuse } from '../check.js';
import { LAID } from './lists.js';
import type { ScentStore } from './store.js';

/** Lays `store.passed` of a scent on a polygon. */
export function lay(store: ScentStore, ref: number, scent: string): void {
  checkScent(scent);
  const { graph, lists, options, names, decay, passed, time } = store;
  const polygon = graph.polygonOf(ref);
  if (polygon < 0) return checkRef(ref);
  if (passed === 0) return;
  store.sweep?.settle(polygon);
  const { counts, tags, strengths } = lists.bank;
  const areaId = graph.mesh.areaIds[polygon];
  const startsRecord = passed >= options.faintest;
  let stored = passed * decay.unit[areaId];
  let slot = polygon * lists.capacity;
  const isStrongest = counts[polygon] > 0 && names.nameOf(tags[slot] >> 1) === scent;
  // Most deposits renew the strongest record, which takes no look-up and no sorting.
  if (isStrongest && options.repeat === 'refresh' && startsRecord) {
    tags[slot] |= LAID;
    if (stored > strengths[slot]) strengths[slot] = stored;
    lists.times[slot] = time;
  } else if (decay.takesScent[areaId] === 1) {
    const id = names.intern(scent);
    store.refresh(polygon);
    slot = lists.find(polygon, id);
    if (slot >= 0) stored = options.repeat === 'add' ? strengths[slot] + stored : Math.max(strengths[slot], stored);
    else if (startsRecord) slot = lists.makeRoom(polygon, stored);
    if (slot >= 0) {
      tags[slot] = (id << 1) | LAID;
      strengths[slot] = stored;
      lists.times[slot] = time;
      lists.lift(polygon, slot);
    }
  }
  store.changed(polygon);
}

/** Puts a scent's strength in `store.passed`: 0 if it is absent, or if `masks` and a scent not in `ignore` masks it. */
export function read(store: ScentStore, ref: number, scent: string, masks: boolean, ignore: readonly string[]): void {
  checkScent(scent);
  if (!Array.isArray(ignore)) refuse('ignore', ignore, 'a list of scents');
  // By index throughout, since iterating a frozen list allocates.
  for (let at = 0; at < ignore.length; at++) checkScent(ignore[at]);
  const { graph, lists, options, names, decay } = store;
  const polygon = graph.polygonOf(ref);
  store.passed = 0;
  if (polygon < 0) return checkRef(ref);
  store.sweep?.settle(polygon);
  const { counts, tags, strengths } = lists.bank;
  const unit = decay.unit[graph.mesh.areaIds[polygon]];
  const first = polygon * lists.capacity;
  const end = first + counts[polygon];
  let slot = first;
  while (slot < end && names.nameOf(tags[slot] >> 1) !== scent) slot++;
  const isPresent = slot < end && strengths[slot] >= options.faintest * unit;
  if (!isPresent) return;
  for (let louder = first; masks && louder < slot; louder++) {
    if (strengths[slot] / strengths[louder] >= options.maskingRatio) break;
    const name = names.nameOf(tags[louder] >> 1);
    let at = 0;
    while (at < ignore.length && ignore[at] !== name) at++;
    const isIgnored = at < ignore.length;
    if (!isIgnored) return;
  }
  store.passed = strengths[slot] / unit;
}
