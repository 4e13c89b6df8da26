import type { CrowdAgent } from 'recast-navigation';
import { JUMP } from '../scent/mesh.js';
import type { Point } from '../scent/point.js';
import type { Decision } from '../tracking/decision.js';
import type { Tracker } from '../tracking/tracker.js';
import { AgentPlace } from './agent-place.js';

/** Seconds between decisions while the agent stays on one polygon. */
const DECIDE_EVERY = 0.25;

/** Steers a crowd agent wherever a tracker decides, at the decision's share of the agent's `maxSpeed`. */
export class TrackerSteering {
  private readonly place: AgentPlace;
  private decision: Decision | undefined;
  private decidedAt = -Infinity;
  private decidedOn: number | undefined;
  /** Where a jump in progress ends. */
  private landing: Point | undefined;

  constructor(
    private readonly tracker: Tracker,
    private readonly agent: CrowdAgent,
  ) {
    this.place = new AgentPlace(tracker.field, agent);
  }

  /**
   * Call after each `crowd.update`. Returns the decision in force: a new object whenever it decided anew. When the tracker
   * stays, the agent is stopped once and is then the game's to move.
   */
  update(): Decision | undefined {
    const { place, tracker } = this;
    place.update();
    if (place.ref === undefined) return this.decision;
    if (place.ref !== this.decidedOn || tracker.field.time - this.decidedAt >= DECIDE_EVERY) {
      const decision = tracker.next(place.ref, place.position);
      if (this.decision?.point && !decision.point) this.agent.requestMoveVelocity({ x: 0, y: 0, z: 0 });
      this.decision = decision;
      this.decidedAt = tracker.field.time;
      this.decidedOn = place.ref;
      this.planJump(place.ref, decision);
    }
    if (this.decision?.point && !this.landing) this.run(this.decision.point, this.decision.pace);
    return this.decision;
  }

  /** By velocity, which neither queues for a path nor brakes before each point. */
  private run(point: Point, pace: number): void {
    const { position } = this.place;
    const [x, z] = [point.x - position.x, point.z - position.z];
    const scale = (this.agent.maxSpeed * pace) / Math.max(1e-3, Math.sqrt(x * x + z * z));
    this.agent.requestMoveVelocity({ x: x * scale, y: 0, z: z * scale });
  }

  /** Detour takes an off-mesh connection only on a path, so a jump is asked for by its destination. */
  private planJump(ref: number, { target, point }: Decision): void {
    const { graph } = this.tracker.field;
    const { mesh } = graph;
    const here = graph.polygonOf(ref);
    let landing: Point | undefined;
    for (let link = mesh.linkStart[here]; link < mesh.linkStart[here + 1]; link++) {
      if (mesh.linkEdge[link] === JUMP && mesh.refs[mesh.linkTarget[link]] === target) landing = point;
    }
    if (landing && landing !== this.landing) this.agent.requestMoveTarget(landing);
    this.landing = landing;
  }
}
