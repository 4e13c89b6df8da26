import type { LevelReport } from '../level/files/loaded-level.js';
import { describeScale, describeSize } from '../level/files/wording.js';
import { parameters } from '../sim/settings/parameters.js';
import { huntsOf, type Odds } from '../sim/trials/odds.js';
import { confidenceOf, percent } from '../sim/trials/statistics.js';
import { describeScore, summarise, type TrialSummary } from '../sim/trials/summary.js';
import { TIME_LIMIT } from '../sim/world/stage-plan.js';

export function reportAsJson(level: LevelReport, odds: Odds, isSweep: boolean, ignored?: readonly string[]): string {
  const { scenario, seed, settings } = odds.setUp;
  const points = odds.points.map((point) => {
    const { runs, caught, escapes, medianSeconds } = summarise(huntsOf(point));
    return { value: point.value, runs, caught, escapes, medianSeconds };
  });
  const sweep = isSweep ? { key: odds.key, points } : undefined;
  const summary = summarise(odds.points.flatMap(huntsOf));
  return JSON.stringify({ level, ...summary, scenario: scenario.id, seed, settings, sweep, ignored });
}

export function reportAsText(name: string, level: LevelReport, odds: Odds, isSweep: boolean): string {
  const { scenario } = odds.setUp;
  const hunts = odds.points.flatMap(huntsOf);
  const summary = summarise(hunts);
  const causes = Object.entries(summary.escapes).map(([cause, many]) => `${cause} (${many})`);
  const count = (value: number): string => Math.round(value).toLocaleString('en');
  return [
    `${name}: ${count(level.triangles)} triangles, ${count(level.polygons)} polygons, ${count(level.walkableArea)} m² walkable`,
    `  Size: ${describeSize(level.size)}, at scale ${describeScale(level.scale)}`,
    ...level.notes.map((note) => `  Note: ${note}`),
    scenario.own ? scenario.title : `${scenario.title}, up to ${scenario.plan.timeLimit ?? TIME_LIMIT} s a hunt`,
    ...(scenario.own && !isSweep ? [describeScore(scenario.plan, hunts)] : []),
    ...(isSweep ? tableOf(odds) : [`Caught: ${caughtIn(summary)}`, `Median time to catch: ${timeIn(summary)}`]),
    ...(summary.caught < summary.runs ? [`Not caught: ${causes.join(', ')}`] : []),
    `Animals stuck: ${summary.stuck}; off the mesh: ${summary.offMesh}`,
  ].join('\n');
}

const caughtIn = ({ caught, runs }: TrialSummary): string => `${caught} of ${runs} (${percent(caught / runs)})`;
const timeIn = ({ medianSeconds }: TrialSummary): string => (medianSeconds === null ? 'none' : `${medianSeconds} s`);

function tableOf({ key, points }: Odds): string[] {
  const headings = [parameters[key].label, 'Caught', '95% interval', 'Median time to catch'];
  const rows = points.map((point) => {
    const summary = summarise(huntsOf(point));
    return [String(point.value), caughtIn(summary), confidenceOf(summary).map(percent).join(' to '), timeIn(summary)];
  });
  const widths = headings.map((heading, at) =>
    rows.reduce((most, row) => Math.max(most, row[at].length), heading.length),
  );
  return [headings, ...rows].map((row) => row.map((cell, at) => cell.padStart(widths[at] + 2)).join(' '));
}
