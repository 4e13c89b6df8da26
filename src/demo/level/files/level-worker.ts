import { expose, transfer } from 'comlink';
import { buildLevel } from './build-level.js';
import type { BuiltLevel } from './built-level.js';
import { LevelError, messageOf } from './level-error.js';
import type { LevelSettings } from './level-settings.js';

/** A refusal is returned, since an error that crosses from a worker keeps only its message. */
export async function build(
  files: readonly File[],
  settings: Partial<LevelSettings>,
  onProgress: (share: number) => void,
): Promise<BuiltLevel | Pick<LevelError, 'reason' | 'isMisfit'>> {
  try {
    const read = await Promise.all(
      files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
    );
    const built = await buildLevel(read, settings, (share) => void onProgress(share));
    const { positions, indices } = built.level.triangles;
    return transfer(built, [positions.buffer, indices.buffer, built.navMeshBytes.buffer]);
  } catch (error) {
    const reason = error instanceof LevelError ? error.reason : `it could not be read (${messageOf(error)})`;
    return { reason, isMisfit: error instanceof LevelError && error.isMisfit };
  }
}

expose(build);
