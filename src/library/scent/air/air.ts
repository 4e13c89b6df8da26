// Air: the second way for scent to travel. A plume is a row of puffs that widen and thin as the wind carries them.
import { distance, type Point } from '../point.js';

/** Seconds between a source's puffs, after which it counts as a new source, and for which a puff lasts. */
export const PUFF = { every: 0.25, goesCold: 2, lasts: 60 };
/** Beyond this many, the oldest go early. */
export const MOST_PUFFS = 65_536;
/** Metres of a new puff's radius, and what that gains for each metre blown and for each second. */
const WIDTH = { atFirst: 0.7, perMetre: 0.11, perSecond: 0.08 };
/** Times its radius that a puff is tall. It keeps its height, and must still reach a nose on a hill or in a dip. */
const TALL = 3;
/** Radii beyond which a puff counts for nothing. */
const REACH = 4;
/** What a second of a source of strength 1 puts into the air: about as strong beside it, in a breeze, as its footprint. */
const YIELD = 0.7;
/** A puff that comes from within so many metres of a source's last, plus so many a second since, is that source's. */
const SAME_SOURCE = { metres: 1, speed: 6 };
/** Puffs in a group. */
const GROUP_SIZE = 16;
/** A puff's numbers: its place in the air's frame, its amount, and the clock, `blown` and `washed` at its birth. */
const [X, Y, Z, AMOUNT, BORN, BLOWN, WASHED, NUMBERS] = [0, 1, 2, 3, 4, 5, 6, 7];

export interface Puff {
  readonly scent: string;
  readonly point: Point;
  /** Metres from its middle at which it is down to 0.6 of its strength there. */
  readonly radius: number;
  readonly strength: number;
}

/** One scent in the air at a point. */
export interface Airborne {
  readonly scent: string;
  strength: number;
  /** Seconds since it was given off. */
  age: number;
  /** The share by which it is stronger a metre along each axis. */
  readonly rise: { x: number; z: number };
}

/** Some puffs in a row from one source, so that all can be passed over at one look. */
interface PuffGroup {
  readonly scent: string;
  readonly puffs: number[];
  /** Metres from the first puff to the furthest. */
  spread: number;
}

export interface Source {
  readonly air: Air;
  readonly scent: string;
  at: Point;
  puffedAt: number;
  group: PuffGroup | undefined;
  /** Whether a `Trail` has it, so that nothing else may take it over. */
  isHeld: boolean;
}

export interface SavedAir {
  sums: Air['sums'];
  groups: PuffGroup[];
  sources: { at: Point; puffedAt: number; group: number }[];
}

/**
 * The wind is the same everywhere, so puffs are kept in the air's own frame and never moved. Running sums of the wind and
 * the rain say where each one is now, how wide, and how much is left of it.
 */
export class Air {
  /** Metres that the air has moved along each axis and in all, and the exponent of what rain has washed out. */
  private sums = { x: 0, z: 0, blown: 0, washed: 0 };
  /** The oldest first. */
  private groups: PuffGroup[] = [];
  private sources = new Map<string, Source[]>();
  private tidiedAt = -Infinity;

  constructor(private time: number) {}

  static from(time: number, { sums, groups, sources }: SavedAir): Air {
    const air = new Air(time);
    [air.sums, air.groups] = [sums, groups];
    for (const { group, ...rest } of sources)
      air.register({ ...rest, air, scent: groups[group].scent, group: groups[group], isHeld: false });
    return air;
  }

  describe(): SavedAir {
    const places = new Map(this.groups.map((group, place) => [group, place]));
    const sources = [...this.sources.values()].flat().flatMap(({ at, puffedAt, group }) => {
      const place = group && places.get(group);
      return place === undefined ? [] : { at, puffedAt, group: place };
    });
    return { sums: this.sums, groups: this.groups, sources };
  }

  advanceTo(time: number, { wind, rain }: { wind: { x: number; z: number }; rain: number }): void {
    const { sums } = this;
    const seconds = time - this.time;
    this.time = time;
    sums.x += wind.x * seconds;
    sums.z += wind.z * seconds;
    sums.blown += Math.hypot(wind.x, wind.z) * seconds;
    sums.washed += rain * seconds;
    if (time - this.tidiedAt >= 1) this.tidy();
  }

  /** The source that something at this point carries on, or a new one. `known` is the one that it had, if it keeps one. */
  sourceAt(at: Point, scent: string, known?: Source): Source {
    if (known?.air === this && known.scent === scent && this.isWarm(known)) return known;
    let [best, nearest]: [Source | undefined, number] = [undefined, Infinity];
    for (const source of this.sources.get(scent) ?? []) {
      const metres = source.isHeld || !this.isWarm(source) ? Infinity : distance(source.at, at);
      const reach = SAME_SOURCE.metres + SAME_SOURCE.speed * (this.time - source.puffedAt);
      if (metres < nearest && metres <= reach) [best, nearest] = [source, metres];
    }
    return (
      best ?? this.register({ air: this, scent, at, puffedAt: this.time - PUFF.every, group: undefined, isHeld: false })
    );
  }

