import type { SetUp } from '../../sim/chases/chase.js';
import { runHunt } from '../../sim/scenarios/trial.js';
import { answerOnGround, type GroundRequest } from '../ground-worker.js';

export interface HuntRequest extends GroundRequest {
  readonly setUp: SetUp;
}

answerOnGround<HuntRequest>((ground, { setUp }) => runHunt(ground, setUp));
