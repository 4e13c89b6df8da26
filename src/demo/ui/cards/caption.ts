import { effect } from '@preact/signals-core';
import type { Session } from '../../sim/session/session.js';
import { parameters, type Parameter, type ParameterKey } from '../../sim/settings/parameters.js';
import { el, fill, setText } from '../dom.js';
import { Draft } from '../draft.js';
import { shareOf, valueAt } from '../slider-scale.js';

/** Presses of an arrow key from one end of a slider to the other. */
const NOTCHES = 25;

/** The scenario's caption. Where it names a setting in braces, that setting's control stands in the sentence. */
export function caption(session: Session): HTMLElement {
  const element = el('p', { id: 'caption', 'aria-live': 'polite' });
  const controls: Partial<Record<string, HTMLElement>> = {};
  session.scenario.subscribe((scenario) => {
    const control = (key: string): HTMLElement => (controls[key] ??= controlFor(key as ParameterKey, session));
    fill(element, ...scenario.caption.split(/[{}]/).map((text, at) => (at % 2 ? control(text) : text)));
  });
  return element;
}

function controlFor(key: ParameterKey, session: Session): HTMLElement {
  const parameter: Parameter = parameters[key];
  const draft = Draft.ofSetting(key, session);
  const label = el('label', { title: parameter.effect }, parameter.label);
  label.addEventListener('change', () => draft.finish());
  if (parameter.kind === 'switch') {
    const box = label.appendChild(el('input', { type: 'checkbox' }));
    box.addEventListener('input', () => (draft.value = box.checked));
    effect(() => void (box.checked = draft.value === true));
  } else if (parameter.kind === 'choice') {
    const menu = label.appendChild(el('select', {}, ...parameter.choices.map((choice) => el('option', {}, choice))));
    menu.addEventListener('input', () => (draft.value = menu.value));
    effect(() => void (menu.value = String(draft.value)));
  } else {
    const slider = label.appendChild(el('input', { type: 'range', max: String(NOTCHES) }));
    const number = label.appendChild(el('span', { 'aria-hidden': 'true' }));
    const atKnob = (): number => valueAt(parameter, slider.valueAsNumber / NOTCHES);
    slider.addEventListener('input', () => (draft.value = atKnob()));
    effect(() => {
      // Rounding to the parameter's step must not pull the knob back from a notch that gives the same value.
      if (atKnob() !== draft.value) slider.valueAsNumber = NOTCHES * shareOf(parameter, Number(draft.value));
      slider.setAttribute('aria-valuetext', `${draft.value} ${parameter.unit}`);
      setText(number, String(draft.value));
    });
  }
  return label;
}
