import { init } from 'recast-navigation';
import { groundFrom, type GroundParts } from '../level/build-ground.js';
import type { Ground } from '../level/ground.js';

export interface GroundRequest {
  /** Sent with the first request only. */
  readonly ground: GroundParts | undefined;
}

/** Makes this worker answer each request with what `play` gives on its own copy of the ground. */
export function answerOnGround<Request extends GroundRequest>(
  play: (ground: Ground, request: Request) => unknown,
): void {
  let ground: Ground;
  const answer = async (request: Request): Promise<void> => {
    await init();
    if (request.ground) ground = groundFrom(...request.ground);
    self.postMessage(play(ground, request));
  };
  // A rejected promise would not reach the page, but a reported error does.
  self.addEventListener('message', ({ data }: MessageEvent<Request>) => void answer(data).catch(reportError));
}
