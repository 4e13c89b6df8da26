import { effect, signal } from '@preact/signals-core';
import type { App } from '../app.js';
import { button, el, icon, pressedIf, shownIf, smallScreen } from '../dom.js';
import { meatTool, pinTool, tools, type Tool } from './tools.js';

const ICONS = {
  pause: 'M9 6v12M15 6v12',
  restart: 'M5.5 13a6.5 6.5 0 1 0 2-5.7L5 9.5M5 5v4.5h4.5',
  follow: 'M12 3v4M12 17v4M3 12h4M17 12h4M18 12a6 6 0 1 0-12 0a6 6 0 1 0 12 0M12 12v.1',
  top: 'M4 6.5l5-2l6 2l5-2v13l-5 2l-6-2l-5 2zM9 4.5v13M15 6.5v13',
  navmesh: 'M3.5 9l7-5.5l10 3.5l-2 12l-11.5 1.5zM10.5 3.5l1.5 9l6.5 6.5M3.5 9l8.5 3.5l8.5-5.5M12 12.5l-5 8',
  more: 'M4.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M10.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M16.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0',
  help: 'M8.5 9a3.5 3.5 0 1 1 5.3 3q-1.8 .9-1.8 2.5M12 18.5v.1',
};

/** The tools along the bottom, and beside them the buttons for playback and the camera. */
export class Toolbar {
  readonly element: HTMLElement;
  /** Shown after a pan. */
  readonly recentre: HTMLElement;
  readonly tool = signal<Tool>(tools[0]);

  constructor({ session, playback: { paused }, view, stage, frames }: App, onHelp: () => void) {
    const back = button({ id: 'recentre', class: 'plain' }, () => stage.recentre(), 'Back to the hunt');
    this.recentre = shownIf(() => frames.value > 0 && stage.isPanned, back);
    // The Navmesh view comes with the pin chosen, and takes it away again.
    effect(() => void (this.tool.value = (void session.scenarioId.value, view.now.navmesh ? pinTool : tools[0])));
    const add = (name: string, tooltip: string, path: string, act: () => void, isOn?: () => boolean): HTMLElement => {
      const element = button({ title: tooltip }, act, icon(path), el('span', {}, name));
      return isOn ? pressedIf(isOn, element) : element;
    };
    const camera = (name: string, tooltip: string, mode: 'follow' | 'top'): HTMLElement =>
      add(
        name,
        tooltip,
        ICONS[mode],
        () => view.toggleCamera(mode),
        () => view.now.camera === mode,
      );
    const toolButtons = [...new Set([tools[0], meatTool, ...tools])].map((tool) =>
      add(
        tool.name,
        `${tool.help} (${tools.indexOf(tool) + 1})`,
        tool.icon,
        () => (this.tool.value = tool),
        () => this.tool.value === tool,
      ),
    );
    for (const element of toolButtons) element.className = 'tool';
    const unfold = (): void => more.setAttribute('aria-expanded', String(group.classList.toggle('open')));
    const more = add('Tools', 'Prey, hounds, carcasses, crates, gates and the eraser', ICONS.more, unfold);
    more.setAttribute('aria-expanded', 'false');
    const group = el('div', { id: 'tools', class: 'card', role: 'group', 'aria-label': 'Tools' }, ...toolButtons, more);
    // On a small screen the unfolded tools cover other controls.
    for (const element of toolButtons)
      element.addEventListener('click', () => smallScreen.value && group.matches('.open') && unfold());
    this.element = el(
      'div',
      { id: 'toolbar' },
      group,
      el(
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
        camera('Follow', 'Follow a hound (F)', 'follow'),
        camera('Top', 'Look from above (T)', 'top'),
        add(
          'Navmesh',
          'Show the polygons that hold the scent (M)',
          ICONS.navmesh,
          () => view.showNavmesh(!view.now.navmesh),
          () => view.now.navmesh,
        ),
        add('Help', 'Marks and keys (?)', ICONS.help, onHelp),
      ),
    );
  }
}
