import * as v from 'valibot';
import { anyObject, salvage, wholeFrom } from '../sim/basics/schemas.js';
import { whyOverBudget } from '../sim/plans/budget.js';
import { FIRST_SEED, type SetUp } from '../sim/plans/chase.js';
import { readPlan } from '../sim/plans/plan-schema.js';
import { kindOf, type Scenario } from '../sim/plans/scenario.js';
import { findScenario, menuScenarios, planScenario, scenarios, withPlan } from '../sim/plans/scenarios.js';
import { faultIn } from '../sim/settings/settings.js';
import { defaultsOf, migrateSettings, VERSION } from './migrate.js';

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

export const anyVersion = wholeFrom(1, VERSION);
const head = v.object({
  version: v.optional(anyVersion, VERSION),
  scenario: v.optional(
    v.picklist(
      menuScenarios.map(({ id }) => id),
      'one in the menu',
    ),
  ),
  seed: v.optional(wholeFrom(0, MOST_SEED), FIRST_SEED),
});

/** Takes what is sound, and leaves the rest at its default. */
export function open({ plan, settings: given, ...rest }: Untrusted): Opened {
  const ignored: string[] = [];
  const { version, scenario: id = '', seed } = salvage(head, rest, '', ignored) ?? v.parse(head, {});
  const scenario = plannedAs(findScenario(id) ?? (plan === undefined ? scenarios[0] : planScenario), plan, ignored);
  let settings = defaultsOf(scenario, version);
  // A puzzle is always tried on its own terms.
  for (const [key, value] of given) {
    const fault = faultIn(key, value);
    if (fault) ignored.push(fault);
    else if (!scenario.puzzle) settings = { ...settings, [key]: value };
  }
  settings = migrateSettings(settings, version);
  return { setUp: { scenario, seed: scenario.puzzle ? FIRST_SEED : seed, settings }, ignored };
}

function plannedAs(scenario: Scenario, given: unknown, ignored: string[]): Scenario {
  if (given === undefined) return scenario;
  if (!scenario.own && !kindOf(scenario).hasPlayer) {
    ignored.push(`the plan, since the scenario is "${scenario.id}" and not "${planScenario.id}"`);
    return scenario;
  }
  const plan = readPlan(given, ignored);
  if (v.is(anyObject, given) && given.route === undefined) ignored.push('the plan has no route');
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
