import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { unzlibSync } from 'three/addons/libs/fflate.module.js';
import { Refusal } from '../level-error.js';
import { checkCount } from '../limits.js';

/** An FBX that is whole, recent and within the limits, which three.js's loader does not check. */
export interface Container {
  /** For the loader, with the records that are not needed renamed, so that it passes over them. */
  readonly buffer: ArrayBuffer;
  /** The whole numbers among its global settings, such as `UpAxis`. */
  readonly axes: Readonly<Record<string, number>>;
  /** A name from the loader as the file has it. */
  readonly unescape: (name: string) => string;
}

/** These cost most of the time and memory, and a `Video` would have its image fetched. */
const NOT_NEEDED = /^(Video|AnimationCurve|LayerElement(Normal|UV|Color))$/;
const OLDEST_VERSION = 7000;
const VERSION_AT = 23;
/** The loader takes this many bytes at the end for a footer, and does not read them. */
const FOOTER_BYTES = 192;

export function openContainer(bytes: Uint8Array): Container {
  return ascii(bytes, 0, 11) === 'Kaydara FBX' ? openBinary(bytes) : openText(legacyHookDecode(bytes));
}

function openBinary(original: Uint8Array): Container {
  const bytes = new Uint8Array(original.length + FOOTER_BYTES);
  bytes.set(original);
  const view = new DataView(bytes.buffer);
  const number = (at: number): number => view.getUint32(at, true);
  if (original.length < VERSION_AT + 4) throw new Refusal('it is cut short, within its header');
  checkVersion(number(VERSION_AT));
  const word = number(VERSION_AT) < 7500 ? 4 : 8;
  const axes: Record<string, number> = {};
  const addFaces = triangleCounter();
  /** An array is a letter, its length, whether it is compressed, its size in bytes, and then those. */
  const integersAt = (at: number): Int32Array => {
    const stored = bytes.slice(at + 13, at + 13 + number(at + 9));
    const out = new Uint8Array(4 * number(at + 1));
    return new Int32Array((number(at + 5) ? unzlibSync(stored, { out }) : stored).buffer);
  };

  /** A record is where it ends, the count and length of its values, its name, its values, and then its own records. */
  const walk = (start: number, limit: number, section?: string): number => {
    let at = start;
    for (let end = number(at); at < limit && end !== 0; end = number((at = end))) {
      if (end <= at || end > original.length)
        throw new Refusal(`it is cut short or damaged, in the part from byte ${at}`);
      const nameAt = at + 3 * word + 1;
      const values = nameAt + bytes[nameAt - 1];
      const [name, valuesEnd] = [ascii(bytes, nameAt, values), values + number(at + 2 * word)];
      if (NOT_NEEDED.test(name)) bytes[nameAt] = '_'.charCodeAt(0);
      else if (name === 'PolygonVertexIndex')
        addFaces(number(values + 1), () => integersAt(values).reduce((faces, index) => faces + Number(index < 0), 0));
      else if (name === 'P' && section === 'GlobalSettings') {
        axes[ascii(bytes, values + 5, values + 5 + number(values + 1))] = view.getInt32(valuesEnd - 4, true);
      } else if (valuesEnd < end) walk(valuesEnd, end, section ?? name);
    }
    return at;
  };
  const end = walk(VERSION_AT + 4, original.length);
  if (end + word > original.length) throw new Refusal(`it is cut short, after ${original.length} bytes`);
  return { buffer: bytes.fill(0, end).buffer, axes, unescape: (name) => name };
}

/** The loader is strict about white space, and takes a comma or a brace in a name for syntax, so it is laid out anew. */
function openText(text: string): Container {
  const version = /FBXVersion:\s*(\d{4})/.exec(text)?.[1];
  if (version) checkVersion(Number(version));
  if (!/^[ \t]*Connections:\s*\{[^]*\}/m.test(text))
    throw new Refusal('it is cut short: it ends before its last section');
  const addFaces = triangleCounter();
  for (const [, corners, list] of text.matchAll(/PolygonVertexIndex:\s*\*(\d+)([^}]*)/g)) {
    addFaces(Number(corners), () => list.split('-').length - 1);
  }

  let depth = 0;
  const lines = text.split(/[\r\n]+/).map((untrimmed) => {
    const escaped = untrimmed.replace(/"[^"]*"/g, (name) => name.replace(/[%,{]/g, encodeURIComponent));
    const line = escaped.trim().replace(/,\s+/g, ',');
    if (line === '}') return `\n${'\t'.repeat(--depth)}}`;
    const name = /^([a-z]\w*):/i.exec(line)?.[1];
    // A long list of numbers runs on over several lines.
    if (!name) return /^[-,.\d]/.test(line) ? line : '';
    return `\n${'\t'.repeat(line.endsWith('{') ? depth++ : depth)}${NOT_NEEDED.test(name) ? '_' : ''}${line}`;
  });
  const axes = [...text.matchAll(/"((?:Up|Front|Coord)Axis(?:Sign)?)".*,\s*(-?\d)/g)];
  return {
    buffer: new TextEncoder().encode(`; FBX, laid out for the loader${lines.join('')}`).buffer,
    axes: Object.fromEntries(axes.map(([, name, value]) => [name, Number(value)])),
    unescape: decodeURIComponent,
  };
}

/** Adds up the meshes, of which each face ends in a negative index. Too many corners are refused unread. */
function triangleCounter(): (corners: number, countFaces: () => number) => void {
  let triangles = 0;
  return (corners, countFaces) => {
    checkCount('triangles', triangles + corners / 3);
    checkCount('triangles', (triangles += corners - 2 * countFaces()));
  };
}

function checkVersion(version: number): void {
  if (version >= OLDEST_VERSION) return;
  throw new Refusal(`it is FBX ${(version / 1000).toFixed(1)}, which is too old; export it as FBX 2011 (7.1) or later`);
}

function ascii(bytes: Uint8Array, from: number, to: number): string {
  return String.fromCharCode(...bytes.subarray(from, Math.min(to, from + 64)));
}
