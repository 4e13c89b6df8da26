import { computed, effect } from '@preact/signals-core';
import { fitsAnyLevel, type Scenario } from '../../sim/scenarios/scenario.js';
import { findScenario, scenarios } from '../../sim/scenarios/scenarios.js';
import type { App } from '../app.js';
import { button, el, fill, showing, shownIf } from '../dom.js';
import { caption } from './caption.js';
import { levelReport } from '../levels/level-report.js';
import type { Levels } from '../levels/levels.js';

/** Milliseconds for which a new score is lit. */
const FLASH = 2500;
/** Seconds of the hunt in which a caption has been read. */
const READ_IN = 10;

/** The scenario, its caption and the score; on a user's level, what was built. */
export function header(app: App, levels: Levels): HTMLElement {
  const { session, playback } = app;
  const play = (scenario: Scenario): void => {
    const setUp = { scenario, seed: session.chase.seed, settings: {} };
    if (fitsAnyLevel(scenario)) levels.play(setUp);
    else levels.leave(setUp);
    playback.paused.value = false;
  };
  const menu = el('select', { 'aria-label': 'Scenario' });
  menu.addEventListener('change', () => play(findScenario(menu.value) ?? scenarios[0]));
  let filledFor: boolean | undefined;
  effect(() => {
    // Filling a menu that is in use would upset the keys.
    if (filledFor !== Boolean(levels.own)) fillMenu(menu, (filledFor = Boolean(levels.own)));
    menu.value = session.scenario.value.id;
  });
  const next = (): void => {
    const offered = levels.own ? scenarios.filter(fitsAnyLevel) : scenarios;
    play(offered[(offered.indexOf(session.view.scenario) + 1) % offered.length]);
  };
  const element = el('header', { class: 'card' });
  const openHelp = 'A .glb, .gltf or .obj, which stays on your machine. You can also drop it on the page';
  element.append(
    el('div', { class: 'row' }, el('h1', {}, 'Navscent'), score(app)),
    el(
      'div',
      { class: 'row' },
      menu,
      button({ class: 'plain', title: 'The next scenario' }, next, 'Next ›'),
      foldButton(app, element),
    ),
    caption(session),
    levelReport(app, levels),
    button({ id: 'open-level', title: openHelp }, () => levels.pickFiles(), 'Try it on your own level…'),
  );
  return element;
}

function score({ session }: App): HTMLElement {
  const element = el('output', { id: 'score', 'aria-live': 'off' });
  let settled = 0;
  showing(() => {
    const { catches, escapes } = session.tally;
    if (catches + escapes > settled) element.animate({ color: ['#ffe7a0', '#ffe7a0', '#b9b3d0'] }, FLASH);
    settled = catches + escapes;
    return `Caught ${catches} · Got away ${escapes}`;
  }, element);
  return shownIf(() => !session.view.kind.seeksStillThing, element);
}

/** On a small screen the caption folds away once it has been read, unless it holds a lesson's control. */
function foldButton({ session, view }: App, card: HTMLElement): HTMLElement {
  let foldsItself = true;
  const isLesson = (): boolean => session.view.kind.follows === 'the same again';
  const fold = (folded?: boolean): void => {
    element.setAttribute('aria-expanded', String(!card.classList.toggle('folded', folded)));
    foldsItself = false;
  };
  const element = button({ id: 'fold', class: 'plain', 'aria-label': 'Caption' }, () => fold(), 'i');
  // It also makes way for a hound's card.
  computed(() => view.now.selected !== undefined).subscribe((makesWay) => (makesWay || isLesson()) && fold(makesWay));
  session.scenario.subscribe(() => (fold(false), (foldsItself = !isLesson())));
  session
    .watch(() => session.view.time > (session.view.kind.hasPlayer ? 1 : READ_IN))
    .subscribe((isRead) => isRead && foldsItself && fold(true));
  return element;
}

function fillMenu(menu: HTMLSelectElement, onOwnLevel: boolean): void {
  const options = (listed: readonly Scenario[]): HTMLElement[] =>
    listed.map(({ id, title }) => el('option', { value: id }, title));
  if (!onOwnLevel) return fill(menu, ...options(scenarios));
  fill(
    menu,
    el('optgroup', { label: 'On your level' }, ...options(scenarios.filter(fitsAnyLevel))),
    el(
      'optgroup',
      { label: 'In the countryside (closes your level)' },
      ...options(scenarios.filter((one) => !fitsAnyLevel(one))),
    ),
  );
}
