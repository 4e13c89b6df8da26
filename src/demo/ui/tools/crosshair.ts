import { clamp } from '../../level/noise.js';
import type { App } from '../app.js';
import { el } from '../dom.js';
import type { Gestures, ScreenPoint } from './pointer.js';

/** Pixels that one press moves it. */
const NUDGE = 20;

/** The keyboard's pointer. It appears in the middle of the hunt, and goes when a real pointer is pressed. */
export class Crosshair {
  readonly element = el('div', { id: 'crosshair', hidden: '' });
  private at: ScreenPoint | undefined;

  constructor(
    private readonly app: App,
    private readonly gestures: Gestures,
  ) {
    addEventListener('pointerdown', () => this.hide(), { capture: true });
    app.session.scenarioId.subscribe(() => this.hide());
  }

  move(arrow = ''): void {
    const { view, session, canvas, stage } = this.app;
    if (session.view.kind.hasPlayer) return;
    const { left, right, top, bottom } = view.now.inset;
    const from = this.at ?? { x: (left + innerWidth - right) / 2, y: (top + innerHeight - bottom) / 2 };
    const along = (back: string, on: string): number => NUDGE * (Number(arrow === on) - Number(arrow === back));
    const x = clamp(from.x + along('arrowleft', 'arrowright'), 0, innerWidth);
    const y = clamp(from.y + along('arrowup', 'arrowdown'), 0, innerHeight);
    this.element.style.translate = `${x}px ${y}px`;
    this.element.hidden = false;
    stage.director.point({ x, y });
    this.gestures.inspect((this.at = { x, y }), false);
    // Enter must not go on to press whichever button chose the tool.
    canvas.focus();
  }

  use(): void {
    this.move();
    if (this.at) this.gestures.tap(this.at);
  }

  hide(): void {
    if (this.at) this.gestures.inspect((this.at = undefined), false);
    this.element.hidden = true;
  }
}
