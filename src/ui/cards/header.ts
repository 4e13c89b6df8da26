import { fitsAnyLevel, isSearch, type Scenario } from '../../sim/scenarios/scenario.js';
import { findScenario, scenarios } from '../../sim/scenarios/scenarios.js';
import type { App, Card } from '../app.js';
import { button, el, fill, setText } from '../dom.js';
import { caption } from './caption.js';
import { levelReport } from '../levels/level-report.js';
import type { Levels } from '../levels/levels.js';

/** Milliseconds for which a new score is lit. */
const FLASH = 2500;
/** Seconds of the hunt in which a caption has been read. */
const READ_IN = 10;

/** The scenario, its caption and the score; on a user's level, what was built. */
export class Header implements Card {
  readonly element: HTMLElement;
  private readonly score = el('output', { id: 'score', 'aria-live': 'off' });
  /** Chases that had ended at the last refresh. */
  private settled = 0;
  /** On a small screen the caption folds away once it has been read, unless it holds a lesson's control. */
  private readonly folder = button({ id: 'fold', class: 'plain', 'aria-label': 'Caption' }, () => this.fold(), 'i');
  private foldsItself = true;
  /** The caption also makes way for a hound's card. */
  private makesWay = false;

  constructor(
    private readonly app: App,
    levels: Levels,
  ) {
    const { session } = app;
    const play = (scenario: Scenario): void => {
      const setUp = { scenario, seed: session.seed, settings: {} };
      if (fitsAnyLevel(scenario)) levels.play(setUp);
      else levels.leave(setUp);
      session.paused = false;
    };
    const menu = el('select', { 'aria-label': 'Scenario' });
    menu.addEventListener('change', () => play(findScenario(menu.value) ?? scenarios[0]));
    const next = (): void => {
      const offered = levels.own ? scenarios.filter(fitsAnyLevel) : scenarios;
      play(offered[(offered.indexOf(session.view.scenario) + 1) % offered.length]);
    };
    this.element = el(
      'header',
      { class: 'card' },
      el('div', { class: 'row' }, el('h1', {}, 'Navscent'), this.score),
      el(
        'div',
        { class: 'row' },
        menu,
        button({ class: 'plain', title: 'The next scenario' }, next, 'Next ›'),
        this.folder,
      ),
      caption(session),
      levelReport(app, levels),
      button(
        {
          id: 'open-level',
          title: 'A .glb, .gltf or .obj, which stays on your machine. You can also drop it on the page',
        },
        () => levels.pickFiles(),
        'Try it on your own level…',
      ),
    );
    session.on(['scenario'], () => {
      menu.value = session.view.scenario.id;
      this.score.hidden = isSearch(session.view.scenario);
      this.fold(false);
      this.makesWay = false;
      this.foldsItself = !session.replays;
    });
    session.on(['ground'], () => {
      fillMenu(menu, levels.own !== undefined);
      menu.value = session.view.scenario.id;
    });
  }

  private fold(folded?: boolean): void {
    this.folder.setAttribute('aria-expanded', String(!this.element.classList.toggle('folded', folded)));
    this.foldsItself = false;
  }

  refresh(): void {
    const { time, den } = this.app.session.view;
    if (this.foldsItself && time > (den ? 1 : READ_IN)) this.fold(true);
    const makesWay = this.app.stage.view.selected !== undefined;
    if (makesWay !== this.makesWay && (makesWay || this.app.session.replays)) this.fold(makesWay);
    this.makesWay = makesWay;
    const { catches, escapes } = this.app.session.view.score;
    if (catches + escapes > this.settled) this.score.animate({ color: ['#ffe7a0', '#ffe7a0', '#b9b3d0'] }, FLASH);
    this.settled = catches + escapes;
    setText(this.score, `Caught ${catches} · Got away ${escapes}`);
  }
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
