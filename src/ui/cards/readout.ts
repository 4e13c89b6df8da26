import type { App, Card } from '../app.js';
import { el, setText } from '../dom.js';

/** How much of each new measurement goes into the running mean. */
const SMOOTHING = 0.08;

/** Main-thread milliseconds per frame. What the GPU does afterwards is not in it. */
export class Readout implements Card {
  readonly element = el('p', { id: 'readout', title: 'Processor time per frame' });
  isRequested = false;
  private simulation = 0;
  private drawing = 0;
  private frames = 0;

  constructor(private readonly app: App) {}

  record(simulation: number, drawing: number): void {
    const weight = Math.max(SMOOTHING, 1 / ++this.frames);
    this.simulation += (simulation - this.simulation) * weight;
    this.drawing += (drawing - this.drawing) * weight;
  }

  refresh(): void {
    const { session, stage } = this.app;
    this.element.hidden = !this.isRequested && !session.view.scenario.stampede;
    const animals = session.view.animals.length.toLocaleString('en');
    const times = `simulation ${this.simulation.toFixed(1)} ms · drawing ${this.drawing.toFixed(1)} ms`;
    setText(this.element, `${animals} animals · ${times} · ${stage.drawCalls} draw calls`);
  }
}
