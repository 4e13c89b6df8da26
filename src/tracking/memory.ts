import type { Point } from '../scent/point.js';
import type { Reason, TrackerState } from './decision.js';

/** A direction on the ground, of length 1. */
export interface Heading {
  readonly x: number;
  readonly z: number;
}

export interface Goal {
  readonly polygon: number;
  readonly lead: 'trail' | 'drift' | 'source' | 'call' | 'guess';
  /** What drew it there: a strength for drift, the trail's time for a call. */
  readonly merit: number;
}

/** The freshest footprint of a scent that it has followed. Older ones do not draw it. */
export interface Front {
  readonly scent: string;
  readonly time: number;
  readonly strength: number;
}

/** A search for a lost trail, or for any trail. */
export interface Cast {
  readonly origin: Point;
  readonly heading: Heading;
  /** How much worse ground straight behind is than ground straight ahead. */
  readonly bias: number;
  /** Metres from the origin that `ranks` covers. */
  radius: number;
  /** By polygon: roughly, the metres of widening after which the cast gets there. */
  ranks: Map<number, number>;
}

/** What it recalls of one polygon. */
export interface Sniff {
  readonly time: number;
  /** The most that it has smelled there. */
  readonly strength: number;
  /** Too strong with something else for a trail to be smelled. */
  readonly pungent: boolean;
}

/** The step being attempted, watched in case it cannot be made. */
export interface Attempt {
  readonly from: number;
  readonly to: number;
  nearest: number;
  deadline: number;
}

/** All that a tracker knows. */
export interface Memory {
  state: TrackerState;
  /** The scent that it has locked on to. */
  scent?: string;
  here: number;
  /** The polygon just left. */
  previous: number;
  position?: Point;
  goal?: Goal;
  fronts: Front[];
  /** Points a few metres apart along the trail, the latest last. */
  line: Point[];
  /** When it last gained on the quarry; patience runs from here. */
  progressAt?: number;
  /** When it came upon the present trail, or the source. */
  foundAt: number;
  bayedAt: number;
  /** The strongest drift that it has climbed since the last footprint. */
  bestDrift: number;
  /** Why the trail was lost. */
  lostBecause: Reason;
  cast?: Cast;
  sniffed: Map<number, Sniff>;
  /** By polygon: when it last stood there. */
  trodden: Map<number, number>;
  attempt?: Attempt;
  /** Steps that proved impossible, and until when it avoids them. */
  blocked: { from: number; to: number; until: number }[];
}

export function freshMemory(): Memory {
  return {
    state: 'searching',
    here: -1,
    previous: -1,
    fronts: [],
    line: [],
    foundAt: -Infinity,
    bayedAt: -Infinity,
    bestDrift: 0,
    lostBecause: 'no scent',
    sniffed: new Map(),
    trodden: new Map(),
    blocked: [],
  };
}

/** When the freshest footprint that it has followed of a scent was laid. */
export function frontOf(memory: Memory, scent = memory.scent): number {
  return memory.fronts.find((front) => front.scent === scent)?.time ?? -Infinity;
}

/** How strong the trail was where the hound last had it. */
export function trailStrength(memory: Memory): number {
  return memory.fronts.find((front) => front.scent === memory.scent)?.strength ?? 0;
}

/** A copy with each polygon renamed, for a save or a rebuilt mesh. What is renamed to −1 is forgotten. */
export function renamePolygons(memory: Memory, rename: (polygon: number) => number): Memory {
  const renamed = (polygon: number): number => (polygon < 0 ? -1 : rename(polygon));
  const keys = <T>(byPolygon: Map<number, T>): Map<number, T> =>
    new Map(Array.from(byPolygon, ([key, value]) => [renamed(key), value] as const).filter(([key]) => key >= 0));
  const step = <T extends { from: number; to: number }>(given: T): T | undefined => {
    const [from, to] = [renamed(given.from), renamed(given.to)];
    return from < 0 || to < 0 ? undefined : { ...given, from, to };
  };
  const goal = memory.goal && { ...memory.goal, polygon: renamed(memory.goal.polygon) };
  return {
    ...memory,
    here: renamed(memory.here),
    previous: renamed(memory.previous),
    goal: goal && goal.polygon >= 0 ? goal : undefined,
    cast: memory.cast && { ...memory.cast, ranks: keys(memory.cast.ranks) },
    sniffed: keys(memory.sniffed),
    trodden: keys(memory.trodden),
    attempt: memory.attempt && step(memory.attempt),
    blocked: memory.blocked.flatMap((blocked) => step(blocked) ?? []),
  };
}
