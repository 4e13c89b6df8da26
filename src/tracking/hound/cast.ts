import { closestOnSegment, distance, type Point } from '../../scent/point.js';
import type { Cast, Heading } from '../memory.js';
import { defaultTuning } from '../tracker-options.js';
import type { Situation } from '../situation.js';

/** Metres that a cast first plans for, and at most. */
const FIRST_RADIUS = 24;
const LAST_RADIUS = 200;
/** Metres of rank that one metre of walking is worth: higher makes longer passes and fewer turns. */
const WALK_COST = 0.35;
/** A trail that runs into a stink is likely to come out at its far side, so ground beside one ranks as nearer. */
const STINK_DISCOUNT = 0.25;
/** The quarry may have left the last scented polygon by any side, so distance within it counts for little. */
const WITHIN_LAST = 0.25;
/** A lone hound looks all round; one with company keeps to its own side. */
const LONE_BIAS = 1.1;
const PACK_BIAS = 2.5;
/** Radians off the trail's heading, by how many packmates were casting already. */
const PACK_TURNS = [0, 1.5, -1.5, Math.PI, 0.75, -0.75, 2.3, -2.3];
/** Of its patience: how long a search with no trail stays near its start. After that it ranges, as trails are long. */
const NEARBY_SHARE = 0.3;
/** Metres of each leg when ranging. */
const LEG = 14;

/** Starts a cast from `origin`, leaning the way that the trail was going. */
export function beginCast({ memory, tuning, pack }: Situation, origin: Point, heading: Heading | undefined): Cast {
  const company = pack?.companyOf(memory) ?? { near: 0, casting: 0 };
  const lean = Math.sin(tuning.seed * 12.9898) * 0.25;
  const base = heading ? Math.atan2(heading.x, heading.z) + lean : lean * 4 * Math.PI;
  const angle = base + PACK_TURNS[company.casting % PACK_TURNS.length];
  const bias = company.near > 0 ? PACK_BIAS : heading ? LONE_BIAS : 0.1;
  return { origin, heading: { x: Math.sin(angle), z: Math.cos(angle) }, bias, radius: 0, ranks: new Map() };
}

/** From the first of some points to the last. */
export function headingOf(line: readonly Point[]): Heading | undefined {
  if (line.length < 2) return undefined;
  const [x, z] = [line[line.length - 1].x - line[0].x, line[line.length - 1].z - line[0].z];
  const length = Math.sqrt(x * x + z * z);
  return length > 0 ? { x: x / length, z: z / length } : undefined;
}

/** The unsniffed polygon that best widens the cast for the least walking, or −1 when there is none. */
export function nextGuess(situation: Situation, cast: Cast, state: 'searching' | 'casting'): number {
  const { now, memory, tuning, position } = situation;
  const searchedFor = now - (memory.progressAt ?? now);
  const ranges =
    state === 'searching' && searchedFor > NEARBY_SHARE * Math.min(tuning.patience, defaultTuning.patience);
  if (ranges) {
    const heading = headingOf([cast.origin, position]) ?? cast.heading;
    Object.assign(cast, { origin: position, heading, bias: PACK_BIAS, radius: 0, ranks: new Map() });
  }
  const leastRank = ranges ? LEG : 0;
  for (;;) {
    const { polygon, rank } = bestWithin(situation, cast, leastRank);
    // Ground beyond the radius ranks above the radius, so it might beat a guess that does too.
    if ((polygon >= 0 && rank <= cast.radius) || cast.radius >= LAST_RADIUS) return polygon;
    widen(situation, cast);
  }
}

function bestWithin(situation: Situation, cast: Cast, leastRank: number): { polygon: number; rank: number } {
  const { field, memory, here, passes } = situation;
  const isOpen = (polygon: number): boolean => !memory.sniffed.has(polygon) && field.takesScent(polygon);
  const besideStink = rimOfStink(situation);
  // A ranging search takes nearer ground only when there is none a whole leg away.
  const costOf = (polygon: number, rank: number): number =>
    rank < leastRank ? 3 * leastRank - 2 * rank : rank * (besideStink.has(polygon) ? STINK_DISCOUNT : 1);
  let lowest = Infinity;
  for (const [polygon, rank] of cast.ranks) if (isOpen(polygon)) lowest = Math.min(lowest, costOf(polygon, rank));

  const best = { polygon: -1, rank: Infinity, score: Infinity };
  if (lowest === Infinity) return best;
  field.search.spread(here, {
    radius: 2 * cast.radius + FIRST_RADIUS,
    passes,
    visit(polygon, walk) {
      if (lowest + WALK_COST * walk >= best.score) return true;
      const rank = cast.ranks.get(polygon);
      const score = rank === undefined ? Infinity : costOf(polygon, rank) + WALK_COST * walk;
      if (score < best.score && isOpen(polygon)) Object.assign(best, { polygon, rank, score });
      return false;
    },
  });
  return best;
}

function rimOfStink({ field, memory }: Situation): Set<number> {
  const rim = new Set<number>();
  for (const [polygon, { pungent }] of memory.sniffed) {
    if (pungent) for (const link of field.linksOf(polygon)) rim.add(field.targetOf(link));
  }
  return rim;
}

/** Ranks ground by how far the quarry would have had to go to set foot on it, which centres misjudge on uneven meshes. */
function widen({ field, passes, here }: Situation, cast: Cast): void {
  const { origin, heading, bias } = cast;
  const start = field.nearest(origin, 4);
  const { search } = field;
  const doorways = new Map<number, Point>();
  const doorwayInto = (polygon: number): Point => doorways.get(search.linkInto(polygon)) ?? origin;
  cast.radius = Math.min(LAST_RADIUS, Math.max(FIRST_RADIUS, cast.radius * 1.5));
  cast.ranks.clear();
  search.spread(start < 0 ? here : start, {
    radius: cast.radius,
    passes,
    stride(from, link) {
      const entry = doorwayInto(from);
      const jump = field.jumpOf(link);
      const portal = jump ? { left: jump.to, right: jump.to } : field.portalOf(from, link);
      const exit = closestOnSegment(portal.left, portal.right, entry);
      doorways.set(link, exit);
      return distance(entry, exit) * (from === start ? WITHIN_LAST : 1);
    },
    visit(polygon, walk) {
      const doorway = doorwayInto(polygon);
      const [x, z] = [doorway.x - origin.x, doorway.z - origin.z];
      const straight = Math.sqrt(x * x + z * z);
      const astern = straight > 0 ? (1 - (x * heading.x + z * heading.z) / straight) / 2 : 0;
      cast.ranks.set(polygon, walk * (1 + bias * astern));
    },
  });
}
