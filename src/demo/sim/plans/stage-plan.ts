import type { Point } from 'navscent';
import type { Ground } from '../../level/ground.js';
import { Area, type AreaVolume } from '../../level/level.js';
import { Prey, SteeredFox } from '../animals/prey.js';
import type { Commanded } from '../commands.js';
import { Terrain, type Spot } from '../ground/terrain.js';
import { ahead, bearing, between, gap, lengthOf } from '../space.js';
import type { PlanView } from '../view.js';
import { shifted, type Plan } from './plan.js';

/** Metres across and up within which a point must have ground. One that was typed may not know the ground's height. */
const REACH = { across: 2, up: 8 };
/** Metres: half a door's thickness, how far it reaches into its posts, and how near it must be to a gate to take its place. */
const DOOR = { depth: 0.5, overlap: 0.6, isGate: 1.5 };
/** Metres up and down that paint reaches: less than a storey. A wide patch reaches further, over hills. */
const PAINT = { height: 1.2, perRadius: 0.2, corners: 16 };
const GARLIC_RADIUS = 2;
/** A quarry that takes so many times as long as it should, and so many seconds more, is held up for good. */
const TOO_LONG = { times: 2, seconds: 30, most: 1800 };

/** The ground with a plan's paint and doors built into its navmesh. */
export function groundFor(given: Plan, ground: Ground): Ground {
  const { level } = ground;
  const { surfaces, doors } = shifted(given, level);
  if (surfaces.length + doors.length === 0) return ground;
  const terrain = new Terrain(ground);
  const heightAt = (point: Point): number => (groundNear(terrain, point)?.position ?? point).y;
  const paint = surfaces.map(({ kind, at, radius }): AreaVolume => {
    const y = heightAt(at);
    const height = PAINT.height + PAINT.perRadius * radius;
    const rim = Array.from({ length: PAINT.corners }, (_, corner) =>
      ahead(at, (2 * Math.PI * corner) / PAINT.corners, radius),
    );
    return { area: Area[kind], outline: rim.map(({ x, z }) => [x, z]), minY: y - height, maxY: y + height };
  });
  const gates = doors.map((door, index) => {
    const y = heightAt(between(door.from, door.to, 0.5));
    return { name: `door ${index + 1}`, from: { ...door.from, y }, to: { ...door.to, y } };
  });
  const doorways = gates.map(({ from, to }): AreaVolume => {
    const way = bearing(from, to);
    const [left, right] = [ahead(from, way, -DOOR.overlap), ahead(to, way, DOOR.overlap)];
    const corners = [left, right, right, left].map((post, at) =>
      ahead(post, way + Math.PI / 2, at < 2 ? DOOR.depth : -DOOR.depth),
    );
    return {
      area: Area.gate,
      outline: corners.map(({ x, z }) => [x, z]),
      minY: from.y - PAINT.height,
      maxY: from.y + PAINT.height,
    };
  });
  terrain.destroy();
  const kept = level.gates.filter((gate) => !gates.some((door) => isSameDoor(gate, door)));
  return ground.repainted([...paint, ...doorways], [...gates, ...kept]);
}

const groundNear = (terrain: Terrain, point: Point): Spot | undefined =>
  terrain.snap(point, REACH.across) ?? terrain.snap(point, REACH.up);

export function isSameDoor(...doors: { from: Point; to: Point }[]): boolean {
  const [one, other] = doors.map(({ from, to }) => between(from, to, 0.5));
  return gap(one, other) < DOOR.isGate;
}

/** Puts everything of a plan in its place, on the ground of `groundFor`. What has no place is left out, and named. */
export function stagePlan(given: Plan, world: Commanded, isSteered: boolean): PlanView {
  const { terrain, barriers, sources, population, settings } = world;
  const { level } = terrain.ground;
  const plan = shifted(given, level);
  const faults: string[] = [];
  if (plan.level !== undefined && plan.level !== level.name)
    faults.push(`This plan was made for ${plan.level}, not ${level.name}`);
  const spotFor = (name: string, point: Point): Spot | undefined => {
    const spot = groundNear(terrain, point);
    if (spot && gap(spot.position, { ...point, y: spot.position.y }) <= REACH.across) return spot;
    return void faults.push(`${name} is off the walkable ground`);
  };
  /** The points that can be walked to in turn. */
  const walk = (name: string, points: readonly Point[], start?: Spot): Point[] =>
    points.flatMap((point, index) => {
      const spot = spotFor(`Point ${index + 1} of ${name}`, point);
      start ??= spot;
      if (!spot || !start) return [];
      if (terrain.regionOf(spot.ref) === terrain.regionOf(start.ref)) return spot.position;
      faults.push(`There is no way through to point ${index + 1} of ${name}`);
      return [];
    });

  plan.surfaces.forEach(
    ({ kind, at, radius }, index) =>
      terrain.snap(at, radius + REACH.across) ?? spotFor(`Patch ${index + 1}, of ${kind},`, at),
  );
  plan.doors.forEach(({ from, to }, index) => spotFor(`Door ${index + 1}`, between(from, to, 0.5)));
  const things = plan.things.flatMap(({ kind, at }, index) => {
    const spot = spotFor(`Thing ${index + 1}, the ${kind},`, at);
    return spot ? { kind, at: spot.position } : [];
  });
  const crates = things.filter(({ kind }) => kind === 'crate');
  if (crates.length > 0) barriers.setCrates(crates.map(({ at }) => at));
  plan.doors.forEach(({ closed }, index) => closed && barriers.setGate(index, false));
  for (const { kind, at } of things) {
    if (kind === 'crate') continue;
    // Nothing wears off, and garlic stays as if it had just been trampled.
    const [radius, age] = kind === 'garlic' ? [GARLIC_RADIUS, -Infinity] : [];
    sources.add(kind, groundNear(terrain, at) ?? terrain.nearestRoomy(at), radius, Infinity, age);
  }

  plan.hounds.forEach(({ at, patrol }, index) => {
    const spot = spotFor(`Hound ${index + 1}`, at);
    if (spot) population.postHound(spot.position, walk(`hound ${index + 1}'s patrol`, patrol, spot));
  });
  const route = walk('the route', plan.route);
  if (route.length > 0) population.addPrey(route[0], plan.species, isSteered ? SteeredFox : Prey);
  const wayThrough = (points: readonly Point[]): Point[] =>
    points.flatMap((to, at) => (at > 0 ? terrain.path(points[at - 1], to).slice(1) : to));
  const way = wayThrough(route);
  const patrols = population.hounds.map(({ position, beat }) =>
    wayThrough([position, ...beat, ...beat.slice(0, beat.length > 2 ? 1 : 0)]),
  );
  const seconds = plan.stay + (TOO_LONG.times * lengthOf(way)) / Math.max(settings.preySpeed, 0.01) + TOO_LONG.seconds;
  return { plan, route, way, patrols, faults, timeLimit: isSteered ? TOO_LONG.most : Math.min(TOO_LONG.most, seconds) };
}
