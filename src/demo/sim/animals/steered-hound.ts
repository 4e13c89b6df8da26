import { STRIDE } from '../basics/clock.js';
import { Hound } from './hound.js';

/** The player's hound. It smells, sees and seizes as any other does, and until it is first steered it also runs as one. */
export class SteeredHound extends Hound {
  override readonly steered = true;
  private helm: { course: number | undefined } | undefined = undefined;

  /** Radians, or `undefined` to stand. */
  get course(): number | undefined {
    return this.helm?.course;
  }

  set course(course: number | undefined) {
    this.helm = { course };
  }

  get hasFinished(): boolean {
    return this.game?.phase === 'ending';
  }

  override think(): void {
    super.think();
    const { pilot, course, decision, spot } = this;
    const { time, letGoAt } = this.surroundings;
    // The game waits for the player's first move, who must have something to go by.
    if (spot && time < letGoAt && letGoAt - time < 1.5 * STRIDE.seconds)
      this.decision = this.tracker.next(spot.ref, spot.position);
    if (!this.helm || this.game?.phase !== 'hunt') return;
    pilot.plan([]);
    pilot.run(course ?? 0, course === undefined ? 0 : this.surroundings.settings.houndSpeed);
    // Pushing against a wall is the player's own choice.
    pilot.wantsToMove = false;
    if (this.activity === 'chasing') return;
    this.activity = decision?.air || decision?.smelled.some(({ strength }) => strength > 0) ? 'tracking' : 'casting';
  }
}
