import anywhere from '../../../assets/scenarios/anywhere.json';
import clover from '../../../assets/scenarios/clover.json';
import coldTrail from '../../../assets/scenarios/cold-trail.json';
import crowd from '../../../assets/scenarios/crowd.json';
import downwind from '../../../assets/scenarios/downwind.json';
import fox from '../../../assets/scenarios/fox.json';
import hiddenCarcass from '../../../assets/scenarios/hidden-carcass.json';
import hunt from '../../../assets/scenarios/hunt.json';
import plume from '../../../assets/scenarios/plume.json';
import redHerring from '../../../assets/scenarios/red-herring.json';
import ruleAgainstHound from '../../../assets/scenarios/rule-against-hound.json';
import stampede from '../../../assets/scenarios/stampede.json';
import stockNavmesh from '../../../assets/scenarios/stock-navmesh.json';
import stream from '../../../assets/scenarios/stream.json';
import trialCases from '../../../assets/trial-cases.json';
import type { Scenario } from './scenario.js';

/** In menu order; the first opens the page. JSON loses tuple and literal types, so the tests check the shapes by running them. */
export const scenarios = [
  hunt,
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
  stampede,
  anywhere,
] as unknown as readonly Scenario[];

/** Runs on any level. */
export const anyLevelScenario = anywhere as unknown as Scenario;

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

export function findScenario(id: string, among = scenarios): Scenario | undefined {
  return among.find((scenario) => scenario.id === id);
}
