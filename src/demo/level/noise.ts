/** A repeatable number from 0 to 1 for two integers. */
export function hash(a: number, b = 0): number {
  let h = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 0x9e37, 0x165667b1);
  h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
}

export type Random = () => number;

export function randomSequence(seed: number): Random {
  let drawn = 0;
  return () => hash(drawn++, seed);
}

export const mix = (a: number, b: number, t: number): number => a + (b - a) * t;

export function smoothstep(from: number, to: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

/** Smooth value noise from 0 to 1, with features about one unit wide. */
export function noise(x: number, z: number): number {
  const i = Math.floor(x);
  const j = Math.floor(z);
  const u = smoothstep(0, 1, x - i);
  return mix(mix(hash(i, j), hash(i + 1, j), u), mix(hash(i, j + 1), hash(i + 1, j + 1), u), smoothstep(0, 1, z - j));
}

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
