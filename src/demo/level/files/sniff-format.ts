import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { Refusal } from './level-error.js';
import { HOW_TO_EXPORT, type LevelFile } from './level-file.js';

export type Format = 'gltf' | 'fbx' | 'obj';

/** What people end up with under a level's name, by how it begins. */
const IMPOSTORS: readonly (readonly [RegExp, string])[] = [
  [/^\s*(<!doctype html|<html|<head|<body|<!--)/i, 'it is a web page, not a level; download the raw file instead'],
  [/^\s*</, 'it is a web page or XML, not a level; download the raw file, or export a .glb'],
  [/^version https:\/\/git-lfs/, 'it is a Git LFS pointer, not the level itself; run "git lfs pull"'],
  [/^PK\p{Cc}/u, 'it is a zip archive; unpack it first'],
  [/^BLENDER/, HOW_TO_EXPORT.blend],
];

/** Goes by the contents, since a .glb and a .gltf are often given each other's extension. */
export function sniffFormat({ name, bytes }: LevelFile): Format {
  const start = legacyHookDecode(bytes.subarray(0, 1024));
  if (bytes.length <= 1024 && start.trim() === '') throw new Refusal('the file is empty');
  if (/^(glTF|\s*\{)/.test(start)) return 'gltf';
  if (/^(Kaydara FBX|\s*; FBX)|^\s*FBXHeaderExtension:/m.test(start)) return 'fbx';
  const impostor = IMPOSTORS.find(([pattern]) => pattern.test(start));
  if (impostor) throw new Refusal(impostor[1]);
  if (/\.fbx$/i.test(name)) throw new Refusal('it is not an FBX file: it has no FBX header');
  if (!/\.obj$/i.test(name)) throw new Refusal('it is not a glTF file: it begins with neither "glTF" nor JSON');
  if (start.includes('\0')) throw new Refusal('it is binary data, not a Wavefront OBJ model');
  return 'obj';
}
