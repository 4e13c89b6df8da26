// Keeping off ground that smells of danger. It comes before any strategy, and knows only ground that the nose has read.
import type { FieldView, Patch } from '../scent/reading/field-view.js';
import { distance, headingOf } from '../scent/point.js';
import { smellOfAir, upwindOf } from '../scent/reading/sniff.js';
import type { Decision, Reason } from './decision.js';
import { across, dot } from './hound/plume.js';
import { note } from './hound/recall.js';
import { groundToward, isNear, lookAround, searchToward } from './hound/route.js';
import { shownAs } from './hound/state.js';
import type { Memory } from './memory.js';
import { sniff, sniffAir, strongest, unsmelled, type Nose, type Reading } from './nose.js';
import type { Move, Situation } from './situation.js';
import { stepAlong } from './steering.js';

/** Seconds for which it keeps off ground that is out of its nose's reach. */
const SHUNS_FOR = 20;
/** Metres of each stretch of a run across the wind. */
const STRETCH = 8;
/** Metres that it runs on past the edge of a plume, which wavers. */
const MARGIN = 20;

/** Notes which of the polygons in reach smell of something that it avoids, and which no longer do. */
export function noteDanger(
  field: FieldView,
  patches: readonly Patch[],
  avoid: readonly string[],
  nose: Nose,
  { shunned }: Memory,
): void {
  const now = field.time;
  for (const [polygon, { time }] of shunned) {
    if (time >= now - SHUNS_FOR) break;
    shunned.delete(polygon);
  }
  const airborne = sniffAir(field, patches[0], (scent) => avoid.includes(scent), nose);
  for (const patch of patches) {
    const { polygon } = patch;
    const whiffs = avoid.map((scent) => ({ ...sniff(field, patch, scent, nose), scent }));
    const worst = strongest(whiffs) ?? (patch === patches[0] ? airborne : undefined);
    if (worst) note(shunned, polygon, { scent: worst.scent, strength: worst.strength, time: now });
    else shunned.delete(polygon);
  }
}

/** What lies on shunned ground draws it no further than the edge. */
export function withoutShunned(readings: readonly Reading[], { shunned }: Memory): readonly Reading[] {
  if (shunned.size === 0) return readings;
  return readings.map((reading) => {
    const danger = reading.strength > 0 ? shunned.get(reading.polygon) : undefined;
    return danger ? { ...unsmelled(reading, 'none'), barredBy: danger.scent } : reading;
  });
}

/** For a tracker that leaves the moving to the game, which may want to turn its patrol. */
export function dangerNear({ memory, readings }: Situation): Reason | undefined {
  const [danger] = readings.flatMap(({ polygon }) => memory.shunned.get(polygon) ?? []);
  return danger && `avoiding ${danger.scent}`;
}

/** The worst that it smells just now. On the ground, that comes from the side where it is stronger. */
export function dangerSmelled({ field, memory, nose, position, readings, tuning }: Situation): Decision['danger'] {
  if (tuning.avoid.length === 0) return undefined;
  const airborne = sniffAir(field, readings[0], (scent) => tuning.avoid.includes(scent), nose);
  const notes = readings.flatMap(({ polygon }) => {
    const danger = memory.shunned.get(polygon);
    return danger ? { ...danger, point: field.pointOf(polygon, danger.scent) } : [];
  });
  const [worst] = notes.sort((a, b) => b.strength - a.strength);
  if (airborne && airborne.strength >= (worst?.strength ?? 0))
    return { scent: airborne.scent, strength: airborne.strength, from: smellOfAir(airborne).from };
  if (!worst) return undefined;
  const [x, z] = (['x', 'z'] as const).map((axis) =>
    notes.reduce((sum, { strength, point }) => sum + strength * (point[axis] - position[axis]), 0),
  );
  return { scent: worst.scent, strength: worst.strength, from: headingOf({ x: 0, z: 0 }, { x, z }) ?? { x: 0, z: 0 } };
}

/** The move that gets it out of danger, if it is in any. */
export function leaveDanger(situation: Situation): Move | undefined {
  const { memory, tuning } = situation;
  const move = tuning.avoid.length > 0 ? (leavePlume(situation) ?? leaveGround(situation)) : undefined;
  if (!move) return undefined;
  // The hunt is only put off, but it cannot be at a source that it runs from.
  if (shownAs[memory.hound.name] === 'at-source') memory.hound = { name: 'searching' };
  return { ...move, state: memory.state === 'at-source' ? 'searching' : memory.state };
}

/** What the wind brings reaches far along it and not far across, so the way out is sideways. */
function leavePlume(situation: Situation): Omit<Move, 'state'> | undefined {
  const { field, memory, position, tuning, isOpen, readings, nose } = situation;
  const danger = sniffAir(field, readings[0], (scent) => tuning.avoid.includes(scent), nose);
  const wind = upwindOf(field.windAt(position));
  if (wind && danger && !memory.flight) {
    const lean = dot(danger.rise, across(wind, 1)) || Math.sin(tuning.seed);
    memory.flight = { scent: danger.scent, edge: position, side: lean > 0 ? -1 : 1, hasTurned: false };
  }
  const { flight } = memory;
  if (flight && (danger || memory.shunned.has(situation.here))) flight.edge = position;
  const isClear = flight && distance(flight.edge, position) > MARGIN;
  while (flight && wind && !isClear) {
    if (!flight.goal || isNear(situation, flight.goal)) {
      const way = flight.side === 0 ? { x: -wind.x, z: -wind.z } : across(wind, flight.side);
      flight.goal = { polygon: groundToward(situation, way, STRETCH) };
    }
    const end = flight.goal.polygon < 0 ? -1 : searchToward({ ...situation, passes: isOpen }, flight.goal);
    if (end >= 0) return { reason: `avoiding ${flight.scent}`, step: stepAlong(situation, field.search.routeTo(end)) };
    flight.goal = undefined;
    // A wall turns it back once. Hemmed in on both sides it runs down the wind, and when cornered it stands.
    if (!danger) break;
    if (flight.side === 0) return { reason: `avoiding ${flight.scent}` };
    [flight.side, flight.hasTurned] = [flight.hasTurned ? 0 : -flight.side, true];
  }
  return (memory.flight = undefined);
}

/** On shunned ground: the way off it that smells least. Where there is none, it goes to the faintest part and stays. */
function leaveGround(situation: Situation): Omit<Move, 'state'> | undefined {
  const { field, memory, here } = situation;
  const underfoot = memory.shunned.get(here);
  if (!underfoot) return undefined;
  const dangerOn = (polygon: number): number => memory.shunned.get(polygon)?.strength ?? 0;
  let refuge = here;
  lookAround(situation, {
    passes: situation.isOpen,
    stride: (from, link) => field.strideOf(from, link) * (dangerOn(from) + dangerOn(field.targetOf(link))),
    visit(polygon) {
      if (dangerOn(polygon) < dangerOn(refuge)) refuge = polygon;
      return dangerOn(refuge) === 0;
    },
  });
  const step = stepAlong(situation, field.search.routeTo(refuge));
  return { reason: `avoiding ${underfoot.scent}`, step };
}
