import { centreOf } from '../../bounds.js';
import { lengthOf, triangleNormal, type Vector } from '../../vector.js';
import type { Soup } from '../soup.js';
import type { Part } from './parts.js';

/**
 * Whether a whole Y-up level is wound the wrong way. Floors are walked on either way, but only winding tells a room
 * from the inside of a solid.
 */
export function looksInsideOut(soup: Soup, parts: readonly Part[]): boolean {
  // One closed part that faces in is a room; several are props turned inside out.
  const outwardLead = parts.reduce((lead, part) => lead + facingOfClosed(soup, part), 0);
  if (Math.abs(outwardLead) >= 2) return outwardLead < 0;

  const up = { area: 0, moment: 0 };
  const down = { area: 0, moment: 0 };
  const normal: Vector = [0, 0, 0];
  for (let triangle = 0; triangle < soup.indices.length / 3; triangle++) {
    const rise = triangleNormal(soup, triangle, normal)[1];
    const side = rise > 0 ? up : down;
    side.area += Math.abs(rise);
    side.moment += Math.abs(rise) * soup.positions[soup.indices[triangle * 3] * 3 + 1];
  }
  // A ceiling may be somewhat larger than its floor, but it lies above it.
  const downIsLower = down.moment / down.area < up.moment / up.area;
  return down.area > up.area * (downIsLower ? 1.05 : 3);
}

/** 1 for a closed part that faces out, −1 for one that faces in, 0 for an open one. */
function facingOfClosed(soup: Soup, { triangles, bounds, area }: Part): number {
  const centre = centreOf(bounds);
  const net: Vector = [0, 0, 0];
  const normal: Vector = [0, 0, 0];
  let volume = 0;
  for (const triangle of triangles) {
    triangleNormal(soup, triangle, normal);
    for (let axis = 0; axis < 3; axis++) {
      net[axis] += normal[axis];
      volume += (normal[axis] * (soup.positions[soup.indices[triangle * 3] * 3 + axis] - centre[axis])) / 6;
    }
  }
  // A sheet modelled with both its sides is closed too, but holds nothing.
  const isClosed = lengthOf(net) < area * 1e-3 && Math.abs(volume) > area ** 1.5 * 1e-5;
  return isClosed ? Math.sign(volume) : 0;
}
