// Which footprints are worth following. A hound's "front" is the freshest footprint that it has followed of a scent.
import { distance, type Point } from '../../scent/point.js';
import { frontFor, frontOf, type Front, type Memory } from '../memory.js';
import { strongest, type Reading } from '../nose.js';
import type { Situation } from '../situation.js';
import { note } from './recall.js';

/** Polygons of a followed trail that it can tell from another trail of the same scent. */
const LONGEST_TRAIL = 512;
/** The remembered places of the quarry: metres between them, and how many. */
const LINE = { spacing: 3, points: 6 };

/** The freshest footprint in reach, if it is clearly fresher than the front. */
export function fresherTrail(readings: readonly Reading[], front: Front | undefined): Reading | undefined {
  const fresher = unspent(readings, front).filter(({ time, blur }) => time - blur > (front?.time ?? -Infinity));
  const newest = Math.max(...fresher.map(({ time }) => time));
  // Among footprints whose ages it cannot tell apart, it can only go by strength.
  return strongest(fresher, ({ time, blur }) => time + blur >= newest);
}

/** A footprint that may be as fresh as the front, on ground that the hound has not stood on. Any part of a lure will do. */
export function untriedTrail({ readings, memory, isOnLures }: Situation): Reading | undefined {
  if (isOnLures) return undefined;
  return strongest(atTheFront(readings, memory), ({ polygon }) => !memory.trodden.has(polygon));
}

/** Counts the footprints at the front as part of the trail that it is following. Returns whether any polygon is new to it. */
export function noteFollowed({ readings, memory }: Situation): boolean {
  const found = atTheFront(readings, memory);
  if (found.length === 0) return false;
  const { followed } = openFront(memory);
  const isGain = found.some(({ polygon }) => !followed.has(polygon));
  for (const { polygon, time } of found) note(followed, polygon, time, LONGEST_TRAIL);
  return isGain;
}

export function raiseFront(memory: Memory, polygon: number, time: number, strength: number): void {
  if (time > frontOf(memory)) Object.assign(openFront(memory), { polygon, time, strength });
}

export function extendLine(memory: Memory, place: Point): void {
  const { line } = memory;
  if (line.length > 1 && distance(line[line.length - 2], line[line.length - 1]) < LINE.spacing) line.pop();
  memory.line = [...line.slice(1 - LINE.points), place];
}

/** From now on it passes over the trail that it has followed, and takes any other of that scent, however old. */
export function finishTrail(front: Front): void {
  for (const [polygon, time] of front.followed) note(front.spent, polygon, time, LONGEST_TRAIL);
  front.followed.clear();
  front.time = -Infinity;
}

/** The footprints in reach that may be as fresh as the front. */
export function atTheFront(readings: readonly Reading[], memory: Memory): Reading[] {
  return unspent(readings, frontFor(memory)).filter(({ time, blur }) => time + blur >= frontOf(memory));
}

function unspent(readings: readonly Reading[], front: Front | undefined): Reading[] {
  return readings.filter(({ polygon, time }) => time > (front?.spent.get(polygon) ?? -Infinity));
}

/** The front for the scent that it has locked on to, which starts with nothing followed. */
function openFront(memory: Memory): Front {
  const { scent = '' } = memory;
  const front = frontFor(memory) ?? {
    scent,
    polygon: -1,
    time: -Infinity,
    strength: 0,
    followed: new Map(),
    spent: new Map(),
  };
  if (!memory.fronts.includes(front)) memory.fronts.push(front);
  return front;
}
