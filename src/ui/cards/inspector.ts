import type { App, Card } from '../app.js';
import { el, fill } from '../dom.js';
import type { ScreenPoint } from '../tools/pointer.js';
import { polygonList } from './polygon-list.js';

/** Pixels between the pointer and the card; a finger needs more. */
const CLEARANCE = { mouse: 18, touch: 56 };

/** The live list of the polygon under the pointer. */
export class Inspector implements Card {
  readonly element = el('div', { id: 'inspector', class: 'card polygon', hidden: '' });
  private at: ScreenPoint | undefined;
  private byTouch = false;

  constructor(private readonly app: App) {}

  point(at: ScreenPoint | undefined, byTouch: boolean): void {
    const wasPointing = this.at !== undefined;
    this.at = at;
    this.byTouch = byTouch;
    this.app.stage.setCameraInput(!(at && byTouch));
    if (at && wasPointing) this.place(at);
    else this.refresh();
  }

  refresh(): void {
    const { stage, session, canvas } = this.app;
    const { field } = session.view;
    const pick = this.at && stage.pick(this.at.x, this.at.y);
    const ref = pick?.ground && field.graph.has(pick.ground.ref) ? pick.ground.ref : undefined;
    const isOverHound = session.view.hounds.some(({ id }) => id === pick?.animal);
    canvas.style.cursor = isOverHound || pick?.gate !== undefined ? 'pointer' : '';
    stage.view.hoveredRef = ref;
    this.element.hidden = ref === undefined;
    if (ref === undefined || !this.at) return;

    fill(this.element, ...polygonList(field, ref));
    this.place(this.at);
  }

  private place({ x, y }: ScreenPoint): void {
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const left = this.byTouch ? x - width / 2 : x + CLEARANCE.mouse;
    const top = this.byTouch ? y - height - CLEARANCE.touch : y + CLEARANCE.mouse;
    style.left = `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`;
    style.top = `${Math.max(4, Math.min(top, innerHeight - height - 4))}px`;
  }
}
