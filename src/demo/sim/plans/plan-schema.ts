// What a plan is, and how a file has it. docs/plans.md describes each key.
import type { Point } from 'navscent';
import { anyObject, listOf, numberFrom, oneOf, point, record, salvage, wholeFrom, yesOrNo } from '../basics/schemas.js';
import { rounded } from '../basics/space.js';
import { parameters } from '../settings/parameters.js';
import { thingKinds, things } from './things.js';
import * as v from 'valibot';

export const paintKinds = ['grass', 'stone', 'water'] as const;

/** How many of each a plan may have. Each kind of thing has a limit of its own. */
export const MOST = { route: 200, hounds: 20, patrol: 24, others: 24, stops: 12, doors: 16, surfaces: 200 };
/** Seconds of a wait, and metres of a door or of a radius. */
export const LONGEST = { wait: 300, door: 50, radius: 50 };
/** Metres. */
export const SMALLEST = 0.3;

const seconds = numberFrom(0, LONGEST.wait);
const metres = numberFrom(0, 1e4);
/** Radians, `atan2(dx, dz)`. Without one, it faces any way. */
const heading = v.optional(numberFrom(-4, 4));
/** What an animal does at the end of its route. */
const afterwards = oneOf(['hides', 'rests', 'roams', 'forages']);

/** A point of a route, with how it is reached and how long it is stayed at. A file may give just the point. */
const fullStop = v.pipe(
  record({ at: point, wading: v.optional(yesOrNo), leaping: v.optional(yesOrNo), stay: v.optional(seconds) }),
  v.transform(({ at, ...manner }) => ({ ...at, ...manner })),
);
const stop: v.GenericSchema<unknown, v.InferOutput<typeof fullStop>> = v.lazy((given) =>
  Array.isArray(given) ? point : fullStop,
);

const hound = record({
  at: point,
  patrol: listOf(point, MOST.patrol),
  heading,
  /** Whatever the setting. */
  strategy: v.optional(oneOf(parameters.strategy.choices)),
  /** One that does not only trots its round, and does so in the head start too. */
  hunts: v.optional(yesOrNo),
});

const other = record({
  species: oneOf(['fox', 'hare', 'deer']),
  at: point,
  route: listOf(stop, MOST.stops),
  heading,
  afterwards: v.optional(afterwards),
});

const thing = record({
  kind: oneOf(thingKinds),
  at: point,
  radius: v.optional(numberFrom(0, LONGEST.radius)),
  /** Seconds since it was put down; below 0 it has no smell yet. Without one it stays fresh. */
  age: v.optional(numberFrom(-LONGEST.wait, 1e8)),
  /** The age at which it has worn off. */
  lasts: v.optional(numberFrom(0, 1e8)),
});

export const widthOf = ({ from, to }: { from: Point; to: Point }): number => Math.hypot(to.x - from.x, to.z - from.z);
const door = v.pipe(
  record({ from: point, to: point, closed: v.optional(yesOrNo, false) }),
  v.check(
    (posts) => v.is(numberFrom(SMALLEST, LONGEST.door), rounded(widthOf(posts))),
    `from ${SMALLEST} to ${LONGEST.door} m wide`,
  ),
);

const patch = record({ kind: oneOf(paintKinds), at: point, radius: numberFrom(SMALLEST, LONGEST.radius) });

const entries = {
  /** The quarry starts at the first point. With none, one that `roams` breaks cover near the pack. */
  route: listOf(stop, MOST.route),
  species: v.optional(oneOf(['fox', 'hare', 'deer', 'either']), 'fox'),
  /** Whether it leaves drops of blood, which the hounds are given too. */
  wounded: v.optional(yesOrNo, false),
  afterwards: v.optional(afterwards, 'hides'),
  /** Metres along the route between which it leaves no scent. */
  gap: v.optional(v.tuple([metres, metres], 'a list')),
  /** In place of a route: three legs by chance, with a rest after the first, or with metres spoilt from 80% of the way. */
  randomRoute: v.optional(record({ rest: v.optional(seconds), gap: v.optional(metres), stink: v.optional(metres) })),
  /** Seconds before the hounds are let go. */
  headStart: v.optional(seconds, 8),
  /** It has got away once it has lain at the end of its route for `stay` seconds, or once the pack is called off. */
  escape: v.optional(oneOf(['home', 'called-off']), 'home'),
  stay: v.optional(seconds, 0),
  /** Seconds from when the hounds are let go. */
  timeLimit: v.optional(numberFrom(1, 1800)),
  hounds: listOf(hound, MOST.hounds),
  /** Animals that are not hunted, unless they smell the same as the quarry. */
  others: listOf(other, MOST.others),
  things: listOf(thing, 1000),
  doors: listOf(door, MOST.doors),
  /** The level's own gates that are shut, by index. */
  shut: listOf(wholeFrom(0, 99), 100),
  /** A later one lies over an earlier. */
  surfaces: listOf(patch, MOST.surfaces),
  /** Whether the settings decide how many animals and how much wild garlic there are, and chance places the rest. */
  restByChance: v.optional(yesOrNo, false),
  /** Hounds start all over the level, and deer run. */
  stampede: v.optional(yesOrNo, false),
  /** Whether it is played on the level's stock solo navmesh. */
  soloMesh: v.optional(yesOrNo, false),
  /** The name of the level that it was made on, and that level's metres per unit then. */
  level: v.optional(v.string('text')),
  scale: v.optional(numberFrom(1e-9, 1e9)),
};
const plan = record(entries);
/** One that the endless hunt hands on may be as crowded as the settings allow. */
const crowdedPlan = record({
  ...entries,
  hounds: listOf(hound, parameters.hounds.max),
  others: listOf(other, parameters.prey.max + parameters.bystanders.max),
});

/** Who and what is where at the start of a chase, and how it ends. */
export type Plan = v.InferOutput<typeof plan>;
export type Stop = Plan['route'][number];
export type PlacedThing = Plan['things'][number];
export type PaintKind = (typeof paintKinds)[number];

export const emptyPlan: Plan = v.parse(plan, {});

/** Takes what is sound of a plan as a file has it, and names the rest in `ignored`. */
export function readPlan(given: unknown, ignored: string[], mayBeCrowded = false): Plan {
  const read = salvage(mayBeCrowded ? crowdedPlan : plan, given, 'plan', ignored) ?? emptyPlan;
  const surplus = thingKinds.flatMap((kind) => {
    const { most, many } = things[kind];
    const beyond = read.things.filter((one) => one.kind === kind).slice(most);
    if (beyond.length > 0) ignored.push(`the last ${beyond.length} ${many}, since a plan may have ${most}`);
    return beyond;
  });
  return { ...read, things: read.things.filter((one) => !surplus.includes(one)) };
}

/** The plan as a file has it, without what is as in an empty plan. */
export function writePlan(given: Plan): Record<string, unknown> {
  const isNeeded = ([key, value]: [string, unknown]): boolean =>
    key === 'route' || JSON.stringify(value) !== JSON.stringify(emptyPlan[key as keyof Plan]);
  const written = (_: string, value: unknown): unknown => {
    if (!v.is(anyObject, value) || !('x' in value)) return value;
    const { x, y, z, ...manner } = value;
    return Object.values(manner).some(Boolean) ? { at: [x, y, z], ...manner } : [x, y, z];
  };
  return JSON.parse(JSON.stringify(Object.fromEntries(Object.entries(given).filter(isNeeded)), written));
}
