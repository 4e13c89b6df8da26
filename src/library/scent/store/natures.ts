// Some scents have a nature of their own: blood outlasts sweat, and does not carry on the wind.
import { checkRange, checkRecord, merge, refuse } from '../check.js';

export interface Nature {
  /** Seconds, in place of the field's. `Infinity` or `null` is no decay. */
  readonly halfLife?: number | null;
  /** Multiplies its plume; 0 is none. Default 1. */
  readonly air?: number;
}

/** By a scent's name, in which `*` stands for any text. The first that fits counts. */
export type Natures = Readonly<Record<string, Nature>>;

/** Inside the library a nature is a byte: 0 for a plain scent, or its key's place counted from 1. */
export const MOST_NATURES = 255;

/** A checked, frozen copy. */
export function resolveNatures(natures: Natures): Natures {
  checkRecord('scents', natures);
  const entries = Object.entries(natures);
  if (entries.length > MOST_NATURES) {
    throw new RangeError(
      `scents takes at most ${MOST_NATURES} keys, not ${entries.length}; one with * can stand for many`,
    );
  }
  const resolved = entries.map(([key, given]) => {
    const name = `scents[${JSON.stringify(key)}]`;
    const { halfLife, air } = merge<Nature>(name, { halfLife: undefined, air: 1 }, given);
    const own = halfLife !== undefined && { halfLife: checkHalfLife(`${name}.halfLife`, halfLife) };
    return [key, Object.freeze({ ...own, air: checkRange(`${name}.air`, air, 0, 1e6) })];
  });
  return Object.freeze(Object.fromEntries(resolved));
}

/** JSON has no infinity, and writes it as `null`. */
export function checkHalfLife(name: string, halfLife: unknown): number {
  if (halfLife === null) return Infinity;
  return typeof halfLife === 'number' && halfLife > 0 ? halfLife : refuse(name, halfLife, 'above 0');
}

/** A field's `scents`, by number. */
export class NatureTable {
  readonly keys: readonly string[];
  /** By nature. */
  readonly halfLives: readonly number[];
  readonly airs: readonly number[];
  private readonly patterns: readonly (readonly string[])[];

  constructor({ halfLife, scents }: { readonly halfLife: number; readonly scents: Natures }) {
    const natures = [{}, ...Object.values(scents)];
    this.keys = Object.keys(scents);
    this.halfLives = natures.map((nature: Nature) => nature.halfLife ?? halfLife);
    this.airs = natures.map((nature: Nature) => nature.air ?? 1);
    this.patterns = this.keys.map((key) => key.split('*'));
  }

  get count(): number {
    return this.halfLives.length;
  }

  of(scent: string): number {
    for (let at = 0; at < this.patterns.length; at++) if (fits(scent, this.patterns[at])) return at + 1;
    return 0;
  }

  /** Whether every scent has the same number in both. */
  numbersAlike({ keys }: NatureTable): boolean {
    return keys.length === this.keys.length && keys.every((key, at) => key === this.keys[at]);
  }
}

/** `parts` are what lies between a pattern's stars. */
function fits(name: string, parts: readonly string[]): boolean {
  const last = parts[parts.length - 1];
  if (parts.length === 1) return name === last;
  if (!name.startsWith(parts[0]) || !name.endsWith(last)) return false;
  let used = parts[0].length;
  for (const part of parts.slice(1, -1)) {
    const found = name.indexOf(part, used);
    if (found < 0) return false;
    used = found + part.length;
  }
  return used <= name.length - last.length;
}
