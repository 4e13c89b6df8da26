import type { Vec3 } from '../vector.js';

/** Three significant figures and no more than three decimals, for messages. */
export function roughly(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString('en');
}

/** As it may be typed: 0.0254, or 1/64 where decimals would run on. */
export function describeScale(scale: number): string {
  const rounded = Number(scale.toPrecision(4));
  return rounded !== scale && Number.isInteger(1 / scale) ? `1/${1 / scale}` : String(rounded);
}

/** `size` is Y up and in the file's units. */
export function describeSize([width, height, depth]: Vec3, scale = 1): string {
  return `${roughly(width * scale)} × ${roughly(depth * scale)} m and ${roughly(height * scale)} m high`;
}
