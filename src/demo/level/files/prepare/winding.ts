import { centreOf, sizeOf } from '../../bounds.js';
import { heightsOf, lengthOf, triangleNormal, type Vector } from '../../vector.js';
import { reverseWinding, type Soup } from '../soup.js';
import type { Part } from './parts.js';

/** Volume over area to the power 1.5, from which a part is a solid and not a bent sheet. A cube has 0.07. */
const PLUMP = 0.01;
/** How many of the largest shells are tried as a floor slab. */
const MOST_SLABS = 16;

/**
 * Turns over a Y-up level that is wound the wrong way, in place, and says whether it did. Floors are walked on either
 * way, but only winding tells a room from the inside of a solid.
 */
export function turnRightSideOut(soup: Soup, parts: readonly Part[]): boolean {
  const shells = parts.map((part) => ({ ...part, ...enclosureOf(soup, part) }));
  const closed = shells.filter(({ isClosed }) => isClosed);
  const inward = closed.filter(({ volume }) => volume < 0).sort((a, b) => b.area - a.area);
  const outwardLead = closed.length - 2 * inward.length;
  // A shell that faces in is a room. But walls and props stand on a slab, as nothing does on a room's ceiling.
  const hasSlab = (): boolean =>
    inward.slice(0, MOST_SLABS).some((slab) => inward.some((other) => standsOn(soup, other, slab)));
  if (outwardLead >= 2 || !(floorsFaceDown(soup) || (outwardLead <= -2 && hasSlab()))) return false;

  // Mirroring in a modelling tool may spare some props. What faces out and is larger than all of those was a room.
  const largestProp = closed.reduce((most, { volume }) => Math.max(most, -volume), 0);
  for (const { triangles, volume, area } of shells) {
    if (volume > PLUMP * area ** 1.5 && volume < largestProp) continue;
    for (const triangle of triangles) reverseWinding(soup.indices.subarray(triangle * 3, triangle * 3 + 3));
  }
  return true;
}

/** Whether a part rises from the top of another, and meets too little of it to be the next storey. */
function standsOn(soup: Soup, upper: Part, lower: Part): boolean {
  const [{ min, max }, middle, height] = [lower.bounds, centreOf(upper.bounds), sizeOf(upper.bounds)[1]];
  const [sunk, slack] = [max[1] - upper.bounds.min[1], height / 1000];
  const isOver = [0, 2].every((axis) => middle[axis] > min[axis] && middle[axis] < max[axis]);
  if (!isOver || sunk < -slack || sunk > height / 4) return false;
  const areaAt = ({ triangles }: Part, level: number): number =>
    triangles
      .filter((triangle) => heightsOf(soup, triangle).every((y) => Math.abs(y - level) <= slack))
      .reduce((sum, triangle) => sum + lengthOf(triangleNormal(soup, triangle, [0, 0, 0])) / 2, 0);
  return Math.min(areaAt(upper, upper.bounds.min[1]), areaAt(lower, max[1])) < lower.area / 16;
}

function floorsFaceDown(soup: Soup): boolean {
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

/** The volume is negative for a part that faces in, and 0 for one that holds nothing. */
function enclosureOf(soup: Soup, { triangles, bounds, area }: Part): { volume: number; isClosed: boolean } {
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
  if (Math.abs(volume) < area ** 1.5 * 1e-5) return { volume: 0, isClosed: false };
  return { volume, isClosed: lengthOf(net) < area * 1e-3 };
}
