// What can be smelled at a point, on the ground and in the air.
import type { Airborne } from '../air/smell.js';
import type { FieldView, Patch } from './field-view.js';
import { headingOf, type Heading, type Point } from '../point.js';

export interface SniffOptions {
  /** Metres along the mesh within which the ground is sniffed. Default 4.5. */
  readonly radius?: number;
  /** Scents that are left out, and mask nothing. */
  readonly ignore?: readonly string[];
}

export interface Smell {
  readonly scent: string;
  readonly strength: number;
  /** Whichever is strongest of this scent. */
  readonly kind: 'trail' | 'drift' | 'air';
  /** Seconds since it was laid or given off; `null` for drift. */
  readonly age: number | null;
  /** Of length 1: upwind for air, and otherwise the way that it gets fresher or stronger. Both are 0 if there is no such way. */
  readonly from: Heading;
}

/** m/s below which there is no upwind. */
const CALM = 0.1;
const NOWHERE = { x: 0, z: 0 };

/** Which way the wind comes from, unless it is calm. */
export function upwindOf({ x, z }: Heading): Heading | undefined {
  const speed = Math.hypot(x, z);
  return speed < CALM ? undefined : { x: 0 - x / speed, z: 0 - z / speed };
}

/** What masks a scent of this strength in the air, or on one patch of ground, where the air and that ground both count. */
export function maskOn(
  field: FieldView,
  patch: Pick<Patch, 'records' | 'air'>,
  scent: string,
  strength: number,
  ignore: readonly string[],
): string | undefined {
  const onGround = field.maskOver(strength, patch.records, ignore);
  return patch.air.length === 0
    ? onGround
    : [patch.records, patch.air].map((all) => field.maskOver(strength, all, [...ignore, scent])).find(Boolean);
}

export function smellOfAir({ scent, strength, age, rise, wind }: Airborne): Smell {
  const from = upwindOf(wind) ?? headingOf(NOWHERE, rise) ?? NOWHERE;
  return { scent, strength, kind: 'air', age, from };
}

/** `here` is −1 off the mesh. */
export function sniffAt(
  field: FieldView,
  here: number,
  point: Point,
  radius: number,
  ignore: readonly string[],
): Smell[] {
  const patches = here < 0 ? [] : field.patchesInReach(here, point, radius);
  const [underfoot = { records: [], air: field.airAt(here, point) }] = patches;
  const isSmelled = (patch: typeof underfoot, { scent, strength }: { scent: string; strength: number }): boolean =>
    !ignore.includes(scent) && maskOn(field, patch, scent, strength, ignore) === undefined;
  const finds = patches.flatMap((patch) =>
    patch.records.filter((record) => isSmelled(patch, record)).map((record) => ({ ...record, polygon: patch.polygon })),
  );
  const onGround = Array.from(new Set(finds.map(({ scent }) => scent)), (scent): Smell => {
    const all = finds.filter((find) => find.scent === scent).sort((a, b) => b.strength - a.strength);
    const [{ strength, time }] = all;
    const ranked =
      time === null ? all : all.filter((find) => find.time !== null).sort((a, b) => Number(b.time) - Number(a.time));
    const [best, worst] = [ranked[0], ranked[ranked.length - 1]];
    // With the best underfoot, the way is that in which it has been getting better.
    const start = best.polygon === here && worst !== best ? field.pointOf(worst.polygon, scent) : point;
    const from = headingOf(start, field.pointOf(best.polygon, scent)) ?? NOWHERE;
    return {
      scent,
      strength,
      kind: time === null ? 'drift' : 'trail',
      age: time === null ? null : field.time - time,
      from,
    };
  });
  const inAir = underfoot.air.filter((one) => isSmelled(underfoot, one)).map(smellOfAir);
  const sorted = [...onGround, ...inAir].sort((a, b) => b.strength - a.strength);
  return sorted.filter(({ scent }, at) => sorted.findIndex((other) => other.scent === scent) === at);
}
