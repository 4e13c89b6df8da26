import type { Point } from 'navscent';
import { Area } from '../../level/level.js';
import type { Habitat } from '../habitat.js';
import type { Leg } from '../movement/pilot.js';
import type { Population } from '../animals/population.js';
import { Forager } from '../animals/forager.js';
import { PatrolHound } from '../animals/patrol.js';
import { Prey, SteeredFox } from '../animals/prey.js';
import type { Place, PreyRole, RandomRoute, Scenario, Stop } from './scenario.js';
import { gap } from '../space.js';
import type { Spot, Terrain } from '../ground/terrain.js';

/** Metres of a random route, at least, if the level has the room; a shorter one would end inside its own gap. */
const SHORTEST_ROUTE = 60;

/** The ground at a scenario's place. Where floors overlap, the one nearest the level's zero. */
export function spotAt(terrain: Terrain, [x, z]: Place): Spot {
  const spot = terrain.snap({ x, y: 0, z }, 8);
  if (!spot) throw new Error(`There is no ground at ${x}, ${z}`);
  return spot;
}

/** Puts a scenario's cast in its places. */
export function stage(scenario: Scenario, habitat: Habitat, population: Population): void {
  const { terrain, random, settings } = habitat;
  // A trail that began on stone would be gone before the pack was let go.
  const holdsLittle = (_: Point, ref: number): number =>
    Number(settings.surfaces && terrain.graph.areaId(ref) !== Area.grass);
  const kennel = scenario.kennel ? spotAt(terrain, scenario.kennel) : terrain.choose(random, holdsLittle);
  const beat = scenario.beat?.map((place) => spotAt(terrain, place).position);
  placeSources(scenario, habitat, false);

  for (let index = 0; index < settings.hounds; index++) {
    const start = scenario.stampede ? terrain.choose(random, () => 0).position : population.beside(kennel.position);
    const hound = population.addHound(start, beat && PatrolHound);
    hound.beat = beat ?? [];
    hound.ownStrategy = scenario.strategies?.[index];
    hound.applySettings();
  }
  for (const role of scenario.prey ?? []) {
    if (population.prey.length < settings.prey || role.steered) castPrey(role, kennel, habitat, population);
  }
  if (scenario.herd && settings.bystanders > 0) population.addDeer(spotAt(terrain, scenario.herd).position);
  population.matchSettings();
  for (const deer of population.deer) deer.stampedes = scenario.stampede ?? false;
  habitat.sources.sowGarlic(random);
}

export function placeSources(scenario: Scenario, { terrain, sources }: Habitat, freshOnes: boolean): void {
  for (const { kind, at, radius, fresh = false } of scenario.sources ?? []) {
    if (fresh === freshOnes) sources.add(kind, spotAt(terrain, at), radius, Infinity);
  }
}

function castPrey(role: PreyRole, kennel: Spot, habitat: Habitat, population: Population): void {
  const { terrain } = habitat;
  const start = role.at ? spotAt(terrain, role.at) : kennel;
  const prey = population.addPrey(
    start.position,
    role.species,
    role.steered ? SteeredFox : role.forages ? Forager : Prey,
  );
  if (role.bystander) prey.wanted = false;
  if (role.gap) prey.spoilt = { from: role.gap[0], to: role.gap[1], by: 'gap' };
  const legs = role.route?.map((stop) => legTo(terrain, 'length' in stop ? { at: stop } : stop));
  if (legs) prey.script(legs.filter(({ leaping }) => !leaping || habitat.settings.leaps));
  if (role.randomRoute) layRandomRoute(prey, start, role.randomRoute, habitat);
}

function legTo(terrain: Terrain, { at, stay, ...rest }: Stop): Leg {
  return { ...rest, to: spotAt(terrain, at).position, stay: stay === 'for ever' ? Infinity : stay };
}

function layRandomRoute(prey: Prey, start: Spot, route: RandomRoute, { terrain, random }: Habitat): void {
  let stops: Spot[] = [];
  let length = 0;
  for (let tries = 0; tries < 20 && length < SHORTEST_ROUTE; tries++) {
    // The lair is not where the hound starts, or it would be seen at once.
    const tooNear = (centre: Point): number => (gap(centre, start.position) < 15 ? 1 : 0);
    stops = [start, terrain.choose(random, () => 0), terrain.choose(random, () => 0), terrain.choose(random, tooNear)];
    length = [1, 2, 3].reduce((sum, at) => sum + terrain.walkBetween(stops[at - 1].position, stops[at].position), 0);
  }
  prey.script([
    { to: stops[1].position, stay: route.rest },
    { to: stops[2].position },
    { to: stops[3].position, stay: Infinity },
  ]);
  const metres = route.gap ?? route.stink;
  if (metres) prey.spoilt = { from: 0.8 * length, to: 0.8 * length + metres, by: route.gap ? 'gap' : 'stink' };
}
