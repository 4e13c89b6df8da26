import { decay } from '../store/decay.js';
import type { ScentStore } from '../store/store.js';
import { Flow, isStill } from './flow.js';
import { Sweep } from './sweep.js';

/** Seconds. Many small steps add up to a hair less than one long one; both must reach the same sweep. */
const CLOCK_SLACK = 1e-6;

/** Moves a store's clock, and begins each sweep at its moment however the time in between is sliced. */
export class DiffusionSchedule {
  /** Made when first needed, so a field without diffusion does not pay for it. */
  private sweep: Sweep | undefined = undefined;

  /** `dueAt` is when the next sweep begins: `Infinity` while nothing drifts. */
  constructor(
    private readonly store: ScentStore,
    public dueAt = Infinity,
  ) {
    this.prepare();
  }

  /** Call after the store's options or graph have changed. */
  prepare(): void {
    const { store } = this;
    const isIdle = this.dueAt === Infinity;
    if (isIdle && isStill(store.options)) {
      if (!this.sweep?.fits) this.sweep = undefined;
      return;
    }
    if (!this.sweep?.fits) {
      const flow = this.sweep?.flow.mesh === store.graph.mesh ? this.sweep.flow : new Flow(store);
      this.sweep = new Sweep(store, flow);
    }
    if (!isIdle) return;
    const { flow } = this.sweep;
    flow.adopt();
    this.dueAt = (Math.floor((store.time + CLOCK_SLACK) / flow.period) + 1) * flow.period;
  }

  /** Call after a polygon was opened or closed. */
  noteToggle(polygon: number): void {
    this.sweep?.flow.noteChange(polygon);
  }

  /** Call after tiles were taken in, with the polygons that are new or have other links. */
  noteTiles(polygons: readonly number[]): void {
    this.sweep?.passOver(polygons);
  }

  advanceTo(time: number): void {
    const { sweep } = this;
    if (sweep && this.dueAt <= time + CLOCK_SLACK) this.beginDueSweeps(sweep, time);
    this.moveClockTo(time);
    sweep?.work(1 - (this.dueAt - time) / sweep.flow.period);
  }

  private moveClockTo(time: number): void {
    const { store } = this;
    for (const areaId of store.areaIds) decay(store, areaId, time - store.time);
    store.time = time;
  }

  /** Each sweep moves one period's worth under the options of its instant, and the next comes that period later. */
  private beginDueSweeps(sweep: Sweep, time: number): void {
    const { store } = this;
    sweep.finish();
    if (isStill(store.options)) {
      this.dueAt = Infinity;
      return;
    }
    sweep.flow.adopt();
    const { period } = sweep.flow;
    const due = Math.floor((time + CLOCK_SLACK - this.dueAt) / period) + 1;
    for (let done = 0; done < due; done++) {
      sweep.finish();
      if (store.lists.scented.count === 0) break;
      this.moveClockTo(Math.min(time, this.dueAt + done * period));
      sweep.begin();
    }
    this.dueAt += due * period;
  }
}
