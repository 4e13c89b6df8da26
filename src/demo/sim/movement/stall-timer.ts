import type { Point } from 'navscent';
import { STRIDE } from '../basics/clock.js';
import { distance } from '../basics/space.js';

/** Times how long a mover has been getting nowhere. */
export class StallTimer {
  private mark: Point | undefined = undefined;
  private seconds = 0;

  /** Call once a stride. Returns the seconds since it last gained so many metres. */
  heldFor(position: Point, metres: number): number {
    if (!this.mark || distance(this.mark, position) >= metres) {
      this.mark = position;
      this.seconds = 0;
    }
    return (this.seconds += STRIDE.seconds);
  }

  restart(): void {
    this.mark = undefined;
  }
}
