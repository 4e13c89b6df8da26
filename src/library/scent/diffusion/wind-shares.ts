import { EDGE_STEPS, JUMP } from '../graph/mesh.js';
import type { Flow } from './flow.js';

/** How the wind passes through each polygon in one sweep. It is worked out where scent is, and kept until the flow changes. */
export class WindShares {
  /** By polygon: the share of its air that is replaced. */
  readonly replaced: Float64Array;
  /** By link: the share of its polygon's air that then comes from that neighbour. */
  readonly brought: Float64Array;
  /** By polygon: the edition of the flow that those are for. */
  private readonly editions: Float64Array;

  constructor(private readonly flow: Flow) {
    this.replaced = new Float64Array(flow.mesh.room);
    this.brought = new Float64Array(flow.mesh.linkTarget.length);
    this.editions = new Float64Array(flow.mesh.room);
  }

  /** Whether the mesh still has the room that it had. */
  get fits(): boolean {
    return this.replaced.length === this.flow.mesh.room && this.brought.length === this.flow.mesh.linkTarget.length;
  }

  /** Call before reading a polygon's shares. */
  prepare(polygon: number): void {
    if (this.editions[polygon] !== this.flow.edition) this.workOut(polygon);
  }

  private workOut(polygon: number): void {
    const { flow, brought } = this;
    const { linkStart, areas } = flow.mesh;
    let kept = 1;
    let entering = 0;
    for (let link = linkStart[polygon]; link < flow.mesh.linkEnd(polygon); link++) {
      kept -= flow.shareOf(polygon, link);
      entering += brought[link] = inflow(polygon, link, flow);
    }
    const through = throughflow(polygon, flow);
    const replaced = (this.replaced[polygon] = Math.min(kept, (through * flow.period) / areas[polygon]));
    for (let link = linkStart[polygon]; link < flow.mesh.linkEnd(polygon); link++) {
      if (brought[link] > 0) brought[link] = (replaced * brought[link]) / Math.max(through, entering);
    }
    this.editions[polygon] = flow.edition;
  }
}

/** m²/s of air that crosses a polygon: the wind's speed times the polygon's width across it. */
function throughflow(polygon: number, flow: Flow): number {
  const { cornerStart } = flow.mesh;
  let low = Infinity;
  let high = -Infinity;
  for (let corner = cornerStart[polygon]; corner < flow.mesh.cornerEnd(polygon); corner++) {
    const across = acrossWind(corner, flow);
    if (across < low) low = across;
    if (across > high) high = across;
  }
  return high - low;
}

/** m²/s of air that brings scent in through one link. */
function inflow(polygon: number, link: number, flow: Flow): number {
  const { cornerStart, cornerVertex, vertices, centres, linkTarget, linkEdge, linkFrom, linkTo } = flow.mesh;
  const other = linkTarget[link];
  if (linkEdge[link] === JUMP || !flow.passes(polygon) || !flow.passes(other) || flow.isSheltered(other)) return 0;
  if (flow.shut.has(link)) return 0;
  const corner = cornerStart[polygon] + linkEdge[link];
  const next = corner + 1 < flow.mesh.cornerEnd(polygon) ? corner + 1 : cornerStart[polygon];
  const a = cornerVertex[corner] * 3;
  const b = cornerVertex[next] * 3;
  // The wind enters where it crosses the edge towards the side that the centre is on.
  const side =
    (vertices[b] - vertices[a]) * (centres[polygon * 3 + 2] - vertices[a + 2]) -
    (vertices[b + 2] - vertices[a + 2]) * (centres[polygon * 3] - vertices[a]);
  const inward = (acrossWind(next, flow) - acrossWind(corner, flow)) * Math.sign(side);
  return inward > 0 ? (inward * (linkTo[link] - linkFrom[link])) / EDGE_STEPS : 0;
}

/** A corner's place across the wind, in metres, times the wind's speed. */
function acrossWind(corner: number, { mesh: { cornerVertex, vertices }, options: { wind } }: Flow): number {
  return vertices[cornerVertex[corner] * 3] * wind.z - vertices[cornerVertex[corner] * 3 + 2] * wind.x;
}
