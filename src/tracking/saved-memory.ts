// A tracker's memory as a save holds it. A change to these types is a new version of the format.
import type { Point } from '../scent/point.js';
import type { Reason, TrackerState } from './decision.js';
import type { Memory } from './memory.js';

type ByPolygon<T = number> = [polygon: number, value: T][];

/** Version 1 lacks `decidedAt`, `sentAt`, `onLoneSpot`, `shunned`, and what is optional within a goal, a front or a cast. */
export interface SavedMemory {
  state: TrackerState;
  scent?: string;
  here: number;
  previous: number;
  position?: Point;
  goal?: {
    polygon: number;
    lead: 'trail' | 'drift' | 'source' | 'call' | 'guess';
    merit: number;
    dueAt?: number;
    detours?: ByPolygon;
  };
  fronts: {
    scent: string;
    time: number;
    strength: number;
    polygon?: number;
    followed?: ByPolygon;
    spent?: ByPolygon;
  }[];
  line: Point[];
  decidedAt?: number;
  sentAt?: number;
  progressAt?: number;
  foundAt: number;
  onLoneSpot?: boolean;
  bayedAt: number;
  bestDrift: number;
  lostBecause: Reason;
  cast?: {
    origin: Point;
    heading: { x: number; z: number };
    bias: number;
    trust?: number;
    walks?: ByPolygon;
    radius: number;
  };
  sniffed: ByPolygon<{ time: number; strength: number; pungent: boolean }>;
  trodden: ByPolygon;
  shunned?: ByPolygon<{ scent: string; strength: number; time: number }>;
  attempt?: { from: number; to: number; nearest: number; deadline: number };
  blocked: { from: number; to: number; until: number }[];
}

export function toSaved(memory: Memory): SavedMemory {
  const { goal, fronts, cast, sniffed, trodden, shunned } = memory;
  return {
    ...memory,
    goal: goal && { ...goal, detours: goal.detours && [...goal.detours] },
    fronts: fronts.map((front) => ({ ...front, followed: [...front.followed], spent: [...front.spent] })),
    cast: cast && { ...cast, walks: [...cast.walks] },
    sniffed: [...sniffed],
    trodden: [...trodden],
    shunned: [...shunned],
  };
}

export function fromSaved(saved: SavedMemory): Memory {
  const { state, goal, fronts, cast, sniffed, trodden } = saved;
  // Version 1 kept its notes in order of first visit, and the time of its last gain after it had given up.
  return {
    ...saved,
    goal: goal && { ...goal, detours: goal.detours && new Map(goal.detours) },
    fronts: fronts.map((front) => ({
      polygon: -1,
      ...front,
      followed: new Map(front.followed),
      spent: new Map(front.spent),
    })),
    progressAt: state === 'gave-up' ? -Infinity : saved.progressAt,
    cast: cast && {
      origin: cast.origin,
      heading: cast.heading,
      bias: cast.bias,
      trust: cast.trust ?? 0,
      walks: new Map(cast.walks),
      radius: cast.walks ? cast.radius : 0,
    },
    sniffed: new Map(sniffed.toSorted((a, b) => a[1].time - b[1].time)),
    trodden: new Map(trodden.toSorted((a, b) => a[1] - b[1])),
    shunned: new Map(saved.shunned),
  };
}
