import { scentColour } from '../../render/palette.js';
import { endingOf } from '../../sim/story/sentences.js';
import type { Result } from '../../sim/trials/play.js';
import { MOST_SEED } from '../../stored/stored-set-up.js';
import type { App } from '../app.js';
import { button, el, setText, showing, shownIf } from '../dom.js';

/** The key to the two ways that are drawn at the end of "Be the hound", with the time that each took. */
function comparison(session: App['session'], rival: App['rival']): HTMLElement {
  const timeOf = (result: Result | undefined): string => {
    if (!result) return rival.runner.state.value === 'failed' ? 'could not be run' : '…';
    return result.fate === 'caught' ? `${Math.round(result.seconds)} s` : 'no catch';
  };
  const side = (name: string, at: number): HTMLElement =>
    showing(() => `${name}: ${timeOf(rival.results[at])}`, el('b'));
  const trail = el('b', {}, 'The trail');
  session.chases.subscribe(() => (trail.style.color = scentColour(session.view.quarry[0] ?? '')));
  const key = el('p', { id: 'ways' }, trail, side('You', 0), side('The hound by itself', 1));
  return shownIf(() => session.view.kind.steers === 'hound', key);
}

/** How the chase ended and why. */
export function endingCard({ session, playback, rival }: App, copyLink: () => void, edit: () => void): HTMLElement {
  const [verdict, sentence] = [el('h2'), el('p')];
  const replay = (): void => {
    void session.seek(session.view.score.timedFrom);
    playback.paused.value = false;
  };
  const again = button({ class: 'plain' }, () => session.restart(), 'Play again');
  const another = button(
    { class: 'plain' },
    () => session.restart({ seed: (session.setUp.seed + 1) % MOST_SEED }),
    'Another trail',
  );
  const actions = [
    shownIf(() => session.view.kind.steers === 'hound', another),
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
    el('div', {}, verdict, sentence, comparison(session, rival)),
    el('div', { class: 'actions' }, ...actions),
  );
  // Told once, since prey that got away runs on and the viewer may go on changing things.
  const ended = session.watch(() => session.view.score.phase === 'ending' && session.view.score);
  ended.subscribe((score) => {
    card.hidden = !score;
    if (!score) return;
    const { outcome } = score;
    const isHound = session.view.kind.steers === 'hound';
    const hasWon = isHound ? score.catcher?.steered : outcome?.kind === 'reached the den';
    setText(sentence, endingOf(session.view, outcome, session.ground.level.places));
    verdict.hidden = again.hidden = !session.view.kind.hasPlayer;
    // Whether a hound would have been quicker is known only later.
    const [won, lost] = isHound ? ['You caught it!', 'No catch'] : ['You win!', 'You lose'];
    setText(verdict, hasWon ? won : lost);
    verdict.className = hasWon ? 'won' : 'lost';
  });
  // Always in the page, since screen readers announce changes only to a region that they already know.
  return el('div', { id: 'outcome', role: 'status' }, card);
}
