import type { Point } from '../point.js';
import { EDGE_STEPS, type Mesh } from './mesh.js';

export interface RayEnd {
  readonly polygon: number;
  /** Of the way. Below 1, it has met an edge that leads nowhere, or was stopped. */
  readonly share: number;
  readonly wasStopped: boolean;
}

/** Metres by which a line that only grazes a polygon is moved into it, and by which it may miss one. */
const GRAZE = { into: 1e-4, most: 0.2 };
const MOST_CROSSINGS = 4096;

/**
 * Follows a straight line from polygon to polygon, seen from above. `stops` is asked about each polygon, with the shares
 * of the way at which the line enters and leaves it. It reads the mesh's arrays directly, since every puff casts one.
 */
export function raycast(
  mesh: Mesh,
  start: number,
  from: Point,
  to: Point,
  stops?: (polygon: number, enters: number, leaves: number) => boolean,
): RayEnd {
  const { cornerStart, cornerCounts, cornerVertex, vertices } = mesh;
  const dx = to.x - from.x;
  const dz = to.z - from.z;
  const length = Math.sqrt(dx * dx + dz * dz);
  if (length === 0) return { polygon: start, share: 1, wasStopped: false };
  let polygon = start;
  let enters = 0;
  // Like each `side`, metres to the side of the line, times its length. Lines often run right through a corner, where
  // the way in could not be told from the way out.
  let shift = (GRAZE.into / Math.PI) * length;
  for (let left = MOST_CROSSINGS; left > 0 && Math.abs(shift) < GRAZE.most * length; left--) {
    const first = cornerStart[polygon];
    const count = cornerCounts[polygon];
    let exit = -1;
    let along = 0;
    let leaves = -Infinity;
    let nearestSide = Infinity;
    let ax = vertices[3 * cornerVertex[first]] - from.x;
    let az = vertices[3 * cornerVertex[first] + 2] - from.z;
    let sideA = dx * az - dz * ax - shift;
    for (let edge = 0; edge < count; edge++) {
      const vertex = 3 * cornerVertex[edge + 1 < count ? first + edge + 1 : first];
      const bx = vertices[vertex] - from.x;
      const bz = vertices[vertex + 2] - from.z;
      const sideB = dx * bz - dz * bx - shift;
      if (sideA > 0 !== sideB > 0) {
        const onEdge = sideA / (sideA - sideB);
        const share = ((ax + (bx - ax) * onEdge) * dx + (az + (bz - az) * onEdge) * dz) / (length * length);
        if (share > leaves) {
          exit = edge;
          along = onEdge;
          leaves = share;
        }
      }
      if (Math.abs(sideB) < Math.abs(nearestSide)) nearestSide = sideB;
      ax = bx;
      az = bz;
      sideA = sideB;
    }
    if (exit < 0) {
      shift += nearestSide + (nearestSide > 0 ? GRAZE.into : -GRAZE.into) * length;
      continue;
    }
    leaves = Math.min(1, Math.max(enters, leaves));
    if (stops?.(polygon, enters, leaves)) return { polygon, share: enters, wasStopped: true };
    const next = leaves < 1 ? neighbourAt(mesh, polygon, exit, along) : -1;
    if (next < 0) return { polygon, share: leaves, wasStopped: false };
    polygon = next;
    enters = leaves;
  }
  return { polygon, share: enters, wasStopped: true };
}

/** The polygon beyond a point of an edge, or −1. A portal's ends are rounded to a step. */
function neighbourAt(mesh: Mesh, polygon: number, edge: number, along: number): number {
  let best = -1;
  let smallestMiss = 1;
  for (let link = mesh.linkStart[polygon], end = mesh.linkEnd(polygon); link < end; link++) {
    if (mesh.linkEdge[link] !== edge) continue;
    const miss = Math.max(mesh.linkFrom[link] - along * EDGE_STEPS, along * EDGE_STEPS - mesh.linkTo[link]);
    if (miss >= smallestMiss) continue;
    best = mesh.linkTarget[link];
    smallestMiss = miss;
  }
  return best;
}
