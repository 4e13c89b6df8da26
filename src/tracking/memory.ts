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

/** The freshest footprint of a scent that it has followed. Older ones are no news. */
export interface Front {
  readonly scent: string;
  readonly time: number;
  readonly strength: number;
}

/** A sweep for a lost trail, or for any trail. */
export interface Cast {
  readonly origin: Point;
  readonly heading: Heading | undefined;
  /** How much worse ground straight behind is than ground straight ahead. */
  readonly bias: number;
  /** Metres from the origin that `ranks` covers. */
  radius: number;
  /** By polygon: roughly, the metres of widening after which the sweep gets there. */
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

/** All that a tracker knows: plain data, so that it can be saved and carried over to a rebuilt mesh. */
export interface Memory {
  state: TrackerState;
  /** The scent that it has locked on to. */
  scent: string | undefined;
  here: number;
  /** The polygon just left. */
  previous: number;
  position: Point | undefined;
  goal: Goal | undefined;
  fronts: Front[];
  /** Points a few metres apart along the trail, the latest last. */
  line: Point[];
  /** When it last gained on the quarry; patience runs from here. */
  progressAt: number | undefined;
  /** When it came upon the present trail, or the source. */
  foundAt: number;
  bayedAt: number;
  /** The strongest drift that it has climbed since the last footprint. */
  bestDrift: number;
  /** Why the trail was lost. */
  lostBecause: Reason;
  cast: Cast | undefined;
  sniffed: Map<number, Sniff>;
  /** By polygon: when it last stood there. */
  trodden: Map<number, number>;
  attempt: Attempt | undefined;
  /** Steps that proved impossible, and until when it avoids them. */
  blocked: { from: number; to: number; until: number }[];
}

export function freshMemory(): Memory {
  return {
    state: 'searching',
    scent: undefined,
    here: -1,
    previous: -1,
    position: undefined,
    goal: undefined,
    fronts: [],
    line: [],
    progressAt: undefined,
    foundAt: -Infinity,
    bayedAt: -Infinity,
    bestDrift: 0,
    lostBecause: 'no scent',
    cast: undefined,
    sniffed: new Map(),
    trodden: new Map(),
    attempt: undefined,
    blocked: [],
  };
}

/** A memory as JSON can hold it. */
export type FlatMemory = Omit<Memory, 'cast' | 'sniffed' | 'trodden'> & {
  cast: (Omit<Cast, 'ranks'> & { ranks: [number, number][] }) | undefined;
  sniffed: [number, Sniff][];
  trodden: [number, number][];
};

/** Flattens a memory, with each polygon renamed. What is renamed to −1 is forgotten. */
export function flatten(memory: Memory | FlatMemory, rename: (polygon: number) => number): FlatMemory {
  const renamed = (polygon: number): number => (polygon < 0 ? -1 : rename(polygon));
  const entries = <T>(byPolygon: Iterable<[number, T]>): [number, T][] =>
    Array.from(byPolygon, ([polygon, value]): [number, T] => [renamed(polygon), value]).filter(([key]) => key >= 0);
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
    cast: memory.cast && { ...memory.cast, ranks: entries(memory.cast.ranks) },
    sniffed: entries(memory.sniffed),
    trodden: entries(memory.trodden),
    attempt: memory.attempt && step(memory.attempt),
    blocked: memory.blocked.flatMap((blocked) => step(blocked) ?? []),
  };
}

export function inflate(flat: FlatMemory): Memory {
  return {
    ...freshMemory(),
    ...flat,
    cast: flat.cast && { ...flat.cast, ranks: new Map(flat.cast.ranks) },
    sniffed: new Map(flat.sniffed),
    trodden: new Map(flat.trodden),
  };
}
