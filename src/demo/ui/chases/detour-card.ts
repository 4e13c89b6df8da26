import type { App } from '../app.js';
import { button, el, showing, shownIf } from '../dom.js';

/** Says that the chase on screen is not the viewer's own, and offers the way back. */
export function detourCard({ session }: App): HTMLElement {
  const words = showing(() => `Watching ${session.detour.value?.title}.`, el('span'));
  const back = button({ class: 'plain' }, () => session.comeBack(), '‹ Back to your chase');
  const card = shownIf(() => session.detour.value, el('div', { class: 'card row' }, words, back));
  return el('div', { id: 'detour', role: 'status' }, card);
}
