// A tracker's memory as a save holds it. A change to these types is a new version of the format.
import type { Point } from '../scent/point.js';
import type { Reason, TrackerState } from './decision.js';
import type { HoundState } from './hound/machine.js';
import type { Goal, Memory } from './memory.js';

type ByPolygon<T = number> = [polygon: number, value: T][];

interface SavedGoal {
  polygon: number;
  point?: Point;
  lead?: 'trail' | 'drift' | 'source' | 'call' | 'guess';
  merit: number;
  dueAt?: number;
  detours?: ByPolygon;
}

/**
 * Before version 3, `lead` and `onLoneSpot` stood in for `hound`, and there was no `plume` or `flight`. Version 1 also lacks
 * `decidedAt`, `sentAt`, `onLoneSpot`, `shunned`, and what is optional within a goal, a front or a cast.
 */
export interface SavedMemory {
  state: TrackerState;
  scent?: string;
  here: number;
  previous: number;
  position?: Point;
  hound?: HoundState;
  goal?: SavedGoal;
  plume?: { smelledAt: number; at: Point; side: number; sweeps: number; furthest: Point; strongest: number };
  flight?: { scent: string; from: Point; side: number; hasTurned: boolean; edge: Point; goal?: SavedGoal };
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

const saveGoal = (goal?: Goal): SavedGoal | undefined =>
  goal && { ...goal, detours: goal.detours && [...goal.detours] };
const loadGoal = (goal?: SavedGoal): Goal | undefined =>
  goal && {
    polygon: goal.polygon,
    point: goal.point,
    merit: goal.merit,
    dueAt: goal.dueAt,
    detours: goal.detours && new Map(goal.detours),
  };

function stateBeforeVersion3({ state, goal, onLoneSpot }: SavedMemory): HoundState {
  const byLead = {
    trail: 'following',
    drift: 'climbing',
    source: 'closing in',
    call: 'answering',
    guess: undefined,
  } as const;
  const atSource = onLoneSpot ? 'on a lone spot' : 'at the quarry';
  const others = { tracking: 'following', 'at-source': atSource, 'gave-up': 'gave up' } as const;
  return byLead[goal?.lead ?? 'guess'] ?? Reflect.get(others, state) ?? state;
}

export function toSaved(memory: Memory): SavedMemory {
  const { goal, flight, fronts, cast, sniffed, trodden, shunned } = memory;
  return {
    ...memory,
    goal: saveGoal(goal),
    flight: flight && { ...flight, goal: saveGoal(flight.goal) },
    fronts: fronts.map((front) => ({ ...front, followed: [...front.followed], spent: [...front.spent] })),
    cast: cast && { ...cast, walks: [...cast.walks] },
    sniffed: [...sniffed],
    trodden: [...trodden],
    shunned: [...shunned],
  };
}

export function fromSaved(saved: SavedMemory): Memory {
  const { onLoneSpot: _, ...kept } = saved;
  const { state, goal, flight, fronts, cast, sniffed, trodden } = saved;
  // Version 1 kept its notes in order of first visit, and the time of its last gain after it had given up.
  return {
    ...kept,
    hound: saved.hound ?? stateBeforeVersion3(saved),
    goal: loadGoal(goal),
    flight: flight && { ...flight, goal: loadGoal(flight.goal) },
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