  /** A puff holds all that was given off since the last one, so the plume is the same at any tick rate. */
  release(source: Source, { x, y, z }: Point, strength: number): void {
    const { time, sums } = this;
    const seconds = time - source.puffedAt;
    if (seconds < PUFF.every - 1e-6) return;
    [source.at, source.puffedAt] = [{ x, y, z }, time];
    if (!source.group || source.group.puffs.length === GROUP_SIZE * NUMBERS) {
      this.groups.push((source.group = { scent: source.scent, puffs: [], spread: 0 }));
      if (this.groups.length > MOST_PUFFS / GROUP_SIZE) this.groups.shift();
    }
    const { group } = source;
    const { puffs } = group;
    puffs.push(x - sums.x, y, z - sums.z, YIELD * strength * seconds, time, sums.blown, sums.washed);
    group.spread = Math.max(group.spread, Math.hypot(x - sums.x - puffs[X], z - sums.z - puffs[Z]));
  }

  /** Strongest first. */
  at(point: Point, faintest: number): Airborne[] {
    const found = new Map<string, Airborne>();
    const [x, z] = [point.x - this.sums.x, point.z - this.sums.z];
    for (const { scent, puffs, spread } of this.groups) {
      // Its first puff is its widest.
      if ((x - puffs[X]) ** 2 + (z - puffs[Z]) ** 2 > (spread + REACH * this.radiusOf(puffs, 0)) ** 2) continue;
      for (let at = 0; at < puffs.length; at += NUMBERS) {
        const [dx, dy, dz] = [puffs[at + X] - x, (puffs[at + Y] - point.y) / TALL, puffs[at + Z] - z];
        const radius = this.radiusOf(puffs, at);
        const squares = (dx * dx + dy * dy + dz * dz) / radius ** 2;
        if (squares > REACH ** 2) continue;
        const strength = this.strengthOf(puffs, at, radius) * Math.exp(-squares / 2);
        const sum = found.get(scent) ?? { scent, strength: 0, age: 0, rise: { x: 0, z: 0 } };
        found.set(scent, sum);
        sum.strength += strength;
        sum.age += strength * (this.time - puffs[at + BORN]);
        sum.rise.x += (strength * dx) / radius ** 2;
        sum.rise.z += (strength * dz) / radius ** 2;
      }
    }
    return [...found.values()]
      .filter(({ strength }) => strength >= faintest)
      .map(({ scent, strength, age, rise }) => {
        return { scent, strength, age: age / strength, rise: { x: rise.x / strength, z: rise.z / strength } };
      })
      .sort((a, b) => b.strength - a.strength);
  }

  *puffs(): Generator<Puff> {
    const { x, z } = this.sums;
    for (const { scent, puffs } of this.groups) {
      for (let at = 0; at < puffs.length; at += NUMBERS) {
        const radius = this.radiusOf(puffs, at);
        const strength = this.strengthOf(puffs, at, radius);
        if (strength > 0)
          yield { scent, point: { x: puffs[at + X] + x, y: puffs[at + Y], z: puffs[at + Z] + z }, radius, strength };
      }
    }
  }

  private radiusOf(puffs: readonly number[], at: number): number {
    const [metres, seconds] = [this.sums.blown - puffs[at + BLOWN], this.time - puffs[at + BORN]];
    return WIDTH.atFirst + WIDTH.perMetre * metres + WIDTH.perSecond * seconds;
  }

  /** In its middle. */
  private strengthOf(puffs: readonly number[], at: number, radius: number): number {
    if (this.time - puffs[at + BORN] > PUFF.lasts) return 0;
    return (puffs[at + AMOUNT] * Math.exp(puffs[at + WASHED] - this.sums.washed)) / radius ** 3;
  }

  private isWarm({ puffedAt }: Source): boolean {
    return this.time - puffedAt <= PUFF.goesCold + 1e-6;
  }

  private register(source: Source): Source {
    const others = this.sources.get(source.scent);
    if (others) others.push(source);
    else this.sources.set(source.scent, [source]);
    return source;
  }

  /** Frees what counts for nothing any more, so when it runs makes no difference. */
  private tidy(): void {
    this.tidiedAt = this.time;
    this.groups = this.groups.filter(({ puffs }) => this.time - puffs[puffs.length - NUMBERS + BORN] <= PUFF.lasts);
    const warm = [...this.sources.values()].flat().filter((source) => this.isWarm(source));
    this.sources = new Map();
    for (const source of warm) this.register(source);
  }
}
