// What draws a hound on: a hint, a fresher footprint, a packmate's bay, a plume, or drifting scent, in that order.
import { freshCheck, frontFor, frontOf } from '../memory.js';
import { scentsOn, sniff, type Reading } from '../nose.js';
import type { Situation } from '../situation.js';
import { risingDrift } from './drift.js';
import { extendLine, fresherTrail, noteFollowed, raiseFront } from './footprints.js';
import { takePlume } from './plume.js';
import { goalAt, isOutOfPatience } from './route.js';
import type { HoundState } from './state.js';

/** Seconds spent reading a new trail's direction. */
const DECIDING = 0.8;
/** Seconds. A footprint this fresh, with none fresher, means that the quarry is right there. */
export const WARM = 2.5;

/** The states in which it has nothing as good as a footprint to go by. */
const OFF_THE_TRAIL: ReadonlySet<HoundState['name']> = new Set([
  'searching',
  'casting',
  'at the edge',
  'climbing',
  'upwind',
  'crosswind',
  'gave up',
]);

/** The state that the best new lead puts the hound in. */
export function heedNews(situation: Situation): HoundState | undefined {
  const { memory, here, now, readings } = situation;
  const { hound, check } = memory;
  const front = frontFor(memory);
  const trail = fresherTrail(readings, front);
  // Footprints from before a hint only lead to where it is going anyway, and by a longer way.
  if (hound.name === 'hinted' && (trail?.time ?? -Infinity) <= hound.time) return undefined;
  // Quarry that stays where the hound has yet to get to lays fresher and fresher scent, but that is no gain.
  const staysPut =
    trail && trail.polygon === front?.polygon && trail.polygon !== here && trail.time - trail.blur - front.time < WARM;
  const isResuming = check.belief !== undefined && now - (memory.progressAt ?? now) > DECIDING;
  if (noteFollowed(situation) || (trail && !staysPut)) memory.progressAt = now;
  if (staysPut && isOutOfPatience(situation)) {
    raiseFront(memory, trail.polygon, trail.time, trail.strength);
  } else if (trail) {
    // Drift that leads a hound without a trail to a lone spot has led to its source.
    const isByDrift = hound.name === 'closing in' || (hound.name === 'climbing' && memory.line.length === 0);
    const isSource = isByDrift && readings.every((other) => other.kind !== 'trail' || other.time === trail.time);
    if (isResuming) memory.line = [];
    const following = takeTrail(situation, trail);
    return isSource ? { name: 'closing in', goal: following.goal } : following;
  }
  if (hound.name === 'answering') return takeCall(situation, hound.time);
  if (!OFF_THE_TRAIL.has(hound.name)) return undefined;
  return takeOtherScent(situation) ?? takeCall(situation, -Infinity) ?? takePlume(situation) ?? takeDrift(situation);
}

export function takeTrail(situation: Situation, trail: Reading): HoundState & { name: 'following' } {
  const { field, memory, now } = situation;
  const { hound, line } = memory;
  const slowUntil = line.length === 0 ? now + DECIDING : hound.name === 'following' ? hound.slowUntil : -Infinity;
  // A footprint laid since then shows that this trail's quarry is still at large.
  if (trail.time > (memory.sentAt ?? Infinity)) memory.sentAt = undefined;
  raiseFront(memory, trail.polygon, trail.time, trail.strength);
  const point = field.pointOf(trail.polygon, memory.scent);
  extendLine(memory, point);
  memory.check = freshCheck();
  return { name: 'following', goal: goalAt(situation, trail.polygon, point), slowUntil };
}

/** Where the trail that it follows has ended, it goes on with any other of its scents that is fresher. */
export function takeOtherScent(situation: Situation): HoundState | undefined {
  const { field, memory, nose, now, quarry, readings } = situation;
  if (quarry.size < 2 || frontOf(memory) === -Infinity) return undefined;
  const patches = readings.filter(({ polygon }) => !memory.shunned.has(polygon));
  let best: { scent: string; trail: Reading } | undefined;
  for (const scent of scentsOn(patches, quarry)) {
    if (scent === memory.scent) continue;
    const trail = fresherTrail(
      patches.map((patch) => sniff(field, patch, scent, nose)),
      frontFor(memory, scent),
    );
    if (trail && trail.time - trail.blur > (best?.trail.time ?? frontOf(memory))) best = { scent, trail };
  }
  if (!best) return undefined;
  [memory.scent, memory.progressAt] = [best.scent, now];
  return takeTrail(situation, best.trail);
}

function takeCall(situation: Situation, answered: number): HoundState | undefined {
  const { field, memory, now, pack } = situation;
  const call = pack?.callFor(situation);
  const polygon = call && call.trailTime > answered ? field.nearest(call.position, 4) : -1;
  if (!call || polygon < 0) return undefined;
  [memory.scent, memory.progressAt] = [call.scent, now];
  return { name: 'answering', goal: goalAt(situation, polygon), time: call.trailTime };
}

/** Drift that is no gain is worth a look, but renews no patience unless it is the steady rise of a long climb. */
function takeDrift(situation: Situation): HoundState | undefined {
  const { memory, now } = situation;
  const { hound, check } = memory;
  const { peak, isGain } = risingDrift(situation) ?? {};
  if (!peak) return undefined;
  const isOnTheRise = hound.name === 'climbing' && check.bestDrift > 0 && peak.strength > check.bestDrift;
  if (!isGain && !isOnTheRise && isOutOfPatience(situation)) return undefined;
  if (isGain) check.bestDrift = peak.strength;
  if (isGain || isOnTheRise) memory.progressAt = now;
  return { name: 'climbing', goal: goalAt(situation, peak.polygon), strength: peak.strength };
}
