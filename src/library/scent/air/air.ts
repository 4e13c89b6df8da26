// Air: the second way for scent to travel. A plume is a row of puffs that the wind carries over the ground.
import { checkRange } from '../check.js';
import type { Point } from '../point.js';
import { Airways, type BlocksAir, type Ground } from './airways.js';
import { BEAT, Plume, type SavedPlume, type Weather } from './plume.js';
import { newPuff, pointAt, radiusAt, strengthAt, type Wind } from './puff.js';
import { smellAir, type Airborne } from './smell.js';
import { credit, isWarm, Sources, type Source } from './sources.js';

export interface Puff {
  readonly scent: string;
  readonly point: Point;
  /** Metres from its middle at which it is down to 0.6 of its strength there. */
  readonly radius: number;
  readonly strength: number;
}

export interface AirSettings {
  /** m/s, the way that it blows, or a function that gives that at a point. Default calm. */
  readonly wind: Wind | ((point: Point) => Wind);
  /** Whether a `Trail` and `emit` also give off a plume. Default `'auto'`: wherever a wind blows. */
  readonly air: boolean | 'auto';
  /** Whether something stops air between two points, in place of the navmesh's edges and floors. Default `null`. */
  readonly blocksAir: BlocksAir | null;
}

/** In a save a puff's `polygon` only tells whether it has one. */
export interface SavedAir {
  count: number;
  plumes: SavedPlume[];
  sources: (Omit<Source, 'plume'> & { plume?: number })[];
}

interface Surroundings extends Ground {
  readonly time: number;
  readonly options: AirSettings & { readonly rain: number; readonly faintest: number };
}

/** What a second of a source of strength 1 puts into the air: about as strong beside it, in a breeze, as its footprint. */
const YIELD = 0.7;
/** Seconds by which each new plume's beats lag the last one's, within a second. It spreads a crowd's work evenly. */
const STAGGER = 0.618;

export class Air implements Weather {
  plumes: Plume[] = [];
  /** Of all the plumes that there have been. */
  private count = 0;
  private readonly sources = new Sources();
  readonly airways: Airways;
  private prunedAt = -Infinity;

  constructor(private readonly surroundings: Surroundings) {
    this.airways = new Airways(surroundings);
  }

  /** Whether sources give anything off. */
  get isOn(): boolean {
    const { air, wind } = this.surroundings.options;
    return air === 'auto' ? typeof wind === 'function' || !isCalm(wind) : air;
  }

  get isEmpty(): boolean {
    return this.plumes.length === 0;
  }

  get rain(): number {
    return this.surroundings.options.rain;
  }

  windAt({ x, y, z }: Point): Wind {
    const { wind } = this.surroundings.options;
    return typeof wind === 'function' ? checkWind(wind({ x, y, z })) : wind;
  }

  /** Call after the clock has moved. */
  advance(): void {
    const { time } = this.surroundings;
    for (const plume of this.plumes) plume.advanceTo(time, this, this.airways);
    if (time - this.prunedAt < 1) return;
    this.prunedAt = time;
    this.plumes = this.plumes.filter(({ puffs }) => puffs.length > 0);
    this.sources.prune(time);
  }

  clear(): void {
    for (const plume of this.plumes) plume.puffs = [];
    this.plumes = [];
    this.sources.prune(Infinity);
  }

  /**
   * A puff holds all that was given off in its beat, so the plume is the same at any tick rate. `polygon` is the one at
   * that point, or −1. Returns the source, which a caller that knows its own may give as `known` next time.
   */
  giveOff(polygon: number, point: Point, scent: string, strength: number, known?: Source): Source {
    const { time, options } = this.surroundings;
    const source = known?.scent === scent && isWarm(known, time) ? known : this.sources.at(point, scent, time);
    credit(source, point, strength, time);
    const seconds = time - source.puffedAt;
    if (seconds < BEAT - 1e-6) return source;
    const place = this.airways.placeOf(polygon, point);
    const wind = this.windAt(place);
    const owedEach = source.owed * Math.min(1, BEAT / seconds);
    for (let left = Math.floor(seconds / BEAT + 1e-5); left > 0; left--) {
      source.owed -= owedEach;
      source.puffedAt = Math.min(time, source.puffedAt + BEAT);
      if (owedEach < options.faintest * BEAT || (options.air === 'auto' && isCalm(wind))) continue;
      if (!source.plume?.puffs.length) source.plume = this.newPlume(scent);
      source.plume.release(newPuff(place, YIELD * owedEach, source.puffedAt), wind, this.airways);
    }
    return source;
  }

  /** Strongest first. */
  at(polygon: number, point: Point): Airborne[] {
    const { time, options } = this.surroundings;
    return smellAir(this.plumes, this.airways.placeOf(polygon, point), time, options.faintest, this, this.airways);
  }

  *puffs(): Generator<Puff> {
    const { time } = this.surroundings;
    for (const { scent, puffs } of this.plumes) {
      for (const puff of puffs) {
        yield { scent, point: pointAt(puff, time), radius: radiusAt(puff, time), strength: strengthAt(puff, time) };
      }
    }
  }

  /** Call after polygons have gone. A puff whose ground is now an obstacle is dropped, as it could come out on either side. */
  followGround(hasGone: (polygon: number) => boolean): void {
    const { graph, options } = this.surroundings;
    for (const plume of this.plumes) {
      plume.puffs = plume.puffs.filter((puff) => {
        if (puff.polygon < 0 || !hasGone(puff.polygon)) return true;
        puff.polygon = this.airways.polygonAt(puff);
        return puff.polygon >= 0 || options.blocksAir !== null || graph.isUnloaded(puff);
      });
    }
  }

  describe(): SavedAir {
    const living = this.plumes.filter(({ puffs }) => puffs.length > 0);
    const places = new Map(living.map((plume, place) => [plume, place]));
    const plumes = living.map(({ scent, startedAt, beats, side, puffs }) => {
      return {
        scent,
        startedAt,
        beats,
        side,
        puffs: puffs.map((one) => ({ ...one, polygon: Math.min(0, one.polygon) })),
      };
    });
    const sources = this.sources.all
      .filter((source) => isWarm(source, this.surroundings.time))
      .map((source) => ({ ...source, plume: source.plume && places.get(source.plume) }));
    return { count: this.count, plumes, sources };
  }

  /** Trails are made anew after loading, so no source is held. */
  restore({ count, plumes, sources }: SavedAir): void {
    this.count = count;
    this.plumes = plumes.map(({ scent, startedAt, beats, side, puffs }) => {
      const plume = Object.assign(new Plume(scent, startedAt), { beats, side });
      for (const puff of puffs) {
        plume.add({ ...puff, polygon: puff.polygon < 0 ? -1 : this.airways.placeOf(-1, puff).polygon });
      }
      return plume;
    });
    for (const { plume, state, ...source } of sources) {
      this.sources.add({ ...source, state: state === 'held' ? 'free' : state, plume: this.plumes[plume ?? -1] });
    }
  }

  private newPlume(scent: string): Plume {
    const lag = (this.count++ * STAGGER) % 1;
    const plume = new Plume(scent, this.surroundings.time - lag);
    plume.beats = Math.floor(lag / BEAT);
    this.plumes.push(plume);
    return plume;
  }
}

/** Returns a copy. */
export function checkWind(wind: Wind): Wind {
  return { x: checkRange('wind.x', wind?.x, -1000, 1000), z: checkRange('wind.z', wind.z, -1000, 1000) };
}

function isCalm({ x, z }: Wind): boolean {
  return x === 0 && z === 0;
}
