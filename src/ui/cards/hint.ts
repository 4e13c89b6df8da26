import { isEndless } from '../../sim/scenarios/scenario.js';
import type { App, Card } from '../app.js';
import { el, setText, touchScreen } from '../dom.js';

const SEEN_KEY = 'navscent.hint-seen';
/** Seconds of the hunt for which an unheeded hint stays. */
const STAYS_FOR = 30;

/** One line above the toolbar that takes no clicks: on a first visit, and until the player's fox first moves. */
export class Hint implements Card {
  readonly element = el('p', { id: 'hint' });
  private isSeen = remembers(() => localStorage.getItem(SEEN_KEY) !== null);

  constructor(private readonly app: App) {}

  dismiss(): void {
    this.isSeen = true;
    remembers(() => (localStorage.setItem(SEEN_KEY, 'yes'), true));
  }

  refresh(): void {
    const { awaitsPlayer, view: world } = this.app.session;
    this.isSeen ||= world.time > STAYS_FOR;
    const isBusy =
      !isEndless(world.scenario) ||
      world.score.phase === 'ending' ||
      this.app.stage.view.navmesh ||
      this.app.stage.view.selected !== undefined;
    const touch = touchScreen.matches;
    const toPlayer = touch ? 'Drag the stick to run' : 'Arrow keys to run, Space to drop a decoy';
    const toVisitor = touch
      ? 'Tap the trail to drop a decoy'
      : 'Click the trail ahead of the hounds to drop a decoy, or press D';
    this.element.hidden =
      !awaitsPlayer && (this.isSeen || isBusy || world.sources.some(({ kind }) => kind === 'decoy'));
    setText(this.element, awaitsPlayer ? toPlayer : toVisitor);
  }
}

/** Storage throws where the browser forbids it; the hint then shows on each visit. */
function remembers(use: () => boolean): boolean {
  try {
    return use();
  } catch {
    return false;
  }
}
