import type { Plan } from '../plans/plan-schema.js';
import { isSearch } from '../plans/plan.js';
import { times } from '../story/sentences.js';
import type { Result } from './play.js';

export const DEFAULT_RUNS = 20;
/** For a viewer's plan, on the page and in the command alike. */
export const PLAN_RUNS = 50;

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

export function summarise(results: readonly Result[]): TrialSummary {
  const times = results.flatMap(({ fate, seconds }) => (fate === 'caught' ? seconds : []));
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

export const gotAway = ({ fate }: Result): boolean => fate === 'free';

/** How a plan fared. */
export function describeScore(plan: Plan, results: readonly Result[]): string {
  return `${isSearch(plan) ? 'Stays hidden' : 'Gets away'} ${times(results.filter(gotAway).length)} in ${results.length}`;
}

export function median(values: readonly number[]): number | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted.length === 0 ? undefined : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
