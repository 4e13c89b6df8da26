// All that can be put on the ground. The tools, limits, links, files and scents all follow from this table.
import type { Settings } from '../settings/parameters.js';

export interface Thing {
  /** In a sentence. */
  readonly one: string;
  readonly many: string;
  /** At a time. */
  readonly most: number;
  /** Without one, only a file can place it. `icon` is SVG path data in a 24-unit square. */
  readonly tool?: { readonly help: string; readonly icon: string };
}

/** A thing that gives off a scent of its own name. Lengths are metres, and times seconds. */
export interface SourceThing extends Thing {
  /** Of its scent on the ground, which is far stronger than a trail and would glare. */
  readonly colour: string;
  readonly opacity: number;
  strength(settings: Settings, age: number): number;
  radius(settings: Settings): number;
  /** Without it, it never wears off. */
  lasts?(settings: Settings): number;
  /** How long before its end it begins to fade, and how long it lasts once a hound has got to it. */
  readonly fades: number;
  readonly meal: number;
  /** To an animal that rolls in it: that share of its strength, how far round the animal, and for how long. */
  readonly clings: { readonly share: number; readonly radius: number; readonly seconds: number };
}

/** Seconds for which trampled garlic reeks. */
export const REEKS = 15;

const usual = {
  most: 16,
  opacity: 0.64,
  radius: (): number => 0.5,
  fades: 6,
  meal: 3,
  clings: { share: 0.06, radius: 0, seconds: 5 },
};

const sources = {
  decoy: {
    ...usual,
    one: 'a decoy',
    many: 'decoys',
    most: 32,
    tool: {
      help: 'Drop a stink that masks trails',
      icon: 'M10 8h4M10.5 8v3L7 17.5a2 2 0 0 0 1.8 3h6.4a2 2 0 0 0 1.8-3L13.5 11V8M8.5 15.5h7M10 5q1-1 0-2M14 5q1-1 0-2',
    },
    colour: '#a64dff',
    // It fills the picture from close, so it is kept dark enough for a masked trail and the pack to show on it.
    opacity: 0.42,
    strength: ({ decoyStrength }) => decoyStrength,
    radius: ({ decoyRadius }) => decoyRadius,
    lasts: ({ decoyLife }) => decoyLife,
  },
  meat: {
    ...usual,
    one: 'meat',
    many: 'pieces of meat',
    tool: {
      help: 'Drop a bait that draws hounds off their trail until it is eaten',
      icon: 'M19 5a5.5 5.5 0 0 0-7.8 0q-2.7 2.7-2 7.3l2.5 2.5q4.6 .7 7.3-2A5.5 5.5 0 0 0 19 5M10.5 13.5l-4 4M6.5 17.5a1.6 1.6 0 1 0-1.6 1.6a1.6 1.6 0 1 0 1.6-1.6',
    },
    colour: '#dd9988',
    strength: () => 30,
    radius: () => 3,
    lasts: ({ decoyLife }) => decoyLife,
    // It draws hounds only while it is kept up, so it fades late.
    fades: 2,
    meal: 8,
  },
  carcass: {
    ...usual,
    one: 'a carcass',
    many: 'carcasses',
    tool: {
      help: 'Leave something that only drifting scent gives away',
      icon: 'M14 7a2.3 2.3 0 1 1 4.3-1.3A2.3 2.3 0 1 1 17 10l-7 7a2.3 2.3 0 1 1-4.3 1.3A2.3 2.3 0 1 1 7 14z',
    },
    colour: '#e8284f',
    opacity: 0.8,
    strength: ({ carcassStrength }) => carcassStrength,
  },
  garlic: {
    ...usual,
    one: 'garlic',
    many: 'patches of garlic',
    tool: {
      help: 'Plant a patch that masks a trail through it',
      icon: 'M12 3q0 5-4 8a5.5 5.5 0 0 0 4 9.5a5.5 5.5 0 0 0 4-9.5q-4-3-4-8M12 11q-2 5 0 9.5',
    },
    colour: '#b4ffd6',
    // It reeks only while it is freshly trampled, so that it does not spoil every trail.
    strength: (_, age) => (age < REEKS ? 200 : 0),
    radius: () => 2,
    clings: { share: 0.15, radius: 5, seconds: 40 },
  },
  clover: { ...usual, one: 'clover', many: 'patches of clover', colour: '#99cc66', strength: () => 200 },
} satisfies Record<string, SourceThing>;

export type SourceKind = keyof typeof sources;
export type ThingKind = SourceKind | 'crate';

export const sourceThings: Readonly<Record<SourceKind, SourceThing>> = sources;
export const things: Readonly<Record<ThingKind, Thing>> = {
  ...sources,
  crate: {
    one: 'a crate',
    many: 'crates',
    most: 24,
    tool: {
      help: 'Block the way; the navmesh is rebuilt round it, and scent stays put',
      icon: 'M4.5 4.5h15v15h-15zM4.5 8h15M4.5 16h15M8 16l8-8',
    },
  },
};
export const thingKinds = Object.keys(things) as ThingKind[];
