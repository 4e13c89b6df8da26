import { decay } from '../store/decay.js';
import type { ScentStore } from '../store/store.js';
import { conductanceOf, Flow } from './flow.js';
import { grainOf, periodOf, type Grain } from './period.js';
import { Sweep } from './sweep.js';

/** Seconds. Many small steps add up to a hair less than one long one; both must reach the same sweep. */
const CLOCK_SLACK = 1e-6;
/** Seconds. Of a longer step, as after a stall, only the end is swept; the rest of it only decays. */
const LONGEST_CATCH_UP = 60;
/** The share of its polygons that must have come or gone before a mesh's grain is measured again. */
const RENEWED = 1 / 8;

/** All that decides when sweeps come. A save holds it, since a fresh measure of the same ground may differ. */
export interface Timing {
  /** When the next sweep begins: `Infinity` while nothing drifts. */
  dueAt: number;
  grain?: Grain;
  /** Polygons that have come or gone since that was measured. */
  turnover: number;
}

/** Moves a store's clock, and begins each sweep at its moment however the time in between is sliced. */
export class DiffusionSchedule {
  /** Made when first needed, so a field without diffusion does not pay for it. */
  private sweep: Sweep | undefined = undefined;

  constructor(
    private readonly store: ScentStore,
    readonly timing: Timing = { dueAt: Infinity, turnover: 0 },
  ) {
    store.onDoor = (polygon) => this.sweep?.flow.noteChange(polygon);
    this.prepare();
  }

  /** Call after the store has moved to another graph. */
  noteGraph(): void {
    [this.sweep, this.timing.grain] = [undefined, undefined];
    this.prepare();
  }

  /** Call after the store's options have changed. */
  prepare(): void {
    const { store } = this;
    const isIdle = this.timing.dueAt === Infinity;
    if (isIdle && store.options.diffusion === 0) {
      if (!this.sweep?.fits) this.sweep = undefined;
      return;
    }
    if (!this.sweep?.fits) {
      const flow = this.sweep?.flow ?? new Flow(store);
      this.sweep = new Sweep(store, flow);
    }
    if (!isIdle) return;
    const period = this.measurePeriod();
    this.timing.dueAt = (Math.floor((store.time + CLOCK_SLACK) / period) + 1) * period;
  }

  /** Call after tiles were taken in, with the polygons that are new or have other links, and how many came or went. */
  noteTiles(polygons: readonly number[], turnover: number): void {
    this.timing.turnover += turnover;
    this.sweep?.passOver(polygons);
  }

  advanceTo(time: number): void {
    const { sweep } = this;
    if (sweep && this.timing.dueAt <= time + CLOCK_SLACK) this.beginDueSweeps(sweep, time);
    this.moveClockTo(time);
    sweep?.work(1 - (this.timing.dueAt - time) / sweep.flow.period);
  }

  private measurePeriod(): number {
    const { timing } = this;
    const { graph, options } = this.store;
    if (!timing.grain || timing.turnover > RENEWED * graph.size) {
      [timing.grain, timing.turnover] = [grainOf(graph.mesh, conductanceOf(graph)), 0];
    }
    return periodOf(options.diffusion, timing.grain);
  }

  private moveClockTo(time: number): void {
    const { store } = this;
    for (let nature = 0; nature < store.natures.count; nature++) {
      for (const areaId of store.areaIds) decay(store, areaId, nature, time - store.time);
    }
    store.time = time;
  }

  /** Each sweep moves one period's worth under the options of its instant, and the next comes that period later. */
  private beginDueSweeps(sweep: Sweep, time: number): void {
    const { store } = this;
    sweep.finish();
    if (store.options.diffusion === 0) {
      this.timing.dueAt = Infinity;
      return;
    }
    const period = this.measurePeriod();
    sweep.flow.adopt(period);
    const due = Math.floor((time + CLOCK_SLACK - this.timing.dueAt) / period) + 1;
    const sweeps = Math.min(due, Math.ceil(LONGEST_CATCH_UP / period));
    for (let left = sweeps; left > 0; left--) {
      sweep.finish();
      this.moveClockTo(Math.min(time, this.timing.dueAt + (due - left) * period));
      sweep.begin();
    }
    this.timing.dueAt += due * period;
  }
}
