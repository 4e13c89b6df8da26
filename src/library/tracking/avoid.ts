// Keeping off ground that smells of danger. It comes before any strategy, and knows only ground that the nose has read.
import type { Airborne } from '../scent/air/air.js';
import type { FieldView, Patch } from '../scent/reading/field-view.js';
import { distance } from '../scent/point.js';
import { upwindOf } from '../scent/reading/sniff.js';
import type { Reason } from './decision.js';
import { after } from './hound/machine.js';
import { across, dot } from './hound/plume.js';
import { note } from './hound/recall.js';
import { groundToward, isNear, lookAround, searchToward } from './hound/route.js';
import type { Memory } from './memory.js';
import { sniff, sniffAir, strongest, unsmelled, type Nose, type Reading } from './nose.js';
import type { Move, Situation } from './situation.js';
import { stepAlong } from './steering.js';

/** Seconds for which it keeps off ground that is out of its nose's reach. */
const SHUNS_FOR = 20;
/** Metres of each stretch of a run across the wind. */
const STRETCH = 8;
/** A plume wavers, so it runs on past the edge: so many metres, and this share of the way that it has come. */
const MARGIN = { metres: 4, share: 0.4 };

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

/** The move that gets it out of danger, if it is in any. */
export function leaveDanger(situation: Situation): Move | undefined {
  const { memory, tuning } = situation;
  const move = tuning.avoid.length > 0 ? (leavePlume(situation) ?? leaveGround(situation)) : undefined;
  if (!move) return undefined;
  // The hunt is only put off, but it cannot be at a source that it runs from.
  memory.hound = after(memory.hound, 'danger');
  return { ...move, state: memory.state === 'at-source' ? 'searching' : memory.state };
}

/** What the wind brings reaches far along it and not far across, so the way out is sideways. */
function leavePlume(situation: Situation): Omit<Move, 'state'> | undefined {
  const { field, memory, position, tuning, isOpen } = situation;
  const wind = upwindOf(field.wind);
  const danger = wind && dangerOnTheWind(situation);
  if (wind && danger && !memory.flight) {
    const lean = dot(danger.rise, across(wind, 1)) || Math.sin(tuning.seed);
    memory.flight = { scent: danger.scent, from: position, edge: position, side: lean > 0 ? -1 : 1, hasTurned: false };
  }
  const { flight } = memory;
  if (flight && (danger || memory.shunned.has(situation.here))) flight.edge = position;
  const isClear =
    flight && distance(flight.edge, position) > MARGIN.metres + MARGIN.share * distance(flight.from, flight.edge);
  while (flight && wind && !isClear) {
    if (!flight.goal || isNear(situation, flight.goal)) {
      flight.goal = { polygon: groundToward(situation, across(wind, flight.side), STRETCH), merit: 0 };
    }
    const end = flight.goal.polygon < 0 ? -1 : searchToward({ ...situation, passes: isOpen }, flight.goal);
    if (end >= 0) return { reason: `avoiding ${flight.scent}`, step: stepAlong(situation, field.search.routeTo(end)) };
    flight.goal = undefined;
    // A wall turns it back once. Hemmed in on both sides, it makes the best of the ground.
    if (!danger) break;
    if (flight.hasTurned) return undefined;
    [flight.side, flight.hasTurned] = [-flight.side, true];
  }
  return (memory.flight = undefined);
}

/** In the air, or as drift that covers all the ground in reach of its nose. */
function dangerOnTheWind({
  field,
  memory,
  position,
  readings,
  tuning,
  nose,
}: Situation): Pick<Airborne, 'scent' | 'rise'> | undefined {
  const airborne = sniffAir(field, readings[0], (scent) => tuning.avoid.includes(scent), nose);
  if (airborne || !upwindOf(field.groundWind)) return airborne;
  const notes = readings.flatMap(({ polygon }) => memory.shunned.get(polygon) ?? []);
  if (notes.length < readings.length) return undefined;
  const mean = notes.reduce((sum, { strength }) => sum + strength, 0) / notes.length;
  const [x, z] = (['x', 'z'] as const).map((axis) =>
    readings.reduce(
      (sum, { polygon }, at) => sum + (notes[at].strength - mean) * (field.centreOf(polygon)[axis] - position[axis]),
      0,
    ),
  );
  return { scent: notes[0].scent, rise: { x, z } };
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
