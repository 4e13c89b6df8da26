import { basename } from 'node:path';
import { init } from 'recast-navigation';
import { boundsOf, sizeOf } from '../level/bounds.js';
import { buildGround } from '../level/build-ground.js';
import { countryside } from '../level/countryside/index.js';
import { messageOf } from '../level/files/level-error.js';
import {
  defaultLevelSettings,
  nameLists,
  scaleFromText,
  walkerIn,
  resolveLevelSettings,
  type LevelSettings,
} from '../level/files/level-settings.js';
import { loadLevel } from '../level/files/load-level.js';
import type { LevelReport } from '../level/files/loaded-level.js';
import { readLevelFiles } from '../level/files/read-level-files.js';
import type { Ground } from '../level/ground.js';
import { findIslands, surfaceOf } from '../level/navmesh/islands.js';
import type { OpenedFile } from '../stored/settings-file.js';
import { flagOf, Refusal, wholeNumber, type Flags } from './flags.js';

export const levelFlags = [...Object.keys(defaultLevelSettings), 'area'];

const MOST_AREAS = 1e6;

export interface TrialGround {
  readonly ground: Ground;
  readonly report: LevelReport;
}

export async function openGround(
  path: string | undefined,
  flags: Flags,
  onProgress: (share: number) => void,
  stored?: OpenedFile['level'],
): Promise<TrialGround> {
  const given = [...flags.values].filter(([key]) => levelFlags.includes(key));
  if (path === undefined) {
    const [changed] = given.filter(
      ([key, value]) => !(key === 'scale' && value === 1) && !(key === 'up' && value === 'y'),
    );
    if (changed) throw new Refusal(`${flagOf(changed[0])} is for a level file, and none was named.`);
    return builtIn(onProgress);
  }
  const isSame = stored?.name === undefined || stored.name === basename(path);
  const settings = { ...(isSame ? stored?.settings : walkerIn(stored.settings)), ...settingsOf(flags) };
  // How many areas there are is known only after the build.
  wholeNumber(flags, 'area', 1, 1, MOST_AREAS);
  const loaded = await loadLevel(await readLevelFiles(path), settings, onProgress);
  const area = wholeNumber(flags, 'area', 1 + ((isSame && stored?.area) || 0), 1, loaded.areas.length) - 1;
  return { ground: area === 0 ? loaded.ground : loaded.groundFor(area), report: loaded.report(area) };
}

function settingsOf({ values, texts }: Flags): Partial<LevelSettings> {
  const settings = Object.fromEntries([...values].filter(([key]) => key in defaultLevelSettings));
  if (/^[^,]+\//.test(String(settings.scale))) settings.scale = scaleFromText(String(settings.scale)) ?? settings.scale;
  for (const list of nameLists) {
    // Only commas part names, which may hold spaces.
    const names = texts.get(list)?.flatMap((text) => text.split(',').map((name) => name.trim()));
    if (names) settings[list] = names.filter((name) => name !== '');
    if (names?.join('') === '') throw new Refusal(`${flagOf(list)} needs a name. See navscent --help.`);
  }
  try {
    resolveLevelSettings(settings);
  } catch (error) {
    throw new Refusal(`${messageOf(error)}.`);
  }
  return settings;
}

async function builtIn(onProgress: (share: number) => void): Promise<TrialGround> {
  await init();
  const level = countryside();
  const ground = buildGround(level, {}, onProgress);
  const [island] = findIslands(ground.navMesh);
  const { min, max } = boundsOf(surfaceOf(island));
  const report: LevelReport = {
    size: sizeOf(boundsOf(level.triangles)),
    scale: 1,
    up: 'y',
    baked: false,
    triangles: level.triangles.indices.length / 3,
    polygons: island.polygons.length,
    walkableArea: island.area,
    heightRange: [min[1], max[1]],
    leftOut: [],
    notes: [],
  };
  return { ground, report };
}
