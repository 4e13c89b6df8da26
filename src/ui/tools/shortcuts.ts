import type { App } from '../app.js';
import { stepOnce } from '../panel.js';
import type { Toolbar } from './toolbar.js';
import { tools } from './tools.js';

export interface Shortcut {
  /** `KeyboardEvent.key` values, in lower case. */
  readonly keys: readonly string[];
  readonly label: string;
  readonly does: string;
  act(key: string): void;
}

export function shortcutsFor(app: App, toolbar: Toolbar, toggleHelp: () => void): Shortcut[] {
  const { session, stage } = app;
  const { view } = stage;
  const key = (name: string, does: string, act: () => void): Shortcut => ({
    keys: [name.toLowerCase()],
    label: name,
    does,
    act,
  });
  const nextHound = (): void => {
    const { hounds } = session.view;
    view.selected = hounds.at((hounds.findIndex(({ id }) => id === view.selected) + 1) % hounds.length)?.id;
  };
  const changeSpeed = (pressed: string): void => {
    session.speed = Math.min(8, Math.max(0.25, session.speed * (pressed === '-' ? 0.5 : 2)));
    app.notices.tell(`Speed × ${session.speed}`);
  };
  return [
    { ...key('Space', 'Pause or play', () => (session.paused = !session.paused)), keys: [' '] },
    key('.', 'Single step', () => stepOnce(app)),
    { keys: ['-', '+', '='], label: '− +', does: 'Slower, faster', act: changeSpeed },
    key('R', 'Start again', () => session.restart()),
    {
      keys: tools.map((_, index) => String(index + 1)),
      label: `1–${tools.length}`,
      does: 'Choose a tool',
      act: (digit) => (toolbar.tool = tools[Number(digit) - 1]),
    },
    key('X', 'Remove all decoys', () => session.send({ type: 'clear-decoys' })),
    key('H', 'Select the next hound', nextHound),
    key('N', 'Show only what it smells', () => {
      if (view.selected === undefined) nextHound();
      view.noseOnly = !view.noseOnly;
    }),
    key('M', 'Navmesh view', () => toolbar.showNavmesh(!view.navmesh)),
    key('P', 'Pin the polygon under a hound', () => {
      const { hounds } = session.view;
      view.pinned = view.pinned ? undefined : (hounds.find(({ id }) => id === view.selected) ?? hounds.at(0))?.position;
    }),
    key('G', 'Ghosts on or off', () => app.ghosts.toggle()),
    key('F', 'Follow camera', () => toolbar.toggleCamera('follow')),
    key('T', 'Top view', () => toolbar.toggleCamera('top')),
    { ...key('Esc', 'Let go of the hound', () => (view.selected = undefined)), keys: ['escape'] },
    key('?', 'This sheet', toggleHelp),
  ];
}

/** Whether a key is meant for a control or the browser, and not for the hunt. */
export function isTaken({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  // A sheet that has just closed keeps the focus until the next frame.
  if (!(target instanceof Element) || target.closest('dialog:not([open])')) return false;
  if (target.matches('[type=range]')) return /^(Arrow|Page|Home|End)/.test(key);
  return target.matches(key === ' ' ? 'input, select, button' : 'input:not([type=checkbox]), select');
}

export function watchShortcuts(shortcuts: readonly Shortcut[], afterwards: () => void): void {
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut || isTaken(event) || event.defaultPrevented || (event.repeat && key !== '.')) return;
    if (key !== 'escape') event.preventDefault();
    shortcut.act(key);
    afterwards();
  });
}
