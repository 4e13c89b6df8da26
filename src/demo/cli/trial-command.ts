import { availableParallelism } from 'node:os';
import { printable } from '../level/files/level-error.js';
import { FIRST_SEED } from '../sim/plans/chase.js';
import { isFixedBy } from '../sim/plans/plan.js';
import { fitsAnyLevel, kindOf, type Scenario } from '../sim/plans/scenario.js';
import { anyLevelScenario, findScenario, planScenario, withPlan } from '../sim/plans/scenarios.js';
import { defaultSettings, parameterKeys, type ParameterKey, type Settings } from '../sim/settings/parameters.js';
import { faultIn, fromText, isParameterKey } from '../sim/settings/settings.js';
import { Odds, type Value } from '../sim/trials/odds.js';
import { DEFAULT_RUNS, PLAN_RUNS } from '../sim/trials/summary.js';
import type { OpenedFile } from '../stored/settings-file.js';
import { flagOf, readFlags, Refusal, spellingsOf, wholeNumber, type Flags } from './flags.js';
import { poolOfThreads } from './threads.js';
import { levelFlags, openGround } from './trial-ground.js';
import { reportAsJson, reportAsText } from './trial-report.js';
import { faultsOn, openSettings } from './trial-settings.js';
import { MOST_HUNTS, MOST_WORKERS, runnableScenarios } from './usage.js';

export async function trial(args: readonly string[]): Promise<void> {
  const valued = ['runs', 'seed', 'scenario', 'settings', 'sweep', 'workers', ...levelFlags, ...parameterKeys];
  const flags = readFlags(args, valued, ['json']);
  const [path, extra] = flags.words;
  if (extra !== undefined) throw new Refusal(`A trial takes one level, but got ${path} and ${extra}.`);
  if (args.filter((arg) => /^--sweep(=|$)/.test(arg)).length > 1) throw new Refusal('A trial takes one --sweep.');
  const workers = wholeNumber(flags, 'workers', Math.min(availableParallelism(), MOST_WORKERS), 1, MOST_WORKERS);
  const file = openSettings(flags);
  const odds = oddsOf(flags, path, file);

  const showBuild = (share: number): void => progress(`Building the navmesh: ${Math.round(share * 100)}%`);
  const { ground, report } = await openGround(path, flags, showBuild, file?.level);
  const ignored = [...(file?.ignored ?? []), ...faultsOn(ground, odds.setUp)];
  progress('');
  for (const fault of ignored) console.error(`navscent: warning: ${printable(fault)}.`);
  odds.runner.done.subscribe((done) => progress(`Hunts played: ${done} of ${odds.total}`));
  const pool = poolOfThreads(ground, Math.min(workers, odds.total));
  if (!(await odds.play(pool).finally(() => pool.close()))) throw odds.runner.error;
  progress('');
  const isSweep = flags.values.has('sweep');
  const { name } = ground.level;
  console.log(
    flags.values.get('json')
      ? reportAsJson(report, odds, isSweep, file && ignored)
      : reportAsText(name, report, odds, isSweep),
  );
}

function oddsOf(flags: Flags, path: string | undefined, file: OpenedFile | undefined): Odds {
  const scenario = file && !flags.values.has('scenario') ? scenarioIn(file, path) : scenarioOf(flags, path);
  const runs = wholeNumber(flags, 'runs', scenario.own ? PLAN_RUNS : DEFAULT_RUNS, 1, MOST_HUNTS);
  const seed = wholeNumber(flags, 'seed', file?.setUp.seed ?? FIRST_SEED, 0, 2 ** 32 - 1);
  const setUp = { scenario, seed, settings: { ...file?.setUp.settings, ...settingsOf(flags) } };
  // A plain trial is a sweep of one point, which leaves its setting as it is.
  const { strategy } = { ...defaultSettings, ...setUp.scenario.settings, ...setUp.settings };
  const { key, values } = sweepOf(flags) ?? { key: 'strategy', values: [strategy] };
  const cast = [key, ...flags.values.keys()].find((other) => isFixedBy(scenario.plan, other));
  if (cast) throw new Refusal(`${flagOf(cast)} has no say in a plan, which names its own animals and things.`);
  if (runs * values.length <= MOST_HUNTS) return new Odds(setUp, key, values, runs);
  throw new Refusal(`A trial plays at most ${MOST_HUNTS} hunts, not ${runs} for each of ${values.length} values.`);
}

function sweepOf({ values: given }: Flags): { key: ParameterKey; values: Value[] } | undefined {
  if (!given.has('sweep')) return undefined;
  const [, name, list] = /^([^=]+)=(.+)$/.exec(String(given.get('sweep'))) ?? [];
  if (!name) throw new Refusal('--sweep takes a setting and its values, as in decay-rate=0,0.1,0.2.');
  const key = parameterKeys.find((known) => spellingsOf(known).includes(name));
  if (!key) throw new Refusal(`There is no setting called "${name}" to sweep. See navscent --help.`);
  if (given.has(key)) throw new Refusal(`${flagOf(key)} cannot be both set and swept.`);
  // PowerShell passes commas on as spaces.
  const values = list
    .trim()
    .split(/\s*,\s*|\s+/)
    .map(fromText);
  for (const value of values) check(key, value);
  return { key, values: [...new Set(values)] as Value[] };
}

/** One that needs a player, or another level, gives only its tuning. */
function scenarioIn({ setUp: { scenario }, ignored }: OpenedFile, path: string | undefined): Scenario {
  const { hasPlayer } = kindOf(scenario);
  if (hasPlayer && scenario.own) return withPlan(planScenario, scenario.own);
  if (!hasPlayer && (path === undefined || fitsAnyLevel(scenario))) return scenario;
  ignored.push(
    `"${scenario.title}" needs ${hasPlayer ? 'a player' : 'the built-in level'}, so its tuning runs on "${anyLevelScenario.title}"`,
  );
  return anyLevelScenario;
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
  for (const [key, value] of given) check(key, value);
  return Object.fromEntries(given);
}

function check(key: string, value: unknown): void {
  const fault = faultIn(key, value);
  if (fault) throw new Refusal(`${fault}.`);
}

/** One line that rewrites itself, and only on a terminal. */
export function progress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
