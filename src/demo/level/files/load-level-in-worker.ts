import { proxy, wrap } from 'comlink';
import { asLevelError, LevelError } from './level-error.js';
import { chooseLevelFile } from './level-file.js';
import type { LevelSettings } from './level-settings.js';
import type { build } from './level-worker.js';
import { checkBytes } from './limits.js';
import { openLevel, type LoadedLevel } from './loaded-level.js';

/** Dropped along with a level but never needed, so they are not read and do not count towards the limit. */
const LOOKS_ONLY = /\.(png|jpe?g|webp|avif|ktx2?|dds|tga|bmp|tiff?|exr|hdr)$/i;

/**
 * Copies of a level's file and its buffers, named from the level's folder. The browser will not read the originals
 * again once they have been saved over. Rejects with a `LevelError`.
 */
export async function keepLevelFiles(dropped: readonly File[]): Promise<File[]> {
  const { name } = chooseLevelFile(dropped);
  const folder = name.slice(0, name.lastIndexOf('/') + 1);
  const files = dropped.filter((file) => !LOOKS_ONLY.test(file.name));
  const copy = async (file: File): Promise<File> =>
    new File([await file.arrayBuffer()], file.name.slice(file.name.startsWith(folder) ? folder.length : 0));
  try {
    checkBytes(files.reduce((sum, { size }) => sum + size, 0));
    return await Promise.all(files.map(copy));
  } catch (error) {
    throw asLevelError(name, error);
  }
}

/**
 * `loadLevel` for a page, whose Recast must be initialised. Each build has its own worker: ending it is the only way to
 * stop Recast, or to recover once it has run out of memory.
 */
export async function loadLevelInWorker(
  files: readonly File[],
  settings: Partial<LevelSettings>,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<LoadedLevel> {
  signal.throwIfAborted();
  const { name } = chooseLevelFile(files);
  const worker = new Worker(new URL('./level-worker.ts', import.meta.url), { type: 'module' });
  const stopped = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new LevelError(name, 'the worker that builds it stopped; reload and try again'));
    signal.addEventListener('abort', () => reject(signal.reason));
  });
  const built = wrap<typeof build>(worker)(files, settings, proxy(onProgress));
  const reply = await Promise.race([built, stopped]).finally(() => worker.terminate());
  if ('reason' in reply) throw new LevelError(name, reply.reason, reply.isMisfit);
  return openLevel(reply);
}
