import { describeScale } from './wording.js';

export interface Unit {
  readonly name: string;
  /** For a button. */
  readonly label: string;
  /** Metres per unit. */
  readonly scale: number;
  /** A handicap when guessing, as the logarithm of a ratio of heights. A unit without one is never guessed. */
  readonly rarity?: number;
  /** The units between the grid lines that its level editors snap to. */
  readonly grid?: number;
  /** How a file may state it. */
  readonly spelling?: RegExp;
}

/** The units that levels usually come in. */
export const units: readonly Unit[] = [
  { name: 'metres', label: 'm', scale: 1, spelling: /^(m|met(er|re)s?)$/i },
  { name: 'centimetres', label: 'cm', scale: 0.01, rarity: 0, spelling: /^(cm|centimet(er|re)s?)$/i },
  { name: 'millimetres', label: 'mm', scale: 0.001, rarity: 0.2, spelling: /^(mm|millimet(er|re)s?)$/i },
  { name: 'feet', label: 'ft', scale: 0.3048, spelling: /^(ft|feet|foot)$/i },
  { name: 'inches', label: 'in', scale: 0.0254, rarity: 0.6, grid: 8, spelling: /^(in|inch(es)?)$/i },
  { name: '8 units to the metre, as in Cube', label: '1/8', scale: 1 / 8, rarity: 0.3, grid: 1 },
  { name: '32 units to the metre, as in Quake', label: '1/32', scale: 1 / 32, rarity: 0.7, grid: 8 },
  { name: '64 units to the metre', label: '1/64', scale: 1 / 64, rarity: 0.3, grid: 8 },
];

/** The usual unit of that many metres, or one made to measure. */
export function unitOfScale(scale: number): Unit {
  const name = `units of ${describeScale(scale)} m`;
  return units.find((unit) => Math.abs(unit.scale / scale - 1) < 1e-6) ?? { name, label: name, scale };
}
