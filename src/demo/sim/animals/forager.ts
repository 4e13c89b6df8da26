import { Tracker, type Decision } from 'navscent';
import { TrackerSteering } from 'navscent/recast';
import { CLOVER_SCENT } from '../ground/sources.js';
import { HOUND_SCENT, trackerOptionsOf } from '../settings/settings.js';
import { Prey } from './prey.js';

/** A hare that lives wholly by its nose. It is told of no goal, sees no hound, and asks Detour for no path. */
export class Forager extends Prey {
  decision: Decision | undefined;
  private readonly tracker = new Tracker(this.surroundings.field, CLOVER_SCENT, {
    avoid: [HOUND_SCENT],
    seed: this.surroundings.random.between(0, 1e6),
  });
  private readonly steering = new TrackerSteering(this.tracker, this.agent);

  override applySettings(): void {
    super.applySettings();
    this.tracker.configure({ ...trackerOptionsOf(this.surroundings.settings), strategy: 'hound', ignore: this.scents });
  }

  override think(): void {
    if (this.caughtAt !== undefined || this.surroundings.time < this.surroundings.letGoAt) return;
    this.pilot.setSpeed(this.surroundings.settings.preySpeed);
    this.decision = this.steering.update();
    this.pilot.wantsToMove = this.decision?.point !== undefined && this.surroundings.settings.preySpeed > 0;
    this.activity = this.decision?.point ? 'roaming' : 'resting';
  }
}
