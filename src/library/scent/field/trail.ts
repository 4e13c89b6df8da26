import type { Source } from '../air/sources.js';
import { checkPoint, checkScent, checkStrength } from '../check.js';
import { checkField, type ScentField } from './field.js';
import { closestOnSegment, groundDistance, lerp, type Point } from '../point.js';
import { Walker } from '../reading/walker.js';

/** Seconds between deposits on the polygon that it stays on. */
const RENEW_AFTER = 0.25;
/** Metres between footprints where no ground is loaded, and past the mesh's edge at which such ground is looked for. */
const UNLOADED = { stride: 0.5, past: 0.1 };

/** Leaves scent behind anything that has a position, on every polygon that it crosses, and in a wind as a plume. */
export class Trail {
  private readonly walker: Walker;
  private depositedAt = -Infinity;
  /** Its last footprint, while it is on ground that is not loaded. */
  private parkedAt: Point | undefined = undefined;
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
    const { field, walker } = this;
    const { x, y, z } = walker.position;
    const wasOnMesh = !this.parkedAt && this.ref !== undefined;
    const entered = walker.moveTo(point);
    if (field.view.air.isOn) this.giveOff(point);
    const isDue = field.time - this.depositedAt >= RENEW_AFTER;
    const isUnloaded = field.graph.isUnloaded(point) && !(wasOnMesh && this.isBesideWall(point));
    if (entered.length > 0 && walker.isGrounded && (wasOnMesh || !isUnloaded)) this.lay(entered, { x, y, z });
    if (!isUnloaded) {
      // Back on loaded ground it may be on the polygon that it left, and enter none.
      const renews = entered.length === 0 && (isDue || this.parkedAt);
      if (renews && walker.isGrounded && this.ref !== undefined) this.lay([this.ref], point);
      this.parkedAt = undefined;
    } else if (isDue || !this.parkedAt || groundDistance(this.parkedAt, point) >= UNLOADED.stride) this.park(point);
  }

  /** @internal Leaves the ground, by the nearest off-mesh connection within `reach` metres if there is one. */
  takeOff(reach: number): void {
    const from = { ...this.walker.position };
    this.lay(this.walker.takeOff(reach), from);
  }

  private giveOff(point: Point): void {
    const { field, scent, strength } = this;
    checkScent(scent);
    checkStrength(strength);
    this.source = field.giveOff(field.view.polygonOf(this.ref), point, scent, strength, this.source);
    if (this.source) this.source.state = 'held';
  }

  /** The last polygon gets its footprint where the walker is, and any before it where the stride passed through them. */
  private lay(refs: readonly number[], from: Point): void {
    const { field, walker } = this;
    const to = walker.position;
    for (let at = 0; at < refs.length; at++) {
      const polygon = field.view.polygonOf(refs[at]);
      const point = at === refs.length - 1 ? to : closestOnSegment(from, to, field.view.centreOf(polygon));
      field.depositAt(polygon, point, this.scent, this.strength);
      this.depositedAt = field.time;
    }
  }

  private park(point: Point): void {
    this.field.depositAt(-1, point, this.scent, this.strength);
    [this.depositedAt, this.parkedAt] = [this.field.time, { ...this.walker.position }];
  }

  /** At the edge of the world, where the mesh stops short of its tile's border. */
  private isBesideWall(point: Point): boolean {
    const { graph, view } = this.field;
    if (!this.walker.isGrounded || this.ref === undefined) return false;
    const foot = view.closestOn(view.polygonOf(this.ref), point);
    return !graph.isUnloaded(lerp(foot, point, Math.min(1, UNLOADED.past / groundDistance(foot, point))));
  }
}
