import { buildLevel } from './build-level.js';
import type { LevelFile } from './level-file.js';
import type { LevelSettings } from './level-settings.js';
import { openLevel, type LoadedLevel } from './loaded-level.js';

/** Makes a hunting ground of a level's file and its buffers, in this thread. Rejects with a `LevelError`. */
export async function loadLevel(
  files: readonly LevelFile[],
  settings?: Partial<LevelSettings>,
  onProgress?: (share: number) => void,
): Promise<LoadedLevel> {
  return openLevel(await buildLevel(files, settings, onProgress));
}
