import { readFileSync, statSync } from 'node:fs';
import { messageOf, printable } from '../level/files/level-error.js';
import type { Ground } from '../level/ground.js';
import type { SetUp } from '../sim/plans/chase.js';
import { lacksItsLevel } from '../sim/plans/plan.js';
import { faultsIn } from '../sim/world/stage-plan.js';
import { World } from '../sim/world/world.js';
import { checkSettingsSize, fromSettingsFile, type OpenedFile } from '../stored/settings-file.js';
import { Refusal, type Flags } from './flags.js';

/** The file that `--settings` names, if it does. */
export function openSettings({ texts }: Flags): OpenedFile | undefined {
  const path = texts.get('settings')?.at(-1);
  if (path === undefined) return undefined;
  try {
    checkSettingsSize(statSync(path));
    return fromSettingsFile(readFileSync(path));
  } catch (error) {
    throw new Refusal(`Cannot load ${path}: ${messageOf(error)}.`);
  }
}

/** What has no place on this ground, of a plan if there is one. A plan with no route left cannot be run. */
export function faultsOn(ground: Ground, setUp: SetUp): readonly string[] {
  const { own } = setUp.scenario;
  if (!own) return [];
  if (lacksItsLevel(own, ground.level))
    throw new Refusal(`The plan is for ${printable(`${own.level}`)}. Name that file too.`);
  const world = new World(ground, setUp, false);
  const [faults, { subject }] = [faultsIn(world.view, ground.level), world.referee];
  world.destroy();
  if (subject) return faults;
  throw new Refusal([...faults.slice(0, 2), `The plan has no route on ${ground.level.name}.`].join('. '));
}
