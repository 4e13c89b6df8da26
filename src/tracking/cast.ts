import { centreOf } from '../scent/geometry.js';
import type { Point } from '../scent/point.js';
import type { Cast, Heading } from './memory.js';
import { Search } from './search.js';
import type { Situation } from './situation.js';

/** Metres that a sweep first plans for, and at most. */
const FIRST_RADIUS = 24;
const LAST_RADIUS = 200;
/** Metres of rank that one metre of walking is worth: higher makes longer passes and fewer turns. */
const WALK_COST = 0.7;
/** A lone hound looks all round; one with company keeps to its own side. */
const LONE_BIAS = 0.8;
const PACK_BIAS = 2.5;
/** Radians off the trail's heading, by how many packmates were casting already. */
const PACK_TURNS = [0, 1.5, -1.5, Math.PI, 0.75, -0.75, 2.3, -2.3];
/** m/s at which a search with no trail leaves ground behind: trails are long, so it pays to range. */
const RANGING_SPEED = 0.4;

/** Starts a sweep from `origin`, leaning the way that the trail was going. */
export function beginCast({ memory, tuning, pack }: Situation, origin: Point, heading: Heading | undefined): Cast {
  const company = pack?.companyOf(memory) ?? { near: 0, casting: 0 };
  const lean = Math.sin(tuning.seed * 12.9898) * 0.25;
  const base = heading ? Math.atan2(heading.x, heading.z) + lean : lean * 4 * Math.PI;
  const angle = base + PACK_TURNS[company.casting % PACK_TURNS.length];
  const bias = company.near > 0 ? PACK_BIAS : heading ? LONE_BIAS : 0.1;
  return { origin, heading: { x: Math.sin(angle), z: Math.cos(angle) }, bias, radius: 0, ranks: new Map() };
}

/** The unsniffed polygon that best widens the sweep for the least walking, or −1 when there is none. */
export function nextGuess(situation: Situation, cast: Cast, ranging: boolean): number {
  const { store, memory } = situation;
  const leastRank = ranging ? RANGING_SPEED * (store.time - (memory.progressAt ?? store.time)) : 0;
  for (;;) {
    const { polygon, rank } = bestWithin(situation, cast, leastRank);
    // Ground beyond the radius ranks above the radius, so it might beat a guess that does too.
    if ((polygon >= 0 && rank <= cast.radius) || cast.radius >= LAST_RADIUS) return polygon;
    widen(situation, cast);
  }
}

function bestWithin(situation: Situation, cast: Cast, leastRank: number): { polygon: number; rank: number } {
  const { store, memory, here, passes } = situation;
  const isOpen = (polygon: number): boolean => !memory.sniffed.has(polygon) && store.takesScent(polygon);
  // Ground that a ranging search has left behind is its last resort.
  const costOf = (rank: number): number => (rank < leastRank ? 3 * leastRank - 2 * rank : rank);
  let lowest = Infinity;
  for (const [polygon, rank] of cast.ranks) if (costOf(rank) < lowest && isOpen(polygon)) lowest = costOf(rank);

  const best = { polygon: -1, rank: Infinity, score: Infinity };
  if (lowest === Infinity) return best;
  Search.on(store.graph.mesh).spread(here, {
    radius: 2 * cast.radius + FIRST_RADIUS,
    passes,
    visit(polygon, walk) {
      if (lowest + WALK_COST * walk >= best.score) return true;
      const rank = cast.ranks.get(polygon);
      const score = rank === undefined ? Infinity : costOf(rank) + WALK_COST * walk;
      if (score < best.score && isOpen(polygon)) Object.assign(best, { polygon, rank, score });
      return false;
    },
  });
  return best;
}

function widen({ store, passes, here }: Situation, cast: Cast): void {
  const { graph } = store;
  const { origin, heading, bias } = cast;
  const start = graph.nearest(origin, 4);
  cast.radius = Math.min(LAST_RADIUS, Math.max(FIRST_RADIUS, cast.radius * 1.5));
  cast.ranks.clear();
  Search.on(graph.mesh).spread(start < 0 ? here : start, {
    radius: cast.radius,
    passes,
    visit(polygon, walk) {
      const centre = centreOf(graph.mesh, polygon);
      const [x, z] = [centre.x - origin.x, centre.z - origin.z];
      const straight = Math.sqrt(x * x + z * z);
      const astern = heading && straight > 0 ? (1 - (x * heading.x + z * heading.z) / straight) / 2 : 0;
      // Walks between centres overstate open ground and straight lines ignore walls; the mean is fair to both.
      const nearEdge = Math.max(0, (walk + straight) / 2 - Math.sqrt(graph.mesh.areas[polygon]) / 2);
      cast.ranks.set(polygon, nearEdge * (1 + bias * astern));
    },
  });
}
