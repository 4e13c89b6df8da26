import type { LevelReport } from '../level/files/loaded-level.js';
import { describeSize } from '../level/files/wording.js';
import { parameterKeys, type Settings } from '../sim/settings/parameters.js';
import { fitsAnyLevel, type Scenario } from '../sim/scenarios/scenario.js';
import { anyLevelScenario, findScenario } from '../sim/scenarios/scenarios.js';
import { faultIn, isParameterKey } from '../sim/settings/settings.js';
import { TIME_LIMIT } from '../sim/scenarios/referee.js';
import { runHunt, summarise, type HuntResult, type TrialSummary } from '../sim/scenarios/trial.js';
import { readFlags, Refusal, wholeNumber, type Flags } from './flags.js';
import { levelFlags, openGround } from './trial-ground.js';
import { DEFAULT_RUNS, runnableScenarios } from './usage.js';

export async function trial(args: readonly string[]): Promise<void> {
  const flags = readFlags(args, ['runs', 'seed', 'scenario', ...levelFlags, ...parameterKeys], ['json']);
  const [path, extra] = flags.words;
  if (extra !== undefined) throw new Refusal(`A trial takes one level, but got ${path} and ${extra}.`);
  const runs = wholeNumber(flags, 'runs', DEFAULT_RUNS, 1, 100_000);
  const seed = wholeNumber(flags, 'seed', 1, 0, 2 ** 32 - 1);
  const scenario = scenarioOf(flags, path);
  const settings = settingsOf(flags);

  const { ground, report } = await openGround(path, flags, (share) =>
    progress(`Building the navmesh: ${Math.round(share * 100)}%`),
  );
  const results: HuntResult[] = [];
  for (let run = 0; run < runs; run++) {
    progress(`Hunt ${run + 1} of ${runs}; ${summarise(results).caught} caught so far`);
    results.push(runHunt(ground, { scenario, seed: seed + run, settings }));
  }
  progress('');
  const summary = summarise(results);
  const json = { level: report, ...summary, scenario: scenario.id, seed, settings };
  console.log(flags.values.get('json') ? JSON.stringify(json) : describe(ground.level.name, report, scenario, summary));
}

function scenarioOf({ values }: Flags, path: string | undefined): Scenario {
  const id = String(values.get('scenario') ?? anyLevelScenario.id);
  const offered = runnableScenarios.filter((scenario) => path === undefined || fitsAnyLevel(scenario));
  const scenario = findScenario(id, offered);
  if (scenario) return scenario;
  throw new Refusal(
    `There is no scenario "${id}" for this level. Choose from ${offered.map((one) => one.id).join(', ')}.`,
  );
}

function settingsOf({ values }: Flags): Partial<Settings> {
  const given = [...values].filter(([key]) => isParameterKey(key));
  for (const [key, value] of given) {
    const fault = faultIn(key, value);
    if (fault) throw new Refusal(`${fault}.`);
  }
  return Object.fromEntries(given);
}

/** One line that rewrites itself, and only on a terminal. */
export function progress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

function describe(name: string, level: LevelReport, scenario: Scenario, summary: TrialSummary): string {
  const { runs, caught, medianSeconds, stuck, offMesh } = summary;
  const count = (value: number): string => Math.round(value).toLocaleString('en');
  return [
    `${name}: ${count(level.triangles)} triangles, ${count(level.polygons)} polygons, ${count(level.walkableArea)} m² walkable`,
    `  Size: ${describeSize(level.size)}, at scale ${level.scale}`,
    ...level.notes.map((note) => `  Note: ${note}`),
    `${scenario.title}, up to ${scenario.timeLimit ?? TIME_LIMIT} s a hunt`,
    `Caught: ${caught} of ${runs} (${Math.round((100 * caught) / runs)}%)`,
    `Median time to catch: ${medianSeconds === null ? 'none' : `${medianSeconds} s`}`,
    `Animals stuck: ${stuck}; off the mesh: ${offMesh}`,
  ].join('\n');
}
