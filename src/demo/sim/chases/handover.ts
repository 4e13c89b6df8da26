// How one chase of the endless hunt leads to the next.
import type { Point } from 'navscent';
import { Area } from '../../level/level.js';
import type { Commanded } from '../commands.js';
import { gap, wrapped } from '../space.js';
import type { AnimalView } from '../view.js';
import { rounded, roundedPoint, type Leftover } from './chase.js';

/** Metres of walking from the pack at which the next quarry breaks cover, and at most as the crow flies. */
const BREAKS_COVER = 7;
const FURTHEST = 24;
/** Seconds, at most, for which what was lying there spreads its scent again before the chase begins, and of each step of that. */
const RESPREAD = { seconds: 10, every: 0.5 };

/** All but the animal that `leaves`. */
export function leftoversOf({ population, sources, barriers, field }: Commanded, leaves: unknown): Leftover[] {
  const stays = (animal: AnimalView): boolean => animal !== leaves && animal.activity !== 'caught';
  return [
    ...population.all.filter(stays).map(({ species, position, heading }): Leftover => {
      return { type: 'animal', species, at: roundedPoint(position), heading: rounded(wrapped(heading)) };
    }),
    ...sources.all.flatMap(({ kind, position, radius, bornAt, endsAt, caughtAt }): Leftover[] => {
      const [age, lasts] = [field.time - bornAt, endsAt - bornAt].map(rounded);
      return caughtAt === undefined ? [{ type: 'source', kind, at: roundedPoint(position), radius, age, lasts }] : [];
    }),
    ...barriers.crates.map(({ position }): Leftover => ({ type: 'crate', at: roundedPoint(position) })),
    ...barriers.gates.flatMap(({ open }, index): Leftover[] => (open ? [] : [{ type: 'shut', index }])),
  ];
}

/** Puts back what was left, and a new quarry near the pack. */
export function takeOver(leftovers: readonly Leftover[], world: Commanded): void {
  const { population, sources, barriers, terrain, field, settings, random } = world;
  const all = <Type extends Leftover['type']>(type: Type): Extract<Leftover, { type: Type }>[] =>
    leftovers.filter((one): one is Extract<Leftover, { type: Type }> => one.type === type);
  // A link may come from another level, so no point is trusted to be on this one.
  const footing = (at: Point): Point => (terrain.snap(at) ?? terrain.nearestRoomy(at)).position;

  if (all('crate').length > 0) barriers.setCrates(all('crate').map(({ at }) => at));
  for (const { index } of all('shut')) barriers.setGate(index, false);
  const spread = Math.min(RESPREAD.seconds, Math.max(0, ...all('source').map(({ age }) => age)));
  for (const { kind, at, radius, age, lasts } of all('source')) {
    const spot = terrain.snap(at);
    if (spot) sources.add(kind, spot, radius, lasts, age - spread);
  }
  for (let left = spread; left > 0; left -= RESPREAD.every) {
    field.advance(Math.min(left, RESPREAD.every));
    sources.update();
  }

  const place = (...kinds: string[]): void => {
    for (const { species, at, heading } of all('animal').filter((one) => kinds.includes(one.species))) {
      const animal = population.add(species, footing(at));
      animal.heading = animal.previousHeading = heading;
    }
  };
  place('hound');
  if (settings.prey > 0) population.addPrey(coverNearPack(world), random.pick(['fox', 'fox', 'hare'] as const));
  place('fox', 'hare', 'deer');
}

/** Ground that the pack can reach before it is let go, and where a trail can be smelled. */
function coverNearPack({ population, terrain, random, sources }: Commanded): Point | undefined {
  const pack = population.hounds.at(0)?.spot;
  if (!pack) return undefined;
  const stinks = [...sources.all, ...population.deer.map(({ position }) => ({ position, radius: 0 }))];
  const cost = (centre: Point, ref: number): number =>
    Math.abs(terrain.walkBetween(pack.position, centre) - BREAKS_COVER) +
    (terrain.graph.areaId(ref) === Area.grass ? 0 : 40) +
    stinks.reduce((sum, { position, radius }) => sum + 3 * Math.max(0, radius + 5 - gap(position, centre)), 0);
  return terrain.choose(random, cost, terrain.around(pack, FURTHEST)).position;
}
