import type { Source } from '../air/air.js';
import { checkPoint, checkScent, checkStrength } from '../check.js';
import { checkField, type ScentField } from './field.js';
import type { Point } from '../point.js';
import { Walker } from '../reading/walker.js';

/** Seconds between deposits on the polygon that it stays on. */
const RENEW_AFTER = 0.25;

/** Leaves scent behind anything that has a position, on every polygon that it crosses, and with `air` as a plume. */
export class Trail {
  private readonly walker: Walker;
  private depositedAt = -Infinity;
  private source: Source | undefined = undefined;

  /** `scent` and `strength` may be changed at any time; a strength of 0 leaves nothing. */
  constructor(
    private readonly field: ScentField,
    public scent: string,
    public strength = 1,
  ) {
    checkScent(scent);
    checkStrength(strength);
    this.walker = new Walker(checkField(field).view);
  }

  /** The polygon that it was on at the last move, or `undefined` off the mesh. */
  get ref(): number | undefined {
    return this.walker.ref;
  }

  /** Scents the ground crossed since the last call. Call it on every tick, also while standing. */
  moveTo(point: Point): void {
    checkPoint('point', point);
    const entered = this.walker.moveTo(point);
    if (this.field.options.air) this.giveOff(point);
    if (!this.walker.isGrounded) return;
    if (entered.length > 0) this.lay(entered);
    else if (this.field.time - this.depositedAt >= RENEW_AFTER && this.ref !== undefined) this.lay([this.ref]);
  }

  /** @internal Leaves the ground, by the nearest off-mesh connection within `reach` metres if there is one. */
  takeOff(reach: number): void {
    this.lay(this.walker.takeOff(reach));
  }

  private giveOff(point: Point): void {
    const { field, scent, strength } = this;
    checkScent(scent);
    checkStrength(strength);
    const polygon = this.walker.isGrounded ? field.view.polygonOf(this.ref) : -1;
    this.source = field.giveOff(polygon, point, scent, strength, this.source);
    if (this.source) this.source.isHeld = true;
  }

  private lay(refs: readonly number[]): void {
    for (const ref of refs) {
      this.field.deposit(ref, this.scent, this.strength);
      this.depositedAt = this.field.time;
    }
  }
}
