import { BufferUtils } from '@gltf-transform/core';
import { quoted, Refusal } from '../level-error.js';
import { findByPath, pathOfUri, type LevelFile } from '../level-file.js';
import { lookUp, type Container } from './container.js';

/** A buffer's bytes, from the .glb itself, a data URI or a file that came with it. Nothing is ever fetched. */
export function bufferBytes({ json, binary }: Container, index: number, files: readonly LevelFile[]): Uint8Array {
  const { uri, byteLength } = lookUp(json.buffers, index, 'buffer');
  const whole = (bytes: Uint8Array, name: string): Uint8Array => {
    if (bytes.length >= byteLength) return bytes;
    throw new Refusal(`${name} is cut short: ${bytes.length} bytes of ${byteLength}`);
  };
  if (!uri) return whole(binary ?? new Uint8Array(), 'its binary chunk');
  if (uri.startsWith('data:')) return whole(BufferUtils.createBufferFromDataURI(uri), 'its embedded buffer');

  const path = pathOfUri(uri);
  const file = findByPath(files, path);
  if (!file)
    throw new Refusal(
      `its geometry file ${quoted(path)} is missing; choose both, or keep its folders and drop them whole`,
    );
  // A file that was found by its bare name must not stand in for a namesake in another folder.
  const paths = json.buffers!.flatMap((other) =>
    other.uri && !other.uri.startsWith('data:') ? pathOfUri(other.uri) : [],
  );
  const rival = paths.find((other) => other !== path && findByPath(files, other) === file);
  if (rival)
    throw new Refusal(`it needs both ${quoted(path)} and ${quoted(rival)}; keep its folders, and drop them whole`);
  return whole(file.bytes, `its geometry file ${quoted(path)}`);
}
