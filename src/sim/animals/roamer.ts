import type { Point } from 'navscent';
import { Animal } from './animal.js';
import { Itinerary } from '../movement/itinerary.js';
import { ahead, bearing, gap } from '../space.js';

/** Metres from the level's home beyond which an animal at ease turns back, so that trails keep crossing. */
export const HOME_RANGE = 28;

/** An animal that takes paths of its own choosing. */
export abstract class Roamer extends Animal {
  readonly itinerary = new Itinerary(this, this.habitat.terrain);
  protected range = { home: this.habitat.terrain.ground.home, radius: HOME_RANGE };

  override regainFooting(): void {
    super.regainFooting();
    this.itinerary.replan();
  }

  /** Somewhere about `metres` away, more or less the way that it faces. */
  protected somewhereAhead(metres: number): Point {
    const { terrain, random } = this.habitat;
    const { spot } = this;
    const { home, radius } = this.range;
    const way = gap(this.position, home) > radius ? bearing(this.position, home) : this.heading;
    const wish = ahead(this.position, way + random.between(-1.3, 1.3), metres);
    const tooNear = (centre: Point): number => Math.max(0, metres / 2 - gap(centre, this.position));
    const refs = spot && terrain.regionOf(spot.ref);
    return terrain.choose(random, (centre) => gap(centre, wish) + 3 * tooNear(centre), refs).position;
  }
}
