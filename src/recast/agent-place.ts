import type { CrowdAgent } from 'recast-navigation';
import { refuse } from '../scent/check.js';
import type { FieldView } from '../scent/field-view.js';
import { Walker } from '../scent/walker.js';

/** Detour's `DT_CROWDAGENT_STATE_WALKING`; otherwise it is in mid-jump or off the mesh. */
const WALKING = 1;
/** Agent radii from a jump at which Detour starts it. */
const LAUNCH_RADII = 2.25;

/** Where on a field's graph a crowd agent stands. */
export class AgentPlace {
  /** `undefined` in mid-jump, off the mesh, and once the agent was removed. */
  ref: number | undefined = undefined;
  readonly position = { x: 0, y: 0, z: 0 };
  private readonly walker: Walker;
  /** The crowd's entry for the agent's slot, which a later agent may take. */
  private readonly tenant: CrowdAgent | undefined;
  private hasLeft = false;

  constructor(
    private readonly field: FieldView,
    private readonly agent: CrowdAgent,
  ) {
    if (typeof agent?.raw?.get_npos !== 'function') refuse('agent', agent, 'a recast-navigation CrowdAgent');
    if (agent.agentIndex < 0) throw new RangeError('The agent is not in its crowd, which was full when it was added');
    this.walker = new Walker(field);
    this.tenant = agent.crowd.agents[agent.agentIndex];
  }

  get isRemoved(): boolean {
    const { crowd, agentIndex, raw } = this.agent;
    return (this.hasLeft ||= crowd.agents[agentIndex] !== this.tenant || !raw.active);
  }

  /** Returns the refs of the polygons that it has entered since the last update. */
  update(): number[] {
    const { field, position, walker, agent } = this;
    this.ref = undefined;
    if (this.isRemoved) return [];
    position.x = agent.raw.get_npos(0);
    position.y = agent.raw.get_npos(1);
    position.z = agent.raw.get_npos(2);
    const entered =
      agent.raw.state === WALKING ? walker.moveTo(position) : walker.takeOff(LAUNCH_RADII * agent.radius + 1);
    if (walker.polygon >= 0) this.ref = field.refOf(walker.polygon);
    return entered.map((polygon) => field.refOf(polygon));
  }
}
