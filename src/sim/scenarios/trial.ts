import type { Point } from 'navscent';
import type { Ground } from '../../level/ground.js';
import { StuckWatch } from '../movement/stuck-watch.js';
import type { Outcome } from '../view.js';
import { roundedPoint, type SetUp } from '../chases/chase.js';
import { World } from '../world.js';
import { TIME_LIMIT } from './referee.js';

export const DEFAULT_RUNS = 20;
export const FIRST_SEED = 1;

export interface Loss {
  readonly at: Point;
  /** The pack never found the trail again, and the quarry got away. */
  readonly forGood: boolean;
}

export interface HuntResult {
  /** Seconds to the first catch or find of something hunted. */
  readonly seconds: number | undefined;
  readonly outcome: Outcome['kind'] | undefined;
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
  /** Among the hunts with a catch. */
  readonly medianSeconds: number | null;
  readonly stuck: number;
  readonly offMesh: number;
}

/** One chase with crowd movement, up to its outcome; where the hunt runs on, up to its first catch. */
export function runHunt(ground: Ground, { scenario, seed, settings }: SetUp): HuntResult {
  const world = World.open(ground, { scenario, seed, settings }, false);
  const { referee } = world;
  const { catches, letGoAt } = referee;
  const stuckWatch = new StuckWatch();
  world.run(letGoAt - world.time + (scenario.timeLimit ?? TIME_LIMIT), () => {
    stuckWatch.inspect(world.view);
    return referee.catches > catches || referee.phase === 'ending';
  });
  const outcome = referee.outcome?.kind;
  const seconds = referee.catches > catches && outcome !== 'wrong animal' ? world.time - letGoAt : undefined;
  const caughtAt = seconds === undefined ? undefined : referee.subject?.position;
  const turns = world.story.marks.filter(({ kind }) => kind !== 'trick');
  const losses = turns
    .filter(({ kind }) => kind === 'lost')
    .map((mark) => ({ at: roundedPoint(mark.position), forGood: mark === turns.at(-1) && outcome === 'got away' }));
  world.destroy();
  return { seconds, outcome, caughtAt, losses, stuck: stuckWatch.stuck.size, offMesh: stuckWatch.offMesh.size };
}

export function summarise(results: readonly HuntResult[]): TrialSummary {
  const times = results.flatMap(({ seconds }) => seconds ?? []);
  const middle = median(times);
  return {
    runs: results.length,
    caught: times.length,
    medianSeconds: middle === undefined ? null : Math.round(middle * 10) / 10,
    stuck: results.reduce((sum, { stuck }) => sum + stuck, 0),
    offMesh: results.reduce((sum, { offMesh }) => sum + offMesh, 0),
  };
}

export function median(values: readonly number[]): number | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted.length === 0 ? undefined : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
