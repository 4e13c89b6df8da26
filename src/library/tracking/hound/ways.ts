// The ways that a quarry may have gone from where it was last known to be. They keep to the ground, so walls turn them and
// doorways gather them.
import { groundDistance, headingOf, type Heading, type Point } from '../../scent/point.js';
import type { FieldView } from '../../scent/reading/field-view.js';

/** The polygon under each of a way's marks, which lie evenly along it. */
export type Way = readonly number[];

export const P: Record<string, number> = { fall: 0, off: 4, aim: 2, ways: 48, marks: 14, spread: 0.35, bend: 0.15, leg: 3, breaks: 0.05, resumes: 0.15, ends: 0.06, spot: 6, near: 6, turn: 3, claim: 10, spent: 0.03, base: 7, budget: 1, ...JSON.parse(process.env.P ?? '{}') };

/** Metres between marks, how many a way has, and how many of them make a straight leg. */
export const MARKS = { spacing: 4, get count() { return P.marks }, get perLeg() { return P.leg } };
/** Radians within which half of all turns stay: off the trail's heading, and from one leg to the next. */
const TURNS = { get first() { return P.spread }, get later() { return P.bend } };
/** Metres ahead on its line that it aims for, which brings it back to that line after an obstacle. */
const AIMS_AHEAD = 4;
/** The last polygons that it has crossed, which it enters again only from a dead end. */
const RECALLS = 10;
/** Its multiples fill the range from 0 to 1 evenly, however many are taken. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Where ways start. Without a heading they go all round. */
export interface Start {
  readonly polygon: number;
  readonly point: Point;
  readonly heading?: Heading;
  readonly seed: number;
}

/** The way with some number, which is the same each time, and how many polygons it crosses. Number 0 sets off straight on. */
export function drawWay(field: FieldView, start: Start, number: number): { way: Way; steps: number } {
  const share = (0.5 + number * GOLDEN) % 1;
  let bearing = start.heading
    ? Math.atan2(start.heading.x, start.heading.z) + turnAt(share, TURNS.first)
    : 2 * Math.PI * (share + chance(start.seed));
  const [way, crossed] = [[] as number[], [start.polygon]];
  let [at, legStart, lastMark] = [start.point, start.point, start.point];
  let heading = { x: Math.sin(bearing), z: Math.cos(bearing) };
  for (let steps = 0; way.length < MARKS.count; steps++) {
    const ahead = Math.max(0, (at.x - legStart.x) * heading.x + (at.z - legStart.z) * heading.z) + P.aim;
    const polygon = stepFor(field, crossed, at, legStart.x + heading.x * ahead, legStart.z + heading.z * ahead);
    if (polygon < 0) break;
    crossed.push(polygon);
    at = field.centreOf(polygon);
    // One that only mills about in a corner is marked all the same, so that it ends.
    const marks = Math.floor(groundDistance(lastMark, at) / MARKS.spacing + 0.2) || Number(way.length === 0 || steps > RECALLS);
    if (marks === 0) continue;
    const leg = Math.floor(way.length / MARKS.perLeg);
    for (let mark = 0; mark < marks && way.length < MARKS.count; mark++) way.push(polygon);
    [lastMark, steps] = [at, 0];
    if (Math.floor(way.length / MARKS.perLeg) === leg) continue;
    // It keeps to its line, which the polygons' centres only straddle, unless something has turned it well off that.
    const along = (at.x - legStart.x) * heading.x + (at.z - legStart.z) * heading.z;
    const foot = { x: legStart.x + heading.x * along, y: at.y, z: legStart.z + heading.z * along };
    const isTurned = along <= 0 || groundDistance(foot, at) > P.off;
    const { x, z } = (isTurned && headingOf(legStart, at)) || heading;
    bearing = Math.atan2(x, z) + turnAt(chance(start.seed + number + way.length * GOLDEN), TURNS.later);
    [heading, legStart] = [{ x: Math.sin(bearing), z: Math.cos(bearing) }, isTurned ? at : foot];
  }
  return { way, steps: crossed.length };
}

/** The neighbour that lies most nearly towards a place, or −1 if there is none. */
function stepFor(field: FieldView, crossed: readonly number[], at: Point, x: number, z: number): number {
  const [aimX, aimZ] = [x - at.x, z - at.z];
  const reach = Math.sqrt(aimX * aimX + aimZ * aimZ);
  let [best, bestFit] = [-1, -Infinity];
  for (const link of field.linksOf(crossed[crossed.length - 1])) {
    const polygon = field.targetOf(link);
    const centre = field.centreOf(polygon);
    let fit = ((centre.x - at.x) * aimX + (centre.z - at.z) * aimZ) / (groundDistance(at, centre) * reach || 1);
    if (fit <= bestFit) continue;
    for (let back = Math.min(RECALLS, crossed.length); back > 0; back--)
      if (crossed[crossed.length - back] === polygon) fit -= 2 * (RECALLS + 1 - back);
    if (fit > bestFit && !field.isBarred(link, at)) [best, bestFit] = [polygon, fit];
  }
  return best;
}

/** For even shares from 0 to 1: mostly slight turns, with a few of every size up to right about. */
const turnAt = (share: number, usual: number): number =>
  2 * Math.atan(Math.tan(usual / 2) * Math.tan(Math.PI * (share - 0.5)));

/** From 0 to 1, and unlike that of any other key. */
const chance = (key: number): number => Math.abs(Math.sin(key * 78.233 + 1) * 10_000) % 1;
(globalThis as any).P = P;
