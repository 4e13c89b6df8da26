import { computed, effect, signal, type ReadonlySignal } from '@preact/signals-core';
import { spentOn } from '../../sim/plans/budget.js';
import { emptyPlan } from '../../sim/plans/plan-schema.js';
import type { App } from '../app.js';
import { button, el, icon, pressedIf, showing, shownIf, smallScreen } from '../dom.js';
import type { PlanHistory } from '../plans/plan-history.js';
import { eraseTool, moveTool, pinTool, tools, type Tool } from './tools.js';

/** The keys that choose the tools on offer. */
export const DIGITS = [...'1234567890'];
/** Tools that are not folded away in a chase, and other buttons that are not on a phone. */
const ALWAYS_SHOWN = { tools: 2, views: 4 };

const ICONS = {
  pause: 'M9 6v12M15 6v12',
  restart: 'M5.5 13a6.5 6.5 0 1 0 2-5.7L5 9.5M5 5v4.5h4.5',
  nose: 'M5 9c0-4 14-4 14 0c0 3-4 5.5-7 5.5S5 12 5 9M9 9.5v.5M15 9.5v.5M12 14.5V17M6.5 18.5q3.5 2 5.5-1.5q2 3.5 5.5 1.5',
  map: 'M4 6.5l5-2l6 2l5-2v13l-5 2l-6-2l-5 2zM9 4.5v13M15 6.5v13',
  navmesh: 'M3.5 9l7-5.5l10 3.5l-2 12l-11.5 1.5zM10.5 3.5l1.5 9l6.5 6.5M3.5 9l8.5 3.5l8.5-5.5M12 12.5l-5 8',
  more: 'M4.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M10.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M16.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0',
  undo: 'M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  redo: 'M15 5l5 5l-5 5M20 10H10a5 5 0 0 0 0 10h3',
  help: 'M8.5 9a3.5 3.5 0 1 1 5.3 3q-1.8 .9-1.8 2.5M12 18.5v.1',
};

/** The tools along the bottom. Beside them are undo and redo for a plan, or the buttons for playback and the camera. */
export class Toolbar {
  readonly tools: HTMLElement;
  readonly views: HTMLElement;
  /** Shown once the viewer has moved the camera. */
  readonly recentre: HTMLElement;
  /** For what is on screen, in the order of their digits. */
  readonly offered: ReadonlySignal<readonly Tool[]>;
  readonly tool = signal<Tool>(tools[0]);

  constructor(
    { session, playback: { paused, isEditing }, view, stage, frames }: App,
    history: PlanHistory,
    onHelp: () => void,
  ) {
    const back = button({ id: 'recentre', class: 'plain' }, () => stage.director.recentre(), 'Back to the hunt');
    this.recentre = shownIf(() => frames.value > 0 && stage.director.isMoved, back);
    this.offered = computed(() => {
      const { budget } = session.scenario.value.puzzle ?? {};
      const isPaidFor = (tool: Tool): unknown =>
        !budget || (tool.spends ? budget[tool.spends] : tool === moveTool || tool === eraseTool);
      return tools.filter((tool) => (isEditing.value ? tool.draw && isPaidFor(tool) : tool.use));
    });
    // The Navmesh view comes with the pin chosen, and takes it away again.
    effect(() => {
      const [pins] = [!isEditing.value && view.now.navmesh, session.scenarioId.value];
      this.tool.value = pins ? pinTool : this.offered.peek()[0];
    });
    const add = (name: string, tooltip: string, path: string, act: () => void, isOn?: () => boolean): HTMLElement => {
      const element = button({ title: tooltip }, act, icon(path), el('span', {}, name));
      return isOn ? pressedIf(isOn, element) : element;
    };
    const labelOf = ({ name, spends }: Tool): string => {
      const { puzzle, own = emptyPlan } = session.scenario.value;
      const left = isEditing.value && puzzle && spends && (puzzle.budget[spends] ?? 0) - spentOn(spends, puzzle, own);
      return typeof left === 'number' ? `${name}: ${left}${spends === 'route' ? ' m' : ''} left` : name;
    };
    const toolButtons = tools.map((tool) => {
      const label = showing(() => labelOf(tool), el('span'));
      const element = button({}, () => (this.tool.value = tool), icon(tool.icon), label);
      effect(() => {
        const place = this.offered.value.indexOf(tool);
        element.hidden = place < 0;
        element.className = place < ALWAYS_SHOWN.tools ? 'tool' : 'tool spare';
        element.title = `${tool.help}${place < DIGITS.length ? ` (${DIGITS[place]})` : ''}`;
      });
      return pressedIf(() => this.tool.value === tool, element);
    });
    const steps = (['undo', 'redo'] as const).map((step) => {
      const [name, keys, states] =
        step === 'undo' ? ['Undo', 'Ctrl+Z', history.past] : ['Redo', 'Ctrl+Y', history.future];
      const element = add(name, keys, ICONS[step], () => history[step]());
      effect(() => void element.toggleAttribute('disabled', states.value.length === 0));
      return shownIf(() => isEditing.value, element);
    });
    const unfold = (): void => more.setAttribute('aria-expanded', String(group.classList.toggle('open')));
    const more = add('Tools', 'Things, animals, gates and the eraser', ICONS.more, unfold);
    more.setAttribute('aria-expanded', 'false');
    const group = el(
      'div',
      { id: 'tools', class: 'card', role: 'group', 'aria-label': 'Tools' },
      ...toolButtons,
      ...steps,
      shownIf(() => !isEditing.value, more),
    );
    // On a small screen the unfolded tools cover other controls.
    for (const element of toolButtons)
      element.addEventListener('click', () => smallScreen.value && group.matches('.open') && unfold());
    this.tools = group;
    this.views = el(
      'div',
      { id: 'views', class: 'card', role: 'group', 'aria-label': 'Playback and camera' },
      add(
        'Pause',
        'Pause or play (Space)',
        ICONS.pause,
        () => (paused.value = !paused.value),
        () => paused.value,
      ),
      add('Restart', 'Start the hunt again (R)', ICONS.restart, () => session.restart()),
      add(
        'Nose',
        'See the world as a hound smells it (N)',
        ICONS.nose,
        () => view.toggleNoseOnly(),
        () => view.now.noseOnly,
      ),
      add(
        'Whole map',
        'From above, with the tracks of the hounds (T)',
        ICONS.map,
        () => view.toggleMap(),
        () => view.now.camera === 'top',
      ),
      add(
        'Navmesh',
        'Show the polygons that hold the scent (M)',
        ICONS.navmesh,
        () => view.showNavmesh(!view.now.navmesh),
        () => view.now.navmesh,
      ),
      add('Help', 'Marks and keys (?)', ICONS.help, onHelp),
    );
    for (const spare of [...this.views.children].slice(ALWAYS_SHOWN.views)) spare.className = 'spare';
  }
}
