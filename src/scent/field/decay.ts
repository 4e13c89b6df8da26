import type { Mesh } from '../graph/mesh.js';
import { holdOf, isSheltered, type FieldOptions } from './field-options.js';

const AREA_IDS = 256;
/** Halvings after which stored strengths are scaled back, long before a double would overflow. */
const REBASE_AFTER = 200;
/** Halvings per second; anything faster is as good as instant. */
const FASTEST_RATE = 1e6;

/** One class of ground's decay: enough to carry on exactly. */
export type DecayState = [areaId: number, halvingsAtAnchor: number, anchorTime: number, halvingsRebased: number];

/**
 * Decay without touching a record. Each class of ground has one growing unit, and a strength is stored as
 * `strength × unit` at the time of writing; divided by the unit of a later time it has decayed by just the right amount.
 */
export class Decay {
  /** By area id, as of the last `moveTo`. */
  readonly unit = new Float64Array(AREA_IDS).fill(1);
  /** By area id: 1 where the ground takes scent. */
  readonly takesScent = new Uint8Array(AREA_IDS);
  /** The area ids in use; only these cost anything. */
  areaIds: number[] = [];
  private readonly rate = new Float64Array(AREA_IDS);
  private readonly anchorTime = new Float64Array(AREA_IDS);
  private readonly halvingsAtAnchor = new Float64Array(AREA_IDS);
  private readonly halvingsRebased = new Float64Array(AREA_IDS);

  /** `rescale` must multiply every stored strength on one class of ground by a factor. */
  constructor(private readonly rescale: (areaId: number, factor: number) => void) {}

  /** Adds a mesh's classes of ground to those in use. */
  include(mesh: Mesh, options: FieldOptions, time: number): void {
    this.areaIds = [...new Set([...this.areaIds, ...new Set(mesh.areaIds)])];
    this.configure(options, time);
  }

  /** Takes effect from `time`, so a change of rate leaves the past alone. */
  configure(options: FieldOptions, time: number): void {
    for (const areaId of this.areaIds) {
      const rate = rateOn(options, areaId);
      this.takesScent[areaId] = holdOf(options, areaId) > 0 ? 1 : 0;
      if (rate === this.rate[areaId]) continue;
      this.halvingsAtAnchor[areaId] = this.halvings(areaId, time);
      this.anchorTime[areaId] = time;
      this.rate[areaId] = rate;
    }
  }

  moveTo(time: number): void {
    for (let at = 0; at < this.areaIds.length; at++) {
      const areaId = this.areaIds[at];
      let halvings = this.halvings(areaId, time);
      if (halvings > REBASE_AFTER) {
        // A whole power of two, so that scaling back loses no bits.
        const whole = Math.floor(halvings);
        this.rescale(areaId, 2 ** -whole);
        this.halvingsRebased[areaId] += whole;
        this.halvingsAtAnchor[areaId] = halvings -= whole;
        this.anchorTime[areaId] = time;
      }
      this.unit[areaId] = 2 ** halvings;
    }
  }

  exponent(areaId: number, time: number): number {
    return (this.halvingsRebased[areaId] + this.halvings(areaId, time)) * Math.LN2;
  }

  save(): DecayState[] {
    return this.areaIds
      .toSorted((a, b) => a - b)
      .map((id) => [id, this.halvingsAtAnchor[id], this.anchorTime[id], this.halvingsRebased[id]]);
  }

  restore(states: readonly DecayState[], mesh: Mesh, options: FieldOptions, time: number): void {
    this.areaIds = states.map(([areaId]) => areaId);
    this.include(mesh, options, time);
    for (const [areaId, halvingsAtAnchor, anchorTime, halvingsRebased] of states) {
      this.halvingsAtAnchor[areaId] = halvingsAtAnchor;
      this.anchorTime[areaId] = anchorTime;
      this.halvingsRebased[areaId] = halvingsRebased;
    }
    this.moveTo(time);
  }

  private halvings(areaId: number, time: number): number {
    return this.halvingsAtAnchor[areaId] + this.rate[areaId] * (time - this.anchorTime[areaId]);
  }
}

/** Halvings per second. */
function rateOn(options: FieldOptions, areaId: number): number {
  const holds = holdOf(options, areaId);
  if (holds === 0) return 0;
  const rain = isSheltered(options, areaId) ? 0 : options.rain / Math.LN2;
  return Math.min(FASTEST_RATE, 1 / (options.halfLife * holds) + rain);
}
