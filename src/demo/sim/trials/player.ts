import { init } from 'recast-navigation';
import { groundFrom, type GroundParts } from '../../level/build-ground.js';
import type { Ground } from '../../level/ground.js';
import { play, type Order, type Result } from './play.js';

/** Plays chases on its own copy of a ground. It is all that a worker of the pool does. */
export class Player {
  private ground!: Promise<Ground>;

  open(parts: GroundParts): void {
    this.ground = init().then(() => groundFrom(...parts));
  }

  async play(order: Order): Promise<Result> {
    return play(await this.ground, order);
  }
}
