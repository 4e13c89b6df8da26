import { effect } from '@preact/signals-core';
import { clamp } from '../level/noise.js';
import { parameters, type Settings } from '../sim/settings/parameters.js';
import type { App } from './app.js';
import { el, icon, setText } from './dom.js';
import { Draft } from './draft.js';

type Wind = Pick<Settings, 'windSpeed' | 'windDirection'>;

/** Pixels from the middle within which a drag means calm, and at which it means the strongest wind. */
const DRAG = { calm: 6, full: 46 };
/** Degrees and m/s that a key changes. */
const KEYS: Record<string, [turn: number, faster: number]> = {
  ArrowLeft: [-15, 0],
  ArrowRight: [15, 0],
  ArrowUp: [0, 0.5],
  ArrowDown: [0, -0.5],
  Home: [0, -Infinity],
};
const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];
const { max } = parameters.windSpeed;

/** A dial whose arrow points the way that the wind blows on screen. Dragging it further out makes the wind stronger. */
export function windVane({ session, stage, frames }: App): HTMLElement {
  const draft = new Draft<Wind>(session.settings, (wind) => session.tune(wind));
  const set = (degrees: number, speed: number): void => {
    draft.value = {
      windDirection: (Math.round(degrees / 5) * 5 + 720) % 360,
      windSpeed: Math.round(clamp(speed, 0, max) * 10) / 10,
    };
  };
  // North is towards −z, and `forward` turns the other way from a compass.
  const upOnScreen = (): number => (180 - (stage.forward * 180) / Math.PI) % 360;
  const [arrow, words] = [icon('M12 21V3M7 8l5-5l5 5'), el('output', { 'aria-hidden': 'true' })];
  const dial = el(
    'div',
    { class: 'dial', role: 'slider', tabindex: '0', 'aria-label': 'Wind', 'aria-valuemax': String(max) },
    arrow,
  );
  const follow = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    if (!dial.hasPointerCapture(pointerId)) return;
    const { left, top, width } = dial.getBoundingClientRect();
    const [right, up] = [clientX - left - width / 2, top + width / 2 - clientY];
    const share = (Math.hypot(right, up) - DRAG.calm) / (DRAG.full - DRAG.calm);
    set(upOnScreen() + (Math.atan2(right, up) * 180) / Math.PI, share * max);
  };
  dial.addEventListener('pointerdown', (event) => (dial.setPointerCapture(event.pointerId), follow(event)));
  dial.addEventListener('pointermove', follow);
  dial.addEventListener('lostpointercapture', () => (draft.finish(), dial.blur()));
  dial.addEventListener('keydown', (event) => {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    set(draft.value.windDirection + KEYS[event.key][0], draft.value.windSpeed + KEYS[event.key][1]);
  });
  effect(() => {
    const { windSpeed, windDirection } = draft.value;
    const text =
      windSpeed > 0 ? `${windSpeed} m/s to the ${COMPASS[Math.round(windDirection / 45) % 8]}` : 'Calm: drag the vane';
    setText(words, text);
    dial.setAttribute('aria-valuenow', String(windSpeed));
    dial.setAttribute('aria-valuetext', text);
    dial.style.setProperty('--strength', String(windSpeed / max));
  });
  frames.subscribe(() => (arrow.style.rotate = `${Math.round(draft.value.windDirection - upOnScreen())}deg`));
  const title = 'Drag the way that the wind should blow, and further for more. Or use the arrow keys';
  return el('div', { id: 'vane', title }, el('span', {}, 'Wind'), words, dial);
}
