// A cast is a search for a trail. It widens from one spot, the origin, and leans the way that the trail was going.
import { distance, headingOf, type Point } from '../../scent/point.js';
import { frontFor, type Cast } from '../memory.js';
import type { Situation } from '../situation.js';
import { defaultTuning } from '../tracker-options.js';
import { lookAround } from './route.js';

/** Metres of rank that one metre of walking is worth: higher makes longer passes and fewer turns. */
const WALK_COST = 0.35;
/** A trail that runs into a strong or shunned scent is likely to come out at its far side, so ground beside one ranks as nearer. */
const BESIDE_STINK = 0.25;
/** The quarry may have left the last scented polygon by any side, so distance within it counts for little. */
const WITHIN_LAST = 0.25;
/** Polygons round the origin whose distance it knows by the way there, walls included. Others count as the crow flies. */
const SURVEYED = 64;
/** A lone hound looks all round; one with company keeps to its own side. */
const LONE_BIAS = 1.1;
const PACK_BIAS = 2.5;
/** Radians off the trail's heading, by how many packmates were casting already. */
const PACK_TURNS = [0, 1.5, -1.5, Math.PI, 0.75, -0.75, 2.3, -2.3];
/**
 * A trail that has kept `within` some metres of a line probably goes straight on. From `short` to `long` metres of that,
 * more and more of the way ahead is left out of a rank, up to `discount`.
 */
const STRAIGHT = { within: 3, short: 10, long: 18, discount: 0.7 };
/** Of its patience: how long a search with no trail stays near its start. After that it ranges, as trails are long. */
const NEARBY_SHARE = 0.3;
/** Metres of each leg when ranging. */
const LEG = 14;

/** Starts where the trail was lost, or here if there was none. */
function beginCast(situation: Situation): Cast {
  const { memory, position, tuning, pack } = situation;
  const company = pack?.companyOf(memory) ?? { near: 0, casting: 0 };
  const run = lastStraight(memory.line);
  const [start = position, origin = position] = [run.at(0), run.at(-1)];
  const heading = headingOf(start, origin);
  const straightness = (distance(start, origin) - STRAIGHT.short) / (STRAIGHT.long - STRAIGHT.short);
  const trust = company.casting > 0 ? 0 : Math.min(1, Math.max(0, straightness));
  const lean = Math.sin(tuning.seed * 12.9898) * 0.25;
  const base = heading ? Math.atan2(heading.x, heading.z) + lean * (1 - trust) : lean * 4 * Math.PI;
  const angle = base + PACK_TURNS[company.casting % PACK_TURNS.length];
  const bias = company.near > 0 ? PACK_BIAS : heading ? LONE_BIAS : 0.1;
  return { origin, heading: { x: Math.sin(angle), z: Math.cos(angle) }, bias, trust, ...survey(situation, origin) };
}

/**
 * The unsniffed polygon nearby that best widens the cast for the least walking. Where all is sniffed, it is the one that
 * was sniffed longest ago, which leads out of a dead end. −1 when the hound can go nowhere.
 */
export function nextGuess(situation: Situation): number {
  const { field, memory, here, now, position, tuning } = situation;
  const { sniffed, line } = memory;
  const searchedFor = now - (memory.progressAt ?? now);
  const ranges = line.length === 0 && searchedFor > NEARBY_SHARE * Math.min(tuning.patience, defaultTuning.patience);
  let cast = (memory.cast ??= beginCast(situation));
  if (ranges) {
    const heading = headingOf(cast.origin, position) ?? cast.heading;
    cast = memory.cast = { origin: position, heading, bias: PACK_BIAS, trust: 0, ...survey(situation, position) };
  }
  const scoreOf = (polygon: number): number => {
    const rank = rankOf(field.closestOn(polygon, cast.origin), cast.walks.get(polygon), cast);
    // A ranging search takes nearer ground only when there is none a whole leg away.
    if (ranges) return Math.max(rank, 3 * LEG - 2 * rank);
    const isBesideStink = field.linksOf(polygon).some((link) => sniffed.get(field.targetOf(link))?.pungent);
    return isBesideStink ? rank * BESIDE_STINK : rank;
  };

  const best = { polygon: -1, score: Infinity };
  const stalest = { polygon: -1, time: Infinity };
  lookAround(situation, {
    visit(polygon, walk) {
      const time = sniffed.get(polygon)?.time ?? -Infinity;
      if (time < stalest.time && polygon !== here) Object.assign(stalest, { polygon, time });
      const score = time === -Infinity && field.takesScent(polygon) ? scoreOf(polygon) + WALK_COST * walk : Infinity;
      if (score < best.score) Object.assign(best, { polygon, score });
      return (ranges ? LEG : 0) + WALK_COST * walk >= best.score;
    },
  });
  if (best.polygon >= 0) return best.polygon;
  sniffed.delete(stalest.polygon);
  return stalest.polygon;
}

/** How far the quarry would have had to go to set foot on each polygon nearby. */
function survey({ field, memory, here, passes }: Situation, origin: Point): Pick<Cast, 'walks' | 'radius'> {
  const lastScented = memory.line.length > 0 ? (frontFor(memory)?.polygon ?? -1) : -1;
  const walks = new Map<number, number>();
  let radius = 0;
  const visit = (polygon: number, walk: number): boolean => walks.set(polygon, (radius = walk)).size === SURVEYED;
  field.walkFrom(lastScented < 0 ? here : lastScented, origin, { passes, visit }, WITHIN_LAST);
  return { walks, radius };
}

/** Roughly, the metres of widening after which the cast gets to a point, given the walk there if that is known. */
function rankOf(point: Point, walk: number | undefined, { origin, heading, bias, trust, radius }: Cast): number {
  const [x, z] = [point.x - origin.x, point.z - origin.z];
  const straight = Math.sqrt(x * x + z * z) || 1;
  // The cosine and sine of the angle off the heading.
  const [ahead, aside] = [(x * heading.x + z * heading.z) / straight, (x * heading.z - z * heading.x) / straight];
  const counted = ahead > 0 ? Math.sqrt((ahead * (1 - trust * STRAIGHT.discount)) ** 2 + aside ** 2) : 1;
  return (walk ?? Math.max(radius, distance(point, origin))) * counted * (1 + (bias * (1 - ahead)) / 2);
}

/** The end of a trail, for as far back as it runs straight, and at least its last three points. */
function lastStraight(line: readonly Point[]): readonly Point[] {
  const isStraight = (run: readonly Point[]): boolean => {
    const way = headingOf(run[0], run[run.length - 1]);
    const offBy = ({ x, z }: Point): number =>
      way ? Math.abs((x - run[0].x) * way.z - (z - run[0].z) * way.x) : Infinity;
    return run.every((point) => offBy(point) < STRAIGHT.within);
  };
  let points = 3;
  while (points < line.length && isStraight(line.slice(-points - 1))) points++;
  return line.slice(-points);
}
