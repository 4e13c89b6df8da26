import type { Session } from '../../sim/session.js';
import { parameters, type Parameter, type ParameterKey } from '../../sim/settings/parameters.js';
import { el, fill, setText } from '../dom.js';
import { shareOf, valueAt } from '../slider-scale.js';

/** Presses of an arrow key from one end of a slider to the other. */
const NOTCHES = 25;

/** The scenario's caption. Where it names a setting in braces, that setting's control stands in the sentence. */
export function caption(session: Session): HTMLElement {
  const element = el('p', { id: 'caption', 'aria-live': 'polite' });
  let controls: { label: HTMLElement; show(): void }[] = [];
  session.on(['scenario'], () => {
    const parts = session.view.scenario.caption.split(/[{}]/);
    controls = parts.flatMap((key, at) => (at % 2 ? controlFor(key as ParameterKey, session) : []));
    fill(element, ...parts.map((text, at) => (at % 2 ? controls[(at - 1) / 2].label : text)));
  });
  session.on(['settings', 'scenario'], () => controls.forEach((control) => control.show()));
  return element;
}

function controlFor(key: ParameterKey, session: Session): { label: HTMLElement; show(): void } {
  const parameter: Parameter = parameters[key];
  const now = (): unknown => session.view.settings[key];
  const set = (value: unknown): void => session.send({ type: 'set', changes: { [key]: value } });
  const label = el('label', { title: parameter.effect }, parameter.label);
  // What a lesson shows was laid before the hounds set off, so it is laid again.
  label.addEventListener('change', () => session.restart());
  if (parameter.kind === 'switch') {
    const box = label.appendChild(el('input', { type: 'checkbox' }));
    box.addEventListener('input', () => set(box.checked));
    return { label, show: () => (box.checked = now() === true) };
  }
  if (parameter.kind === 'choice') {
    const menu = label.appendChild(el('select', {}, ...parameter.choices.map((choice) => el('option', {}, choice))));
    menu.addEventListener('input', () => set(menu.value));
    return { label, show: () => (menu.value = String(now())) };
  }
  const slider = label.appendChild(el('input', { type: 'range', max: String(NOTCHES) }));
  const number = label.appendChild(el('span', { 'aria-hidden': 'true' }));
  slider.addEventListener('input', () => set(valueAt(parameter, slider.valueAsNumber / NOTCHES)));
  const show = (): void => {
    // Rounding to the parameter's step must not pull the knob back from a notch that gives the same value.
    if (valueAt(parameter, slider.valueAsNumber / NOTCHES) !== now()) {
      slider.valueAsNumber = NOTCHES * shareOf(parameter, Number(now()));
    }
    slider.setAttribute('aria-valuetext', `${now()} ${parameter.unit}`);
    setText(number, String(now()));
  };
  return { label, show };
}
