import type { Box } from '../graph/box-tree.js';
import type { Point } from '../point.js';
import type { Airways } from './airways.js';
import { absorb, arrive, blow, radiusAt, type MovingPuff, type Wind } from './puff.js';

/** Seconds between a source's puffs, and between the moves of a narrow puff. */
export const BEAT = 0.25;
/** Seconds. */
const PUFF_LASTS = 60;
/** Radii beyond which a puff counts for nothing. */
export const REACH = 4;
/** Beats in which every puff moves at least once, and the metres of radius from which a puff moves no more often. */
const ROUND = { beats: 4, radius: 2 };

export interface Weather {
  readonly rain: number;
  windAt(point: Point): Wind;
}

export interface SavedPlume {
  readonly scent: string;
  readonly startedAt: number;
  beats: number;
  side: number;
  puffs: MovingPuff[];
}

/** The puffs of one source, oldest first. They merge as they widen, so there are a few dozen however long it is. */
export class Plume implements SavedPlume {
  beats = 0;
  /** See `blow`. */
  side = 1;
  puffs: MovingPuff[] = [];
  /** Round all that its puffs reach until they are due. */
  private readonly box: Box = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };

  /** Its beats are counted from `startedAt`. */
  constructor(
    readonly scent: string,
    readonly startedAt: number,
  ) {}

  /** Takes a puff that is on its way. */
  add(puff: MovingPuff): void {
    this.puffs.push(puff);
    this.enclose(puff);
  }

  /** Takes a new one. */
  release(puff: MovingPuff, wind: Wind, airways: Airways): void {
    blow(puff, wind, this.timeOf(this.beats + 1), airways, this);
    this.add(puff);
  }

  mayReach({ x, z }: Point): boolean {
    const { box } = this;
    return x >= box.minX && x <= box.maxX && z >= box.minZ && z <= box.maxZ;
  }

  /** Plays each beat at its own moment, however the time in between is sliced. */
  advanceTo(time: number, weather: Weather, airways: Airways): void {
    const due = (time - this.startedAt) / BEAT + 1e-6;
    if (this.beats + 1 > due) return;
    if (time - (this.puffs.at(-1)?.bornAt ?? time) > PUFF_LASTS + BEAT) this.puffs = [];
    while (this.beats + 1 <= due && this.puffs.length > 0) this.beat(weather, airways);
    const { box } = this;
    box.minX = box.minZ = Infinity;
    box.maxX = box.maxZ = -Infinity;
    for (const puff of this.puffs) this.enclose(puff);
  }

  private timeOf(beat: number): number {
    return this.startedAt + beat * BEAT;
  }

  private beat(weather: Weather, airways: Airways): void {
    const time = this.timeOf(++this.beats);
    const startsRound = this.beats % ROUND.beats === 0;
    const left = Math.exp(-weather.rain * BEAT);
    for (const puff of this.puffs) {
      puff.amount *= left;
      if (puff.dueAt <= time) arrive(puff);
    }
    if (startsRound) this.thin(time, airways);
    for (const puff of this.puffs) {
      if (puff.dueAt > time) continue;
      const beats = startsRound && puff.radius >= ROUND.radius ? ROUND.beats : 1;
      blow(puff, weather.windAt(puff), this.timeOf(this.beats + beats), airways, this);
    }
  }

  /** Drops the puffs that have had their time, and merges those that overlap. */
  private thin(time: number, airways: Airways): void {
    const kept: MovingPuff[] = [];
    const isAbsorbed = (puff: MovingPuff, back: number): boolean =>
      kept.length >= back && absorb(kept[kept.length - back], puff, airways);
    for (const puff of this.puffs) {
      // Where a plume has parted, a puff's neighbour is the last but one.
      if (time - puff.bornAt <= PUFF_LASTS && !isAbsorbed(puff, 1) && !isAbsorbed(puff, 2)) kept.push(puff);
    }
    this.puffs = kept;
  }

  private enclose(puff: MovingPuff): void {
    const { box } = this;
    const reach = REACH * radiusAt(puff, puff.dueAt);
    box.minX = Math.min(box.minX, puff.fromX - reach, puff.x - reach);
    box.minZ = Math.min(box.minZ, puff.fromZ - reach, puff.z - reach);
    box.maxX = Math.max(box.maxX, puff.fromX + reach, puff.x + reach);
    box.maxZ = Math.max(box.maxZ, puff.fromZ + reach, puff.z + reach);
  }
}
