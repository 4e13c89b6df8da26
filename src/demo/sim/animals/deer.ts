import { ahead, distance } from '../basics/space.js';
import { Animal } from './animal.js';

/** m/s, and metres that a follower keeps within. */
const AMBLE = 1.5;
const HERD_RADIUS = 4;
/** Metres from where it first stood at which it turns back. */
const PASTURE = 8;

/** A bystander: it ambles and grazes with its herd, and pays the hunt no heed. */
export class Deer extends Animal {
  leader: Deer | undefined = undefined;
  /** Runs on without grazing. */
  stampedes = false;
  protected override range = { home: this.position, radius: PASTURE };

  think(): void {
    const { pilot, leader } = this;
    const { random } = this.surroundings;
    if (pilot.isDone) {
      const to =
        leader && !pilot.wasThwarted
          ? ahead(
              ahead(leader.position, leader.heading, leader.speed * 3),
              random.between(0, 7),
              HERD_RADIUS * random.next(),
            )
          : this.somewhereAhead(this.stampedes ? 35 : 10);
      const keepsUp = !leader || distance(leader.position, this.position) < 2 * HERD_RADIUS;
      pilot.plan([{ to, stay: keepsUp && !this.stampedes ? random.between(1, leader ? 3 : 7) : 0 }]);
    }
    pilot.walk(AMBLE * (this.stampedes ? 2.5 : 1) * (leader ? 1.15 : 1));
    this.activity = pilot.staying ?? 'roaming';
  }

  strength(): number {
    return this.surroundings.settings.bystanderStrength;
  }
}
