import { FADES_OUT } from '../../render/frame.js';
import { describeAction, subjectOf } from '../../sim/chases/telling.js';
import { STEP } from '../../sim/habitat.js';
import { ENDING } from '../../sim/scenarios/referee.js';
import { least } from '../../sim/space.js';
import type { App, Card } from '../app.js';
import { button, el, fill, setPressed, setText } from '../dom.js';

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
export class Timeline implements Card {
  readonly element: HTMLElement;
  private readonly slider = el('input', { type: 'range', step: 'any', 'aria-label': 'Timeline of this chase' });
  private readonly ticks = el('div', { class: 'ticks' });
  private readonly label = el('output', { 'aria-live': 'off' });
  private readonly ghostSwitch: HTMLElement;
  private listed = '';

  constructor(private readonly app: App) {
    const { session, ghosts } = app;
    const { slider } = this;
    this.ghostSwitch = button(
      { id: 'ghosts', title: 'Pale hounds run this chase without your changes (G)' },
      () => (ghosts.toggle(), this.refresh()),
      'Ghosts',
    );
    const bar = el('div', { class: 'bar' }, this.ticks, slider);
    this.element = el('div', { id: 'timeline', class: 'card' }, bar, this.label, this.ghostSwitch);
    slider.addEventListener('input', () => this.seek(slider.valueAsNumber));
    slider.addEventListener('keydown', (event) => {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      slider.valueAsNumber += KEYS[event.key];
      this.seek(slider.valueAsNumber);
    });
    slider.addEventListener('pointerdown', () => (session.isHeld = true));
    for (const type of ['pointerup', 'pointercancel']) {
      addEventListener(type, () => {
        if (session.isHeld) slider.blur();
        session.isHeld = false;
      });
    }
  }

  refresh(): void {
    const { session, ghosts } = this.app;
    const { view, progress, isHeld, isSeeking } = session;
    const { slider } = this;
    const { startsAt, letGoAt } = view.score;
    this.element.hidden = view.scenario.runsOn === true;
    if (this.element.hidden) return;
    const reached = progress.steps * STEP;
    if (!isHeld && !isSeeking) {
      const { outcome } = progress;
      slider.min = String(startsAt);
      slider.max = String(outcome ? outcome.time + ENDING - FADES_OUT : Math.max(startsAt + SHORTEST, reached + AHEAD));
      slider.valueAsNumber = view.time;
    }
    const [time, span] = [slider.valueAsNumber, Number(slider.max) - startsAt];
    const ticks = this.listTicks();
    const listed = JSON.stringify(ticks);
    if (listed !== this.listed) {
      fill(this.ticks, ...ticks.map((tick) => el('i', { class: tick.kind, style: `--at:${tick.time - startsAt}` })));
    }
    this.listed = listed;
    for (const [name, value] of Object.entries({ span, now: time - startsAt, reached: reached - startsAt })) {
      this.element.style.setProperty(`--${name}`, String(Math.min(span, value)));
    }

    const near = least(ticks, (tick) =>
      Math.abs(tick.time - time) < NAMED_WITHIN ? Math.abs(tick.time - time) : Infinity,
    );
    const text =
      time < letGoAt
        ? `A ${subjectOf(view)} breaks cover · hounds go in ${Math.ceil(letGoAt - time)}`
        : `${Math.round(time - letGoAt)} s${near ? ` · ${near.text}` : ''}`;
    setText(this.label, text);
    slider.setAttribute('aria-valuetext', text);
    this.ghostSwitch.hidden = view.den !== undefined || session.chase.commands.length === 0;
    setPressed(this.ghostSwitch, ghosts.isOn);
  }

  private seek(time: number): void {
    void this.app.session.seek(time);
    this.refresh();
  }

  private listTicks(): Tick[] {
    const { progress, chase } = this.app.session;
    const { marks, outcome } = progress;
    const actions = chase.commands.flatMap((command, index): Tick[] => {
      const text = describeAction(command);
      // A dragged slider sends a run of changes, of which the last is marked.
      const next = chase.commands.at(index + 1);
      const goesOn = command.type === 'set' && next?.type === 'set' && (next.step - command.step) * STEP < ONE_CHANGE;
      return text && !goesOn ? [{ kind: 'action', time: Math.max(0, command.step * STEP), text: `you: ${text}` }] : [];
    });
    const turns = marks.filter(({ time }) => time > 0).map(({ kind, time, text }) => ({ kind, time, text }));
    return [...turns, ...actions, ...(outcome ? [{ kind: 'end', time: outcome.time, text: outcome.kind }] : [])];
  }
}
