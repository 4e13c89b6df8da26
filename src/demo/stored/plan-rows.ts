// A plan as rows of a link. A point is three cells, and may be followed by keys and their values.
import { paintKinds, writePlan, type Plan } from '../sim/plans/plan-schema.js';
import { fromText } from '../sim/settings/settings.js';
import { joinRows, readName, writeName } from './rows.js';

const LISTS = ['route', 'gap', 'shut'];
const SPECIES = ['fox', 'hare', 'deer'];

/** From a point as a file has it. */
function cellsOf(place: unknown): unknown[] {
  if (Array.isArray(place)) return place;
  const { at = [], ...keys } = place as { at?: unknown[] };
  return [...at, ...Object.entries(keys).flat()];
}

export function writePlanRows(plan: Plan): string {
  type Item = Record<string, unknown[]>;
  const { route, hounds, others, things, doors, surfaces, level, ...rest } = writePlan(plan);
  const each = (items: unknown, rowOf: (item: Item) => unknown[]): unknown[][] => ((items ?? []) as Item[]).map(rowOf);
  const rows = [
    ['route', ...each(route, cellsOf).flat()],
    ...Object.entries(rest).map(([key, value]) => [key, ...(typeof value === 'object' ? cellsOf(value) : [value])]),
    ...each(hounds, ({ patrol, ...hound }) => ['hound', ...[hound, ...patrol].flatMap(cellsOf)]),
    ...each(others, ({ species, route: stops, ...other }) => [species, ...[other, ...stops].flatMap(cellsOf)]),
    ...each(things, ({ kind, ...thing }) => [kind, ...cellsOf(thing)]),
    ...each(doors, ({ from, to, closed }) => ['door', ...from, ...to, closed]),
    ...each(surfaces, ({ kind, at, radius }) => [kind, ...at, radius]),
    ...(level === undefined ? [] : [['level', writeName(`${level}`)]]),
    ['end'],
  ];
  return joinRows(rows);
}

/** Each point, with the keys that follow it. */
function placesIn(cells: readonly unknown[]): Record<string, unknown>[] {
  const places: Record<string, unknown>[] = [];
  for (let at = 0; at < cells.length; at += typeof cells[at] === 'string' ? 2 : 3) {
    if (typeof cells[at] !== 'string') places.push({ at: cells.slice(at, at + 3) });
    else places.push({ ...places.pop(), [String(cells[at])]: cells[at + 1] });
  }
  return places;
}

/** The plan as a file would have it, for `readPlan` to check. */
export function readPlanRows(rows: readonly string[], ignored: string[]): object {
  const isWhole = rows.at(-1) === 'end';
  if (!isWhole) ignored.push('the end of the plan, which has been cut short');
  const lists: Record<string, object[]> = { hounds: [], others: [], things: [], doors: [], surfaces: [] };
  const keys = new Map<string, unknown>();
  for (const [kind, ...texts] of rows.slice(0, -1).map((row) => row.split('_'))) {
    const cells = texts.map(fromText);
    const places = placesIn(cells);
    const [first, ...rest] = places;
    const stops = (some: typeof places): unknown[] => some.map((one) => (Object.keys(one).length > 1 ? one : one.at));
    if (LISTS.includes(kind)) keys.set(kind, kind === 'route' ? stops(places) : cells);
    else if (kind === 'level') keys.set(kind, readName(texts.join()));
    else if (kind === 'randomRoute') keys.set(kind, first ?? {});
    else if (kind === 'hound') lists.hounds.push({ ...first, patrol: stops(rest) });
    else if (SPECIES.includes(kind)) lists.others.push({ species: kind, ...first, route: stops(rest) });
    else if (kind === 'door') lists.doors.push({ from: first?.at, to: rest.at(0)?.at, closed: cells[6] });
    else if (paintKinds.some((paint) => paint === kind)) lists.surfaces.push({ kind, at: first?.at, radius: cells[3] });
    else if (cells.length > 1) lists.things.push({ kind, ...first });
    else keys.set(kind, cells[0]);
  }
  return { ...lists, ...Object.fromEntries(keys) };
}
