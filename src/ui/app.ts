import type { StageControls } from '../render/stage-api.js';
import type { Session } from '../sim/session.js';
import type { Ghosts } from './chases/ghosts.js';
import type { Notices } from './notices.js';

/** What every part of the page works with. */
export interface App {
  readonly session: Session;
  readonly stage: StageControls;
  readonly canvas: HTMLCanvasElement;
  readonly notices: Notices;
  readonly ghosts: Ghosts;
}

/** A part of the page that shows the present; it is refreshed a few times a second. */
export interface Card {
  readonly element: HTMLElement;
  refresh(): void;
}
