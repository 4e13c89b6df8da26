import { computed, effect, signal } from '@preact/signals-core';
import type { LevelSettings } from '../../level/files/level-settings.js';
import { describeScale, describeSize } from '../../level/files/wording.js';
import { scenarios } from '../../sim/plans/scenarios.js';
import type { App } from '../app.js';
import { button, el, fill, pressedIf, shownIf, smallScreen } from '../dom.js';
import type { Levels } from './levels.js';
import { unitButtons } from './unit-buttons.js';
import { PERSON, yardstick } from './yardstick.js';

const MOST_OFFERED = 3;
/** Seconds of the hunt after which the report folds away, unless the viewer is at it. */
const READ_IN = 20;

/** What was built from the user's level, and the quickest ways to put it right. */
export function levelReport({ session, view }: App, levels: Levels): HTMLElement {
  const leave = (): void => levels.leave({ ...session.setUp, scenario: scenarios[0] });
  const [name, facts] = [el('summary'), el('div')];
  const back = button({ class: 'link', title: 'Closes your level' }, leave, '‹ Back to the countryside');
  const { isChoosingArea } = levels;
  const choose = button(
    { class: 'link' },
    () => (isChoosingArea.value = !isChoosingArea.value),
    'Hunt on another area…',
  );
  pressedIf(() => isChoosingArea.value, choose);
  const element = el(
    'details',
    { id: 'level-report', open: '' },
    name,
    facts,
    el('p', { class: 'links' }, choose, back),
  );
  const isOpen = signal(true);
  element.addEventListener('toggle', () => (isOpen.value = element.open));
  const doubt = el('p', { class: 'doubt' });
  const [isInDoubt, pointedAt] = [signal(false), signal<number | undefined>(undefined)];
  // Unasked, the figure would stand on a plan's route.
  const standsThere = computed(() => isInDoubt.value && isOpen.value && !session.scenario.value.own);
  shownIf(() => standsThere.value, doubt);
  effect(() => {
    const { home, level } = session.groundInUse.value;
    const { scale = 1 } = level;
    const unit = pointedAt.value ?? (standsThere.value ? scale : undefined);
    // As large as a person would be beside this level, if it were in that unit.
    view.show({ lit: unit === undefined ? [] : [yardstick(home, (PERSON * scale) / unit)] });
  });
  let foldsItself = false;
  for (const type of ['pointerdown', 'focusin']) element.addEventListener(type, () => (foldsItself = false));
  session
    .watch(() => session.view.time > READ_IN)
    .subscribe((isRead) => {
      if (isRead && foldsItself && !element.matches(':hover')) element.open = foldsItself = false;
    });
  session.groundInUse.subscribe(() => {
    const { own } = levels;
    const isAsked = !element.hidden && element.open;
    element.hidden = !own;
    [isInDoubt.value, pointedAt.value] = [false, undefined];
    if (!own) return;
    const { given, loaded } = own;
    const { triangles, polygons, walkableArea, size, scale, notes } = loaded.report(own.area);
    const count = (value: number): string => Math.round(value).toLocaleString('en');
    const origin =
      (given.scale ?? 'auto') !== 'auto' ? 'set by you' : loaded.statedUnit ? 'as the file says' : 'guessed';
    const likely =
      origin === 'guessed' ? loaded.guess.plausible.filter((unit) => unit.scale !== scale).slice(0, MOST_OFFERED) : [];
    isInDoubt.value = likely.length > 0;
    element.open = isAsked || isInDoubt.value || !smallScreen.value;
    foldsItself = true;
    doubt.textContent = `The pale figure is ${PERSON} m tall. If it looks wrong, try ${likely.map(({ label }) => `"${label}"`).join(' or ')}.`;
    const rebuild = (changes: Partial<LevelSettings>): void => void levels.rebuild(changes);
    name.textContent = loaded.ground.level.name;
    fill(
      facts,
      el('p', {}, describeSize(size)),
      el('p', {}, `Scale ${describeScale(scale)} m per unit, ${origin}`),
      unitButtons(rebuild, scale, (unit) => (pointedAt.value = unit)),
      doubt,
      notes.length > 0 && el('ul', {}, ...notes.map((note) => el('li', {}, note))),
      el('p', {}, `${count(walkableArea)} m² walkable`),
      el('p', { class: 'quiet' }, `${count(triangles)} triangles · ${count(polygons)} polygons`),
    );
    choose.hidden = loaded.areas.length < 2;
  });
  return element;
}
