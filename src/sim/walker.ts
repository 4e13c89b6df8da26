import type { Point } from 'navscent';
import { Animal } from './animal.js';
import { Itinerary } from './itinerary.js';
import { ahead, gap } from './space.js';

/** An animal that takes paths of its own choosing. */
export abstract class Walker extends Animal {
  readonly itinerary = new Itinerary(this, this.habitat.terrain);

  override regainFooting(): void {
    super.regainFooting();
    this.itinerary.replan();
  }

  /** Somewhere about `metres` away, more or less the way that it faces. */
  protected somewhereAhead(metres: number): Point {
    const { terrain, random } = this.habitat;
    const wish = ahead(this.position, this.heading + random.between(-1.3, 1.3), metres);
    const tooNear = (centre: Point): number => Math.max(0, metres / 2 - gap(centre, this.position));
    return terrain.choose(random, (centre) => gap(centre, wish) + 3 * tooNear(centre)).position;
  }
}
