import type { Outcome } from '../../sim/view.js';
import { findScenario, scenarios } from '../../sim/scenarios/scenarios.js';
import type { App, Card } from '../app.js';
import { button, el, fill, setText } from '../dom.js';
import type { Levels } from '../levels/levels.js';

const OUTCOMES: Record<Outcome['kind'], string> = {
  caught: 'Caught',
  found: 'Found',
  'wrong animal': 'Caught the wrong one',
  'got away': 'The hounds failed',
  'reached the den': 'Safe in the den',
};
/** Milliseconds for which a new score is lit. */
const FLASH = 2500;

/** The scenario, its caption and the score; on a user's level, what was built. */
export class Header implements Card {
  readonly element: HTMLElement;
  private readonly score = el('output', { id: 'score', 'aria-live': 'off' });
  private readonly result = el('span');
  private readonly outcome: HTMLElement;
  /** Chases that had ended at the last refresh. */
  private settled = 0;

  constructor(
    private readonly app: App,
    levels: Levels,
  ) {
    const { session } = app;
    const play = (id: string): void => {
      levels.play({ scenario: findScenario(id) ?? scenarios[0], seed: session.seed, settings: {} });
      session.paused = false;
    };
    const menu = el(
      'select',
      { 'aria-label': 'Scenario' },
      ...scenarios.map(({ id, title }) => el('option', { value: id }, title)),
    );
    menu.addEventListener('change', () => (menu.blur(), play(menu.value)));
    const next = (): void => play(scenarios[(menu.selectedIndex + 1) % scenarios.length].id);
    const caption = el('p', { id: 'caption' });
    const report = el('div', { id: 'level-report' });
    this.outcome = el(
      'p',
      { id: 'outcome', role: 'status' },
      this.result,
      button({ class: 'plain' }, () => session.restart(), 'Again'),
    );
    this.element = el(
      'header',
      { class: 'card' },
      el('div', { class: 'row' }, el('h1', {}, 'Navscent'), this.score),
      el('div', { class: 'row' }, menu, button({ class: 'plain', title: 'The next scenario' }, next, 'Next ›')),
      caption,
      this.outcome,
      report,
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
      caption.textContent = session.view.scenario.caption;
      showReport(report, levels);
    });
  }

  refresh(): void {
    const { score, scenario } = this.app.session.view;
    const { catches, escapes, outcome } = score;
    if (catches + escapes > this.settled) this.score.animate({ color: ['#ffe7a0', '#ffe7a0', '#b9b3d0'] }, FLASH);
    this.settled = catches + escapes;
    setText(this.score, `Caught ${catches} · Got away ${escapes}`);
    this.outcome.hidden = !(scenario.endsAtFirst && outcome);
    if (outcome) setText(this.result, `${OUTCOMES[outcome.kind]} after ${outcome.time.toFixed(0)} s.`);
  }
}

function showReport(element: HTMLElement, { own }: Levels): void {
  element.hidden = !own;
  if (!own) return;
  const { triangles, polygons, walkableArea, notes } = own.loaded.report(own.area);
  const count = (value: number): string => Math.round(value).toLocaleString('en');
  fill(
    element,
    el('strong', {}, own.loaded.ground.level.name),
    el('p', {}, `${count(triangles)} triangles · ${count(polygons)} polygons`),
    el('p', {}, `${count(walkableArea)} m² walkable`),
    notes.length > 0 && el('ul', {}, ...notes.map((note) => el('li', {}, note))),
  );
}
