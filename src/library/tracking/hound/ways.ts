// The ways that a quarry may have gone from where it was last known to be. They keep to the ground, so walls turn them and
// doorways gather them.
import { groundDistance, headingOf, type Heading, type Point } from '../../scent/point.js';
import type { FieldView } from '../../scent/reading/field-view.js';

/** The polygon under each of a way's marks. The first is next to its start, and the rest lie evenly along it. */
export type Way = readonly number[];

/** Metres between marks, how many a way has, and how many of them make a straight leg. */
export const MARKS = { spacing: 4, count: 12, perLeg: 3 };
/** Radians within which half of all turns stay: off the trail's heading, and from one leg to the next. */
const TURNS = { first: 0.38, firstIfCoarse: 0.55, later: 0.2 };
/** Metres ahead on its line that it aims for, which brings it back to that line after an obstacle. */
const AIMS_AHEAD = 2;
/** The last `polygons` that it has crossed, which it enters again only from a dead end, and the `marks` that it must get clear of. */
const RECALLS = { polygons: 24, marks: 4 };
/** Polygons after which a way that only mills about in a corner is marked all the same, so that it ends. */
const MILLS = 20;
/** Its multiples fill the range from 0 to 1 evenly, however many are taken. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** m² from which a polygon gives a trail's heading only roughly, and ways may miss it. */
const COARSE = 10;

export const isCoarse = (field: FieldView, polygon: number): boolean => field.graph.area(field.refOf(polygon)) > COARSE;

/** Where ways start. Without a heading they go all round. */
export interface Start {
  readonly polygon: number;
  readonly point: Point;
  readonly heading?: Heading;
  readonly seed: number;
}

/** A straight stretch, as the quarry would run it if nothing were in the way. */
interface Leg {
  readonly from: Point;
  readonly heading: Heading;
}

/** The way with some number, which is the same each time, and how many polygons it crosses. Number 0 sets off straight on. */
export function drawWay(field: FieldView, start: Start, number: number): { way: Way; steps: number } {
  const share = (0.5 + number * GOLDEN) % 1;
  const usual = isCoarse(field, start.polygon) ? TURNS.firstIfCoarse : TURNS.first;
  const firstTurn = start.heading ? turnAt(share, usual) : 2 * Math.PI * (share + chance(start.seed));
  let leg: Leg = { from: start.point, heading: turned(start.heading ?? { x: 0, z: 1 }, firstTurn) };
  const [way, places, crossed] = [[] as number[], [] as Point[], [start.polygon]];
  for (let [at, sinceMark] = [start.point, 0]; way.length < MARKS.count; sinceMark++) {
    const polygon = stepFor(field, crossed, at, pointAlong(leg, at, AIMS_AHEAD));
    if (polygon < 0) break;
    crossed.push(polygon);
    at = field.centreOf(polygon);
    // A large polygon takes several marks.
    const marks =
      way.length === 0 ? 1 : Math.floor(gapTo(places, at) / MARKS.spacing + 0.2) || Number(sinceMark > MILLS);
    if (marks === 0) continue;
    const legs = Math.floor(way.length / MARKS.perLeg);
    for (let mark = 0; mark < marks && way.length < MARKS.count; mark++) way.push(polygon);
    if (places.push(at) > RECALLS.marks) places.shift();
    sinceMark = 0;
    if (Math.floor(way.length / MARKS.perLeg) > legs)
      leg = nextLeg(leg, at, turnAt(chance(start.seed + number + way.length * GOLDEN), TURNS.later));
  }
  return { way, steps: crossed.length };
}

/** A way keeps to its line, which the polygons' centres only straddle, unless something has turned it well off that. */
function nextLeg(leg: Leg, at: Point, turn: number): Leg {
  const foot = pointAlong(leg, at, 0);
  return groundDistance(foot, at) > MARKS.spacing
    ? { from: at, heading: turned(headingOf(leg.from, at) ?? leg.heading, turn) }
    : { from: foot, heading: turned(leg.heading, turn) };
}

/** The point of a leg that is so many metres ahead of a place beside it. */
function pointAlong({ from, heading }: Leg, at: Point, ahead: number): Point {
  const metres = Math.max(0, (at.x - from.x) * heading.x + (at.z - from.z) * heading.z) + ahead;
  return { x: from.x + heading.x * metres, y: at.y, z: from.z + heading.z * metres };
}

/** The neighbour that lies most nearly towards a point, or −1 if there is none. */
function stepFor(field: FieldView, crossed: readonly number[], at: Point, aim: Point): number {
  const reach = groundDistance(at, aim);
  let [best, bestFit] = [-1, -Infinity];
  for (const link of field.linksOf(crossed[crossed.length - 1])) {
    const polygon = field.targetOf(link);
    const centre = field.centreOf(polygon);
    const towards = (centre.x - at.x) * (aim.x - at.x) + (centre.z - at.z) * (aim.z - at.z);
    let fit = towards / (groundDistance(at, centre) * reach || 1);
    if (fit <= bestFit) continue;
    const back = crossed.length - crossed.lastIndexOf(polygon);
    if (back <= Math.min(RECALLS.polygons, crossed.length)) fit -= 2 * (RECALLS.polygons + 1 - back);
    if (fit > bestFit && !field.isBarred(link, at)) [best, bestFit] = [polygon, fit];
  }
  return best;
}

const gapTo = (places: readonly Point[], at: Point): number =>
  places.reduce((gap, place) => Math.min(gap, groundDistance(place, at)), Infinity);

function turned({ x, z }: Heading, radians: number): Heading {
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
  return { x: x * cos + z * sin, z: z * cos - x * sin };
}

/** For even shares from 0 to 1: mostly slight turns, with a few of every size up to right about. */
const turnAt = (share: number, usual: number): number =>
  2 * Math.atan(Math.tan(usual / 2) * Math.tan(Math.PI * (share - 0.5)));

/** From 0 to 1, and unlike that of any other key. */
const chance = (key: number): number => Math.abs(Math.sin(key * 78.233 + 1) * 10_000) % 1;
