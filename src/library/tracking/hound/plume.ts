// Working up a plume: upwind while it can be smelled, and across the wind in growing sweeps while it cannot.
import { headingOf, type Heading, type Point } from '../../scent/point.js';
import { upwindOf } from '../../scent/reading/sniff.js';
import type { UsualWind } from '../memory.js';
import type { Situation } from '../situation.js';
import { goalAt, groundToward, isNear, isOutOfPatience } from './route.js';
import type { HoundState } from './state.js';

/** Metres of each stretch up the wind. */
const STRETCH = 5;
/** How hard it leans to the side where the plume is stronger: metres over which that rise counts, and the most. */
const LEAN = { metres: 5, most: 1.5 };
/** Metres of the first sweep, how each grows, how many there are, and how many of them need no patience. */
const SWEEPS = { first: 6, growth: 1.8, most: 6, sure: 3 };
/** Of a sweep: how far it falls back downwind, since a plume is wider there and its source may have been passed. */
const FALLS_BACK = 0.2;
/** Metres further upwind, and times stronger, that count as a gain; and seconds after which a plume is another. */
const GAIN = { metres: 1, rise: 1.5 };
const FORGETS_AFTER = 30;
/** Seconds over which it averages the wind. A plume lies along that mean, and not along the gust of the moment. */
const AVERAGES_FOR = 20;
/** The share of the wind by which a draught must differ from it to count as turned. */
const TURNED = 0.2;

/** A quarter turn from a heading. */
export const across = ({ x, z }: Heading, side: number): Heading => ({ x: -z * side, z: x * side });
export const dot = (a: Heading, b: Heading): number => a.x * b.x + a.z * b.z;

/** Aims the hound up a plume that it smells, if that is still worth it. */
export function takePlume(situation: Situation): HoundState | undefined {
  const { field, memory, now, position, airborne } = situation;
  const { hound, check } = memory;
  const onItsWay = hound.name === 'upwind' && !isNear(situation, hound.goal) ? hound : undefined;
  if (check.plume) check.plume.usual = usualWind(situation, check.plume.usual);
  if (!airborne) return onItsWay;
  const { strength, rise } = airborne;
  const known = check.plume && now - check.plume.smelledAt < FORGETS_AFTER ? check.plume : undefined;
  const [usual, gust] = [known?.usual ?? usualWind(situation), field.windAt(position)];
  // What a wall makes of the wind still counts. In a calm there is only the rise to go by.
  const draught = { x: airborne.wind.x - gust.x + usual.x, z: airborne.wind.z - gust.z + usual.z };
  const wind = upwindOf(draught) ?? headingOf({ x: 0, z: 0 }, rise);
  if (!wind) return undefined;
  const isFurther = !known || dot(wind, position) - dot(wind, known.furthest) > GAIN.metres;
  const isStronger = !known || strength > known.strongest * GAIN.rise;
  const lean = Math.max(-LEAN.most, Math.min(LEAN.most, LEAN.metres * dot(rise, across(wind, 1))));
  check.plume = {
    smelledAt: now,
    at: position,
    side: lean < 0 ? -1 : 1,
    sweeps: 0,
    furthest: isFurther ? position : known.furthest,
    strongest: isStronger ? strength : known.strongest,
    usual,
  };
  if (isFurther || isStronger) memory.progressAt = now;
  if (onItsWay || isOutOfPatience(situation)) return onItsWay;
  const polygon = groundUpwind(situation, wind, lean);
  // A draught that walls have turned may go round in circles. A lost trail is a better lead, and so is ground not yet sniffed.
  const isTurned = Math.hypot(airborne.wind.x - gust.x, airborne.wind.z - gust.z) > TURNED * Math.hypot(gust.x, gust.z);
  const wasSniffed = (memory.sniffed.get(polygon)?.time ?? now) < now - 1;
  if (polygon < 0 || (isTurned && (memory.line.length > 0 || wasSniffed))) return undefined;
  check.belief = undefined;
  return { name: 'upwind', goal: goalAt(situation, polygon) };
}

/** Aims the hound at the end of its next sweep, if it has one left. They go to either side of where it last had the plume. */
export function nextSweep(situation: Situation): HoundState | undefined {
  const { field, memory, position } = situation;
  const [{ plume }, wind] = [memory.check, upwindOf(memory.check.plume?.usual ?? field.windAt(position))];
  if (!plume || !wind || plume.sweeps >= (isOutOfPatience(situation) ? SWEEPS.sure : SWEEPS.most)) return undefined;
  const metres = SWEEPS.first * SWEEPS.growth ** plume.sweeps;
  const aside = across(wind, plume.side * (-1) ** plume.sweeps++);
  const toEnd = (axis: keyof Heading & keyof Point): number =>
    plume.at[axis] + metres * (aside[axis] - FALLS_BACK * wind[axis]) - position[axis];
  const way = { x: toEnd('x'), z: toEnd('z') };
  const polygon = groundToward(situation, way, Math.hypot(way.x, way.z));
  return polygon < 0 ? nextSweep(situation) : { name: 'crosswind', goal: goalAt(situation, polygon) };
}

/** Only changes over time are averaged. Where the wind differs from place to place, the mean turns with it at once. */
function usualWind({ field, now, position }: Situation, last?: UsualWind): UsualWind {
  const felt = field.windAt(position);
  if (!last) return { x: felt.x, z: felt.z, since: now, feltAt: now, point: position };
  const behind = field.windAt(last.point);
  const weight = Math.min(1, (now - last.feltAt) / Math.min(AVERAGES_FOR, now - last.since) || 0);
  const [x, z] = (['x', 'z'] as const).map((axis) => felt[axis] + (last[axis] - behind[axis]) * (1 - weight));
  return { x, z, since: last.since, feltAt: now, point: position };
}

/** Where a wall is in the way it leans less, and at last goes along the wall to the side that is stronger. */
function groundUpwind(situation: Situation, wind: Heading, lean: number): number {
  for (const side of [lean, 0, 3 * Math.sign(lean), 100 * Math.sign(lean)]) {
    const aside = across(wind, side);
    const polygon = groundToward(situation, { x: wind.x + aside.x, z: wind.z + aside.z }, STRETCH);
    if (polygon >= 0) return polygon;
  }
  return -1;
}
