import type { CrowdAgent } from 'recast-navigation';
import { checkRange, checkScent } from '../scent/check.js';
import { checkField, type ScentField } from '../scent/field/field.js';
import { AgentPlace } from './agent-place.js';

/** Seconds between deposits on the polygon that the agent stays on. */
const RENEW_AFTER = 0.25;

/** Makes a crowd agent leave scent on every polygon that it crosses, slivers included. */
export class ScentTrail {
  private readonly place: AgentPlace;
  private depositedAt = -Infinity;

  /** `scent` and `strength` may be changed at any time; a strength of 0 leaves nothing. */
  constructor(
    private readonly field: ScentField,
    agent: CrowdAgent,
    public scent: string,
    public strength = 1,
  ) {
    checkScent(scent);
    checkRange('strength', strength, 0);
    this.place = new AgentPlace(checkField(field).view, agent);
  }

  /** The polygon that the agent stood on at the last update. */
  get ref(): number | undefined {
    return this.place.ref;
  }

  /** Call after each `crowd.update`. */
  update(): void {
    for (const ref of this.place.update()) this.deposit(ref);
    const { ref } = this.place;
    if (ref !== undefined && this.field.time - this.depositedAt >= RENEW_AFTER) this.deposit(ref);
  }

  private deposit(ref: number): void {
    this.field.deposit(ref, this.scent, this.strength);
    this.depositedAt = this.field.time;
  }
}
