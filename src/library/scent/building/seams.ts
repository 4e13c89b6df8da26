import { distance, shareAlong, type Point } from '../point.js';
import { EDGE_STEPS, type LinkDraft } from '../graph/mesh.js';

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
export function sew(a: Edge, b: Edge, slack: Slack, linksOf: (polygon: number) => LinkDraft[]): void {
  if (areApart(a.from.x, a.to.x, b.from.x, b.to.x, slack) || areApart(a.from.z, a.to.z, b.from.z, b.to.z, slack))
    return;
  // The stretch that they share, from 0 to 1 along `a` and then along `b`.
  const first = shareAlong(a.from, a.to, b.from);
  const second = shareAlong(a.from, a.to, b.to);
  const low = Math.max(0, Math.min(first, second));
  const high = Math.min(1, Math.max(first, second));
  if (!(low < high) || (high - low) * distance(a.from, a.to) <= slack.across) return;
  const start = (low - first) / (second - first);
  const end = (high - first) / (second - first);
  if (!meet(a, low, b, start, slack) || !meet(a, high, b, end, slack)) return;
  linksOf(a.polygon).push(linkAlong(a, low, high, b));
  linksOf(b.polygon).push(linkAlong(b, Math.min(start, end), Math.max(start, end), a));
}

function areApart(a: number, aEnd: number, b: number, bEnd: number, { across }: Slack): boolean {
  return Math.abs(a + aEnd - b - bEnd) > Math.abs(aEnd - a) + Math.abs(bEnd - b) + 2 * across;
}

function meet(a: Edge, alongA: number, b: Edge, alongB: number, { across, up }: Slack): boolean {
  const x = a.from.x + (a.to.x - a.from.x) * alongA - (b.from.x + (b.to.x - b.from.x) * alongB);
  const y = a.from.y + (a.to.y - a.from.y) * alongA - (b.from.y + (b.to.y - b.from.y) * alongB);
  const z = a.from.z + (a.to.z - a.from.z) * alongA - (b.from.z + (b.to.z - b.from.z) * alongB);
  return x * x + z * z <= across * across && Math.abs(y) <= up;
}

function linkAlong({ edge }: Edge, low: number, high: number, other: Edge): LinkDraft {
  const from = Math.min(EDGE_STEPS - 1, Math.round(low * EDGE_STEPS) | 0);
  return { target: other.polygon, edge, from, to: Math.max(from + 1, Math.round(high * EDGE_STEPS) | 0) };
}
