import { walkerIn, type LevelSettings } from '../../level/files/level-settings.js';
import type { App } from '../app.js';
import { checkSettingsSize, fromSettingsFile, type OpenedFile } from '../../stored/settings-file.js';
import { describeIgnored } from '../../stored/stored-set-up.js';
import type { Levels } from './levels.js';

/** Applies a settings file to the level that came with it, or else to the level in use, and names what was not used. */
export async function importSettings(
  app: App,
  levels: Levels,
  file: File,
  levelFiles: readonly File[] = [],
): Promise<void> {
  const { notices, session } = app;
  let opened: OpenedFile;
  try {
    checkSettingsSize(file);
    opened = fromSettingsFile(new Uint8Array(await file.arrayBuffer()), session.setUp.settings);
  } catch (error) {
    if (levelFiles.length > 0) await levels.open(levelFiles);
    return void notices.warn(`Cannot load ${file.name}: ${(error as Error).message}.`);
  }

  const { setUp, level, ignored } = opened;
  let succeeded = true;
  if (levelFiles.length > 0) succeeded = await levels.open(levelFiles, level?.settings, setUp);
  else {
    notices.clear();
    const changes = changesToLevel(levels, opened);
    if (Object.keys(changes).length > 0) succeeded = await levels.rebuild(changes, setUp);
    else levels.play(setUp);
  }
  // A build that failed or was cancelled applies nothing.
  if (!succeeded) return;
  const { own } = levels;
  if (own && level?.area !== undefined && level.name === levels.name && level.area !== own.area) {
    if (level.area < own.loaded.areas.length) levels.chooseArea(level.area);
    else ignored.push(`area ${level.area}, which this level does not have`);
  }
  if (ignored.length > 0) notices.warn(describeIgnored(file.name, ignored));
  else notices.tell(`Loaded the settings in ${file.name}.`);
}

/** The file's build settings that suit the level in use and are not in force yet. Adds the rest to `ignored`. */
function changesToLevel({ own, name: inUse }: Levels, { level, ignored }: OpenedFile): Partial<LevelSettings> {
  if (!level) return {};
  const name = JSON.stringify(level.name ?? 'a level');
  if (!own) {
    ignored.push(`the build settings for ${name}; drop that level together with this file to use them`);
    return {};
  }
  const changes = Object.entries(level.settings).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(own.loaded.settings, key)),
  );
  const isForeign = ([key]: [string, unknown]): boolean =>
    !(key in walkerIn(level.settings)) && (level.name ?? inUse) !== inUse;
  ignored.push(...changes.filter(isForeign).map(([key, value]) => `${key} ${value}, which is for ${name}`));
  return Object.fromEntries(changes.filter((change) => !isForeign(change)));
}
