import { LevelError, quoted, Refusal } from './level-error.js';

export interface LevelFile {
  /** A bare name, or a path with forward slashes. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

interface Named {
  readonly name: string;
}

/** For messages. */
export const LEVEL_ENDINGS = '.glb, .gltf, .fbx or .obj';

/** By the ending of an editor's own file, which only that editor can read. */
export const HOW_TO_EXPORT = {
  blend: "it is Blender's own file; there, choose File > Export > glTF 2.0",
  unity: 'it is a Unity scene; there, add the FBX Exporter package and choose GameObject > Export To FBX',
  umap: 'it is an Unreal level; there, choose File > Export All, and save it as .fbx or .glb',
  tscn: 'it is a Godot scene; there, choose Scene > Export As > glTF 2.0 Scene',
};

export function isLevelFile({ name }: Named): boolean {
  return /\.(glb|gltf|fbx|obj)$/i.test(name);
}

/** The one level among files that may also hold its buffers, textures and materials. */
export function chooseLevelFile<File extends Named>(files: readonly File[]): File {
  const levels = files.filter(isLevelFile);
  if (levels.length === 1) return levels[0];
  if (levels.length === 0) {
    for (const [ending, advice] of Object.entries(HOW_TO_EXPORT)) {
      const file = files.find(({ name }) => name.toLowerCase().endsWith(`.${ending}`));
      if (file) throw new LevelError(file.name, advice);
    }
    throw new LevelError(files[0]?.name ?? 'No file', `a level must be a ${LEVEL_ENDINGS} file`);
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
