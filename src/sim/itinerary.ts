import type { Point } from 'navscent';
import type { Animal } from './animal.js';
import { STEP } from './habitat.js';
import { gap } from './space.js';
import type { Spot, Terrain } from './terrain.js';
import type { Activity } from './view.js';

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
/** A leg is dropped when this many seconds bring under a metre's headway, or a fraction of that for a slow animal. */
const PATIENCE = 2.5;

/** Walks an animal through a list of legs, and drops any that proves impossible. */
export class Itinerary {
  /** Whether the last leg was dropped short of its end. */
  wasThwarted = false;
  private legs: Leg[] = [];
  private goal: Spot | undefined;
  private stayLeft: number | undefined;
  private mark: Point | undefined;
  private sinceMark = 0;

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
    this.goal = this.stayLeft = undefined;
  }

  /** Asks for the path again, after the ground has changed. */
  replan(): void {
    this.goal = undefined;
  }

  follow(speed: number): void {
    const { animal } = this;
    const [leg] = this.legs;
    if (!leg) return;
    if (this.stayLeft !== undefined) {
      if ((this.stayLeft -= STEP) <= 0) this.set(this.legs.slice(1));
      return;
    }
    if (!this.goal) {
      this.goal = this.reachable(leg.to);
      if (this.goal) animal.walkTo(this.goal, speed, leg.wading);
      this.mark = undefined;
    }
    animal.setSpeed(speed);
    animal.wantsToMove = speed > 0;
    if (!this.mark || gap(this.mark, animal.position) > Math.min(1, speed))
      [this.mark, this.sinceMark] = [animal.position, 0];
    const stalled = (this.sinceMark += STEP) > PATIENCE && speed > 0;
    if (this.goal && !stalled && gap(this.goal.position, animal.position) > (leg.stay ? ARRIVED : PASSED)) return;
    this.wasThwarted = stalled || !this.goal;
    if (leg.stay) {
      this.stayLeft = leg.stay;
      animal.stop();
    } else {
      this.set(this.legs.slice(1));
    }
  }

  /** Detour would search the whole mesh for a goal beyond a shut gate, and hold up every other path meanwhile. */
  private reachable(point: Point): Spot | undefined {
    const { terrain } = this;
    const [from, to] = [this.animal.spot, terrain.snap(point, 6)];
    return from && to && terrain.regionOf(from.ref) === terrain.regionOf(to.ref) ? to : undefined;
  }
}
