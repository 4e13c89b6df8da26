import { distance, lerp, shareAlong, type Point } from '../point.js';
import { EDGE_STEPS, type LinkDraft } from './mesh.js';

export interface Edge {
  readonly polygon: number;
  /** Its place in the polygon's outline. */
  readonly edge: number;
  readonly from: Point;
  readonly to: Point;
}

/** Metres by which two edges may lie apart, seen from above and in height. They must also share more than `across`. */
export interface Slack {
  readonly across: number;
  readonly up: number;
}

export function edgesOf(polygon: number, corners: readonly Point[]): Edge[] {
  return corners.map((from, edge) => ({ polygon, edge, from, to: corners[(edge + 1) % corners.length] }));
}

/** Links two polygons both ways where an edge of one runs along an edge of the other. */
export function sew(a: Edge, b: Edge, slack: Slack, polygons: readonly { readonly links: LinkDraft[] }[]): void {
  if (areApart(a.from.x, a.to.x, b.from.x, b.to.x, slack) || areApart(a.from.z, a.to.z, b.from.z, b.to.z, slack))
    return;
  const there = linkAlong(a, b, slack);
  const back = there && linkAlong(b, a, slack);
  if (!there || !back) return;
  polygons[a.polygon].links.push(there);
  polygons[b.polygon].links.push(back);
}

function areApart(a: number, aEnd: number, b: number, bEnd: number, { across }: Slack): boolean {
  return Math.abs(a + aEnd - b - bEnd) > Math.abs(aEnd - a) + Math.abs(bEnd - b) + 2 * across;
}

function linkAlong({ edge, from, to }: Edge, other: Edge, slack: Slack): LinkDraft | undefined {
  const first = shareAlong(from, to, other.from);
  const second = shareAlong(from, to, other.to);
  const low = Math.max(0, Math.min(first, second));
  const high = Math.min(1, Math.max(first, second));
  if (!(low < high) || (high - low) * distance(from, to) <= slack.across) return undefined;
  for (const share of [low, high]) {
    const own = lerp(from, to, share);
    const its = lerp(other.from, other.to, (share - first) / (second - first));
    if ((own.x - its.x) ** 2 + (own.z - its.z) ** 2 > slack.across ** 2 || Math.abs(own.y - its.y) > slack.up)
      return undefined;
  }
  const start = Math.min(EDGE_STEPS - 1, Math.round(low * EDGE_STEPS));
  return { target: other.polygon, edge, from: start, to: Math.max(start + 1, Math.round(high * EDGE_STEPS)) };
}
