import type { CrowdAgent } from 'recast-navigation';
import type { ScentField } from '../scent/field/field.js';
import { Trail } from '../scent/field/trail.js';
import { AgentPlace } from './agent-place.js';

/** A trail behind a crowd agent. */
export class ScentTrail extends Trail {
  private readonly place: AgentPlace;

  constructor(field: ScentField, agent: CrowdAgent, scent: string, strength = 1) {
    super(field, scent, strength);
    this.place = new AgentPlace(agent);
  }

  /** Call after each `crowd.update`. */
  update(): void {
    const position = this.place.read();
    if (position) this.moveTo(position);
    else this.takeOff(this.place.launchReach);
  }
}
