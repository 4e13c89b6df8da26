import type { Point } from './point.js';

export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return 'an array';
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = value.constructor?.name ?? 'Object';
  return kind === 'Object' ? 'an object' : `a ${kind}`;
}

export function refuse(name: string, value: unknown, expected: string): never {
  throw new RangeError(`${name} must be ${expected}, not ${describe(value)}`);
}

export function checkRange(name: string, value: unknown, min: number, max = Number.MAX_VALUE): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  if (max === Infinity) return refuse(name, value, `a number of at least ${min}`);
  if (max === Number.MAX_VALUE) return refuse(name, value, `a finite number of at least ${min}`);
  return refuse(name, value, `a number from ${min} to ${max}`);
}

/** The limit is far enough below the largest double that sums stay finite. */
export function checkStrength(strength: unknown): void {
  checkRange('strength', strength, 0, 1e200);
}

export function checkScent(scent: unknown): void {
  if (typeof scent !== 'string') refuse('scent', scent, 'a string');
}

export function checkScents(name: string, scents: readonly string[]): readonly string[] {
  if (!Array.isArray(scents)) refuse(name, scents, 'a list of scents');
  for (const scent of scents) checkScent(scent);
  return [...scents];
}

export function checkRef(ref: unknown): void {
  if (ref !== undefined && (typeof ref !== 'number' || Number.isNaN(ref))) refuse('ref', ref, 'a polygon reference');
}

export function checkPoint(name: string, point: Point): void {
  if (typeof point !== 'object' || point === null) refuse(name, point, 'a point { x, y, z }');
  if (Number.isFinite(point.x) && Number.isFinite(point.y) && Number.isFinite(point.z)) return;
  for (const axis of ['x', 'y', 'z'] as const) {
    if (!Number.isFinite(point[axis])) refuse(`${name}.${axis}`, point[axis], 'a finite number');
  }
}

/** A `Map` or an array would pass for an object with none of the keys that are looked for. */
export function checkRecord(name: string, value: unknown): void {
  if (Object.prototype.toString.call(value) !== '[object Object]') refuse(name, value, 'a plain object');
}

/** Lays `changes` over `base`. An `undefined` changes nothing; a misspelt key throws. */
export function merge<T extends object>(name: string, base: T, changes: Partial<T>): T {
  checkRecord(name, changes);
  const merged = { ...base };
  for (const key of Object.keys(changes) as (keyof T & string)[]) {
    if (!Object.hasOwn(base, key)) {
      throw new RangeError(`${name} has no "${key}"; it takes ${Object.keys(base).join(', ')}`);
    }
    const value = changes[key];
    if (value !== undefined) merged[key] = value as T[keyof T & string];
  }
  return merged;
}
