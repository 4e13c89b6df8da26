import { effect } from '@preact/signals-core';
import { rampGradient, scentColour } from '../../render/palette.js';
import { BLOOD_SCENT } from '../../sim/settings/settings.js';
import type { WorldView } from '../../sim/view.js';
import type { App } from '../app.js';
import { button, el, fill } from '../dom.js';

/** Below this, what hounds leave is too faint to be worth showing alone. */
const FAINT = 0.3;
const kindOf = (scent: string): string => scent.split(' ')[0];

export function visibleScents({ animals, sources, settings, quarry }: WorldView): string[] {
  const leavers = animals.filter(({ species }) => species !== 'hound' || settings.houndStrength >= FAINT);
  return [
    ...new Set(
      [...leavers, ...sources].map(({ scent }) => scent).concat(quarry.filter((scent) => scent === BLOOD_SCENT)),
    ),
  ];
}

/** The scents' colours, the logarithmic ramp and the look of masked ground. A click on a scent shows it alone. */
export function legend({ session, view, notices }: App): HTMLElement {
  const [chips, ramp] = [el('div', { class: 'chips' }), el('div', { class: 'ramp' })];
  /** The kind chosen here, and the list that the stage was given for it. */
  let only: { kind: string; scents: readonly string[] } | undefined;
  const show = (kind: string | undefined): void => {
    only = kind ? { kind, scents: visibleScents(session.view).filter((scent) => kindOf(scent) === kind) } : undefined;
    view.show({ shownScents: only?.scents });
  };
  // The panel can choose a scent too.
  const chosen = (): string | undefined => (view.now.shownScents === only?.scents ? only?.kind : undefined);
  const chip = (kind: string): HTMLElement =>
    button(
      { title: `Show only ${kind} scent, or all again` },
      () => show(chosen() === kind ? undefined : kind),
      swatch(kind),
      kind,
    );
  const listed = session.watch(() => visibleScents(session.view).join());
  listed.subscribe(() => {
    const scents = visibleScents(session.view);
    if (chosen()) show(chosen());
    if (!view.now.shownScents?.every((scent) => !scents.includes(scent))) return;
    show(undefined);
    notices.tell('That scent is gone, so all are shown again.');
  });
  const kinds = session.watch(() => [...new Set(visibleScents(session.view).map(kindOf))].sort().join());
  const hunted = session.watch(() => session.view.quarry.at(0) ?? 'fox');
  effect(() => {
    if (chips.dataset.kinds !== kinds.value)
      fill(chips, ...(chips.dataset.kinds = kinds.value).split(',').filter(Boolean).map(chip));
    for (const one of chips.children) one.setAttribute('aria-pressed', String(one.textContent === chosen()));
    ramp.style.backgroundImage = rampGradient(view.now.shownScents?.[0] ?? hunted.value);
  });

  const scales = [
    'faint',
    ramp,
    'strong',
    el('div', { class: 'ramp masked', title: 'A scent lies here under a much stronger one' }),
    'masked',
  ];
  return el(
    'section',
    { id: 'legend', class: 'card', 'aria-label': 'Legend' },
    chips,
    el('div', { class: 'row' }, ...scales),
  );
}

export function swatch(scent: string): HTMLElement {
  return el('i', { class: 'swatch', style: `background:${scentColour(scent)}` });
}
