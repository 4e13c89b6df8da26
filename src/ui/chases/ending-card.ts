import { comparison, endingOf, subjectOf } from '../../sim/chases/telling.js';
import type { App, Card } from '../app.js';
import { button, el, setText } from '../dom.js';

/** How the chase ended and why, and what the viewer's changes did. */
export class EndingCard implements Card {
  /** Always in the page, since screen readers announce changes only to a region that they already know. */
  readonly element = el('div', { id: 'outcome', role: 'status' });
  private readonly verdict = el('h2');
  private readonly sentence = el('p');
  private readonly compared = el('p', { id: 'comparison' });
  private readonly card: HTMLElement;
  private readonly again: HTMLElement;
  private told: unknown;

  constructor(
    private readonly app: App,
    copyLink: () => void,
  ) {
    const { session } = app;
    const replay = (): void => {
      void session.seek(session.view.score.letGoAt);
      session.paused = false;
    };
    this.again = button({ class: 'plain' }, () => session.restart(), 'Play again');
    this.card = el(
      'div',
      { class: 'card', hidden: '' },
      el('div', {}, this.verdict, this.sentence, this.compared),
      el(
        'div',
        { class: 'actions' },
        this.again,
        button({ class: 'plain', title: 'Watch this chase from its start' }, replay, 'Replay'),
        button({ class: 'plain', title: 'Copy a link to this chase' }, copyLink, 'Share it'),
      ),
    );
    this.element.append(this.card);
  }

  refresh(): void {
    const { session, ghosts } = this.app;
    const { view, chase, ground } = session;
    const { phase, outcome, letGoAt } = view.score;
    this.card.hidden = phase !== 'ending';
    if (!outcome || phase !== 'ending') return;
    // Told once, since prey that got away runs on and the viewer may go on changing things.
    if (outcome !== this.told) setText(this.sentence, endingOf(view, outcome, ground.level.places));
    this.told = outcome;
    this.verdict.hidden = this.again.hidden = !view.den;
    setText(this.verdict, outcome.by ? 'You lose' : 'You win!');
    this.verdict.className = outcome.by ? 'lost' : 'won';
    const run = ghosts.comparable;
    const outcomes = [outcome, run?.outcome] as const;
    setText(this.compared, run ? comparison(ghosts.changes, chase.settings, subjectOf(view), outcomes, letGoAt) : '');
  }
}
