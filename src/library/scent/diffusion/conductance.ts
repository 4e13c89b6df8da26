import { centreDistance, edgeLength } from '../graph/geometry.js';
import { EDGE_STEPS, JUMP, type Mesh } from '../graph/mesh.js';

/**
 * Writes, for each link of a polygon, portal width over centre distance. It is the same in both directions, which is what
 * conserves scent. Where several portals join one pair of polygons, the first stands for them all.
 */
export function measureConductance(mesh: Mesh, polygon: number, byLink: Float32Array): void {
  for (let link = mesh.linkStart[polygon]; link < mesh.linkEnd(polygon); link++) {
    const other = mesh.linkTarget[link];
    // Detour rounds a partial portal differently on its two sides.
    const width =
      other !== polygon && link === firstPortal(mesh, polygon, other)
        ? Math.min(sharedWidth(mesh, polygon, other), sharedWidth(mesh, other, polygon))
        : 0;
    byLink[link] = width / Math.max(1e-6, centreDistance(mesh, polygon, other));
  }
}

function sharedWidth(mesh: Mesh, from: number, to: number): number {
  const { linkTarget, linkEdge, linkFrom, linkTo } = mesh;
  let width = 0;
  for (let link = mesh.linkStart[from]; link < mesh.linkEnd(from); link++) {
    if (linkTarget[link] !== to || linkEdge[link] === JUMP) continue;
    width = Math.fround(
      width + (edgeLength(mesh, from, linkEdge[link]) * (linkTo[link] - linkFrom[link])) / EDGE_STEPS,
    );
  }
  return width;
}

/** The link, or −1. */
function firstPortal(mesh: Mesh, from: number, to: number): number {
  for (let link = mesh.linkStart[from]; link < mesh.linkEnd(from); link++) {
    if (mesh.linkTarget[link] === to && mesh.linkEdge[link] !== JUMP) return link;
  }
  return -1;
}
