import type { Point } from 'navscent';
import type { Prey } from '../animals/prey.js';
import { distance, minBy } from '../basics/space.js';

/** Metres from the den within which the quarry is there, and from the far point of a loop. */
const DEN_RADIUS = 2;
const TURN_RADIUS = 4;

/** The end of a route, where the quarry is safe once it has been round and has lain there for long enough. */
export class Home {
  readonly den: Point;
  /** A steered fox may go by any way, so on a route that ends near its start it must first reach the far point. */
  turn: Point | undefined;
  private since = Infinity;

  constructor(
    route: readonly Point[],
    private readonly stay: number,
  ) {
    const den = (this.den = route[route.length - 1]);
    const far = minBy(route, (point) => -distance(point, den)) ?? den;
    this.turn = distance(route[0], den) < distance(far, den) / 2 ? far : undefined;
  }

  /** Call after each step. */
  isSafe({ position, steered, pilot }: Prey, time: number): boolean {
    if (this.turn && (!steered || distance(position, this.turn) < TURN_RADIUS)) this.turn = undefined;
    const hasBeenRound = steered ? !this.turn : pilot.legs.length === 1 && pilot.staying !== undefined;
    this.since = hasBeenRound && distance(position, this.den) < DEN_RADIUS ? Math.min(this.since, time) : Infinity;
    return time >= this.since + this.stay;
  }
}
