import defaultsByVersion from '../../../assets/defaults.json';
import { defaultSettings, type Settings } from '../sim/settings/parameters.js';
import type { Scenario } from '../sim/scenarios/scenario.js';
import { rulesOf } from '../sim/kinds/kinds.js';
import { whyOverBudget } from '../sim/plans/budget.js';
import { readPlan } from '../sim/plans/read-plan.js';
import { findScenario, planScenario, scenarios, withPlan } from '../sim/scenarios/scenarios.js';
import { FIRST_SEED } from '../sim/scenarios/trial.js';
import { faultIn } from '../sim/settings/settings.js';
import type { SetUp } from '../sim/chases/chase.js';

interface Version {
  readonly settings: object;
  readonly scenarios: Record<string, object>;
  /** What the settings that it brought in must be for older versions, if not their defaults. */
  readonly before?: object;
}

/** Each version fixes the defaults, the scenarios' included, so that retuning one changes no stored link or file. */
const versions = defaultsByVersion as Record<string, Version>;
export const VERSION = Math.max(...Object.keys(versions).map(Number));
export const MOST_SEED = 999_999_999;

/** A set-up as a link or a file gives it, before any of it is trusted. */
export interface Untrusted {
  readonly version: unknown;
  readonly scenario: unknown;
  readonly seed: unknown;
  readonly plan?: unknown;
  readonly settings: Iterable<[key: string, value: unknown]>;
}

export interface Opened {
  readonly setUp: Required<SetUp>;
  /** What could not be used, and why. */
  readonly ignored: string[];
}

export function isVersion(version: unknown): version is number {
  return typeof version === 'number' && Object.hasOwn(versions, version);
}

export function defaultsOf(scenario: Scenario, version = VERSION): Settings {
  const { settings, scenarios: byScenario } = versions[version];
  const later = Object.values(versions).slice(version);
  return {
    ...defaultSettings,
    ...Object.assign({}, ...later.map(({ before }) => before)),
    ...settings,
    ...(byScenario[scenario.id] ?? scenario.settings),
  };
}

/** Takes what is sound, and leaves the rest at its default. */
export function open(given: Untrusted): Opened {
  const ignored: string[] = [];
  const take = <T>(value: unknown, sound: T | undefined, fallback: T, fault: string): T => {
    if (value !== undefined && sound === undefined) ignored.push(`${fault}, not ${JSON.stringify(value)}`);
    return sound ?? fallback;
  };
  const { seed: givenSeed, scenario: id } = given;
  const isSeed =
    typeof givenSeed === 'number' && Number.isInteger(givenSeed) && givenSeed >= 0 && givenSeed <= MOST_SEED;
  const version = take(
    given.version,
    isVersion(given.version) ? given.version : undefined,
    VERSION,
    `the version must be at most ${VERSION}`,
  );
  const fallback = given.plan === undefined ? scenarios[0] : planScenario;
  const scenario = plannedAs(
    take(id, findScenario(String(id)), fallback, 'the scenario must be one in the menu'),
    given.plan,
    ignored,
  );
  const seed = take(
    givenSeed,
    isSeed ? givenSeed : undefined,
    1,
    `the seed must be a whole number from 0 to ${MOST_SEED}`,
  );

  let settings = defaultsOf(scenario, version);
  // A puzzle is always tried on its own terms.
  for (const [key, value] of given.settings) {
    const fault = faultIn(key, value);
    if (fault) ignored.push(fault);
    else if (scenario.puzzle) continue;
    else settings = { ...settings, [key]: value };
  }
  return { setUp: { scenario, seed: scenario.puzzle ? FIRST_SEED : seed, settings }, ignored };
}

function plannedAs(scenario: Scenario, given: unknown, ignored: string[]): Scenario {
  if (given === undefined) return scenario;
  if (!scenario.plan && !rulesOf(scenario).hasPlayer) {
    ignored.push(`the plan, since the scenario is "${scenario.id}" and not "${planScenario.id}"`);
    return scenario;
  }
  const plan = readPlan(given, ignored);
  const excess = scenario.puzzle && whyOverBudget(scenario.puzzle, plan);
  if (excess) ignored.push(`the try at this puzzle, since ${excess}`);
  return excess ? scenario : withPlan(scenario, plan);
}

/** One short sentence, however much was ignored. */
export function describeIgnored(source: string, ignored: readonly string[]): string {
  const shown = ignored.slice(0, 5).map((fault) => (fault.length > 120 ? `${fault.slice(0, 120)}…` : fault));
  const more = ignored.length > shown.length ? `; and ${ignored.length - shown.length} more` : '';
  return `Ignored part of ${source}: ${shown.join('; ')}${more}.`;
}
