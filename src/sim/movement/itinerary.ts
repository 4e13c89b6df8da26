import type { Point } from 'navscent';
import type { Animal } from '../animals/animal.js';
import { STEP } from '../habitat.js';
import { Headway } from './headway.js';
import type { Route } from './route.js';
import { gap } from '../space.js';
import type { Terrain } from '../ground/terrain.js';
import type { Activity } from '../view.js';

export interface Leg {
  readonly to: Point;
  /** Keep to the water. */
  readonly wading?: boolean;
  /** Seconds to stay on arriving, and doing what. */
  readonly stay?: number;
  readonly staying?: Activity;
}

/** Metres from its end at which a leg is done; more when passing through, so that the animal does not brake. */
const ARRIVED = 0.5;
const PASSED = 1.2;
/** Seconds without headway after which a leg is dropped: long enough for barging to have worked. */
const PATIENCE = 3;

/** Walks an animal through a list of legs, and drops any that proves impossible. */
export class Itinerary {
  /** Whether the latest leg was dropped short of its end. */
  wasThwarted = false;
  private legs: Leg[] = [];
  private route: Route | undefined;
  private stayLeft: number | undefined;
  private readonly headway = new Headway();

  constructor(
    private readonly animal: Animal,
    private readonly terrain: Terrain,
  ) {}

  get isDone(): boolean {
    return this.legs.length === 0;
  }

  /** What it does while it stays at the end of a leg; `undefined` on the way. */
  get staying(): Activity | undefined {
    return this.stayLeft === undefined ? undefined : (this.legs[0].staying ?? 'resting');
  }

  get legsLeft(): number {
    return this.legs.length;
  }

  set(legs: readonly Leg[]): void {
    this.legs = [...legs];
    this.route = this.stayLeft = undefined;
  }

  /** Asks for the path again, after the ground has changed. */
  replan(): void {
    this.route = undefined;
  }

  follow(speed: number): void {
    const { animal } = this;
    const [leg] = this.legs;
    if (!leg) return;
    if (this.stayLeft !== undefined) {
      if ((this.stayLeft -= STEP) <= 0) this.set(this.legs.slice(1));
      return;
    }
    animal.setSpeed(speed);
    animal.wantsToMove = speed > 0;
    const { spot, position } = animal;
    const route = (this.route ??= this.setOff(leg));
    if (spot) route?.follow(spot);
    this.wasThwarted = !route || this.headway.heldFor(position, speed) > PATIENCE;
    if (route && !this.wasThwarted && gap(route.goal.position, position) > (leg.stay ? ARRIVED : PASSED)) return;
    if (leg.stay) {
      this.stayLeft = leg.stay;
      animal.stop();
    } else {
      this.set(this.legs.slice(1));
    }
  }

  /** Detour would search the whole mesh for a goal beyond a shut gate, and hold up every other path meanwhile. */
  private setOff(leg: Leg): Route | undefined {
    const { animal, terrain } = this;
    const [from, to] = [animal.spot, terrain.snap(leg.to, 6)];
    this.headway.restart();
    const isReachable = from && to && terrain.regionOf(from.ref) === terrain.regionOf(to.ref);
    return isReachable ? animal.walkTo(to, leg.wading) : undefined;
  }
}
