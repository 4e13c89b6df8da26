import type { ReadonlySignal } from '@preact/signals-core';
import type { Stage } from '../render/stage.js';
import type { Pool } from '../sim/trials/pool.js';
import type { Playback } from '../sim/session/playback.js';
import type { Session } from '../sim/session/session.js';
import type { Futures } from './chases/futures.js';
import type { Ghosts } from './chases/ghosts.js';
import type { Rival } from './chases/rival.js';
import type { Notices } from './notices.js';
import type { ViewState } from './view-state.js';

/** What every part of the page works with. A card shows these in an `effect`, which runs again when they change. */
export interface App {
  readonly session: Session;
  readonly playback: Playback;
  readonly view: ViewState;
  readonly stage: Stage;
  /** Counts the frames drawn, for whatever follows the camera. */
  readonly frames: ReadonlySignal<number>;
  readonly canvas: HTMLCanvasElement;
  readonly notices: Notices;
  readonly pool: ReadonlySignal<Pool>;
  readonly ghosts: Ghosts;
  readonly futures: Futures;
  readonly rival: Rival;
}
