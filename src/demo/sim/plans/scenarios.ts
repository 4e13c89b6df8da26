import { withTry } from './budget.js';
import { emptyPlan, readPlan, type Plan } from './plan-schema.js';
import { kindOf, type Scenario } from './scenario.js';
import puzzleFiles from '../../../../assets/puzzles.json';
import scenarioFiles from '../../../../assets/scenarios.json';
import trialCases from '../../../../assets/trial-cases.json';

type InFile = Omit<Scenario, 'plan'> & { plan: object };

/** A plan that comes with the product. A fault in one is a bug. */
function builtIn(given: object): Plan {
  const faults: string[] = [];
  const plan = readPlan(given, faults);
  if (faults.length > 0) throw new Error(faults.join('; '));
  return plan;
}

/** Unless they say otherwise, scenarios leave the size of their cast to the settings, and the end to the pack. */
const USUAL = { restByChance: true, escape: 'called-off' };

export function scenarioFrom({ plan, ...rest }: InFile): Scenario {
  return { ...rest, plan: builtIn({ ...USUAL, ...plan }) };
}

/** In menu order; the first opens the page. */
export const scenarios: readonly Scenario[] = (scenarioFiles as InFile[]).map(scenarioFrom);

export const planScenario: Scenario = {
  id: 'plan',
  kind: 'planned',
  title: 'Plan an escape',
  caption: "Draw the quarry's route, set hounds and things along it, and see how often it gets away.",
  settings: {},
  plan: emptyPlan,
  own: emptyPlan,
};

export const puzzles: readonly Scenario[] = puzzleFiles.map(({ budget, par, plan: given, ...rest }) => {
  const plan = builtIn(given);
  return { ...planScenario, ...rest, plan, puzzle: { budget, par, plan } };
});

/** All that a link or a file may name. */
export const menuScenarios = [...scenarios, planScenario, ...puzzles];

export function findScenario(id: string, among: readonly Scenario[] = menuScenarios): Scenario | undefined {
  return among.find((scenario) => scenario.id === id);
}

export const anyLevelScenario = findScenario('anywhere') ?? scenarios[0];

/** Each chase of the endless hunt after the first, before those who stay on are added. */
export const laterPlan: Plan = { ...anyLevelScenario.plan, species: 'either' };

/** A puzzle with a try at it, a game on a plan, or else the plan itself. */
export function withPlan(scenario: Scenario, own: Plan): Scenario {
  const { id, kind, title, puzzle } = scenario;
  if (puzzle) return { ...scenario, own, plan: withTry(puzzle, own) };
  const asFox = "Run from the start of the plan's route to its end, by any way. You have three decoys.";
  const caption = kindOf(scenario).steers === 'quarry' ? asFox : scenario.caption;
  return { ...planScenario, own, plan: own, ...(kindOf(scenario).hasPlayer && { id, kind, title, caption }) };
}

/** A lone hound on a laid trail, for measuring. */
export const trialScenarios: readonly Scenario[] = trialCases.cases.map(({ id, title, route, settings }) =>
  scenarioFrom({
    id,
    kind: 'lesson',
    title,
    caption: title,
    settings: { ...trialCases.settings, ...settings },
    plan: { randomRoute: route, afterwards: 'rests', timeLimit: trialCases.timeLimit },
  }),
);
