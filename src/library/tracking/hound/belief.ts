// Where a lost trail goes on. The hound holds some ways that the quarry may have gone, and weighs each mark of each way by
// what it and its packmates have sniffed.
import { distance, headingOf, type Point } from '../../scent/point.js';
import type { FieldView } from '../../scent/reading/field-view.js';
import { drawWay, isCoarse, MARKS, type Start, type Way } from './ways.js';

export interface Belief {
  readonly start: Start;
  /** Earlier sniffs rule nothing out. */
  readonly since: number;
  readonly ways: Way[];
  /** By polygon: the weight of ground near its start that the ways may all miss. It is left out of the first guess. */
  nearby?: Map<number, number>;
}

/** A patch of ground about as wide as a nose sweeps, and the belief that a trail can be smelled on it. */
export interface Spot {
  weight: number;
  /** Its likeliest polygon, and the weight of that. */
  polygon: number;
  most: number;
}

/** A hound, as far as a belief needs to know it. `pungent` ground would have masked a trail. */
interface Sniffer {
  readonly sniffed: ReadonlyMap<number, { readonly time: number; readonly pungent: boolean }>;
}

const WAYS = 64;
/** Chances from one mark to the next: that a trail breaks for no cause that the ground shows, that it resumes, and that it ends. */
const CHANCES = { breaks: 0.05, resumes: 0.06, ends: 0.2 };
/** Most breaks are short, so within a way's first marks the trail is likelier to resume. */
const SHORT_BREAK = { marks: 4, resumes: 0.1 };
/** A trail may merely skip a sliver or a cut corner: the most metres, and the weight of a polygon that is so near. */
const SKIP = { metres: 0.7, weight: 0.3 };
/**
 * Ways go from centre to centre, so among large polygons they miss whole ones. Each of the nearest `count` has a weight of its
 * own, which falls to a third over so many metres. That is whole where it and the largest of them are about so many m², and
 * a `least` share if it is coarse. On a fine mesh it is next to nothing, or the hound would comb every cell before it tried ahead.
 */
const NEARBY = { count: 48, weight: 0.04, metres: 10, area: 100, least: 0.025 };
/** Metres across a spot, and up it. */
const SPOT = { width: 7, height: 4 };
/** Metres of a trail's end that give its heading. */
const LAST_STRETCH = 9;

/** It starts at the last of the places where the quarry is known to have been, or else at the hound. */
export function beliefFrom(field: FieldView, places: readonly Point[], seed: number, since: number): Belief {
  const point = places[places.length - 1];
  const before = places.findLast((place) => distance(place, point) >= LAST_STRETCH) ?? places[0];
  const start = { polygon: field.nearest(point, Infinity), point, heading: headingOf(before, point), seed };
  return { start, since, ways: [] };
}

/** The polygons that all but touch the one where it starts. */
function skipsFrom(field: FieldView, { polygon: last, point }: Start): Set<number> {
  const [skips, isWalkable] = [new Set([last]), field.walkableFrom(point)];
  const isNear = (corner: Point): boolean => distance(field.closestOn(last, corner), corner) < SKIP.metres;
  for (const from of skips) {
    for (const link of field.linksOf(from)) {
      if (skips.has(field.targetOf(link)) || !isWalkable(from, link)) continue;
      const { left, right } = field.portalOf(from, link);
      if (isNear(left) || isNear(right)) skips.add(field.targetOf(link));
    }
  }
  return skips;
}

function groundNear(field: FieldView, start: Start): Map<number, number> {
  const areas = new Map<number, number>();
  const visit = (polygon: number): boolean =>
    areas.set(polygon, field.graph.area(field.refOf(polygon))).size === NEARBY.count;
  field.search.spread(start.polygon, { radius: Infinity, passes: field.walkableFrom(start.point), visit });
  const [nearby, largest] = [new Map<number, number>(), Math.max(...areas.values())];
  areas.forEach((area, polygon) => {
    const toEdge = Math.max(0, distance(start.point, field.centreOf(polygon)) - Math.sqrt(area) / 2);
    const size = Math.min(
      1,
      Math.max((area * largest) / NEARBY.area ** 2, isCoarse(field, polygon) ? NEARBY.least : 0),
    );
    nearby.set(polygon, NEARBY.weight * size * Math.exp(-toEdge / NEARBY.metres));
  });
  return nearby;
}

