import { effect, signal } from '@preact/signals-core';
import type { App } from '../app.js';
import { el, setText } from '../dom.js';

/** How much of each new measurement goes into the running mean. */
const SMOOTHING = 0.08;

/** Main-thread milliseconds per frame. What the GPU does afterwards is not in it. */
export class Readout {
  readonly element = el('p', { id: 'readout', title: 'Processor time per frame' });
  readonly isRequested = signal(false);
  private simulation = 0;
  private drawing = 0;
  private frames = 0;

  constructor(app: App) {
    effect(() => this.show(app));
  }

  record(simulation: number, drawing: number): void {
    const weight = Math.max(SMOOTHING, 1 / ++this.frames);
    this.simulation += (simulation - this.simulation) * weight;
    this.drawing += (drawing - this.drawing) * weight;
  }

  private show({ session, stage, frames }: App): void {
    this.element.hidden = !this.isRequested.value && !session.scenario.value.plan.stampede;
    if (this.element.hidden || frames.value === 0) return;
    const animals = session.view.animals.length.toLocaleString('en');
    const times = `simulation ${this.simulation.toFixed(1)} ms · drawing ${this.drawing.toFixed(1)} ms`;
    setText(this.element, `${animals} animals · ${times} · ${stage.drawCalls} draw calls`);
  }
}
