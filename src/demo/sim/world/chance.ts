// Where things go that a plan leaves to chance.
import type { Point } from 'navscent';
import { Area } from '../../level/level.js';
import type { Population } from '../animals/population.js';
import type { Spoilt } from '../animals/prey.js';
import type { Surroundings } from '../animals/surroundings.js';
import type { Random } from '../basics/random.js';
import { distance } from '../basics/space.js';
import type { Terrain } from '../ground/terrain.js';
import type { Plan, Stop } from '../plans/plan-schema.js';

/** Metres of walking from the pack at which a quarry breaks cover, and at most as the crow flies. */
const BREAKS_COVER = 7;
const FURTHEST = 24;
/** Metres of a random route, at least, if the level has the room; a shorter one would end inside its own gap. */
const SHORTEST_ROUTE = 60;
/** Seconds that walking one may take, at most. */
const LONGEST_WALK = 900;

type Land = Pick<Surroundings, 'terrain' | 'random' | 'sources' | 'settings'> & { readonly population: Population };

/** A trail that began on stone would be gone before the pack was let go. */
export function anyGrass(terrain: Terrain, random: Random): Point {
  return terrain.choose(random, (_, ref) => Number(terrain.graph.areaId(ref) !== Area.grass)).position;
}

/** Ground that the pack can reach before it is let go, and where a trail can be smelled. */
export function coverNearPack({ population, terrain, random, sources }: Land): Point | undefined {
  const pack = population.hounds.at(0)?.spot;
  if (!pack) return undefined;
  const cost = (centre: Point, ref: number): number =>
    Math.abs(terrain.walkBetween(pack.position, centre) - BREAKS_COVER) +
    (terrain.graph.areaId(ref) === Area.grass ? 0 : 40) +
    [...sources.all, ...population.deer.map(({ position }) => ({ position, radius: 0 }))].reduce(
      (sum, { position, radius }) => sum + 3 * Math.max(0, radius + 5 - distance(position, centre)),
      0,
    );
  return terrain.choose(random, cost, terrain.around(pack, FURTHEST)).position;
}

/** Three legs from where the pack stands, the seconds that they take, and the stretch of them that is spoilt. */
export function drawRoute(
  { rest, gap, stink }: NonNullable<Plan['randomRoute']>,
  { terrain, random, population, settings }: Land,
): { route: Stop[]; seconds: number; spoilt: Spoilt | undefined } {
  const start = population.hounds.at(0)?.position ?? anyGrass(terrain, random);
  // The lair is not where the hound starts, or it would be seen at once.
  const tooNear = (centre: Point): number => (distance(centre, start) < 15 ? 1 : 0);
  let stops: Point[] = [];
  let length = 0;
  for (let tries = 0; tries < 20 && length < SHORTEST_ROUTE; tries++) {
    stops = [start, ...[() => 0, () => 0, tooNear].map((cost) => terrain.choose(random, cost).position)];
    length = [1, 2, 3].reduce((sum, at) => sum + terrain.walkBetween(stops[at - 1], stops[at]), 0);
  }
  const metres = gap ?? stink;
  return {
    route: stops.map((stop, at) => (at === 1 ? { ...stop, stay: rest } : stop)),
    seconds: Math.min(LONGEST_WALK, length / settings.preySpeed + (rest ?? 0)),
    spoilt: metres ? { from: 0.8 * length, to: 0.8 * length + metres, by: gap ? 'gap' : 'stink' } : undefined,
  };
}
