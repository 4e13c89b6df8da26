// A plan as text that needs no escaping in an address: rows parted by `*`, cells by `_`.
import type { Point } from 'navscent';
import { emptyPlan, paintKinds, type Plan } from '../sim/plans/plan.js';
import { fromText } from '../sim/settings/settings.js';

const cellsOf = (...points: readonly Point[]): number[] => points.flatMap(({ x, y, z }) => [x, y, z]);

export function writePlanRows(plan: Plan): string {
  const { level, route, hounds, things, doors, surfaces } = plan;
  return [
    ['route', ...cellsOf(...route)],
    ...(['species', 'headStart', 'stay'] as const).flatMap((key) =>
      plan[key] === emptyPlan[key] ? [] : [[key, plan[key]]],
    ),
    ...hounds.map(({ at, patrol }) => ['hound', ...cellsOf(at, ...patrol)]),
    ...things.map(({ kind, at }) => [kind, ...cellsOf(at)]),
    ...doors.map(({ from, to, closed }) => ['door', ...cellsOf(from, to), closed]),
    ...surfaces.map(({ kind, at, radius }) => [kind, ...cellsOf(at), radius]),
    // A name may hold anything, so what is not a plain letter or digit goes by its code.
    ...(level === undefined ? [] : [['level', level.replace(/[^a-z\d]/gi, (other) => `-${other.charCodeAt(0)}-`)]]),
    ['end'],
  ]
    .map((row) => row.join('_'))
    .join('*');
}

/** The plan as a file would have it, for `readPlan` to check. */
export function readPlanRows(text: string, ignored: string[]): object {
  const rows = text.split('*');
  if (rows.pop() !== 'end') ignored.push('the end of the plan, which has been cut short');
  const lists = { hounds: [] as object[], things: [] as object[], doors: [] as object[], surfaces: [] as object[] };
  const plan: Record<string, unknown> = lists;
  for (const [kind, ...texts] of rows.map((row) => row.split('_'))) {
    const cells = texts.map(fromText);
    const points = Array.from({ length: Math.ceil(cells.length / 3) }, (_, at) => cells.slice(3 * at, 3 * at + 3));
    const [at, ...rest] = points;
    if (kind === 'route') plan.route = points;
    else if (kind === 'level')
      plan.level = texts.join().replace(/-(\d+)-/g, (_, code) => String.fromCharCode(Number(code)));
    else if (['species', 'headStart', 'stay'].includes(kind)) plan[kind] = cells[0];
    else if (kind === 'hound') lists.hounds.push({ at, patrol: rest });
    else if (kind === 'door') lists.doors.push({ from: at, to: rest[0], closed: cells[6] });
    else if (paintKinds.some((paint) => paint === kind)) lists.surfaces.push({ kind, at, radius: cells[3] });
    else lists.things.push({ kind, at });
  }
  return plan;
}
