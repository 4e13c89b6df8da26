import type { Point } from 'navscent';
import type { Level } from '../../level/level.js';
import { Forager } from '../animals/forager.js';
import { Hound } from '../animals/hound.js';
import type { Population } from '../animals/population.js';
import { Prey, SteeredFox } from '../animals/prey.js';
import { SteeredHound } from '../animals/steered-hound.js';
import type { Surroundings } from '../animals/surroundings.js';
import { between, distance, lengthOf } from '../basics/space.js';
import type { Barriers } from '../ground/barriers.js';
import { groundNear, REACH } from '../ground/planned-ground.js';
import type { PlacedSource } from '../ground/sources.js';
import type { Spot, Terrain } from '../ground/terrain.js';
import type { Plan, Stop } from '../plans/plan-schema.js';
import { isForAnotherLevel } from '../plans/plan.js';
import type { Kind } from '../plans/scenario.js';
import type { PlanView, WorldView } from '../view.js';
import { anyGrass, coverNearPack, drawRoute } from './chance.js';

/** Seconds that a chase may take when its plan sets no limit and has no home. */
export const TIME_LIMIT = 180;
/** A quarry that takes so many times as long as it should, and so many seconds more, is held up for good. */
const TOO_LONG = { times: 2, seconds: 30, most: 1800 };

export interface Stage extends Pick<Surroundings, 'terrain' | 'sources' | 'settings' | 'random'> {
  readonly barriers: Barriers;
  readonly population: Population;
}

/** Finds ground for the points of a plan, and names those that have none. */
class Surveyor {
  readonly faults: string[] = [];

  constructor(private readonly terrain: Terrain) {}

  spotFor(name: string, point: Point): Spot | undefined {
    const spot = groundNear(this.terrain, point);
    if (spot && distance(spot.position, { ...point, y: spot.position.y }) <= REACH.across) return spot;
    return void this.faults.push(`${name} is off the walkable ground`);
  }

  /** The stops that can be walked to in turn. */
  walk(name: string, stops: readonly Stop[], start?: Spot): Stop[] {
    return stops.flatMap((stop, index) => {
      const spot = this.spotFor(`Point ${index + 1} of ${name}`, stop);
      start ??= spot;
      if (!spot || !start) return [];
      if (this.terrain.regionOf(spot.ref) === this.terrain.regionOf(start.ref)) return { ...stop, ...spot.position };
      this.faults.push(`There is no way through to point ${index + 1} of ${name}`);
      return [];
    });
  }
}

/** Puts everything of a plan in its place, on the ground of `groundFor`. What has no place is left out, and named. */
export function stagePlan(plan: Plan, stage: Stage, steers: Kind['steers']): PlanView {
  const isSteered = steers === 'quarry';
  const { terrain, population, settings } = stage;
  const surveyor = new Surveyor(terrain);
  stageGround(plan, stage, surveyor);
  stageHounds(plan, stage, surveyor, steers === 'hound');
  const { route, headStart } = stageQuarry(plan, stage, surveyor, isSteered);
  stageOthers(plan, stage, surveyor);
  if (plan.restByChance) population.matchSettings();
  for (const deer of population.deer) deer.stampedes = plan.stampede;

  const wayThrough = (points: readonly Point[]): Point[] =>
    points.flatMap((to, at) => (at > 0 ? terrain.path(points[at - 1], to).slice(1) : to));
  const way = wayThrough(route);
  const patrols = population.hounds.map(({ position, orders: { patrol } }) =>
    wayThrough([position, ...patrol, ...patrol.slice(0, patrol.length > 2 ? 1 : 0)]),
  );
  const waits = route.reduce((sum, { stay = 0 }) => sum + stay, plan.stay);
  const walk = waits + (TOO_LONG.times * lengthOf(way)) / Math.max(settings.preySpeed, 0.01) + TOO_LONG.seconds;
  const usual = plan.escape === 'home' ? Math.min(TOO_LONG.most, isSteered ? Infinity : walk) : TIME_LIMIT;
  return { plan, route, way, patrols, faults: surveyor.faults, headStart, timeLimit: plan.timeLimit ?? usual };
}

/** All that is amiss with the viewer's plan on a level. */
export function faultsIn({ scenario, staged, hounds, score }: WorldView, level: Level): string[] {
  const { plan } = scenario;
  const isUnhunted = score.subject && hounds.length === 0 && !plan.others.some((one) => one.afterwards === 'forages');
  return [
    ...(isForAnotherLevel(plan, level) ? [`This plan was made for ${plan.level}, not ${level.name}`] : []),
    ...staged.faults,
    ...(isUnhunted ? ['This plan has no hounds, so nothing hunts the quarry'] : []),
  ];
}

