import { effect, signal } from '@preact/signals-core';
import type { App } from '../app.js';
import { el, setText, touchScreen } from '../dom.js';
import { remember, remembered } from '../storage.js';

const SEEN_KEY = 'hint-seen';
/** Seconds of the hunt for which an unheeded hint stays. */
const STAYS_FOR = 30;

/** One line above the toolbar that takes no clicks: on a first visit, and until a player first moves. */
export class Hint {
  readonly element = el('p', { id: 'hint' });
  private readonly isSeen = signal(remembered(SEEN_KEY) !== undefined);

  constructor(app: App) {
    effect(() => this.show(app));
  }

  dismiss(): void {
    this.isSeen.value = true;
    remember(SEEN_KEY, 'yes');
  }

  private show({ session, view }: App): void {
    const { awaitsPlayer, view: world } = session;
    if (world.time > STAYS_FOR) this.isSeen.value = true;
    const { navmesh, selected } = view.now;
    const isBusy =
      world.kind.follows !== 'the next chase' || world.score.phase === 'ending' || navmesh || selected !== undefined;
    const touch = touchScreen.value;
    const toPlayer = touch
      ? 'Drag the stick to run'
      : `Arrow keys to run${world.kind.steers === 'quarry' ? ', Space to drop a decoy' : ''}`;
    const toVisitor = touch
      ? 'Tap the trail to drop a decoy'
      : 'Click the trail ahead of the hounds to drop a decoy, or press D';
    this.element.hidden = !awaitsPlayer && (this.isSeen.value || isBusy || session.chase.commands.length > 0);
    setText(this.element, awaitsPlayer ? toPlayer : toVisitor);
  }
}
