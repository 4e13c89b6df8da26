import { batch, computed, effect, untracked } from '@preact/signals-core';
import { extentOf, spentOn } from '../../sim/plans/budget.js';
import { emptyPlan } from '../../sim/plans/plan.js';
import { PLAN_RUNS } from '../../sim/scenarios/trial.js';
import type { App } from '../app.js';
import { button, el, icon, pressedIf, showing, shownIf } from '../dom.js';
import { bestIn, remember } from '../storage.js';
import type { Shortcut } from '../tools/shortcuts.js';
import { Pen } from './pen.js';
import { isSound, planCard, type Services } from './plan-card.js';
import { PlanHistory } from './plan-history.js';
import { eraseTool, moveTool, planTools, type PlanTool } from './plan-tools.js';
import { PlanTrial } from './plan-trial.js';
import { sketch } from './sketch.js';
import './plans.css';

const ICONS = { Undo: 'M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3', Redo: 'M15 5l5 5l-5 5M20 10H10a5 5 0 0 0 0 10h3' };

/** Where a plan is drawn and a puzzle is tried. While it is open the world stands at the first moment of the plan. */
export class Editor {
  readonly element: HTMLElement;
  readonly pen: Pen;
  readonly shortcuts: readonly Shortcut[];
  private readonly history: PlanHistory;
  private readonly trial: PlanTrial;
  private readonly offered = computed(() => {
    const { budget } = this.app.session.scenario.value.puzzle ?? {};
    return planTools.filter(
      (tool) => !budget || (tool.spends ? budget[tool.spends] : tool === moveTool || tool === eraseTool),
    );
  });

  constructor(
    private readonly app: App,
    services: Services,
  ) {
    const { session, playback, view, stage } = app;
    const history = (this.history = new PlanHistory(app, services.planner));
    const [pen, trial] = ([this.pen, this.trial] = [new Pen(app, history), new PlanTrial(app)]);
    app.canvas.after(sketch(app, history, pen, trial));
    const help = showing(() => pen.tool.value.help, el('p', { id: 'tool-help' }));
    this.element = el('div', { id: 'editor' }, planCard(app, history, trial, services), help, this.toolbar());
    session.scenarioId.subscribe(() => (pen.tool.value = this.offered.value[0]));

    effect(() => {
      if (!playback.isEditing.value) return undefined;
      void [session.groundInUse.value, session.scenarioId.value];
      return untracked(() => {
        const { puzzle } = session.view.scenario;
        // A puzzle is framed, and a plan has the whole level to go to.
        view.frame(puzzle ? extentOf(puzzle) : []);
        stage.open(session.view);
        return () => (view.frame(undefined), stage.open(session.view));
      });
    });
    effect(() => {
      const [isOpen] = [playback.isEditing.value, session.restarts.value, session.settings.value];
      if (isOpen) untracked(() => this.show());
    });
    session.scenario.subscribe(({ plan }) => plan || trial.stop());
    effect(() => {
      const [played, escapes] = [trial.played.value.length, trial.escapes.value];
      const { id, puzzle } = trial.scenario ?? {};
      const counts =
        id && puzzle && played === PLAN_RUNS && untracked(() => playback.isEditing.value && history.isOwnWork);
      if (counts && escapes > untracked(() => bestIn(id))) remember(`best.${id}`, String(escapes));
    });

    addEventListener('keydown', (event) => {
      const key = event.key.toLowerCase();
      const isTyping = event.target instanceof Element && event.target.matches('input[type=text], input[type=number]');
      if (!playback.isEditing.value || isTyping || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key))
        return;
      event.preventDefault();
      history[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
    });
    const choose = (index: number): void =>
      void (pen.tool.value = this.offered.value.at(index % this.offered.value.length) ?? pen.tool.value);
    this.shortcuts = [
      { keys: [...'123456789'], label: '1–9', does: 'Choose a tool', act: (digit) => choose(Number(digit) - 1) },
      {
        keys: ['[', ']'],
        label: '[ ]',
        does: 'The tool before, or after',
        act: (key) => choose(this.offered.value.indexOf(pen.tool.value) + (key === '[' ? -1 : 1)),
      },
      { keys: [' '], label: 'Space', does: 'Watch a chase', act: () => trial.watch(trial.escapes.value > 0) },
      { keys: [], label: 'Ctrl Z, Y', does: 'Undo, redo', act: () => {} },
    ];
  }

  private show(): void {
    const { session } = this.app;
    // A setting that is changed here holds from the start, and is no act in a chase.
    const wasTuned = session.chase.commands.length > 0;
    if (wasTuned) session.restart();
    batch(() => {
      this.history.note();
      this.trial.ask(isSound(session.view));
    });
    if (wasTuned) this.history.keep();
  }

  private toolbar(): HTMLElement {
    const { pen, history, offered } = this;
    const labelOf = ({ name, spends }: PlanTool): string => {
      const { puzzle, added = emptyPlan } = this.app.session.scenario.value;
      const left = puzzle && spends && (puzzle.budget[spends] ?? 0) - spentOn(spends, puzzle, added);
      return left === undefined ? name : `${name}: ${left}${spends === 'route' ? ' m' : ''} left`;
    };
    const tools = planTools.map((tool) => {
      const element = button(
        { title: tool.help },
        () => (pen.tool.value = tool),
        icon(tool.icon),
        showing(() => labelOf(tool), el('span')),
      );
      return shownIf(
        () => offered.value.includes(tool),
        pressedIf(() => pen.tool.value === tool, element),
      );
    });
    const steps = (['Undo', 'Redo'] as const).map((name) => {
      const element = button(
        { title: name === 'Undo' ? 'Ctrl+Z' : 'Ctrl+Y' },
        () => history[name === 'Undo' ? 'undo' : 'redo'](),
        icon(ICONS[name]),
        el('span', {}, name),
      );
      effect(() => void (element.disabled = history[name === 'Undo' ? 'past' : 'future'].value.length === 0));
      return element;
    });
    return el(
      'div',
      { id: 'plan-tools', class: 'card', role: 'group', 'aria-label': 'Tools of the plan' },
      ...tools,
      ...steps,
    );
  }
}
