import { FIRST_SEED } from '../sim/plans/chase.js';
import { fitsAnyLevel, kindOf } from '../sim/plans/scenario.js';
import { scenarios, trialScenarios } from '../sim/plans/scenarios.js';
import { parameterKeys, parameters, type Parameter } from '../sim/settings/parameters.js';
import { rangeOf } from '../sim/settings/settings.js';
import { DEFAULT_RUNS, PLAN_RUNS } from '../sim/trials/summary.js';
import { flagOf } from './flags.js';

export const DEFAULT_PORT = 4173;
/** Over all values of a sweep. */
export const MOST_HUNTS = 100_000;
export const MOST_WORKERS = 64;
/** The player's fox needs a player. */
export const runnableScenarios = [...scenarios.filter((scenario) => !kindOf(scenario).hasPlayer), ...trialScenarios];

export function usage(): string {
  const settings = parameterKeys.map((key) => {
    const parameter: Parameter = parameters[key];
    const unit = parameter.kind === 'number' ? ` (${parameter.unit})` : '';
    return `  ${flagOf(key).padEnd(22)}${rangeOf(parameter)}${unit}; ${parameter.default}`;
  });
  return `Usage:
  navscent [--port N]             serve the demo on 127.0.0.1 (port ${DEFAULT_PORT}; 0 takes any free one)
  navscent trial [LEVEL] [flags]  run hunts without a browser, on the built-in level or a .glb, .gltf, .fbx or .obj
  navscent --help | --version

Trial:
  --runs N              hunts to run; ${DEFAULT_RUNS}, or for a plan ${PLAN_RUNS}
  --settings FILE       a settings file from the page, which may hold a plan; other flags override it
  --seed N              of the first hunt; ${FIRST_SEED}
  --sweep KEY=A,B,C     the trial once for each value of a setting, as in decay-rate=0,0.1,0.2;
                        spaces may part the values; at most ${MOST_HUNTS} hunts in all
  --workers N           threads, up to ${MOST_WORKERS}; one for each core. The results are the same for any number
  --json                print the result as JSON, and nothing else
  --scenario NAME       anywhere (the default), a measured case, or a scenario of the built-in level
                        cases: ${trialScenarios.map(({ id }) => id).join(', ')}
                        built-in level: ${runnableScenarios.flatMap((one) => (fitsAnyLevel(one) ? [] : one.id)).join(', ')}

Level files:
  --scale X             metres per unit; as the file says, or guessed
  --up y|z              the axis that points up; as the file says, or guessed
  --baked true|false    whether the file is a navmesh already, to be used as it is; guessed
  --area N              which connected area, from 1; the likeliest
  --leave-out NAME,NAME objects, groups or materials to leave out; * stands for any text. It may be repeated
  --keep NAME,NAME      those to keep, though they are skinned or their names say that they are not solid
  --grass, --stone, --water NAME,NAME
                        the materials of each surface; guessed from their names
  --agent-radius, --agent-height, --agent-step, --polygon-size (metres), --agent-slope (degrees)

Settings, each with its range and default:
${settings.join('\n')}`;
}
