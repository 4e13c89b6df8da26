import { distance, type Point } from '../scent/point.js';
import type { Decision } from './decision.js';
import type { Memory } from './memory.js';
import type { Move, Situation } from './situation.js';

/** Seconds allowed without getting nearer to the target, on top of the walk there at `SLOWEST` m/s. */
const GRACE = 2.5;
const SLOWEST = 1;
/** Metres that count as getting nearer. */
const HEADWAY = 0.2;
/** Seconds for which an impossible step is avoided. */
const AVOID_FOR = 20;
/** Seconds between decisions, beyond those that the way covered takes, after which the game must have held the tracker. */
const LONGEST_WAIT = 1;

/** Seconds, generously. */
export function timeToWalk(metres: number): number {
  return GRACE + metres / SLOWEST;
}

/** Time in which the game did not ask, as in a cutscene, counts against neither its patience nor its step. */
export function discountPause(memory: Memory, position: Point, now: number): void {
  const walked = distance(memory.position ?? position, position) / SLOWEST;
  const paused = Math.max(0, now - (memory.watch.decidedAt ?? now) - walked - LONGEST_WAIT);
  if (memory.progressAt !== undefined) memory.progressAt += paused;
  if (memory.watch.attempt) memory.watch.attempt.deadline += paused;
  if (memory.hound.goal?.dueAt !== undefined) memory.hound.goal.dueAt += paused;
  memory.watch.decidedAt = now;
}

/** While a lure has the tracker, its hunt waits: patience stands still, and there will be time to walk back. */
export function putOff(memory: Memory, position: Point, now: number): void {
  const seconds = now - (memory.watch.decidedAt ?? now);
  const wayBack = distance(memory.position ?? position, position) / SLOWEST;
  if (memory.progressAt !== undefined) memory.progressAt += seconds;
  if (memory.hound.goal?.dueAt !== undefined) memory.hound.goal.dueAt += seconds + wayBack;
  Object.assign(memory.watch, { decidedAt: now, attempt: undefined });
  memory.position = position;
}

/** Marks the attempted step as blocked once it is overdue, and lifts blocks that have run out. */
export function reviewAttempt({ watch, here }: Memory, now: number): void {
  const { attempt } = watch;
  if (attempt && attempt.from === here && now > attempt.deadline) {
    watch.blocked.push({ from: attempt.from, to: attempt.to, until: now + AVOID_FOR });
    watch.attempt = undefined;
  }
  if (watch.blocked[0]?.until < now) watch.blocked = watch.blocked.filter(({ until }) => until >= now);
}

export function noteAttempt({ field, memory, here, position, now }: Situation, { step }: Move): void {
  if (!step) {
    memory.watch.attempt = undefined;
    return;
  }
  const to = step.polygon;
  const gap = distance(position, to === here ? step.point : field.centreOf(to));
  const { attempt } = memory.watch;
  if (attempt?.from === memory.here && attempt.to === to && gap > attempt.nearest - HEADWAY) return;
  // Slipping on to another polygon and coming back is part of the same attempt.
  if (to !== here && attempt?.from === to && attempt.to !== here) return;
  memory.watch.attempt = { from: memory.here, to, nearest: gap, deadline: now + timeToWalk(gap) };
}

export function isBlocked({ watch }: Memory, from: number, to: number): boolean {
  return watch.blocked.some((step) => step.from === from && step.to === to);
}

/** A jump or a climb under way. Between its two ends the ground below says nothing, so the decision to take it stands. */
export class Leap {
  private nearest = Infinity;
  private deadline = Infinity;

  constructor(
    readonly decision: Decision,
    private readonly landing: Point,
  ) {}

  /** Until it has landed, or has got no nearer for a while. */
  goesOn(position: Point, ref: number | undefined, now: number): boolean {
    const gap = distance(position, this.landing);
    if (gap < this.nearest - HEADWAY) [this.nearest, this.deadline] = [gap, now + GRACE];
    return ref !== this.decision.target && gap > HEADWAY && now < this.deadline;
  }
}
