import { effect } from '@preact/signals-core';
import type GUI from 'lil-gui';
import type { Controller } from 'lil-gui';
import { el } from './dom.js';
import type { Draft } from './draft.js';
import { shareOf, valueAt, type Range } from './slider-scale.js';

/** Gives a control its label and tooltip. If its value is a signal's, it then shows that by itself. */
export function explain(control: Controller, label: string, tooltip: string): Controller {
  control.name(label).domElement.title = tooltip;
  const box = control.domElement.querySelector('.lil-number input');
  if (box) Object.assign(box, { type: 'text', inputMode: 'decimal' });
  effect(() => void control.updateDisplay());
  return control;
}

/** Swaps a number control's slider, which lil-gui can only make even, for one on the parameter's own scale. */
export function rescale(control: Controller, parameter: Range, onFinish?: () => void): Controller {
  const knob = el('div', { class: 'lil-fill' });
  const slider = el('div', { class: 'lil-slider', style: 'touch-action:pan-y' }, knob);
  control.domElement.querySelector('.lil-slider')?.replaceWith(slider);
  const follow = ({ pointerId, clientX }: PointerEvent): void => {
    const { left, width } = slider.getBoundingClientRect();
    const value = valueAt(parameter, (clientX - left) / width);
    if (slider.hasPointerCapture(pointerId) && value !== control.getValue()) control.setValue(value);
  };
  // A finger may be about to scroll the panel, so it sets nothing until it slides or lifts.
  slider.addEventListener('pointerdown', (event) => {
    slider.setPointerCapture(event.pointerId);
    if (event.pointerType !== 'touch') follow(event);
  });
  slider.addEventListener('pointermove', follow);
  slider.addEventListener('pointerup', (event) => (follow(event), onFinish?.()));
  effect(() => void (knob.style.width = `${100 * shareOf(parameter, control.getValue())}%`));
  return control;
}

export function addDraft<T>(
  folder: GUI,
  draft: Draft<T>,
  from?: number | unknown[],
  to?: number,
  step?: number,
): Controller {
  return folder.add(draft, 'value', from as number, to, step).onFinishChange(() => draft.finish());
}

export function addAction(folder: GUI, label: string, tooltip: string, act: () => void): Controller {
  return explain(folder.add({ act }, 'act'), label, tooltip);
}
