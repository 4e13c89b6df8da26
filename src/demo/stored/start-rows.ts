// Where a later chase of the endless hunt starts, as rows of a link: the counts so far, and then its plan.
import { wholeFrom } from '../sim/basics/schemas.js';
import type { Start } from '../sim/plans/chase.js';
import { emptyPlan, readPlan } from '../sim/plans/plan-schema.js';
import { laterPlan } from '../sim/plans/scenarios.js';
import { fromText } from '../sim/settings/settings.js';
import { readPlanRows, writePlanRows } from './plan-rows.js';
import { joinRows, UNSOUND } from './rows.js';
import * as v from 'valibot';

const count = wholeFrom(0, 1e9);
const counts = v.strictTuple([v.literal('chase'), wholeFrom(1, 1e9), count, count, count]);

/** Only what stays on is written. The rest is the same for every later chase. */
export function writeStart({ chases, steps, catches, escapes, plan: { hounds, others, things, shut } }: Start): string {
  const rows = writePlanRows({ ...emptyPlan, hounds, others, things, shut });
  return `${joinRows([['chase', chases, steps, catches, escapes]])}*${rows}`;
}

export function readStart(text: string, ignored: string[]): Start | undefined {
  const [head, ...rows] = text.split('*');
  const read = v.safeParse(counts, head.split('_').map(fromText));
  if (!read.success) return void ignored.push(`where the chase starts, ${JSON.stringify(head)}, which ${UNSOUND}`);
  const [, chases, steps, catches, escapes] = read.output;
  const { hounds, others, things, shut } = readPlan(readPlanRows(rows, ignored), ignored, true);
  return { chases, steps, catches, escapes, plan: { ...laterPlan, hounds, others, things, shut } };
}
