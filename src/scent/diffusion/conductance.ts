import { centreDistance, edgeLength } from '../graph/geometry.js';
import { EDGE_STEPS, JUMP, type Mesh } from '../graph/mesh.js';

/**
 * By link: portal width over centre distance. It is the same in both directions, which is what conserves scent.
 * Where several portals join one pair of polygons, the first stands for them all.
 */
export function conductances(mesh: Mesh): Float32Array {
  const { linkStart, linkTarget } = mesh;
  const widths = sharedWidths(mesh);
  const byLink = new Float32Array(widths.length);
  for (let polygon = 0; polygon < mesh.size; polygon++) {
    for (let link = linkStart[polygon]; link < linkStart[polygon + 1]; link++) {
      const other = linkTarget[link];
      const back = other > polygon && widths[link] > 0 ? firstPortal(mesh, other, polygon) : -1;
      if (back < 0) continue;
      // Detour rounds a partial portal differently on its two sides.
      const width = Math.min(widths[link], widths[back]);
      byLink[link] = byLink[back] = width / Math.max(1e-6, centreDistance(mesh, polygon, other));
    }
  }
  return byLink;
}

function sharedWidths(mesh: Mesh): Float32Array {
  const { linkStart, linkTarget, linkEdge, linkFrom, linkTo } = mesh;
  const widths = new Float32Array(linkTarget.length);
  for (let polygon = 0; polygon < mesh.size; polygon++) {
    for (let link = linkStart[polygon]; link < linkStart[polygon + 1]; link++) {
      if (linkEdge[link] === JUMP) continue;
      const width = (edgeLength(mesh, polygon, linkEdge[link]) * (linkTo[link] - linkFrom[link])) / EDGE_STEPS;
      widths[firstPortal(mesh, polygon, linkTarget[link])] += width;
    }
  }
  return widths;
}

/** The link, or −1. */
function firstPortal({ linkStart, linkTarget, linkEdge }: Mesh, from: number, to: number): number {
  for (let link = linkStart[from]; link < linkStart[from + 1]; link++) {
    if (linkTarget[link] === to && linkEdge[link] !== JUMP) return link;
  }
  return -1;
}
