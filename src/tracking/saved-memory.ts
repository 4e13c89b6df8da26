// A tracker's memory as a save holds it. A change to these types is a new version of the format.
import type { Point } from '../scent/point.js';
import type { Reason, TrackerState } from './decision.js';
import type { Memory } from './memory.js';

export interface SavedMemory {
  state: TrackerState;
  scent?: string;
  here: number;
  previous: number;
  position?: Point;
  goal?: { polygon: number; lead: 'trail' | 'drift' | 'source' | 'call' | 'guess'; merit: number };
  fronts: { scent: string; time: number; strength: number }[];
  line: Point[];
  progressAt?: number;
  foundAt: number;
  bayedAt: number;
  bestDrift: number;
  lostBecause: Reason;
  cast?: { origin: Point; heading: { x: number; z: number }; bias: number; radius: number; ranks: [number, number][] };
  sniffed: [polygon: number, { time: number; strength: number; pungent: boolean }][];
  trodden: [polygon: number, time: number][];
  attempt?: { from: number; to: number; nearest: number; deadline: number };
  blocked: { from: number; to: number; until: number }[];
}

export function toSaved(memory: Memory): SavedMemory {
  const { cast, sniffed, trodden } = memory;
  return { ...memory, cast: cast && { ...cast, ranks: [...cast.ranks] }, sniffed: [...sniffed], trodden: [...trodden] };
}

export function fromSaved(saved: SavedMemory): Memory {
  const { state, cast, sniffed, trodden } = saved;
  return {
    ...saved,
    // Version 1 kept the time of the last gain after giving up.
    progressAt: state === 'gave-up' ? -Infinity : saved.progressAt,
    cast: cast && { ...cast, ranks: new Map(cast.ranks) },
    sniffed: new Map(sniffed),
    trodden: new Map(trodden),
  };
}