/** Works out more of it, so that no one decision pays for all: a few ways, the ground nearby, and then more ways. */
export function growBelief(field: FieldView, belief: Belief, polygons: number): void {
  const { start, ways } = belief;
  if (ways.length > 0 && !belief.nearby) return void (belief.nearby = groundNear(field, start));
  for (let left = polygons; left > 0 && ways.length < WAYS;) {
    const { way, steps } = drawWay(field, start, ways.length);
    ways.push(way);
    left -= steps;
  }
}

export const isGrown = ({ ways }: Belief): boolean => ways.length >= WAYS;

/** Whether a point lies beyond the reach of all its ways. */
export const isFarFrom = ({ start }: Belief, point: Point): boolean =>
  distance(start.point, point) > MARKS.count * MARKS.spacing;

/** What some noses have made of a polygon. Ground that holds no scent, or where it would be masked, tells them nothing. */
export function verdictOn(
  field: FieldView,
  { since }: Belief,
  noses: readonly Sniffer[],
  polygon: number,
): 'empty' | 'blind' | 'untried' {
  if (!field.takesScent(polygon)) return 'blind';
  for (const { sniffed } of noses) {
    const sniff = sniffed.get(polygon);
    if (sniff && sniff.time >= since) return sniff.pungent ? 'blind' : 'empty';
  }
  return 'untried';
}

/**
 * Along each way the trail is laid, broken or ended, and cannot be laid on a mark that was sniffed empty. That is a hidden
 * Markov chain, and this is its forward-backward pass. A way that is blind from its start needs no break to explain why the
 * trail was lost, so it far outweighs the rest.
 */
export function spotsOf(field: FieldView, belief: Belief, noses: readonly Sniffer[]): Spot[] {
  const { breaks, ends } = CHANCES;
  const resumesAt = (mark: number): number => (mark < SHORT_BREAK.marks ? SHORT_BREAK : CHANCES).resumes;
  const stays = 1 - breaks - ends;
  const spots = new Map<number, Spot>();
  const [laidAt, isEmpty] = [new Float64Array(MARKS.count), new Uint8Array(MARKS.count)];
  const weigh = (weight: number, polygon: number): void => {
    if (verdictOn(field, belief, noses, polygon) === 'untried') addTo(spots, field.centreOf(polygon), polygon, weight);
  };
  for (const polygon of skipsFrom(field, belief.start)) weigh(SKIP.weight, polygon);
  belief.nearby?.forEach(weigh);
  for (const way of belief.ways) {
    let [laid, broken] = [1 / belief.ways.length, 0];
    for (let mark = 0; mark < way.length; mark++) {
      const verdict = verdictOn(field, belief, noses, way[mark]);
      isEmpty[mark] = Number(verdict === 'empty');
      const resumes = resumesAt(mark);
      const next = isEmpty[mark] ? 0 : laid * stays + broken * resumes;
      broken = laid * breaks + broken * (1 - resumes);
      laid = next;
      laidAt[mark] = verdict === 'untried' ? laid : 0;
    }
    // How well each of the two fits the sniffs further along the way.
    let [laidFits, brokenFits] = [1, 1];
    for (let mark = way.length - 1; mark >= 0; mark--) {
      if (laidAt[mark] > 0) addTo(spots, field.centreOf(way[mark]), way[mark], laidAt[mark] * laidFits);
      const [onward, resumes] = [isEmpty[mark] ? 0 : laidFits, resumesAt(mark)];
      laidFits = stays * onward + breaks * brokenFits + ends;
      brokenFits = resumes * onward + (1 - resumes) * brokenFits;
    }
  }
  return [...spots.values()];
}

function addTo(spots: Map<number, Spot>, { x, y, z }: Point, polygon: number, weight: number): void {
  // Spots that are 256 apart share a key, but no way is that long.
  const place = (metres: number, size: number): number => Math.round(metres / size) & 255;
  const key = place(x, SPOT.width) | (place(z, SPOT.width) << 8) | (place(y, SPOT.height) << 16);
  const spot = spots.get(key);
  if (!spot) return void spots.set(key, { polygon, weight, most: weight });
  spot.weight += weight;
  if (weight > spot.most) [spot.polygon, spot.most] = [polygon, weight];
}
