import { init } from 'recast-navigation';
import { groundFrom, type GroundParts } from '../../level/build-ground.js';
import type { Ground } from '../../level/ground.js';
import type { SetUp } from '../../sim/chases/chase.js';
import { runHunt } from '../../sim/scenarios/trial.js';

export interface HuntRequest {
  /** Sent with the first hunt only. */
  readonly ground: GroundParts | undefined;
  readonly setUp: SetUp;
}

let ground: Ground;

async function answer(request: HuntRequest): Promise<void> {
  await init();
  if (request.ground) ground = groundFrom(...request.ground);
  self.postMessage(runHunt(ground, request.setUp));
}

// A rejected promise would not reach the page, but a reported error does.
self.addEventListener('message', ({ data }: MessageEvent<HuntRequest>) => void answer(data).catch(reportError));
