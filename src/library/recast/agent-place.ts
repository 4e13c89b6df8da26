import type { CrowdAgent } from 'recast-navigation';
import { refuse } from '../scent/check.js';
import type { Point } from '../scent/point.js';

/** Detour's `DT_CROWDAGENT_STATE_INVALID` and `_WALKING`; otherwise it is in mid-jump. */
const [STRANDED, WALKING] = [0, 1];
/** Agent radii from a jump at which Detour starts it. */
const LAUNCH_RADII = 2.25;

/** Where a crowd agent stands. */
export class AgentPlace {
  /** The crowd's entry for the agent's slot, which a later agent may take. */
  private readonly entry: CrowdAgent | undefined;
  private hasLeft = false;

  constructor(private readonly agent: CrowdAgent) {
    if (typeof agent?.raw?.get_npos !== 'function') refuse('agent', agent, 'a recast-navigation CrowdAgent');
    if (agent.agentIndex < 0) throw new RangeError('The agent is not in its crowd, which was full when it was added');
    this.entry = agent.crowd.agents[agent.agentIndex];
  }

  /** Metres from which it may have been launched into a jump. */
  get launchReach(): number {
    return this.hasLeft ? 0 : LAUNCH_RADII * this.agent.radius + 1;
  }

  /** Whether Detour has no ground for it, as of the last `read`. */
  get isStranded(): boolean {
    return !this.hasLeft && this.agent.raw.state === STRANDED;
  }

  /** `undefined` in mid-jump, off the mesh, and once the agent was removed. */
  read(): Point | undefined {
    const { crowd, agentIndex, raw } = this.agent;
    this.hasLeft ||= crowd.agents[agentIndex] !== this.entry || !raw.active;
    if (this.hasLeft || raw.state !== WALKING) return undefined;
    return { x: raw.get_npos(0), y: raw.get_npos(1), z: raw.get_npos(2) };
  }
}
