// Working up a plume: upwind while it can be smelled, and across the wind in growing sweeps while it cannot.
import { headingOf, type Heading, type Point } from '../../scent/point.js';
import { upwindOf } from '../../scent/reading/sniff.js';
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

/** A quarter turn from a heading. */
export const across = ({ x, z }: Heading, side: number): Heading => ({ x: -z * side, z: x * side });
export const dot = (a: Heading, b: Heading): number => a.x * b.x + a.z * b.z;

/** Aims the hound up a plume that it smells, if that is still worth it. */
export function takePlume(situation: Situation): HoundState | undefined {
  const { memory, now, position, airborne } = situation;
  const { hound, check } = memory;
  const onItsWay = hound.name === 'upwind' && !isNear(situation, hound.goal) ? hound : undefined;
  if (!airborne) return onItsWay;
  const { strength, rise } = airborne;
  // In a calm there is only the rise to go by.
  const wind = upwindOf(airborne.wind) ?? headingOf({ x: 0, z: 0 }, rise);
  if (!wind) return undefined;
  const known = check.plume && now - check.plume.smelledAt < FORGETS_AFTER ? check.plume : undefined;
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
  };
  if (isFurther || isStronger) memory.progressAt = now;
  if (onItsWay || isOutOfPatience(situation)) return onItsWay;
  const polygon = groundUpwind(situation, wind, lean);
  if (polygon < 0) return undefined;
  check.belief = undefined;
  return { name: 'upwind', goal: goalAt(situation, polygon) };
}

/** Aims the hound at the end of its next sweep, if it has one left. They go to either side of where it last had the plume. */
export function nextSweep(situation: Situation): HoundState | undefined {
  const { field, memory, position } = situation;
  const [{ plume }, wind] = [memory.check, upwindOf(field.windAt(position))];
  if (!plume || !wind || plume.sweeps >= (isOutOfPatience(situation) ? SWEEPS.sure : SWEEPS.most)) return undefined;
  const metres = SWEEPS.first * SWEEPS.growth ** plume.sweeps;
  const aside = across(wind, plume.side * (-1) ** plume.sweeps++);
  const toEnd = (axis: keyof Heading & keyof Point): number =>
    plume.at[axis] + metres * (aside[axis] - FALLS_BACK * wind[axis]) - position[axis];
  const way = { x: toEnd('x'), z: toEnd('z') };
  const polygon = groundToward(situation, way, Math.hypot(way.x, way.z));
  return polygon < 0 ? nextSweep(situation) : { name: 'crosswind', goal: goalAt(situation, polygon) };
}

/** The air came over open ground, so it leans less sooner than aim behind a wall. Failing that, it came over a fence or a ditch. */
function groundUpwind(situation: Situation, wind: Heading, lean: number): number {
  const { field, here, position } = situation;
  const ways = [lean, lean / 2, 0, -lean / 2].map((side) => {
    const aside = across(wind, side);
    return { x: wind.x + aside.x, z: wind.z + aside.z };
  });
  for (const { x, z } of ways) {
    const scale = STRETCH / Math.hypot(x, z);
    const polygon = field.polygonAlong(here, position, { ...position, x: position.x + x * scale, z: position.z + z * scale });
    if (polygon >= 0 && !field.isSheltered(polygon) && !isNear(situation, { polygon })) return polygon;
  }
  return groundToward(situation, ways[0], STRETCH);
}
