import { checkWind, type AirSettings } from '../air/air.js';
import { checkRange, checkRecord, merge, refuse } from '../check.js';
import { checkHalfLife, resolveNatures, type Natures } from './natures.js';

export interface Surface {
  /** Multiplies the half-life here. At 0 the ground takes no scent at all. Default 1. */
  readonly holds?: number;
  /** Under a roof, out of the rain and wind. Default false. */
  readonly sheltered?: boolean;
}

export type FieldOptions = Partial<Omit<FieldSettings, 'halfLife'> & { readonly halfLife: number | null }>;

export interface FieldSettings extends AirSettings {
  /** Seconds; `Infinity` or `null` turns decay off. Default 60. */
  readonly halfLife: number;
  /** Records per polygon. Default 8. */
  readonly capacity: number;
  /** m²/s; 0, the default, is off. */
  readonly diffusion: number;
  /** A scent is masked when sought ÷ strongest is below this; 0, the default, is off. */
  readonly maskingRatio: number;
  /** A weaker record is gone. Default 1e-4. */
  readonly faintest: number;
  /** Whether a repeat deposit keeps the greater strength (the default) or adds up. */
  readonly repeat: 'refresh' | 'add';
  /** Surfaces by the navmesh's area id. An id that is not listed is plain ground. */
  readonly surfaces: Readonly<Record<number, Surface>>;
  /** Extra decay, per second, wherever the ground is not sheltered. Default 0. */
  readonly rain: number;
  /** What differs for some scents, by name or pattern. */
  readonly scents: Natures;
}

export const AREA_IDS = 256;
const MOST_CAPACITY = 1024;

export const defaultOptions: FieldSettings = {
  halfLife: 60,
  capacity: 8,
  diffusion: 0,
  maskingRatio: 0,
  faintest: 1e-4,
  repeat: 'refresh',
  surfaces: Object.freeze({}),
  rain: 0,
  wind: Object.freeze({ x: 0, z: 0 }),
  air: 'auto',
  blocksAir: null,
  scents: Object.freeze({}),
};

/** A checked, frozen copy of `base` with `changes`. Its `surfaces` are the same object unless they differ. */
export function resolveOptions(base: FieldSettings, changes: FieldOptions): FieldSettings {
  const options = merge<Required<FieldOptions>>('options', base, changes);
  const { capacity, diffusion, maskingRatio, faintest, repeat, rain, air, blocksAir } = options;
  const halfLife = checkHalfLife('halfLife', options.halfLife);
  if (!Number.isInteger(capacity) || capacity < 1 || capacity > MOST_CAPACITY) {
    refuse('capacity', capacity, `a whole number from 1 to ${MOST_CAPACITY}`);
  }
  if (!Number.isFinite(faintest) || faintest <= 0) refuse('faintest', faintest, 'a finite number above 0');
  if (repeat !== 'refresh' && repeat !== 'add') refuse('repeat', repeat, '"refresh" or "add"');
  if (typeof air !== 'boolean' && air !== 'auto') refuse('air', air, 'a boolean or "auto"');
  if (typeof blocksAir !== 'function' && blocksAir !== null) refuse('blocksAir', blocksAir, 'a function or null');
  checkRange('diffusion', diffusion, 0);
  checkRange('maskingRatio', maskingRatio, 0, 1);
  checkRange('rain', rain, 0);
  const wind = typeof options.wind === 'function' ? options.wind : Object.freeze(checkWind(options.wind));
  const scents = options.scents === base.scents ? base.scents : resolveNatures(options.scents);
  const given = resolveSurfaces(options.surfaces);
  const surfaces = JSON.stringify(given) === JSON.stringify(base.surfaces) ? base.surfaces : given;
  // Spelled out: a frozen spread gets a new hidden class each time, and a few of those slow every deposit.
  return Object.freeze({
    halfLife,
    capacity,
    diffusion,
    maskingRatio,
    faintest,
    repeat,
    surfaces,
    rain,
    wind,
    air,
    blocksAir,
    scents,
  });
}

/** Scents that decay alike: those of one nature on one kind of ground. */
export function decayClassOf(areaId: number, nature: number): number {
  return nature * AREA_IDS + areaId;
}

function resolveSurfaces(surfaces: FieldSettings['surfaces']): FieldSettings['surfaces'] {
  checkRecord('surfaces', surfaces);
  const resolved: Record<number, Surface> = {};
  for (const [key, given] of Object.entries(surfaces)) {
    const areaId = Number(key);
    if (String(areaId & 255) !== key) refuse('A key of surfaces', key, 'an area id from 0 to 255');
    const surface = merge<Surface>(`surfaces[${key}]`, { holds: 1, sheltered: false }, given);
    checkRange(`surfaces[${key}].holds`, surface.holds, 0);
    if (typeof surface.sheltered !== 'boolean') refuse(`surfaces[${key}].sheltered`, surface.sheltered, 'a boolean');
    resolved[areaId] = Object.freeze(surface);
  }
  return Object.freeze(resolved);
}

export function holdOf(options: FieldSettings, areaId: number): number {
  return options.surfaces[areaId]?.holds ?? 1;
}

export function holdsOf(options: FieldSettings): Float64Array {
  return Float64Array.from({ length: AREA_IDS }, (_, areaId) => holdOf(options, areaId));
}

export function isSheltered(options: FieldSettings, areaId: number): boolean {
  return options.surfaces[areaId]?.sheltered ?? false;
}
