import type { ReadonlySignal } from '@preact/signals-core';
import type { App } from '../app.js';
import { SPEED } from '../panel.js';
import type { Crosshair } from './crosshair.js';
import { DIGITS, type Toolbar } from './toolbar.js';
import { dropDecoyAhead } from './tools.js';

export interface Shortcut {
  /** `KeyboardEvent.key` values, in lower case. */
  readonly keys: readonly string[];
  readonly label: string;
  readonly does: string;
  /** Whether it acts again and again while the key is held. */
  readonly repeats?: boolean;
  /** Whether it works in the editor too. */
  readonly isAlways?: boolean;
  act(key: string): void;
}

const PUNCTUATION: Record<string, string> = {
  Minus: '-',
  Equal: '=',
  Period: '.',
  BracketLeft: '[',
  BracketRight: ']',
};

/** The parts of the page that keys work. */
export interface Keyed {
  readonly toolbar: Toolbar;
  readonly crosshair: Crosshair;
  toggleHelp(): void;
  toggleOdds(): void;
  editChase(): void;
  letGo(): void;
}

export function shortcutsFor(
  app: App,
  { toolbar, crosshair, toggleHelp, toggleOdds, editChase, letGo }: Keyed,
): Shortcut[] {
  const { session, playback, view, ghosts } = app;
  const { paused, speed } = playback;
  const key = (name: string, does: string, act: () => void): Shortcut => ({
    keys: [name.toLowerCase()],
    label: name,
    does,
    act,
  });
  const always = (shortcut: Shortcut): Shortcut => ({ ...shortcut, isAlways: true });
  const { tool, offered } = toolbar;
  const choose = (index: number): void =>
    void (tool.value = offered.value.at(index % offered.value.length) ?? tool.value);
  const changeSpeed = (pressed: string): void => {
    speed.value = Math.min(SPEED.max, Math.max(SPEED.min, speed.value * (pressed === '-' ? 0.5 : 2)));
    app.notices.tell(`Speed × ${speed.value}`);
  };
  return [
    { ...key('Space', 'Pause or play', () => (paused.value = !paused.value)), keys: [' '] },
    { ...key('.', 'Single step', () => playback.stepOnce()), repeats: true },
    { keys: ['-', '+', '='], label: '− +', does: 'Slower, faster', act: changeSpeed },
    key('R', 'Start again', () => session.restart()),
    always({ keys: DIGITS, label: '1–9, 0', does: 'Choose a tool', act: (digit) => choose(DIGITS.indexOf(digit)) }),
    always({
      keys: ['[', ']'],
      label: '[ ]',
      does: 'The tool before, or after',
      act: (bracket) => choose(offered.value.indexOf(tool.value) + (bracket === '[' ? -1 : 1)),
    }),
    {
      keys: ['arrowleft', 'arrowright', 'arrowup', 'arrowdown'],
      label: 'Arrows',
      does: 'Move the crosshair',
      repeats: true,
      isAlways: true,
      act: (arrow) => crosshair.move(arrow),
    },
    always(key('Enter', 'Use the tool at the crosshair', () => crosshair.use())),
    key('D', 'Drop a decoy or meat ahead of the hounds', () =>
      session.whenStill(() => dropDecoyAhead(app, toolbar.tool.value)),
    ),
    key('X', 'Remove all decoys and meat', () => session.send({ type: 'clear-decoys' })),
    key('H', 'Select the next hound', () => view.selectNext()),
    key('N', 'See the world as it smells it', () => view.toggleNoseOnly()),
    always(key('M', 'Navmesh view', () => view.showNavmesh(!view.now.navmesh))),
    key('P', 'Pin the polygon under a hound', () => {
      const { hounds } = session.view;
      const hound = hounds.find(({ id }) => id === view.now.selected) ?? hounds.at(0);
      view.pin(view.now.pinned ? undefined : hound?.position);
    }),
    key('G', 'Ghosts on or off', () => (ghosts.isOn.value = !ghosts.isOn.value)),
    always(key('O', 'The odds over many chases', toggleOdds)),
    key('E', 'Edit this chase', editChase),
    always(key('T', 'The whole map, or back to the pack', () => view.toggleMap())),
    always({ ...key('Esc', 'Let go', () => (view.select(undefined), crosshair.hide(), letGo())), keys: ['escape'] }),
    always(key('?', 'This sheet', toggleHelp)),
  ];
}

/** Whether a key is meant for a control, an open sheet or the browser, and not for the hunt. */
export function isTaken({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (document.querySelector('dialog[open]')) return key !== '?';
  // A sheet that has just closed keeps the focus until the next frame.
  if (!(target instanceof Element) || target.closest('dialog')) return false;
  if (target.matches('input:not([type=checkbox], [type=range])')) return true;
  if (key === ' ' || key === 'Enter') return target.matches('[type=checkbox], select, button, summary');
  return /^(Arrow|Page|Home|End)/.test(key) && target.matches('select, [type=range], [role=slider]');
}

/**
 * What a press may stand for, the likeliest first. AZERTY has its digits on Shift, and Cyrillic has no Latin letters,
 * so those go by where the key lies.
 */
function namesOf({ key, code, shiftKey }: KeyboardEvent): string[] {
  const typed = key.toLowerCase();
  const place = PUNCTUATION[code] ?? code.replace(/^(Key|Digit)/, '').toLowerCase();
  if (/^[a-z]$/.test(typed)) return [typed];
  return code.startsWith('Digit') && !shiftKey ? [place, typed] : [typed, place];
}

export function watchShortcuts(inForce: ReadonlySignal<readonly Shortcut[]>): void {
  const press = (event: KeyboardEvent): void => {
    const shortcuts = inForce.value;
    const key = namesOf(event).find((name) => shortcuts.some(({ keys }) => keys.includes(name)));
    const shortcut = shortcuts.find(({ keys }) => key && keys.includes(key));
    if (!key || !shortcut || isTaken(event) || event.defaultPrevented || (event.repeat && !shortcut.repeats)) return;
    // This also keeps a menu that has the focus from taking a letter as a choice.
    if (key !== 'escape') event.preventDefault();
    shortcut.act(key);
  };
  addEventListener('keydown', press, { capture: true });
  handKeysBack();
}

/** A control used by mouse or touch lets go of the focus, so that Space and the arrows reach the hunt. One used by keys keeps it. */
function handKeysBack(): void {
  let isByPointer = false;
  addEventListener('keydown', () => (isByPointer = false), { capture: true });
  addEventListener('pointerdown', () => (isByPointer = true), { capture: true });
  const release = (controls: string): void => {
    if (isByPointer) document.querySelector<HTMLElement>(`:is(${controls}):focus`)?.blur();
  };
  // A click on a label gives its checkbox the focus only afterwards.
  addEventListener('click', () => setTimeout(release, 0, '#panel button, summary, [type=checkbox]'), { capture: true });
  addEventListener('change', () => release('select, [type=range]'));
}
