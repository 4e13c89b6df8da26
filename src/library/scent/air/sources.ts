// What gives off scent into the air. An `emit` does not say whose it is, so it is told by where it comes from.
import { distance, type Point } from '../point.js';
import { BEAT, type Plume } from './plume.js';

export interface Source {
  readonly scent: string;
  readonly at: { x: number; y: number; z: number };
  /** The time of its latest emission, the seconds that this stood for, and its strength. */
  emittedAt: number;
  seconds: number;
  strength: number;
  /** Strength times seconds that it has given off since `puffedAt`. */
  owed: number;
  puffedAt: number;
  /** `held` by a `Trail`, which nothing else may take over; or `left` by something that seems to have moved on. */
  state: 'free' | 'held' | 'left';
  plume: Plume | undefined;
}

/** Seconds without an emission after which the next is a new source's. An `emit` has 2, and a slow tick. */
const GOES_COLD = { free: 2.5, left: 2.5, held: 10 };
/** Metres within which an emission comes from the same place, and from the very same. */
const SAME_PLACE = { roughly: 1, exactly: 0.05 };
/** m/s. */
const FASTEST = 30;

export class Sources {
  private byScent = new Map<string, Source[]>();

  get all(): Source[] {
    return [...this.byScent.values()].flat();
  }

  add(source: Source): Source {
    const others = this.byScent.get(source.scent);
    if (others) others.push(source);
    else this.byScent.set(source.scent, [source]);
    return source;
  }

  /**
   * The source in this place; or else the successor of the nearest that could have come here; or else a new one. A place
   * that was left is kept in mind, since two sources that take turns look like one that moves, until the first comes again.
   */
  at(point: Point, scent: string, time: number): Source {
    const same = this.nearest(point, scent, time, ({ state }) => SAME_PLACE[state === 'left' ? 'exactly' : 'roughly']);
    if (same) return Object.assign(same, { state: 'free' });
    const reachOf = ({ state, emittedAt }: Source): number =>
      state === 'left' || emittedAt === time ? 0 : SAME_PLACE.roughly + FASTEST * (time - emittedAt);
    const mover = this.nearest(point, scent, time, reachOf);
    if (!mover) return this.add(newSource(scent, point, time - BEAT));
    const successor = this.add({ ...mover, at: { ...mover.at } });
    Object.assign(mover, { state: 'left', owed: 0, puffedAt: mover.emittedAt, plume: undefined });
    return successor;
  }

  /** Frees what counts for nothing any more, so when it runs makes no difference. */
  prune(time: number): void {
    const { all } = this;
    this.byScent = new Map();
    for (const source of all) {
      if (isWarm(source, time)) this.add(source);
      else source.emittedAt = -Infinity;
    }
  }

  private nearest(point: Point, scent: string, time: number, reachOf: (source: Source) => number): Source | undefined {
    let [best, smallestGap]: [Source | undefined, number] = [undefined, Infinity];
    for (const source of this.byScent.get(scent) ?? []) {
      const gap = source.state === 'held' || !isWarm(source, time) ? Infinity : distance(source.at, point);
      if (gap < smallestGap && gap <= reachOf(source)) [best, smallestGap] = [source, gap];
    }
    return best;
  }
}

export function newSource(scent: string, { x, y, z }: Point, since: number): Source {
  return {
    scent,
    at: { x, y, z },
    emittedAt: since,
    seconds: 0,
    strength: 0,
    owed: 0,
    puffedAt: since,
    state: 'free',
    plume: undefined,
  };
}

export function isWarm({ emittedAt, state }: Source, time: number): boolean {
  return time - emittedAt <= GOES_COLD[state];
}

/** An emission stands for the time since the last. Of several at one moment the strongest counts, as on the ground. */
export function credit(source: Source, { x, y, z }: Point, strength: number, time: number): void {
  if (time > source.emittedAt) {
    source.seconds = time - source.emittedAt;
    source.emittedAt = time;
    source.strength = 0;
  }
  source.owed += Math.max(0, strength - source.strength) * source.seconds;
  source.strength = Math.max(strength, source.strength);
  source.at.x = x;
  source.at.y = y;
  source.at.z = z;
}
