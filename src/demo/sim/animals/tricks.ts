import type { Point } from 'navscent';
import { Area } from '../../level/level.js';
import type { Surroundings } from './surroundings.js';
import type { Leg } from '../movement/pilot.js';
import { ahead, along, bearing, distance, minBy, nearest } from '../basics/space.js';
import type { Spot } from '../ground/terrain.js';

/** What a hunted animal knows. */
export interface Danger {
  readonly surroundings: Surroundings;
  readonly spot: Spot;
  /** Where it last saw or heard a hound. */
  readonly threat: Point;
  /** Where it has been, a point every few metres, the latest last. */
  readonly track: readonly Point[];
  readonly herd: readonly { readonly position: Point }[];
  /** Places that it would rather run to than just away. */
  readonly haunts: readonly Point[];
}

/** A way to escape, or nothing if the chance is not there. */
type Trick = (danger: Danger) => Leg[] | undefined;

/** Metres that prey will go out of its way for a trick. */
const DETOUR = 17;
/** Metres of lead that a trick which costs time needs. */
const SAFE_LEAD = 16;

/** Metres that it wades, at least and at most. */
const WADE = [24, 45] as const;

/** Whether it would get there well before the hound. */
function isSafe({ spot, threat }: Danger, point: Point): boolean {
  return distance(spot.position, point) < DETOUR && distance(threat, point) > 1.4 * distance(spot.position, point) + 3;
}

/** Metres to the nearest and the furthest haunt that is worth making for. */
const HAUNT_RANGE = [18, 60];

/** A haunt that lies away from the threat, and with none, anywhere that does. */
function bolt({ surroundings: { terrain, random }, threat, spot, haunts }: Danger, from: Point, heading?: number): Leg {
  const isAway = (haunt: Point): boolean => {
    const metres = distance(from, haunt);
    return (
      metres > HAUNT_RANGE[0] &&
      metres < HAUNT_RANGE[1] &&
      distance(threat, haunt) > metres + distance(threat, from) / 2
    );
  };
  const choice = heading === undefined ? haunts.filter(isAway) : [];
  if (choice.length > 0) return { to: random.pick(choice) };
  const wish = ahead(from, heading ?? bearing(threat, from), 28);
  const cost = (centre: Point): number =>
    distance(centre, wish) + 2 * Math.max(0, distance(from, centre) - distance(threat, centre));
  return { to: terrain.choose(random, cost, terrain.regionOf(spot.ref)).position };
}

export const flee = (danger: Danger): Leg[] => [bolt(danger, danger.spot.position)];

/** Metres of a head start, and between the points at which it is looked over; and the ways that are tried. */
const START = { metres: 33, every: 3, tries: 8 };

/** The way off that makes the best chase: it begins on grass, where a trail lasts, and leads clear of the pack. */
export function breakCover(danger: Danger): Leg[] {
  const {
    surroundings: { terrain },
    spot,
    threat,
  } = danger;
  const flaws = ([{ to }]: Leg[]): number => {
    const points = along(terrain.path(spot.position, to), START.every).slice(0, START.metres / START.every);
    const isBare = (point: Point): boolean => terrain.graph.areaId(terrain.snap(point)?.ref ?? spot.ref) !== Area.grass;
    return points.filter(isBare).length + Math.max(0, SAFE_LEAD - distance(points.at(-1) ?? threat, threat));
  };
  return (
    minBy(
      Array.from({ length: START.tries }, () => flee(danger)),
      flaws,
    ) ?? flee(danger)
  );
}

const wades: Trick = (danger) => {
  const { terrain, random } = danger.surroundings;
  const { graph } = terrain;
  const water = terrain.refs.filter((ref) => terrain.isWater(ref));
  const entry = minBy(water, (ref) => distance(graph.centre(ref), danger.spot.position));
  if (entry === undefined || !isSafe(danger, graph.centre(entry))) return undefined;
  const start = graph.centre(entry);
  const metres = random.between(...WADE);
  const stretch = terrain.flood(entry, (ref) => terrain.isWater(ref) && distance(graph.centre(ref), start) < metres);
  const exit = graph.centre(minBy(stretch, (ref) => -distance(graph.centre(ref), danger.threat)) ?? entry);
  return [{ to: start }, { to: exit, wading: true }, bolt(danger, exit)];
};

/** Metres that it leaps, at least, at best and at most, and that it slips away from garlic; and seconds that it then lies up. */
const LEAP = { shortest: 14, best: 19, longest: 26 };
const SLIPS = 23;
const LIES_UP = 30;
/** A pack tries ahead first, and comes up from behind, so a lair lies to one side: within this cosine of square to its line. */
const ASIDE = 0.5;

