import { effect } from '@preact/signals-core';
import { FUTURES, type Future } from '../../sim/chases/futures.js';
import type { App } from '../app.js';
import { el, fill, setText, shownIf } from '../dom.js';

const SIDES = ['With', 'Without'];
const OWN = 'own';

/** What the viewer's changes did: the verdict, a dot for each future, and a menu from which to watch any of them. */
export function verdictCard({ session, playback, futures }: App): HTMLElement {
  const watch = (index: number | undefined): void => {
    futures.watch(index);
    playback.paused.value = false;
  };
  const describe = ({ fate, seconds }: Future, index: number): string => {
    const [won, lost] = session.view.kind.seeksStillThing ? ['found', 'missed'] : ['caught', 'got away'];
    return `${SIDES[index % 2]} ${(index >> 1) + 1}: ${fate === 'caught' ? won : fate === 'free' ? lost : fate} after ${Math.round(seconds)} s`;
  };
  const dots = Array.from({ length: 2 * FUTURES }, (_, index) => {
    const dot = el('i');
    dot.addEventListener('click', () => futures.verdict.value && watch(index));
    dot.addEventListener('pointerenter', () => (futures.pointedAt.value = index));
    dot.addEventListener('pointerleave', () => (futures.pointedAt.value = undefined));
    return dot;
  });
  const rows = SIDES.flatMap((name, side) => [el('span', {}, name), ...dots.filter((_, index) => index % 2 === side)]);
  const [sentence, menu] = [el('p', { id: 'comparison' }), el('select', { 'aria-label': 'Watch a future' })];
  menu.addEventListener('change', () => watch(menu.value === OWN ? undefined : Number(menu.value)));

  effect(() => {
    for (const [index, dot] of dots.entries()) {
      const future = futures.played.value[index];
      dot.className = `${future?.fate ?? ''}${futures.watched.value === index ? ' watched' : ''}`;
      dot.title = future ? `${describe(future, index)}. Click to watch it` : '';
    }
  });
  futures.verdict.subscribe((verdict) => {
    setText(sentence, verdict?.text ?? `Playing this chase ${FUTURES} times with your change, and without…`);
    sentence.className = !verdict || verdict.isLuck ? 'luck' : '';
    menu.disabled = !verdict;
    const options = futures.played.value.flatMap((future, index) =>
      verdict && future ? el('option', { value: String(index) }, describe(future, index)) : [],
    );
    fill(menu, el('option', { value: OWN }), ...options);
  });
  effect(() => {
    const [watched] = [futures.watched.value, futures.verdict.value];
    menu.options[0].text = watched === undefined ? 'Watch one' : 'Back to your chase';
    menu.value = String(watched ?? OWN);
  });
  const chart = el('div', { class: 'dots', 'aria-hidden': 'true' }, ...rows);
  const card = el('div', { class: 'card' }, sentence, chart, menu);
  // Always in the page, since screen readers announce changes only to a region that they already know.
  return el(
    'div',
    { id: 'verdict', role: 'status', 'aria-atomic': 'false' },
    shownIf(() => futures.haveBranched, card),
  );
}
