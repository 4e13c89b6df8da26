import { effect, signal } from '@preact/signals-core';
import { FADES_OUT } from '../../render/frame.js';
import { STEP } from '../../sim/basics/clock.js';
import { minBy } from '../../sim/basics/space.js';
import { isChange } from '../../sim/plans/command.js';
import { ENDING } from '../../sim/referee/referee.js';
import type { Session } from '../../sim/session/session.js';
import { describeAction, nameOf } from '../../sim/story/sentences.js';
import type { App } from '../app.js';
import { button, el, fill, pressedIf, setText, shownIf } from '../dom.js';

/** Seconds that the bar spans at least, and that it keeps ahead of a chase whose end is not known yet. */
const SHORTEST = 40;
const AHEAD = 8;
/** Seconds that a key moves, within which a mark is named, and within which changes count as one. */
const KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -5,
  PageUp: 5,
};
const NAMED_WITHIN = 2;
const ONE_CHANGE = 0.7;

interface Tick {
  readonly kind: string;
  readonly time: number;
  readonly text: string;
}

/** The present chase as a slider, marked with its turns and the viewer's actions. */
export function timeline({ session, playback: { held, paused }, ghosts }: App): HTMLElement {
  const slider = el('input', { type: 'range', step: 'any', 'aria-label': 'Timeline of this chase' });
  const [ticks, label] = [el('div', { class: 'ticks' }), el('output', { 'aria-live': 'off' })];
  const ghostHelp = 'Pale hounds run this chase without your changes, and faint lines show its other futures (G)';
  const ghostSwitch = button(
    { id: 'ghosts', title: ghostHelp },
    () => (ghosts.isOn.value = !ghosts.isOn.value),
    'Ghosts',
  );
  pressedIf(() => ghosts.isOn.value, ghostSwitch);
  shownIf(() => !session.view.kind.whyNoTrials && session.chase.commands.some(isChange), ghostSwitch);
  const element = el(
    'div',
    { id: 'timeline', class: 'card' },
    el('div', { class: 'bar' }, ticks, slider),
    label,
    ghostSwitch,
  );
  /** Where the viewer has put the knob, until the seek arrives. */
  const sought = signal(0);
  /** Played on, an ending would soon give way to the next chase, and this one would be gone. */
  const stopAtEnding = (): void => {
    const { time, score } = session.view;
    if (held.value || score.phase !== 'ending') return;
    paused.value = true;
    if (time > score.overAt - FADES_OUT + STEP) void session.seek(score.overAt - FADES_OUT);
  };
  const seek = (): void => {
    void session.seek(slider.valueAsNumber);
    sought.value = slider.valueAsNumber;
    session.whenStill(stopAtEnding);
  };
  slider.addEventListener('input', seek);
  slider.addEventListener('keydown', (event) => {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    slider.valueAsNumber += KEYS[event.key];
    seek();
  });
  slider.addEventListener('pointerdown', () => (held.value = true));
  for (const type of ['pointerup', 'pointercancel']) {
    addEventListener(type, () => {
      if (!held.value) return;
      slider.blur();
      held.value = false;
      session.whenStill(stopAtEnding);
    });
  }

  const listed = session.watch(() => JSON.stringify([ticksOf(session), session.view.score.startsAt]));
  listed.subscribe(() => {
    const { startsAt } = session.view.score;
    fill(
      ticks,
      ...ticksOf(session).map(({ kind, time }) => el('i', { class: kind, style: `--at:${time - startsAt}` })),
    );
  });
  effect(() => {
    const [{ view, progress, isSeeking }] = [session, sought.value];
    const { startsAt, letGoAt, timedFrom } = view.score;
    // Its marks would tell a player who is the hound what the quarry did.
    element.hidden = !view.kind.hasChases || (view.kind.steers === 'hound' && !progress.outcome);
    if (element.hidden) return;
    const reached = progress.steps * STEP;
    if (!held.value && !isSeeking) {
      const { outcome } = progress;
      slider.min = String(startsAt);
      slider.max = String(outcome ? outcome.time + ENDING - FADES_OUT : Math.max(startsAt + SHORTEST, reached + AHEAD));
      slider.valueAsNumber = view.time;
    }
    const [time, span] = [slider.valueAsNumber, Number(slider.max) - startsAt];
    for (const [name, value] of Object.entries({ span, now: time - startsAt, reached: reached - startsAt })) {
      element.style.setProperty(`--${name}`, String(Math.min(span, value)));
    }
    const near = minBy(ticksOf(session), (tick) =>
      Math.abs(tick.time - time) < NAMED_WITHIN ? Math.abs(tick.time - time) : Infinity,
    );
    const text =
      time < letGoAt
        ? `A ${nameOf(view.score.subject)} breaks cover · hounds go in ${Math.ceil(letGoAt - time)}`
        : `${Math.round(time - timedFrom)} s${near ? ` · ${near.text}` : ''}`;
    setText(label, text);
    slider.setAttribute('aria-valuetext', text);
  });
  return element;
}

function ticksOf({ progress, chase }: Session): Tick[] {
  const { marks, outcome } = progress;
  const actions = chase.commands.flatMap((command, index): Tick[] => {
    const text = describeAction(command);
    // A dragged slider sends a run of changes, of which the last is marked.
    const next = chase.commands.at(index + 1);
    const goesOn = command.type === 'set' && next?.type === 'set' && (next.step - command.step) * STEP < ONE_CHANGE;
    return text && !goesOn ? [{ kind: 'action', time: Math.max(0, command.step * STEP), text: `you: ${text}` }] : [];
  });
  const turns = marks
    .filter(({ kind, time }) => time > 0 && kind !== 'drift')
    .map(({ kind, time, text }) => ({ kind, time, text }));
  return [...turns, ...actions, ...(outcome ? [{ kind: 'end', time: outcome.time, text: outcome.kind }] : [])];
}
