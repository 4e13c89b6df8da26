import { centreOf, emptyBounds, gapBetween, includeBounds, sizeOf, type Bounds } from '../../bounds.js';
import { triangleNormal, type Vector } from '../../vector.js';
import { keepTriangles, type Soup } from '../soup.js';
import { findParts, type Part } from './parts.js';

/** A part is a stray if it lies further from the level than this many times the level's size. */
const STRAY_DISTANCE = 2;
/** Skies are cubes, balls and domes, so about as tall as wide, which rooms seldom are. */
const SKY_PROPORTION = 0.3;
/** In the file's units. A shell round anything smaller is more likely a room with a lamp in it. */
const SMALLEST_LEVEL_UNDER_SKY = 8;
/** A sky may come in layers: stars, clouds. */
const MOST_SKIES = 3;

/** Leaves out skyboxes and far strays, which would otherwise set the level's size, scale and framing. */
export function trimScenery(soup: Soup): { soup: Soup; parts: Part[]; notes: string[] } {
  const all = findParts(soup).sort((a, b) => b.area - a.area);
  const notes: string[] = [];
  let parts = all;
  for (let layer = 0; layer < MOST_SKIES && isSky(soup, parts[0], parts.slice(1)); layer++) {
    notes.push(`Left out a skybox of ${parts[0].triangles.length} triangles that surrounds the level.`);
    parts = parts.slice(1);
  }
  const kept = gather(parts).parts;
  const strays = parts.length - kept.length;
  if (strays > 0) {
    notes.push(`Left out ${strays === 1 ? 'a stray object' : `${strays} stray objects`} far from the rest.`);
  }
  if (kept.length === all.length) return { soup, parts: all, notes };

  const isKept = new Uint8Array(soup.indices.length / 3);
  for (const part of kept) for (const triangle of part.triangles) isKept[triangle] = 1;
  const trimmed = keepTriangles(soup, (triangle) => isKept[triangle] === 1);
  return { soup: trimmed, parts: findParts(trimmed), notes };
}

/** Grows the level outwards from its largest part, which must come first. */
function gather(parts: readonly Part[]): { parts: Part[]; bounds: Bounds } {
  const near = [parts[0]];
  const bounds = includeBounds(emptyBounds(), parts[0].bounds);
  for (let far = parts.slice(1), before = 0; near.length > before;) {
    before = near.length;
    const reach = STRAY_DISTANCE * Math.max(...sizeOf(bounds));
    far = far.filter((part) => {
      if (gapBetween(bounds, part.bounds) > reach) return true;
      near.push(part);
      includeBounds(bounds, part.bounds);
      return false;
    });
  }
  return { parts: near, bounds };
}

/** A sky is a plain, tall shell with a level inside that does not stand on it. */
function isSky(soup: Soup, shell: Part, others: readonly Part[]): boolean {
  const size = sizeOf(shell.bounds);
  if (Math.min(...size) < SKY_PROPORTION * Math.max(...size)) return false;
  const inside = others.filter((part) => gapBetween(shell.bounds, part.bounds) === 0);
  if (inside.length === 0 || !facesOneWay(soup, shell)) return false;

  const level = gather(inside).bounds;
  if (Math.max(...sizeOf(level)) < SMALLEST_LEVEL_UNDER_SKY) return false;
  // The up axis is not known yet. A room's floor is flat, and whatever stands on it reaches the shell's bounds.
  const contents = inside.reduce((bounds, part) => includeBounds(bounds, part.bounds), emptyBounds());
  return [0, 1, 2].every((axis) => {
    const clearance = size[axis] / 200;
    const clearAbove = level.max[axis] < shell.bounds.max[axis] - clearance;
    const clearBelow = contents.min[axis] > shell.bounds.min[axis] + clearance;
    return clearAbove && (clearBelow || isOpenAlong(soup, shell, axis));
  });
}

/** Whether the faces all look in at the shell's centre, or all look away from it. */
function facesOneWay(soup: Soup, { triangles, bounds }: Part): boolean {
  const centre = centreOf(bounds);
  const normal: Vector = [0, 0, 0];
  const inward = triangles.filter((triangle) => {
    triangleNormal(soup, triangle, normal);
    const corner = soup.indices[triangle * 3] * 3;
    return normal.reduce((dot, value, axis) => dot + value * (centre[axis] - soup.positions[corner + axis]), 0) > 0;
  });
  return inward.length === 0 || inward.length === triangles.length;
}

/** Whether the shell is a dome: it has a lid at the top of this axis and nothing at the bottom. */
function isOpenAlong(soup: Soup, { triangles, bounds }: Part, axis: number): boolean {
  const size = sizeOf(bounds);
  const middle = centreOf(bounds)[axis];
  const normal: Vector = [0, 0, 0];
  let net = 0;
  let lid = 0;
  for (const triangle of triangles) {
    const facing = triangleNormal(soup, triangle, normal)[axis] / 2;
    net += facing;
    if (soup.positions[soup.indices[triangle * 3] * 3 + axis] > middle) lid += Math.abs(facing);
  }
  const half = (size[(axis + 1) % 3] * size[(axis + 2) % 3]) / 2;
  return Math.abs(net) > half && lid > half;
}
