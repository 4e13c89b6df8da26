import { BufferUtils } from '@gltf-transform/core';
import wasmUri from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline';
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

/** Starts Draco's decoder from bytes in the bundle, so that it needs no file or server beside it. */
export async function createDracoDecoder(): Promise<unknown> {
  // Under Node the decoder's loader reads `__dirname` as it starts, and an ES module bundle has none.
  const lent = !('__dirname' in globalThis) && Reflect.set(globalThis, '__dirname', '');
  try {
    return await createDecoder({ wasmBinary: BufferUtils.createBufferFromDataURI(wasmUri) });
  } finally {
    if (lent) Reflect.deleteProperty(globalThis, '__dirname');
  }
}
