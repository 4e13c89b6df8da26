import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import { openContainer } from './gltf/container.js';
import { asLevelError, Refusal } from './level-error.js';
import { chooseLevelFile, findByPath, LEVEL_ENDINGS, pathOfUri, type LevelFile } from './level-file.js';
import { checkBytes } from './limits.js';
import { sniffFormat } from './sniff-format.js';

const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'there is no permission to read it',
};

/** Reads a level from disk for `loadLevel`, with the buffers that it names in or below its own folder. Node only. */
export async function readLevelFiles(path: string): Promise<LevelFile[]> {
  const [folder, name] = [dirname(path), basename(path)];
  try {
    const info = await stat(path);
    if (!info.isFile()) throw new Refusal(`it is not a file; name the ${LEVEL_ENDINGS} itself`);
    chooseLevelFile([{ name }]);
    checkBytes(info.size);
    const level = { name, bytes: await readFile(path) };

    const files = [level];
    let bytes = info.size;
    for (const buffer of bufferPaths(level)) {
      // `loadLevel` reports a missing buffer, if the geometry turns out to need it.
      const found = await locate(folder, buffer);
      if (!found || files.some((file) => file.name === found)) continue;
      checkBytes((bytes += (await stat(join(folder, found))).size));
      files.push({ name: found, bytes: await readFile(join(folder, found)) });
    }
    return files;
  } catch (error) {
    throw asLevelError(name, FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? error);
  }
}

function bufferPaths(level: LevelFile): Set<string> {
  if (sniffFormat(level) !== 'gltf') return new Set();
  const { buffers } = openContainer(level.bytes).json;
  const uris = Array.isArray(buffers) ? buffers.map((buffer) => buffer?.uri) : [];
  return new Set(uris.flatMap((uri) => (typeof uri === 'string' && !uri.startsWith('data:') ? pathOfUri(uri) : [])));
}

/** Tries the path as written, unless it leaves the folder, and then its bare name, as the page would. */
async function locate(folder: string, path: string): Promise<string | undefined> {
  const staysInside = !posix.normalize(path).startsWith('../');
  if (staysInside && (await stat(join(folder, path)).catch(() => undefined))?.isFile()) return path;
  const beside = (await readdir(folder, { withFileTypes: true })).filter((entry) => entry.isFile());
  return findByPath(beside, path)?.name;
}
