import { batch, effect, untracked, type Signal } from '@preact/signals-core';
import { extentOf } from '../../sim/plans/budget.js';
import type { App } from '../app.js';
import { el, showing } from '../dom.js';
import { bestIn, remember } from '../storage.js';
import type { Shortcut } from '../tools/shortcuts.js';
import type { Tool } from '../tools/tools.js';
import { Pen } from './pen.js';
import { isSound, planCard, type Services } from './plan-card.js';
import { PlanHistory } from './plan-history.js';
import { PlanTrial } from './plan-trial.js';
import { sketch } from './sketch.js';
import './plans.css';

/** Where a plan is drawn and a puzzle is tried. While it is open the world stands at the first moment of the plan. */
export class Editor {
  readonly element: HTMLElement;
  readonly pen: Pen;
  readonly shortcuts: readonly Shortcut[];
  private readonly history: PlanHistory;
  private readonly trial: PlanTrial;

  constructor(
    private readonly app: App,
    tool: Signal<Tool>,
    services: Services,
  ) {
    const { session, playback, view, stage } = app;
    const history = (this.history = services.planner.history);
    const [pen, trial] = ([this.pen, this.trial] = [new Pen(app, history, tool), new PlanTrial(app)]);
    app.canvas.after(sketch(app, history, pen, trial));
    const help = showing(() => tool.value.help, el('p', { id: 'tool-help' }));
    this.element = el('div', { id: 'editor' }, planCard(app, history, trial, services), help);

    effect(() => {
      if (!playback.isEditing.value) return undefined;
      void [session.groundInUse.value, session.scenarioId.value];
      return untracked(() => {
        const { puzzle } = session.view.scenario;
        // A puzzle is framed, and a plan has the whole level to go to.
        view.frame(puzzle ? extentOf(puzzle) : []);
        stage.director.open();
        return () => (view.frame(undefined), stage.director.open());
      });
    });
    effect(() => {
      const [isOpen] = [playback.isEditing.value, session.restarts.value, session.settings.value];
      if (isOpen) untracked(() => this.show());
    });
    session.scenario.subscribe(({ own }) => own || trial.runner.stop());
    effect(() => {
      const escapes = trial.isDone.value ? trial.escapes.value : 0;
      untracked(() => {
        const { setUp, isOwnWork } = history.present.value ?? {};
        const { id = '', puzzle } = setUp?.scenario ?? {};
        if (puzzle && isOwnWork && escapes > bestIn(id)) remember(`best.${id}`, String(escapes));
      });
    });

    addEventListener('keydown', (event) => {
      const key = event.key.toLowerCase();
      const isTyping = event.target instanceof Element && event.target.matches('input[type=text]');
      if (!playback.isEditing.value || isTyping || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key))
        return;
      event.preventDefault();
      history[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
    });
    this.shortcuts = [
      { keys: [' '], label: 'Space', does: 'Watch a chase', act: () => trial.watch(trial.escapes.value > 0) },
      { keys: [], label: 'Ctrl Z, Y', does: 'Undo, redo', act: () => {} },
    ];
  }

  private show(): void {
    const { session } = this.app;
    // A setting that is changed here holds from the start, and is no act in a chase.
    if (session.chase.commands.length > 0) session.restart();
    batch(() => {
      this.history.note();
      this.trial.ask(isSound(session.view));
    });
  }
}
