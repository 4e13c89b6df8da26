import { readFileSync, statSync } from 'node:fs';
import { messageOf } from '../level/files/level-error.js';
import type { Ground } from '../level/ground.js';
import type { SetUp } from '../sim/chases/chase.js';
import { World } from '../sim/world.js';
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
  if (!setUp.scenario.plan) return [];
  const world = new World(ground, setUp, false);
  const { route = [], faults = [] } = world.staged ?? {};
  world.destroy();
  if (route.length > 0) return faults;
  throw new Refusal([...faults.slice(0, 2), `The plan has no route on ${ground.level.name}.`].join('. '));
}
