import { Hound } from './hound.js';

/** A hound that trots round its beat and hunts nothing. Its trail is what matters. */
export class PatrolHound extends Hound {
  override readonly startsEarly = true;

  override think(): void {
    this.patrol('roaming');
  }
}
