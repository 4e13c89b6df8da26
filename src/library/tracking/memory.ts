import type { Heading, Point } from '../scent/point.js';
import type { Reason, TrackerState } from './decision.js';
import type { HoundState } from './hound/machine.js';

export interface Goal {
  readonly polygon: number;
  /** Where on that, if it is a footprint. */
  readonly point?: Point;
  /** What drew it there: a strength for drift, the trail's time for a call. */
  readonly merit: number;
  /** Until when it goes on even without patience. */
  dueAt?: number;
  /** By polygon: the metres still to go, where it has found them to be more than the straight line. */
  detours?: Map<number, number>;
}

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

/** A search for a lost trail, or for any trail. */
export interface Cast {
  readonly origin: Point;
  readonly heading: Heading;
  /** How much worse ground straight behind is than ground straight ahead. */
  readonly bias: number;
  /** From 0 to 1: how far it trusts the trail to have gone straight on. */
  readonly trust: number;
  /** By polygon near the origin: the metres of walking from there. Any other polygon is at least `radius` away. */
  readonly walks: Map<number, number>;
  readonly radius: number;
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
}

/** A run across the wind, out of a plume of danger. */
export interface Flight {
  readonly scent: string;
  readonly from: Point;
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

/** The step being attempted, watched in case it cannot be made. */
export interface Attempt {
  readonly from: number;
  readonly to: number;
  nearest: number;
  deadline: number;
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
  goal?: Goal;
  fronts: Front[];
  /** Points a few metres apart along the trail, the latest last. */
  line: Point[];
  /** When it last decided, and when the game last sent it after the scent that it was on. */
  decidedAt?: number;
  sentAt?: number;
  /** When it last gained on the quarry; patience runs from here. */
  progressAt?: number;
  /** When it came upon the present trail. */
  foundAt: number;
  bayedAt: number;
  /** The strongest drift that it has climbed since the last footprint. */
  bestDrift: number;
  /** Why the trail was lost. */
  lostBecause: Reason;
  cast?: Cast;
  plume?: Plume;
  flight?: Flight;
  sniffed: Map<number, Sniff>;
  /** By polygon: when it last stood there. */
  trodden: Map<number, number>;
  /** By polygon: what it last smelled there of the scents that it avoids. */
  shunned: Map<number, { scent: string; strength: number; time: number }>;
  attempt?: Attempt;
  /** Steps that proved impossible, and until when it avoids them. */
  blocked: { from: number; to: number; until: number }[];
}

/** It names every key, so that all memories have one shape, which is much quicker to read. */
export function freshMemory(here = -1, previous = -1): Memory {
  return {
    state: 'searching',
    hound: 'searching',
    here,
    previous,
    fronts: [],
    line: [],
    foundAt: -Infinity,
    bayedAt: -Infinity,
    bestDrift: -Infinity,
    lostBecause: 'no scent',
    sniffed: new Map(),
    trodden: new Map(),
    shunned: new Map(),
    blocked: [],
    scent: undefined,
    position: undefined,
    goal: undefined,
    decidedAt: undefined,
    sentAt: undefined,
    progressAt: undefined,
    plume: undefined,
    flight: undefined,
    cast: undefined,
    attempt: undefined,
  };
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
  return {
    ...memory,
    here: renamed(memory.here),
    previous: renamed(memory.previous),
    goal: goal(memory.goal),
    plume: memory.plume && { ...memory.plume },
    flight: memory.flight && { ...memory.flight, goal: goal(memory.flight.goal) },
    fronts: memory.fronts.map((front) => ({
      ...front,
      polygon: renamed(front.polygon),
      followed: keys(front.followed),
      spent: keys(front.spent),
    })),
    cast: memory.cast && { ...memory.cast, walks: keys(memory.cast.walks) },
    sniffed: keys(memory.sniffed),
    trodden: keys(memory.trodden),
    shunned: keys(memory.shunned),
    attempt: memory.attempt && step(memory.attempt),
    blocked: memory.blocked.flatMap((blocked) => step(blocked) ?? []),
  };
}
