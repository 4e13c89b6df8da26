import type { CrowdAgent } from 'recast-navigation';
import { refuse } from '../scent/check.js';
import type { ScentField } from '../scent/field/field.js';
import { Walker } from '../scent/walker.js';

/** Detour's `DT_CROWDAGENT_STATE_WALKING`; otherwise it is in mid-jump or off the mesh. */
const WALKING = 1;
/** Agent radii from a jump at which Detour starts it. */
const LAUNCH_RADII = 2.25;

/** Where on a field's graph a crowd agent stands. */
export class AgentPlace {
  /** `undefined` in mid-jump and off the mesh. */
  ref: number | undefined;
  readonly position = { x: 0, y: 0, z: 0 };
  private readonly walker = new Walker();
  private readonly enter = (polygon: number): void => this.onEnter?.(this.field.view.refOf(polygon));

  constructor(
    private readonly field: ScentField,
    private readonly agent: CrowdAgent,
    private readonly onEnter?: (ref: number) => void,
  ) {
    if (typeof agent?.raw?.get_npos !== 'function') refuse('agent', agent, 'a recast-navigation CrowdAgent');
    if (agent.agentIndex < 0) throw new RangeError('The agent is not in its crowd, which was full when it was added');
  }

  update(): void {
    const { position, walker } = this;
    const { raw } = this.agent;
    const { view } = this.field;
    position.x = raw.get_npos(0);
    position.y = raw.get_npos(1);
    position.z = raw.get_npos(2);
    if (raw.state === WALKING) walker.moveTo(view, position, this.enter);
    else walker.takeOff(view, LAUNCH_RADII * this.agent.radius + 1, this.enter);
    this.ref = walker.polygon < 0 ? undefined : view.refOf(walker.polygon);
  }
}
