// A tracker's memory as a save holds it: as it is, but for its maps. So a change to `Memory` is a new version of the format.
import type { Goal, HoundState } from './hound/state.js';
import { freshMemory, type Memory } from './memory.js';

type Saved<T> = T extends Map<infer K, infer V> ? { entries: [K, V][] } : { [Key in keyof T]: Saved<T[Key]> };
export type SavedMemory = Saved<Memory>;

function mapValues(value: unknown, change: (part: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, change(part)]));
}

const flatten = (value: unknown): unknown =>
  value instanceof Map ? { entries: [...value] } : mapValues(value, flatten);
const revive = (value: unknown): unknown =>
  value instanceof Object && Object.hasOwn(value, 'entries')
    ? new Map((value as Saved<Map<unknown, unknown>>).entries)
    : mapValues(value, revive);

export const toSaved = (memory: Memory): SavedMemory => flatten(memory) as SavedMemory;

export function fromSaved(saved: SavedMemory | OldMemory, version: number): Memory {
  return { ...freshMemory(), ...(version < 4 ? fromOld(saved as OldMemory) : (revive(saved) as Memory)) };
}

type ByPolygon<T = number> = [polygon: number, value: T][];

/** What is read of versions 1 to 3. Their pattern of casting is not: the hound guesses anew from where its trail ended. */
interface OldMemory extends Pick<
  Memory,
  'state' | 'scent' | 'here' | 'previous' | 'position' | 'line' | 'progressAt' | 'sentAt' | 'bayedAt'
> {
  /** From version 3. Before it, `onLoneSpot` and a goal's `lead` stood in for that. */
  hound?: string;
  onLoneSpot?: boolean;
  goal?: { polygon: number; lead?: string; merit: number; dueAt?: number };
  fronts: {
    scent: string;
    time: number;
    strength: number;
    polygon?: number;
    followed?: ByPolygon;
    spent?: ByPolygon;
  }[];
  plume?: Memory['check']['plume'];
  flight?: Omit<NonNullable<Memory['flight']>, 'goal'>;
  bestDrift: number;
  lostBecause: Memory['check']['reason'];
  decidedAt?: number;
  sniffed: ByPolygon<{ time: number; strength: number; pungent: boolean }>;
  trodden: ByPolygon;
  shunned?: ByPolygon<{ scent: string; strength: number; time: number }>;
  blocked: Memory['watch']['blocked'];
}

function fromOld(old: OldMemory): Memory {
  const { state, scent, here, previous, position, line, sentAt, bayedAt, flight, plume, bestDrift } = old;
  return {
    state,
    scent,
    here,
    previous,
    position,
    line,
    sentAt,
    bayedAt,
    hound: stateOf(old),
    // Version 1 kept the time of its last gain after it had given up, and its notes in order of first visit.
    progressAt: state === 'gave-up' ? -Infinity : old.progressAt,
    sniffed: new Map(old.sniffed.toSorted((a, b) => a[1].time - b[1].time)),
    trodden: new Map(old.trodden.toSorted((a, b) => a[1] - b[1])),
    fronts: old.fronts.map((front) => ({
      polygon: -1,
      ...front,
      followed: new Map(front.followed),
      spent: new Map(front.spent),
    })),
    check: { reason: old.lostBecause, bestDrift, plume },
    shunned: new Map(old.shunned),
    flight: flight && { ...flight, goal: undefined },
    watch: { decidedAt: old.decidedAt, blocked: old.blocked },
  };
}

function stateOf({ state, hound, onLoneSpot, goal: aim, decidedAt = 0 }: OldMemory): HoundState {
  if (state === 'gave-up') return { name: 'gave up', since: decidedAt };
  if (state === 'at-source' && (onLoneSpot || hound === 'on a lone spot')) return { name: 'on a lone spot' };
  if (!aim) return { name: state === 'searching' ? state : 'casting' };
  const goal: Goal = { polygon: aim.polygon, dueAt: aim.dueAt };
  const name = hound ?? aim.lead;
  if (name === 'following' || name === 'at a door' || name === 'trail')
    return { name: 'following', goal, slowUntil: 0 };
  if (name === 'climbing' || name === 'drift') return { name: 'climbing', goal, strength: aim.merit };
  if (name === 'answering' || name === 'call') return { name: 'answering', goal, time: aim.merit };
  if (name === 'closing in' || name === 'source') return { name: 'closing in', goal };
  return name === 'upwind' || name === 'crosswind'
    ? { name, goal }
    : { name: state === 'searching' ? state : 'casting' };
}
