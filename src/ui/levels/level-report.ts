import { describeSize } from '../../level/files/wording.js';
import { scenarios } from '../../sim/scenarios/scenarios.js';
import type { App } from '../app.js';
import { button, el, fill } from '../dom.js';
import type { Levels } from './levels.js';
import { unitButtons } from './unit-buttons.js';

/** What was built from the user's level, and the quickest ways to put it right. */
export function levelReport({ session }: App, levels: Levels): HTMLElement {
  const leave = (): void => levels.leave({ ...session.setUp, scenario: scenarios[0] });
  const [name, facts] = [el('summary'), el('div')];
  const back = button({ class: 'leave', title: 'Closes your level' }, leave, '‹ Back to the countryside');
  const element = el('details', { id: 'level-report', open: '' }, name, facts, back);
  session.groundInUse.subscribe(() => {
    const { own } = levels;
    element.hidden = !own;
    if (!own) return;
    const { triangles, polygons, walkableArea, size, scale, notes } = own.loaded.report(own.area);
    const count = (value: number): string => Math.round(value).toLocaleString('en');
    const origin = (own.given.scale ?? 'auto') === 'auto' ? 'guessed' : 'set by you';
    name.textContent = own.loaded.ground.level.name;
    fill(
      facts,
      el('p', {}, describeSize(size)),
      el('p', {}, `Scale ${scale} m per unit, ${origin}`),
      unitButtons((changes) => void levels.rebuild(changes), scale),
      el('p', {}, `${count(walkableArea)} m² walkable`),
      el('p', { class: 'quiet' }, `${count(triangles)} triangles · ${count(polygons)} polygons`),
      notes.length > 0 && el('ul', {}, ...notes.map((note) => el('li', {}, note))),
    );
  });
  return element;
}
