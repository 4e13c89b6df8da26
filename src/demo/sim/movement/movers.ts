import type { Point } from 'navscent';
import { Crowd, CrowdAgent, Raw } from 'recast-navigation';
import type { Ground } from '../../level/ground.js';
import { Area, PolygonFlag } from '../../level/level.js';
import { freeWrappers } from '../ground/binding-leaks.js';

export const MOST_ANIMALS = 1200;

/** The crowd's path filters: walkers avoid water, waders avoid land, and the direct way minds neither. */
export const Footing = { dry: 0, wading: 1, direct: 2 } as const;
const AVOIDED = 4;
/** Metres ahead that a walker looks for a straighter way. */
export const SHORTCUT = 12;
/** Metres. A navmesh built for something wider still carries dog-sized animals, which must get near enough to touch. */
const BODY_RADIUS = 0.4;
/** Radii within which an animal notices others. */
export const PERSONAL_SPACE = 4.5;

/** Detour's update flags. Velocity-obstacle avoidance is left off: it makes packs dither, and hounds shy from their prey. */
const ANTICIPATE_TURNS = 1;
const SEPARATION = 4;
export const TAKE_SHORTCUTS = 8;
export const REROUTE = 16;
export const MANNERS = ANTICIPATE_TURNS | SEPARATION;

/** The DetourCrowd that moves every animal. */
export class Movers {
  private readonly crowd: Crowd;
  /** One for all agents, since the binding's `addAgent` leaks one a call. */
  private readonly params = new Raw.Module.dtCrowdAgentParams();

  /** Detour visits every slot several times a step, so spare room costs time. It does not change how anything moves. */
  constructor({ navMesh, agentRadius, agentHeight }: Ground, maxAgents: number) {
    this.crowd = new Crowd(navMesh, { maxAgents, maxAgentRadius: Math.max(agentRadius, BODY_RADIUS) });
    const radius = Math.min(agentRadius, BODY_RADIUS);
    for (const footing of Object.values(Footing)) {
      const filter = this.crowd.getFilter(footing);
      filter.includeFlags = PolygonFlag.open;
      for (const area of Object.values(Area)) {
        if (footing === (area === Area.water ? Footing.dry : Footing.wading)) filter.setAreaCost(area, AVOIDED);
      }
    }
    Object.assign(this.params, {
      radius,
      height: agentHeight,
      maxAcceleration: 16,
      maxSpeed: 1,
      collisionQueryRange: radius * PERSONAL_SPACE,
      pathOptimizationRange: SHORTCUT,
      separationWeight: 0,
      updateFlags: MANNERS,
      obstacleAvoidanceType: 0,
      queryFilterType: Footing.dry,
    });
  }

  add({ x, y, z }: Point): CrowdAgent {
    return new CrowdAgent(this.crowd, this.crowd.raw.addAgent([x, y, z], this.params));
  }

  remove(agent: CrowdAgent): void {
    this.crowd.removeAgent(agent);
  }

  update(seconds: number): void {
    this.crowd.update(seconds);
  }

  destroy(): void {
    freeWrappers(this.crowd.navMeshQuery);
    Raw.destroy(this.params);
    this.crowd.destroy();
  }
}
