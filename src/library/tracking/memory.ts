import type { Point } from '../scent/point.js';
import type { Reason, TrackerState } from './decision.js';
import type { Belief } from './hound/belief.js';
import type { Goal, HoundState } from './hound/state.js';

/** The freshest footprint of a scent that it has followed, and where that lies. Older ones do not draw it. */
export interface Front {
  readonly scent: string;
  polygon: number;
  time: number;
  strength: number;
  /** By polygon, the times of footprints: on the trail that it is following, and on those that it has finished with. */
  readonly followed: Map<number, number>;
  readonly spent: Map<number, number>;
}

/** What it has made of things since its last footprint. This outlasts a look at some drift, or a run up a plume. */
export interface Check {
  /** Why it has no trail. */
  reason: Reason;
  belief?: Belief;
  /** The strongest drift that it has climbed. */
  bestDrift: number;
  plume?: Plume;
  /** The `line` of a trail that it left for a hint. */
  trailLeft?: Point[];
}

/** The plume that it is working. */
export interface Plume {
  /** When and where it last smelled it, and to which side of upwind it was stronger. */
  readonly smelledAt: number;
  readonly at: Point;
  readonly side: number;
  /** Across the wind, since then. */
  sweeps: number;
  /** How far up it the hound has got. */
  readonly furthest: Point;
  readonly strongest: number;
  usual?: UsualWind;
}

/** The mean of the wind since it met a plume, in m/s, as of some time and point. */
export interface UsualWind {
  readonly x: number;
  readonly z: number;
  readonly since: number;
  readonly feltAt: number;
  readonly point: Point;
}

/** A run across the wind, out of a plume of danger. */
export interface Flight {
  readonly scent: string;
  /** 1 or −1, or 0 for down the wind. */
  side: number;
  hasTurned: boolean;
  /** Where it last smelled the danger. */
  edge: Point;
  goal?: Goal;
}

/** What it recalls of one polygon. */
export interface Sniff {
  readonly time: number;
  /** The most that it has smelled there. */
  readonly strength: number;
  /** Too strong with something else for a trail to be smelled, or to be followed. */
  readonly pungent: boolean;
}

/** What the watchdog keeps. */
export interface Watch {
  decidedAt?: number;
  /** The step being attempted, in case it cannot be made. */
  attempt?: { readonly from: number; readonly to: number; nearest: number; deadline: number };
  /** Steps that proved impossible, and until when it avoids them. */
  blocked: { from: number; to: number; until: number }[];
}

/** All that a tracker knows. */
export interface Memory {
  /** As its last decision gave it. */
  state: TrackerState;
  hound: HoundState;
  /** The scent that it has locked on to. */
  scent?: string;
  here: number;
  /** The polygon just left. */
  previous: number;
  position?: Point;
  fronts: Front[];
  /** Places a few metres apart where the quarry has been, the latest last. */
  line: Point[];
  /** When it last gained on the quarry; patience runs from here. */
  progressAt?: number;
  /** When the game last sent it after the scent that it was on. */
  sentAt?: number;
  bayedAt: number;
  check: Check;
  sniffed: Map<number, Sniff>;
  /** By polygon: when it last stood there. */
  trodden: Map<number, number>;
  /** By polygon: what it last smelled there of the scents that it avoids. */
  shunned: Map<number, { scent: string; strength: number; time: number }>;
  flight?: Flight;
  watch: Watch;
}

/** It names every key, so that all memories have one shape, which is much quicker to read. */
export function freshMemory(here = -1, previous = -1): Memory {
  return {
    state: 'searching',
    hound: { name: 'searching' },
    scent: undefined,
    here,
    previous,
    position: undefined,
    fronts: [],
    line: [],
    progressAt: undefined,
    sentAt: undefined,
    bayedAt: -Infinity,
    check: freshCheck(),
    sniffed: new Map(),
    trodden: new Map(),
    shunned: new Map(),
    flight: undefined,
    watch: { decidedAt: undefined, attempt: undefined, blocked: [] },
  };
}

export function freshCheck(): Check {
  return { reason: 'no scent', belief: undefined, bestDrift: -Infinity, plume: undefined, trailLeft: undefined };
}

/** A fresh start to the hunt, which still knows of any danger. */
export function afterTheHunt({ here, previous, shunned, flight }: Memory): Memory {
  return { ...freshMemory(here, previous), shunned, flight };
}

export function frontFor(memory: Memory, scent = memory.scent): Front | undefined {
  return memory.fronts.find((front) => front.scent === scent);
}

/** When the freshest footprint that it has followed of a scent was laid. */
export function frontOf(memory: Memory, scent = memory.scent): number {
  return frontFor(memory, scent)?.time ?? -Infinity;
}

/** How strong the trail was where the hound last had it. */
export function trailStrength(memory: Memory): number {
  return frontFor(memory)?.strength ?? 0;
}

/** A copy with each polygon renamed, for a save or a rebuilt mesh. What is renamed to −1 is forgotten. */
export function renamePolygons(memory: Memory, rename: (polygon: number) => number): Memory {
  const renamed = (polygon: number): number => (polygon < 0 ? -1 : rename(polygon));
  const keys = <T>(byPolygon: Map<number, T>): Map<number, T> => {
    const notes = new Map<number, T>();
    // Of two polygons that have become one, the later note counts, and keeps its place in the order of age.
    for (const [old, value] of byPolygon) {
      const key = renamed(old);
      notes.delete(key);
      if (key >= 0) notes.set(key, value);
    }
    return notes;
  };
  const step = <T extends { from: number; to: number }>(given: T): T | undefined => {
    const [from, to] = [renamed(given.from), renamed(given.to)];
    return from < 0 || to < 0 ? undefined : { ...given, from, to };
  };
  const goal = (given: Goal | undefined): Goal | undefined => {
    const polygon = renamed(given?.polygon ?? -1);
    return given && polygon >= 0 ? { ...given, polygon, detours: given.detours && keys(given.detours) } : undefined;
  };
  const list = (polygons: readonly number[]): number[] => polygons.map(renamed).filter((polygon) => polygon >= 0);
  const belief = (given: Belief): Belief | undefined => {
    const start = { ...given.start, polygon: renamed(given.start.polygon) };
    const nearby = given.nearby && keys(given.nearby);
    return start.polygon < 0 ? undefined : { ...given, start, ways: given.ways.map(list), nearby };
  };
  const { hound, check, watch } = memory;
  const aim = goal(hound.goal);
  const withoutGoal: HoundState = hound.name === 'hinted' ? { ...hound, goal: undefined } : { name: 'casting' };
  return {
    ...memory,
    here: renamed(memory.here),
    previous: renamed(memory.previous),
    hound: !hound.goal ? hound : aim ? { ...hound, goal: aim } : withoutGoal,
    check: { ...check, belief: check.belief && belief(check.belief), plume: check.plume && { ...check.plume } },
    flight: memory.flight && { ...memory.flight, goal: goal(memory.flight.goal) },
    fronts: memory.fronts.map((front) => ({
      ...front,
      polygon: renamed(front.polygon),
      followed: keys(front.followed),
      spent: keys(front.spent),
    })),
    sniffed: keys(memory.sniffed),
    trodden: keys(memory.trodden),
    shunned: keys(memory.shunned),
    watch: {
      decidedAt: watch.decidedAt,
      attempt: watch.attempt && step(watch.attempt),
      blocked: watch.blocked.flatMap((blocked) => step(blocked) ?? []),
    },
  };
}
