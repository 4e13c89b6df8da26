import { init } from 'recast-navigation';
import { groundFrom, type GroundParts } from '../../level/build-ground.js';
import type { Ground } from '../../level/ground.js';
import type { Chase } from '../chases/chase.js';
import { runFuture } from '../chases/futures.js';
import { runGhosts } from '../chases/ghost-run.js';
import { runHunt } from '../scenarios/trial.js';

/** The ways to play a chase, which differ in what they report. */
const jobs = { hunt: runHunt, ghosts: runGhosts, future: runFuture };
export type Job = keyof typeof jobs;
export type ResultOf<J extends Job> = ReturnType<(typeof jobs)[J]>;

/** Plays chases on its own copy of a ground. It is all that a worker of the pool does. */
export class Player {
  private ground!: Promise<Ground>;

  open(parts: GroundParts): void {
    this.ground = init().then(() => groundFrom(...parts));
  }

  async play(job: Job, chase: Chase): Promise<ResultOf<Job>> {
    return jobs[job](await this.ground, chase);
  }
}
