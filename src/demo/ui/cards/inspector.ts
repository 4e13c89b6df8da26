import { effect, signal } from '@preact/signals-core';
import type { App } from '../app.js';
import { el, fill } from '../dom.js';
import type { ScreenPoint } from '../tools/pointer.js';
import { polygonList } from './polygon-list.js';

/** Pixels between the pointer and the card; a finger needs more. */
const CLEARANCE = { mouse: 18, touch: 56 };

/** The live list of the polygon under the pointer. */
export class Inspector {
  readonly element = el('div', { id: 'inspector', class: 'card polygon', hidden: '' });
  private readonly at = signal<ScreenPoint | undefined>(undefined);
  private byTouch = false;

  constructor(private readonly app: App) {
    const { stage, session, view, frames, canvas, playback } = app;
    effect(() => {
      const at = this.at.value;
      // A pointer that was left lying asks for nothing, and a nose knows of no lists.
      const isIdle =
        at && (void frames.value, view.now.noseOnly || (stage.director.isRunning && !playback.paused.value));
      const pick = at && !isIdle ? stage.pick(at.x, at.y) : undefined;
      const isOverHound = session.view.hounds.some(({ id }) => id === pick?.animal);
      canvas.style.cursor = isOverHound || pick?.gate !== undefined ? 'pointer' : '';
      view.show({ hoveredRef: pick?.ground?.ref });
    });
    effect(() => {
      const [ref, at, { field }] = [view.now.hoveredRef, this.at.value, session.view];
      this.element.hidden = true;
      if (ref === undefined || !at || !field.graph.has(ref)) return;
      this.element.hidden = false;
      fill(this.element, ...polygonList(field, ref));
      this.place(at);
    });
  }

  point(at: ScreenPoint | undefined, byTouch: boolean): void {
    this.byTouch = byTouch;
    this.app.stage.input.enabled = !(at && byTouch);
    this.at.value = at;
  }

  private place({ x, y }: ScreenPoint): void {
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const left = this.byTouch ? x - width / 2 : x + CLEARANCE.mouse;
    const top = this.byTouch ? y - height - CLEARANCE.touch : y + CLEARANCE.mouse;
    style.left = `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`;
    // It keeps above an ending.
    const floor = document.querySelector('#outcome .card:not([hidden])')?.getBoundingClientRect().top ?? innerHeight;
    style.top = `${Math.max(4, Math.min(top, floor - height - 4))}px`;
  }
}
