import type { Chase } from '../../sim/chases/chase.js';
import { runGhosts } from '../../sim/chases/ghost-run.js';
import { answerOnGround, type GroundRequest } from '../ground-worker.js';

export interface GhostRequest extends GroundRequest {
  readonly chase: Chase;
}

answerOnGround<GhostRequest>((ground, { chase }) => runGhosts(ground, chase));
