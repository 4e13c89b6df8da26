import type { Point } from 'navscent';
import { Hound } from './hound.js';

const TROT = 0.6;

/** A hound that trots round a beat and hunts nothing. Its trail is what matters. */
export class PatrolHound extends Hound {
  override readonly startsEarly = true;
  beat: readonly Point[] = [];

  override think(): void {
    if (this.pilot.isDone) this.pilot.plan(this.beat.map((to) => ({ to })));
    this.pilot.walk(this.habitat.settings.houndSpeed * TROT);
    this.activity = 'roaming';
  }
}
