import type { Vec3 } from '../vector.js';

/** Three significant figures, for messages. */
export function roughly(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** `size` is Y up and in the file's units. */
export function describeSize([width, height, depth]: Vec3, scale = 1): string {
  return `${roughly(width * scale)} × ${roughly(depth * scale)} m and ${roughly(height * scale)} m high`;
}
