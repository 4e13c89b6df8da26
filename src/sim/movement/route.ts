import type { CrowdAgent } from 'recast-navigation';
import { gap } from '../space.js';
import type { Spot, Terrain } from '../ground/terrain.js';

/** Detour's `DT_CROWDAGENT_TARGET_VALID` and `DT_CROWDAGENT_TARGET_WAITING_FOR_QUEUE`. */
const HAS_PATH = 2;
const QUEUE_IS_FULL = 4;
/** Polygons in a stage: few enough that Detour finds the way at once, without its queue. */
const STAGE = 6;
/** The next stage begins this many metres, plus this many seconds' run, before the end of the last; so nobody brakes. */
const LEAD = { metres: 1, seconds: 0.3 };

/**
 * Takes an agent to a goal. DetourCrowd's queue finds only a few dozen long paths a second, and whoever waits for one
 * stands still. So an agent that finds the queue full works out its own way, and hands it to Detour in short stages.
 */
export class Route {
  /** Where its own way enters each polygon, and then the goal. */
  private way: Spot[] | undefined;
  private aim = 0;

  constructor(
    private readonly agent: CrowdAgent,
    private readonly terrain: Terrain,
    readonly goal: Spot,
  ) {
    this.request(goal);
  }

  /** Call once a step. */
  follow(from: Spot): void {
    const { agent, way, aim } = this;
    const isTurnedAway = agent.raw.targetState === QUEUE_IS_FULL;
    if (!way) {
      if (!isTurnedAway) return;
      this.way = this.terrain.crossings(from, this.goal, agent.crowd.getFilter(agent.queryFilterType));
      this.aimAt(this.way, STAGE);
    } else if (isTurnedAway) {
      this.aimAt(way, aim - 1);
    } else if (aim < way.length - 1 && this.isOnLastStraight()) {
      const lead = LEAD.metres + LEAD.seconds * agent.maxSpeed;
      if (gap(way[aim].position, from.position) < lead) this.aimAt(way, aim + STAGE);
    }
  }

  /** Until then, the end of a stage may be near and yet behind a wall. */
  private isOnLastStraight(): boolean {
    const { targetState, ncorners } = this.agent.raw;
    return targetState === HAS_PATH && ncorners <= 1;
  }

  private aimAt(way: readonly Spot[], index: number): void {
    this.aim = Math.max(0, Math.min(index, way.length - 1));
    this.request(way[this.aim]);
  }

  private request({ ref, position: { x, y, z } }: Spot): void {
    this.agent.crowd.raw.requestMoveTarget(this.agent.agentIndex, ref, [x, y, z]);
  }
}
