import type { Vector } from '../vector.js';
import { Refusal } from './level-error.js';

/** The largest level that is attempted. */
export const levelLimits = {
  /** Of the level's file and its buffers together. */
  bytes: 256 * 2 ** 20,
  /** Counting every instance. */
  triangles: 4_000_000,
  vertices: 12_000_000,
  /** Metres along either side and from bottom to top, after scaling, without strays and skyboxes. */
  width: 5000,
  height: 2000,
} as const;

export function checkBytes(bytes: number): void {
  if (bytes <= levelLimits.bytes) return;
  const megabytes = (count: number): string => `${Math.ceil(count / 2 ** 20)} MB`;
  throw new Refusal(
    `it is ${megabytes(bytes)}, over the limit of ${megabytes(levelLimits.bytes)}; export it without textures, or in parts`,
  );
}

export function checkCount(what: 'triangles' | 'vertices', count: number): void {
  if (count <= levelLimits[what]) return;
  throw new Refusal(
    `it has more ${what} than the limit of ${levelLimits[what].toLocaleString('en')}; export the collision mesh, or a part`,
  );
}

/** `size` is Y up and in the file's units. */
export function fitsExtent([width, height, depth]: Vector, scale: number): boolean {
  return Math.max(width, depth) * scale <= levelLimits.width && height * scale <= levelLimits.height;
}
