import { init } from 'recast-navigation';
import { groundFrom, type GroundParts } from '../../level/build-ground.js';
import type { Ground } from '../../level/ground.js';
import type { Chase } from '../../sim/chases/chase.js';
import { runGhosts } from '../../sim/chases/ghost-run.js';

export interface GhostRequest {
  /** Sent with the first chase only. */
  readonly ground: GroundParts | undefined;
  readonly chase: Chase;
}

let ground: Ground;

async function answer(request: GhostRequest): Promise<void> {
  await init();
  if (request.ground) ground = groundFrom(...request.ground);
  self.postMessage(runGhosts(ground, request.chase));
}

// A rejected promise would not reach the page, but a reported error does.
self.addEventListener('message', ({ data }: MessageEvent<GhostRequest>) => void answer(data).catch(reportError));
