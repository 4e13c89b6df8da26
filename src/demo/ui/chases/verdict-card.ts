import { effect } from '@preact/signals-core';
import { isSearch } from '../../sim/plans/plan.js';
import { FUTURES } from '../../sim/trials/futures.js';
import type { Result } from '../../sim/trials/play.js';
import { nameOfChanges } from '../../sim/trials/verdict.js';
import type { App } from '../app.js';
import { el, fill, showing, shownIf } from '../dom.js';

const SIDES = ['With', 'Without'];
const NONE = '-1';

/** What the viewer's changes did: the verdict, a dot for each future, and a menu from which to watch any of them. */
export function verdictCard({ session, futures }: App): HTMLElement {
  const describe = ({ fate, seconds }: Result, index: number): string => {
    const [won, lost] = isSearch(session.scenario.value.plan) ? ['found', 'missed'] : ['caught', 'got away'];
    return `${SIDES[index % 2]} ${(index >> 1) + 1}: ${fate === 'caught' ? won : fate === 'free' ? lost : fate} after ${Math.round(seconds)} s`;
  };
  const dots = Array.from({ length: 2 * FUTURES }, (_, index) => {
    const dot = el('i');
    dot.addEventListener('click', () => futures.verdict.value && futures.watch(index));
    dot.addEventListener('pointerenter', () => (futures.pointedAt.value = index));
    dot.addEventListener('pointerleave', () => (futures.pointedAt.value = undefined));
    return dot;
  });
  const rows = SIDES.flatMap((name, side) => [el('span', {}, name), ...dots.filter((_, index) => index % 2 === side)]);
  const [sentence, menu] = [el('p', { id: 'comparison' }), el('select', { 'aria-label': 'Watch a future' })];
  menu.addEventListener('change', () => (menu.value === NONE ? session.comeBack() : futures.watch(Number(menu.value))));

  effect(() => {
    for (const [index, dot] of dots.entries()) {
      const future = futures.played.value[index];
      dot.className = `${future?.fate ?? ''}${futures.watched.value === index ? ' watched' : ''}`;
      dot.title = future ? `${describe(future, index)}. Click to watch it` : '';
    }
  });
  showing(() => {
    const { commands = [], settings = session.settings.value } = futures.judged.value?.chase ?? {};
    const waiting = `Playing it ${FUTURES} times with ${nameOfChanges(commands, settings).name}, and without…`;
    return `${futures.isOfLastChase.value ? 'Of the last chase: ' : ''}${futures.verdict.value?.text ?? waiting}`;
  }, sentence);
  futures.verdict.subscribe((verdict) => {
    sentence.className = !verdict || verdict.isLuck ? 'luck' : '';
    menu.disabled = !verdict;
    const options = futures.played.value.flatMap((future, index) =>
      verdict && future ? el('option', { value: String(index) }, describe(future, index)) : [],
    );
    fill(menu, el('option', { value: NONE }, 'Watch one'), ...options);
  });
  effect(() => {
    menu.value = String((void futures.verdict.value, futures.watched.value));
  });
  const chart = el('div', { class: 'dots', 'aria-hidden': 'true' }, ...rows);
  const card = el('div', { class: 'card' }, sentence, chart, menu);
  // Always in the page, since screen readers announce changes only to a region that they already know.
  return el(
    'div',
    { id: 'verdict', role: 'status', 'aria-atomic': 'false' },
    shownIf(() => futures.haveBranched || futures.isOfLastChase.value, card),
  );
}
