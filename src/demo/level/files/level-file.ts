import { LevelError, quoted, Refusal } from './level-error.js';

export interface LevelFile {
  /** A bare name, or a path with forward slashes. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

interface Named {
  readonly name: string;
}

export function isLevelFile({ name }: Named): boolean {
  return /\.(glb|gltf|obj)$/i.test(name);
}

/** The one level among files that may also hold its buffers, textures and materials. */
export function chooseLevelFile<File extends Named>(files: readonly File[]): File {
  const levels = files.filter(isLevelFile);
  if (levels.length === 1) return levels[0];
  if (levels.length === 0) {
    throw new LevelError(files[0]?.name ?? 'No file', 'a level must be a .glb, .gltf or .obj file');
  }
  throw new LevelError(levels.map(({ name }) => name).join(', '), 'these are several levels; choose one at a time');
}

/** The relative path in a buffer's URI. Refuses an address, so that no caller can come to fetch one. */
export function pathOfUri(uri: string): string {
  const path = unescapeUri(uri).replaceAll('\\', '/');
  if (/^\s*([a-z][a-z\d+.-]+:|\/\/)/i.test(path)) {
    throw new Refusal(`its geometry is at an outside address, ${quoted(uri)}, which is never fetched; export a .glb`);
  }
  return path;
}

/**
 * The file whose path ends most like `path`, unless several do. Picked files have no folders, and Windows and macOS do
 * not keep a name's case or the form of its accents.
 */
export function findByPath<File extends Named>(files: readonly File[], path: string): File | undefined {
  const loosely = (name: string): string => `/${unescapeUri(name).normalize().toLowerCase()}`;
  const steps = loosely(path)
    .split('/')
    .filter((step) => !/^\.?$/.test(step));
  const endings = steps.map((_, from) => `/${steps.slice(from).join('/')}`);
  const matches = endings.map((ending) => files.filter(({ name }) => loosely(name).endsWith(ending)));
  const best = matches.find(({ length }) => length > 0);
  return files.find(({ name }) => name === path) ?? (best?.length === 1 ? best[0] : undefined);
}

function unescapeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // Some exporters leave a percent sign in a name unescaped.
    return uri;
  }
}
