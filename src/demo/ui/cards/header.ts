import { computed, effect } from '@preact/signals-core';
import { isSearch } from '../../sim/plans/plan.js';
import { fitsAnyLevel, kindOf, type Scenario } from '../../sim/plans/scenario.js';
import { findScenario, menuScenarios, puzzles, scenarios } from '../../sim/plans/scenarios.js';
import type { App } from '../app.js';
import { button, el, fill, setText, showing, shownIf, smallScreen } from '../dom.js';
import { levelReport } from '../levels/level-report.js';
import type { Levels } from '../levels/levels.js';
import type { Planner } from '../plans/planner.js';
import { bestIn } from '../storage.js';
import { caption } from './caption.js';

/** Milliseconds for which a new score is lit. */
const FLASH = 2500;
/** Seconds of the hunt in which a caption has been read. */
const READ_IN = 10;

/** The scenario, its caption and the score; on a user's level, what was built. */
export function header(app: App, levels: Levels, planner: Planner): HTMLElement {
  const { session, playback } = app;
  const play = (scenario: Scenario): void => {
    const setUp = { scenario, seed: session.setUp.seed, settings: {} };
    if (scenario.own) planner.open(scenario);
    else if (fitsAnyLevel(scenario)) levels.play(setUp);
    else levels.leave(setUp);
    playback.paused.value = false;
  };
  const menu = el('select', { 'aria-label': 'Scenario' });
  menu.addEventListener('change', () => play(findScenario(menu.value) ?? scenarios[0]));
  const onOwnLevel = computed(() => levels.own !== undefined);
  onOwnLevel.subscribe((isOwn) => fillMenu(menu, isOwn));
  effect(() => {
    for (const { id, title, puzzle } of puzzles) {
      const option = (void onOwnLevel.value, menu.querySelector(`[value=${id}]`));
      if (option && puzzle) setText(option, bestIn(id) >= puzzle.par ? `${title} ✓` : title);
    }
    menu.value = session.scenarioId.value;
  });
  const next = (): void => {
    const offered = levels.own ? menuScenarios.filter(fitsAnyLevel) : menuScenarios;
    play(offered[(offered.findIndex(({ id }) => id === session.view.scenario.id) + 1) % offered.length]);
  };
  const element = el('header', { class: 'card' });
  const openHelp = 'A .glb, .gltf, .fbx or .obj, which stays on your machine. You can also drop it on the page';
  const planHelp = 'Draw a route, place hounds and decoys, and see how often it gets away';
  element.append(
    el('div', { class: 'row title' }, el('h1', {}, 'Navscent'), score(app)),
    el(
      'div',
      { class: 'row menu' },
      menu,
      button({ class: 'plain', title: 'The next scenario' }, next, 'Next ›'),
      foldButton(app, element),
    ),
    caption(session),
    levelReport(app, levels),
    el(
      'div',
      { class: 'row ways' },
      shownIf(
        () => !session.scenario.value.own,
        button({ class: 'link', title: planHelp }, () => planner.open(), 'Plan an escape'),
      ),
      shownIf(
        () => session.scenario.value.own && !playback.isEditing.value && !session.detour.value,
        button({ class: 'plain' }, () => planner.editThisChase(), '‹ Back to the plan'),
      ),
      shownIf(
        () =>
          !levels.own && !session.scenario.value.puzzle && (playback.isEditing.value || !session.scenario.value.own),
        button({ class: 'link', title: openHelp }, () => levels.pickFiles(), 'Try it on your own level…'),
      ),
    ),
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
  // A small screen has no room for nil all.
  const isWorthRoom = (): boolean => !smallScreen.value || session.tally.catches + session.tally.escapes > 0;
  return shownIf(() => !isSearch(session.scenario.value.plan) && isWorthRoom(), element);
}

/** The caption folds away once it has been read, unless it holds a lesson's control or a puzzle's task. */
function foldButton({ session, view }: App, card: HTMLElement): HTMLElement {
  let foldsItself = true;
  const isLesson = (): boolean =>
    session.view.kind.follows === 'the same again' || session.view.scenario.puzzle !== undefined;
  const fold = (folded?: boolean): void => {
    element.setAttribute('aria-expanded', String(!card.classList.toggle('folded', folded)));
    foldsItself = false;
  };
  const element = button({ id: 'fold', class: 'plain', 'aria-label': 'Caption' }, () => fold(), 'i');
  // On a small screen it also makes way for a hound's card.
  computed(() => smallScreen.value && view.now.selected !== undefined).subscribe(
    (makesWay) => (makesWay || isLesson()) && fold(makesWay),
  );
  session.scenarioId.subscribe(() => (fold(false), (foldsItself = !isLesson())));
  session
    .watch(() => session.view.time > (session.view.kind.hasPlayer ? 1 : READ_IN))
    .subscribe((isRead) => isRead && foldsItself && fold(true));
  return element;
}

function fillMenu(menu: HTMLSelectElement, onOwnLevel: boolean): void {
  const labelOf = (scenario: Scenario): string => {
    const group = scenario.puzzle ? 'Puzzles' : kindOf(scenario).group;
    return !onOwnLevel ? group : fitsAnyLevel(scenario) ? 'On your level' : `${group} (closes your level)`;
  };
  const listed = menuScenarios.toSorted((a, b) => (onOwnLevel ? Number(fitsAnyLevel(b)) - Number(fitsAnyLevel(a)) : 0));
  const groups = [...new Set(listed.map(labelOf))].map((label) => {
    const options = listed
      .filter((one) => labelOf(one) === label)
      .map(({ id, title }) => el('option', { value: id }, title));
    return el('optgroup', { label }, ...options);
  });
  fill(menu, ...groups);
}
