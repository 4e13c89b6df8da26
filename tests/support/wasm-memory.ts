import { Raw } from 'recast-navigation';

/** Bytes in use on Recast's heap. The heap's own size hides leaks until it grows, so this fills its free space to see. */
export function wasmBytesInUse() {
  const { Module } = Raw;
  const BLOCK = 2048;
  const ceiling = 48 * 2 ** 20;
  const blocks = [];
  for (let end = 0; end < ceiling; end = blocks.at(-1)) blocks.push(Module._malloc(BLOCK - 8));
  for (const block of blocks) Module._free(block);
  return ceiling - blocks.length * BLOCK;
}