/** Grass about so many metres to one side of a spot that it comes to from another, and well clear of the hounds. */
function lairNear({ surroundings, threat, track }: Danger, before: Point, from: Spot, metres: number): Leg | undefined {
  const { terrain, random } = surroundings;
  const { graph } = terrain;
  const line = bearing(before, from.position);
  const suits = (centre: Point): boolean =>
    distance(centre, from.position) > metres / 2 &&
    distance(centre, threat) > SAFE_LEAD + metres / 4 &&
    Math.abs(Math.cos(bearing(from.position, centre) - line)) < ASIDE;
  const cost = (centre: Point, ref: number): number =>
    (graph.areaId(ref) === Area.grass ? 0 : metres) +
    Math.abs(distance(centre, from.position) - metres) +
    Math.max(0, ...track.map((point) => metres - distance(point, centre)));
  const ring = terrain.around(from, metres + 2).filter((ref) => suits(graph.centre(ref)));
  if (ring.length === 0) return undefined;
  return { to: terrain.choose(random, cost, ring).position, stay: LIES_UP, staying: 'hiding' };
}

const leaps: Trick = (danger) => {
  const { spot, threat, track, surroundings } = danger;
  if (distance(spot.position, threat) < SAFE_LEAD) return undefined;
  const lair = lairNear(danger, track.at(-3) ?? threat, spot, LEAP.best);
  const isLeap =
    lair &&
    distance(spot.position, lair.to) >= LEAP.shortest &&
    surroundings.terrain.walkBetween(spot.position, lair.to) <= LEAP.longest;
  return isLeap ? [{ ...lair, leaping: true }] : undefined;
};

const doublesBack: Trick = (danger) => {
  const { spot, threat, track, surroundings } = danger;
  const back = track.slice(-4, -1).reverse();
  const turn = back.at(-1);
  // The pack comes on while it runs back.
  if (!turn || distance(turn, threat) < SAFE_LEAD + distance(turn, spot.position)) return undefined;
  const side = surroundings.random.next() < 0.5 ? -1 : 1;
  const takeOff = surroundings.terrain.snap(turn);
  // Running off a doubled trail hardly delays a pack, so one that can leap does so or tries something else.
  const away = surroundings.settings.leaps
    ? takeOff && leaps({ ...danger, spot: takeOff, track: [spot.position, ...back] })
    : [bolt(danger, turn, bearing(turn, spot.position) + side * 1.5)];
  return away && [...back.map((to) => ({ to })), ...away];
};

const hides: Trick = (danger) => {
  const { terrain, random } = danger.surroundings;
  if (distance(danger.spot.position, danger.threat) < SAFE_LEAD) return undefined;
  // A nook has few ways in.
  const cost = (centre: Point, ref: number): number =>
    (isSafe(danger, centre) ? 0 : 100) + terrain.graph.neighbours(ref).length;
  const { position } = terrain.choose(random, cost, terrain.around(danger.spot, DETOUR));
  return isSafe(danger, position) ? [{ to: position, stay: 15, staying: 'hiding' }] : undefined;
};

const joinsHerd: Trick = (danger) => {
  const deer = nearest(danger.herd, danger.spot.position);
  return deer && isSafe(danger, deer.position) ? [{ to: deer.position }, bolt(danger, deer.position)] : undefined;
};

/** Seconds. */
const ROLLS_FOR = 1.2;

const rolls: Trick = (danger) => {
  const decoy = nearest(danger.surroundings.sources.ofKind('decoy'), danger.spot.position);
  if (!decoy || !isSafe(danger, decoy.position)) return undefined;
  return [{ to: decoy.position, stay: ROLLS_FOR, staying: 'rolling' }, bolt(danger, decoy.position)];
};

const rollsInGarlic: Trick = (danger) => {
  const { sources, terrain } = danger.surroundings;
  const patches = sources.ofKind('garlic').filter(({ position }) => isSafe(danger, position));
  const patch = nearest(patches, danger.spot.position);
  const spot = patch && terrain.snap(patch.position);
  const lair = spot && lairNear(danger, danger.spot.position, spot, SLIPS);
  return spot && lair && [{ to: spot.position, stay: ROLLS_FOR, staying: 'rolling' }, lair];
};

/** Each is switched by the parameter of its name. */
export const tricks = { wades, doublesBack, hides, leaps, joinsHerd, rolls, rollsInGarlic };
export type TrickName = keyof typeof tricks;
