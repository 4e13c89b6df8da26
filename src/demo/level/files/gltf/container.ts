import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import type { GLTF } from '@gltf-transform/core';
import { messageOf, quoted, Refusal } from '../level-error.js';

export interface Container {
  readonly json: GLTF.IGLTF;
  /** A .glb's own buffer. */
  readonly binary?: Uint8Array;
}

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** Opens a .glb or a .gltf. glTF Transform would read on past the end of one that is cut short. */
export function openContainer(bytes: Uint8Array): Container {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < 4 || view.getUint32(0, true) !== GLB_MAGIC) return { json: parseJson(bytes) };

  if (bytes.length < HEADER_BYTES) throw new Refusal('it is cut short, within its header');
  const version = view.getUint32(4, true);
  if (version !== 2) throw new Refusal(`it is glTF ${version}, and only glTF 2 is read; export it again`);
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw new Refusal(`it is cut short: ${bytes.length} bytes of ${length}`);

  const chunks = new Map<number, Uint8Array>();
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length;) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(at, true);
    if (end > bytes.length) throw new Refusal(`it is cut short: ${bytes.length} bytes of at least ${end}`);
    const type = view.getUint32(at + 4, true);
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(start, end));
    at = end;
  }
  const json = chunks.get(JSON_CHUNK);
  if (!json) throw new Refusal('it is damaged: it has no JSON chunk');
  return { json: parseJson(json), binary: chunks.get(BINARY_CHUNK) };
}

/** Follows one of the file's own references. */
export function lookUp<Item>(items: readonly Item[] | undefined, index: number, kind: string): Item {
  const item = items?.[index];
  if (item) return item;
  throw new Refusal(`it is damaged: it refers to ${kind} ${index}, which does not exist`);
}

function parseJson(bytes: Uint8Array): GLTF.IGLTF {
  let json: Partial<GLTF.IGLTF> | null;
  try {
    // Some exporters pad a .glb's JSON with zeros instead of spaces.
    json = JSON.parse(legacyHookDecode(bytes).replaceAll('\0', ' '));
  } catch (error) {
    throw new Refusal(`its JSON is cut short or damaged (${messageOf(error)})`);
  }
  if (json?.asset?.version === undefined) throw new Refusal('it is JSON, but not glTF: it has no asset version');
  const version = String(json.asset.version);
  if (!/^2(\.|$)/.test(version)) {
    throw new Refusal(`it is glTF ${quoted(version)}, and only glTF 2 is read; export it again`);
  }
  return json as GLTF.IGLTF;
}
