import { endingOf } from '../../sim/story/sentences.js';
import type { App } from '../app.js';
import { button, el, setText } from '../dom.js';

/** How the chase ended and why. */
export function endingCard({ session, playback }: App, copyLink: () => void, edit: () => void): HTMLElement {
  const [verdict, sentence] = [el('h2'), el('p')];
  const replay = (): void => {
    void session.seek(session.view.score.timedFrom);
    playback.paused.value = false;
  };
  const again = button({ class: 'plain' }, () => session.restart(), 'Play again');
  const actions = [
    again,
    button({ class: 'plain', title: 'Watch this chase from its start' }, replay, 'Replay'),
    button({ class: 'plain', title: 'Copy a link to this chase' }, copyLink, 'Share it'),
    button(
      { id: 'edit-chase', class: 'plain', title: 'Make a plan of it, to change and try (E)' },
      edit,
      'Edit this chase',
    ),
  ];
  const card = el(
    'div',
    { class: 'card' },
    el('div', {}, verdict, sentence),
    el('div', { class: 'actions' }, ...actions),
  );
  // Told once, since prey that got away runs on and the viewer may go on changing things.
  const ended = session.watch(() => session.view.score.phase === 'ending' && session.view.score);
  ended.subscribe((score) => {
    card.hidden = !score;
    if (!score) return;
    const { outcome } = score;
    const hasWon = outcome?.kind === 'reached the den';
    setText(sentence, endingOf(session.view, outcome, session.ground.level.places));
    verdict.hidden = again.hidden = !session.view.kind.hasPlayer;
    setText(verdict, hasWon ? 'You win!' : 'You lose');
    verdict.className = hasWon ? 'won' : 'lost';
  });
  // Always in the page, since screen readers announce changes only to a region that they already know.
  return el('div', { id: 'outcome', role: 'status' }, card);
}
