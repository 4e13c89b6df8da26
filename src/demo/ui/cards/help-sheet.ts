import type { Signal } from '@preact/signals-core';
import { drawMark, houndMarks } from '../../render/marks.js';
import type { HoundActivity } from '../../sim/view.js';
import { button, el, touchScreen } from '../dom.js';
import type { Shortcut } from '../tools/shortcuts.js';

const MOUSE = [
  ['Click', 'Use the tool, or select a hound'],
  ['Hover', "See a polygon's scents"],
  ['Drag, wheel', 'Orbit and zoom; right-drag pans'],
  ['Drop a file', 'Hunt on your own .glb, .gltf, .fbx or .obj'],
  ['Arrows, Space', 'In a game: run, and drop a decoy'],
];
const TOUCH = [
  ['Tap', 'Use the tool, or select a hound'],
  ['Hold', "See a polygon's scents"],
  ['Drag, pinch', 'Orbit and zoom'],
];

export function badge(activity: HoundActivity): HTMLCanvasElement {
  const canvas = el('canvas', { class: 'badge', width: '48', height: '48', 'aria-hidden': 'true' });
  const pen = canvas.getContext('2d');
  if (pen) drawMark(pen, activity, 0, 0, 48);
  return canvas;
}

export class HelpSheet {
  readonly element = el('dialog', { id: 'help', class: 'card', 'aria-label': 'Help' });

  constructor(private readonly isOpen: Signal<boolean>) {
    this.element.addEventListener('close', () => (isOpen.value = this.element.open));
    this.element.addEventListener('click', ({ target }) => target === this.element && this.element.close());
  }

  write(shortcuts: readonly Shortcut[]): void {
    const section = (title: string, rows: (Node | string)[][]): HTMLElement =>
      el(
        'section',
        {},
        el('h3', {}, title),
        el('dl', {}, ...rows.flatMap(([term, meaning]) => [el('dt', {}, term), el('dd', {}, meaning)])),
      );
    const marks = (Object.keys(houndMarks) as HoundActivity[]).map((activity) => [
      badge(activity),
      houndMarks[activity].label,
    ]);
    const close = button({ class: 'close', 'aria-label': 'Close' }, () => this.element.close(), '×');
    const summary =
      'Every polygon of the navmesh holds a few scents, which fade and spread. A hound sniffs only the ground at its feet, ' +
      'follows the fresher footprints, and casts about when a gap or a stronger smell hides them.';
    this.element.replaceChildren(
      el(
        'div',
        {},
        el('div', { class: 'row' }, el('h2', {}, 'Hounds that hunt by smell'), close),
        el('p', {}, summary),
        el(
          'div',
          { class: 'columns' },
          el(
            'div',
            {},
            section('Marks', marks),
            section(touchScreen.value ? 'Touch' : 'Mouse', touchScreen.value ? TOUCH : MOUSE),
          ),
          !touchScreen.value &&
            section(
              'Keys',
              shortcuts.map(({ label, does }) => [el('kbd', {}, label), does]),
            ),
        ),
      ),
    );
  }

  toggle(): void {
    if (this.element.open) this.element.close();
    else this.element.showModal();
    this.isOpen.value = this.element.open;
  }
}
