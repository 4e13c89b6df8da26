import anywhere from '../../../../assets/scenarios/anywhere.json';
import clover from '../../../../assets/scenarios/clover.json';
import coldTrail from '../../../../assets/scenarios/cold-trail.json';
import crowd from '../../../../assets/scenarios/crowd.json';
import downwind from '../../../../assets/scenarios/downwind.json';
import fox from '../../../../assets/scenarios/fox.json';
import hiddenCarcass from '../../../../assets/scenarios/hidden-carcass.json';
import hunt from '../../../../assets/scenarios/hunt.json';
import plan from '../../../../assets/scenarios/plan.json';
import plume from '../../../../assets/scenarios/plume.json';
import redHerring from '../../../../assets/scenarios/red-herring.json';
import ruleAgainstHound from '../../../../assets/scenarios/rule-against-hound.json';
import stampede from '../../../../assets/scenarios/stampede.json';
import stockNavmesh from '../../../../assets/scenarios/stock-navmesh.json';
import stream from '../../../../assets/scenarios/stream.json';
import puzzleFiles from '../../../../assets/puzzles.json';
import trialCases from '../../../../assets/trial-cases.json';
import { withTry } from '../plans/budget.js';
import { emptyPlan, type Plan } from '../plans/plan.js';
import { readPlan } from '../plans/read-plan.js';
import type { Scenario } from './scenario.js';

/** In menu order; the first opens the page. JSON loses tuple and literal types, so the tests check the shapes by running them. */
export const scenarios = [
  hunt,
  anywhere,
  stampede,
  coldTrail,
  redHerring,
  hiddenCarcass,
  crowd,
  stream,
  downwind,
  plume,
  clover,
  ruleAgainstHound,
  stockNavmesh,
  fox,
] as unknown as readonly Scenario[];

/** Runs on any level. */
export const anyLevelScenario = anywhere as unknown as Scenario;

export const planScenario: Scenario = { ...plan, plan: emptyPlan };

export const puzzles: readonly Scenario[] = puzzleFiles.map(({ budget, par, plan: given, ...rest }) => {
  const puzzle = { budget, par, plan: readPlan(given, []) };
  return { ...planScenario, ...rest, puzzle, plan: puzzle.plan, added: emptyPlan };
});

/** All that a link or a file may name. */
export const menuScenarios = [...scenarios, planScenario, ...puzzles];

/** A puzzle with what was added to it, Be the fox on a plan, or else the plan itself. */
export function withPlan(scenario: Scenario, given: Plan): Scenario {
  if (scenario.puzzle) return { ...scenario, added: given, plan: withTry(scenario.puzzle, given) };
  const { id, kind, title } = fox;
  const caption = "Run from the start of the plan's route to its end, by any way. You have three decoys.";
  return { ...planScenario, plan: given, ...(scenario.id === id && { id, kind, title, caption }) };
}

/** What is stored of a scenario's plan. */
export const ownPlanOf = ({ added, plan: whole }: Scenario): Plan | undefined => added ?? whole;

/** A lone hound on a laid trail, for measuring. */
export const trialScenarios: readonly Scenario[] = trialCases.cases.map(({ id, title, route, settings }) => ({
  id,
  kind: 'lesson',
  title,
  caption: title,
  settings: { ...trialCases.settings, ...settings },
  headStart: 0,
  timeLimit: trialCases.timeLimit,
  prey: [{ species: 'fox', randomRoute: route }],
}));

export function findScenario(id: string, among: readonly Scenario[] = menuScenarios): Scenario | undefined {
  return among.find((scenario) => scenario.id === id);
}
