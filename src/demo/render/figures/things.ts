import type { Point } from 'navscent';
import { hash } from '../../level/noise.js';
import type { GateView, SourceView } from '../../sim/view.js';
import type { Atmosphere } from '../atmosphere.js';
import { isSeenBy } from '../effects/nose.js';
import { easing, type Frame } from '../frame.js';
import { Figures } from './figures.js';
import { standing } from './poses.js';
import { gateLeafLength, thingLooks } from './thing-models.js';

type Drawn = keyof typeof thingLooks;

const OPEN_ANGLE = 1.75;
const MAX_PLANTS = 40;

/** Draws what lies still: sources of scent, gates, crates and the den. */
export class Things {
  private readonly kinds = new Map<Drawn, Figures>();
  private gateAngles: number[] = [];
  private cutHeight = Infinity;

  constructor(atmosphere: Atmosphere) {
    for (const kind of Object.keys(thingLooks) as Drawn[])
      this.kinds.set(kind, new Figures(atmosphere, thingLooks[kind].model()));
  }

  /** `burrow` is the level's own den, which is there even when no fox is running for it. */
  draw(frame: Frame, burrow: Point | undefined): void {
    const { world } = frame;
    this.cutHeight = frame.view.cutHeight;
    for (const source of world.sources)
      if (!frame.nose || isSeenBy(frame.nose, source, world)) this.addSource(frame, source);
    for (const { position, size } of world.crates) this.add('crate', position, 0, size);
    this.gateAngles = world.gates.map((gate, i) => this.addGate(frame, gate, this.gateAngles.at(i)));
    const den = world.den ?? burrow;
    if (den) this.add('den', den, 0, 0.55 * frame.scale);
    for (const figures of this.kinds.values()) figures.flush();
  }

  private add(kind: Drawn, position: Point, heading: number, scale: number): void {
    const { glow } = thingLooks[kind];
    if (position.y > this.cutHeight) return;
    this.kinds.get(kind)?.add({ position, heading, scale, pose: standing, glow });
  }

  private addSource(frame: Frame, { id, kind, position, radius, life }: SourceView): void {
    const { size: [fresh, worn] = [1, 1], isPlant } = thingLooks[kind];
    if (!isPlant) return this.add(kind, position, id, frame.scale * (worn + (fresh - worn) * life));
    const plants = Math.min(MAX_PLANTS, Math.ceil(3 + 1.3 * (radius / frame.unit) ** 2));
    for (let plant = 0; plant < plants; plant++) {
      // A sunflower's spiral fills a disc evenly.
      const [out, angle] = [radius * Math.sqrt(plant / plants), plant * 2.4];
      const spot = { x: position.x + Math.sin(angle) * out, y: position.y, z: position.z + Math.cos(angle) * out };
      this.add(kind, spot, angle, frame.unit * (0.45 + 0.25 * hash(plant, id)));
    }
  }

  /** Returns how far it has swung. */
  private addGate(frame: Frame, { from, to, open }: GateView, before: number | undefined): number {
    const goal = open ? OPEN_ANGLE : 0;
    const share = frame.view.reducedMotion ? 1 : easing(6, frame.seconds);
    const angle = before === undefined ? goal : before + (goal - before) * share;
    const along = Math.atan2(to.x - from.x, to.z - from.z);
    const scale = Math.hypot(to.x - from.x, to.z - from.z) / 2 / gateLeafLength;
    this.add('gateLeaf', from, along + angle, scale);
    this.add('gateLeaf', to, along + Math.PI - angle, scale);
    return angle;
  }
}
