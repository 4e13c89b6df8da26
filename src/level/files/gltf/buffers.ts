import { BufferUtils } from '@gltf-transform/core';
import { quoted, Refusal } from '../level-error.js';
import { baseName, findByPath, pathOfUri, type LevelFile } from '../level-file.js';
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
  const name = quoted(baseName(path));
  if (!file) throw new Refusal(`its geometry file ${name} is missing; keep the two side by side, and choose both`);
  return whole(file.bytes, `its geometry file ${name}`);
}
