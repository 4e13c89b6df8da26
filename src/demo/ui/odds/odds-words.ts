import { minBy } from '../../sim/basics/space.js';
import type { Chase } from '../../sim/plans/chase.js';
import { BEFOREHAND } from '../../sim/plans/command.js';
import { isSearch } from '../../sim/plans/plan.js';
import type { Scenario } from '../../sim/plans/scenario.js';
import type { Value } from '../../sim/trials/odds.js';
import { confidenceOf, percent } from '../../sim/trials/statistics.js';
import type { TrialSummary } from '../../sim/trials/summary.js';
import { labelOf } from './axis.js';
import type { OddsRun } from './odds-run.js';

const OF_A_CHASE = {
  won: 'caught',
  rate: 'Caught, with 95% band',
  time: 'Median time to catch',
  watchWin: 'Watch a catch',
  watchLoss: 'Watch an escape',
  even: 'half get away',
};
export type Words = typeof OF_A_CHASE;
const OF_A_SEARCH: Words = {
  won: 'found',
  rate: 'Found, with 95% band',
  time: 'Median time to find',
  watchWin: 'Watch a find',
  watchLoss: 'Watch a miss',
  even: 'half succeed',
};

export const wordsFor = (scenario: Scenario): Words => (isSearch(scenario.plan) ? OF_A_SEARCH : OF_A_CHASE);

export function describePoint(value: Value, summary: TrialSummary, { won }: Words): string {
  const { caught, runs, escapes, medianSeconds } = summary;
  const label = labelOf(value);
  const name = typeof value === 'number' ? `At ${label}` : label[0].toUpperCase() + label.slice(1);
  if (runs === 0) return `${name}: no chases yet`;
  const [low, high] = confidenceOf(summary).map(percent);
  const time = medianSeconds === null ? '' : ` in ${medianSeconds} s`;
  const wrong = escapes['wrong animal'] ? `, and ${escapes['wrong animal']} the wrong animal` : '';
  return `${name}: ${caught} of ${runs} ${won} (${low.slice(0, -1)}–${high})${time}${wrong}`;
}

/** Why the odds may not hold for the viewer's own chase. */
export function howItDiffers({ commands = [], start }: Chase): string {
  const handedOn = start && (start.plan.shut.length > 0 || start.plan.things.some(({ kind }) => kind !== 'garlic'));
  if (handedOn || commands.some(({ type }) => type === 'place' || type === 'gate'))
    return 'What you placed or shut is not in these chases.';
  const isTuned = commands.some(({ type, step }) => type === 'set' && step !== BEFOREHAND);
  return isTuned ? 'Unlike yours, these chases have their settings from the start.' : '';
}

/** How the run stands, and what its one button does about that. */
export function describeState(oddsRun: OddsRun, summaries: readonly TrialSummary[]): { state: string; action: string } {
  const { total, outdatedBy } = oddsRun;
  const count = `${oddsRun.done} of ${total} chases`;
  if (outdatedBy) return { state: `Outdated: ${outdatedBy} has changed`, action: 'Run again' };
  if (oddsRun.state === 'running') return { state: count, action: 'Stop' };
  if (oddsRun.state === 'failed') return { state: `A worker failed after ${count}`, action: 'Try again' };
  if (oddsRun.done < total) return { state: `Stopped at ${count}`, action: 'Go on' };
  return { state: `${total} chases${describeEvenOdds(oddsRun, summaries)}`, action: 'More' };
}

/** It names only values that were played. */
function describeEvenOdds({ evenOdds, axis: { values }, odds }: OddsRun, summaries: readonly TrialSummary[]): string {
  if (evenOdds === undefined) return '';
  const nearest = minBy(values.keys(), (at) => Math.abs(summaries[at].caught / summaries[at].runs - 0.5)) ?? 0;
  const [low, high] = confidenceOf(summaries[nearest]);
  if (low < 0.5 && high > 0.5) return ` · ${wordsFor(odds.setUp.scenario).even} at about ${labelOf(values[nearest])}`;
  const above = Math.max(
    1,
    values.findIndex((value) => Number(value) >= evenOdds),
  );
  return ` · the odds turn between ${labelOf(values[above - 1])} and ${labelOf(values[above])}`;
}