function stageGround(plan: Plan, { terrain, barriers, sources }: Stage, surveyor: Surveyor): void {
  plan.surfaces.forEach(
    ({ kind, at, radius }, index) =>
      terrain.snap(at, radius + REACH.across) ?? surveyor.spotFor(`Patch ${index + 1}, of ${kind},`, at),
  );
  plan.doors.forEach(({ from, to }, index) => surveyor.spotFor(`Door ${index + 1}`, between(from, to, 0.5)));
  const placed = plan.things.flatMap((thing, index) => {
    const spot = surveyor.spotFor(`Thing ${index + 1}, the ${thing.kind},`, thing.at);
    return spot ? { ...thing, at: spot.position } : [];
  });
  const crates = placed.flatMap(({ kind, at }) => (kind === 'crate' ? at : []));
  if (crates.length > 0) barriers.setCrates(crates);
  barriers.gates.forEach(({ number }, index) => {
    if (number === undefined ? plan.doors[index].closed : plan.shut.includes(number)) barriers.setGate(index, false);
  });
  const smelly = placed.filter((thing): thing is PlacedSource => thing.kind !== 'crate');
  sources.stage(smelly.map((thing) => [thing, groundNear(terrain, thing.at) ?? terrain.nearestRoomy(thing.at)]));
}

/** Those that are left to chance start beside the first, and share its round. */
function stageHounds(plan: Plan, stage: Stage, surveyor: Surveyor, isSteered: boolean): void {
  const { population, settings, terrain, random } = stage;
  const count = plan.restByChance ? Math.max(settings.hounds, Number(isSteered)) : plan.hounds.length;
  const breed = (): typeof Hound => (isSteered && population.hounds.length === 0 ? SteeredHound : Hound);
  plan.hounds.slice(0, count).forEach(({ at, ...orders }, index) => {
    const spot = surveyor.spotFor(`Hound ${index + 1}`, at);
    if (!spot) return;
    const patrol = surveyor.walk(`hound ${index + 1}'s patrol`, orders.patrol, spot);
    population.addHound(spot.position, { ...orders, patrol }, breed());
  });
  while (plan.restByChance && population.hounds.length < count) {
    const { patrol = [], hunts } = population.hounds.at(0)?.orders ?? {};
    const isLone = plan.stampede || population.hounds.length === 0;
    population.addHound(isLone ? anyGrass(terrain, random) : undefined, { patrol, hunts }, breed());
  }
}

function stageQuarry(
  plan: Plan,
  stage: Stage,
  surveyor: Surveyor,
  isSteered: boolean,
): Pick<PlanView, 'route' | 'headStart'> {
  const { population, settings, random } = stage;
  const drawn = plan.randomRoute && drawRoute(plan.randomRoute, stage);
  const route = drawn?.route ?? surveyor.walk('the route', plan.route);
  const headStart = drawn?.seconds ?? plan.headStart;
  const breaksCover = plan.route.length === 0 && plan.afterwards === 'roams';
  const isLeftOut = plan.restByChance && settings.prey === 0 && !isSteered;
  if (isLeftOut || (route.length === 0 && !breaksCover)) return { route: [], headStart };

  const species = plan.species === 'either' ? random.pick(['fox', 'fox', 'hare'] as const) : plan.species;
  const quarry = population.addPrey(route.at(0) ?? coverNearPack(stage), species, isSteered ? SteeredFox : Prey);
  if (plan.wounded) quarry.wound();
  // One with a home stays there, and crouches only if it must lie up.
  const atHome = plan.stay > 0 && plan.afterwards !== 'rests' ? 'hides' : 'rests';
  quarry.follow(route.slice(1), plan.escape === 'home' && !breaksCover ? atHome : plan.afterwards);
  quarry.spoilt = drawn?.spoilt ?? (plan.gap && { from: plan.gap[0], to: plan.gap[1], by: 'gap' });
  return { route, headStart };
}

function stageOthers(plan: Plan, { population, settings }: Stage, surveyor: Surveyor): void {
  plan.others.forEach(({ species, at, route, afterwards = 'roams', heading }, index) => {
    const isFull =
      species === 'deer' ? population.deer.length >= settings.bystanders : population.prey.length >= settings.prey;
    const name = `Animal ${index + 1}, the ${species},`;
    const spot = plan.restByChance && isFull ? undefined : surveyor.spotFor(name, at);
    if (!spot) return;
    if (species === 'deer') return population.addDeer(spot.position).face(heading);
    const prey = population.addPrey(spot.position, species, afterwards === 'forages' ? Forager : Prey);
    prey.follow(surveyor.walk(`animal ${index + 1}'s route`, route, spot), afterwards);
    prey.face(heading);
    prey.wanted &&= plan.stampede;
  });
}
