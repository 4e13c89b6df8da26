import type { Point } from 'navscent';
import type { Ground } from '../../level/ground.js';
import { StuckWatch } from '../movement/stuck-watch.js';
import type { Outcome } from '../view.js';
import { roundedPoint, type SetUp } from '../chases/chase.js';
import { lastingLoss } from '../chases/story.js';
import { World } from '../world.js';

export const DEFAULT_RUNS = 20;
/** For a plan, on the page and in the command alike. */
export const PLAN_RUNS = 50;
export const FIRST_SEED = 1;

export interface Loss {
  readonly at: Point;
  /** `lost` is for good, `unfound` a trail that the pack never had, and `regained` a loss that did not save the quarry. */
  readonly kind: 'regained' | 'lost' | 'unfound';
}

export interface HuntResult {
  /** Seconds to the first catch or find of something hunted. */
  readonly seconds: number | undefined;
  readonly outcome: Outcome['kind'] | undefined;
  /** Why there was none. */
  readonly cause: string | undefined;
  /** Where that catch or find was made. */
  readonly caughtAt: Point | undefined;
  /** Where the pack lost the trail, in order. */
  readonly losses: readonly Loss[];
  /** How many animals were ever stuck, or off the mesh. */
  readonly stuck: number;
  readonly offMesh: number;
}

export interface TrialSummary {
  readonly runs: number;
  readonly caught: number;
  /** The other hunts, by cause. */
  readonly escapes: Readonly<Record<string, number>>;
  /** Among the hunts with a catch. */
  readonly medianSeconds: number | null;
  readonly stuck: number;
  readonly offMesh: number;
}

/** One chase with crowd movement, up to its outcome; where the hunt runs on, up to its first catch. */
export function runHunt(ground: Ground, { scenario, seed, settings }: SetUp): HuntResult {
  const world = World.open(ground, { scenario, seed, settings }, false);
  const { referee, story } = world;
  const { catches, letGoAt } = referee;
  const stuckWatch = new StuckWatch();
  world.run(letGoAt - world.time + referee.timeLimit, () => {
    stuckWatch.inspect(world.view);
    return referee.catches > catches || referee.phase === 'ending';
  });
  const outcome = referee.outcome?.kind;
  const seconds = referee.catches > catches && outcome !== 'wrong animal' ? world.time - letGoAt : undefined;
  const caughtAt = seconds === undefined ? undefined : referee.subject?.position;
  const last = outcome === 'got away' || outcome === 'reached the den' ? lastingLoss(story) : undefined;
  const losses = story.marks.flatMap((mark): Loss[] => {
    const kind = mark !== last ? 'regained' : story.hadTrail ? 'lost' : 'unfound';
    return mark.kind === 'lost' && (story.hadTrail || mark === last) ? [{ at: roundedPoint(mark.position), kind }] : [];
  });
  const isLate = !outcome || referee.outcome?.timedOut;
  const unfound = outcome === 'reached the den' && story.hadTrail ? 'outran the pack' : 'never found';
  const other = outcome === 'wrong animal' ? outcome : isLate ? 'time ran out' : unfound;
  const cause = seconds === undefined ? (last?.cause ?? other) : undefined;
  world.destroy();
  return { seconds, outcome, cause, caughtAt, losses, stuck: stuckWatch.stuck.size, offMesh: stuckWatch.offMesh.size };
}

/** Of a plan's quarry. One that was held up for good was not caught, but did not get away either. */
export const gotAway = ({ outcome }: HuntResult): boolean => outcome === 'reached the den';

export function summarise(results: readonly HuntResult[]): TrialSummary {
  const times = results.flatMap(({ seconds }) => seconds ?? []);
  const middle = median(times);
  const escapes: Record<string, number> = {};
  for (const { cause } of results) if (cause) escapes[cause] = (escapes[cause] ?? 0) + 1;
  return {
    runs: results.length,
    caught: times.length,
    escapes: Object.fromEntries(Object.entries(escapes).sort(([, a], [, b]) => b - a)),
    medianSeconds: middle === undefined ? null : Math.round(middle * 10) / 10,
    stuck: results.reduce((sum, { stuck }) => sum + stuck, 0),
    offMesh: results.reduce((sum, { offMesh }) => sum + offMesh, 0),
  };
}

export function median(values: readonly number[]): number | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted.length === 0 ? undefined : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
