import { boundsOf, sizeOf } from '../../bounds.js';
import { lengthOf, triangleNormal, type Vector } from '../../vector.js';
import type { UpAxis } from '../level-settings.js';
import type { Soup } from '../soup.js';
import { weld } from './parts.js';

/** The share of the area that may be too steep to walk, as the steps in a navmesh are. */
const MOST_STEEP = 0.1;
/** Upright slivers that a navmesh may have, as a share of the length of its holes and notches. */
const MOST_WALLS = 0.2;
/** How many times longer than a string drawn round it the outline of a navmesh is. */
const MIN_OUTLINE_RATIO = 1.1;
const DIRECTIONS = 12;

/**
 * Whether the file is a navmesh already: nothing but floor, with holes and notches where the walls once were. A terrain
 * is all floor too, but has no edge besides its rim.
 */
export function looksBaked(soup: Soup, up: UpAxis): boolean {
  const [height, depth] = up === 'y' ? [1, 2] : [2, 1];
  const normal: Vector = [0, 0, 0];
  let [total, rising, falling, walls] = [0, 0, 0, 0];
  for (let triangle = 0; triangle < soup.indices.length / 3; triangle++) {
    const area = lengthOf(triangleNormal(soup, triangle, normal));
    total += area;
    if (normal[height] > area / 2) rising += area;
    if (normal[height] < -area / 2) falling += area;
    if (Math.abs(normal[height]) > area / 20) continue;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) walls += edgeLength(soup, corner, depth) / 2;
  }
  if (Math.max(rising, falling) < (1 - MOST_STEEP) * total) return false;
  const [outline, string] = [outlineLength(soup, depth), girth(soup, depth)];
  return outline > MIN_OUTLINE_RATIO * string && walls < MOST_WALLS * (outline - string);
}

function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/** From a corner to the next, seen from above. */
function edgeLength({ positions, indices }: Soup, corner: number, depth: number): number {
  const [a, b] = [indices[corner] * 3, indices[nextCorner(corner)] * 3];
  return Math.hypot(positions[a] - positions[b], positions[a + depth] - positions[b + depth]);
}

/** Of the edges that only one triangle has. */
function outlineLength(soup: Soup, depth: number): number {
  // The chunks of a terrain meet only to within rounding.
  const grain = Math.max(...sizeOf(boundsOf(soup))) * 1e-5;
  const welded = weld(soup.positions.map((value) => Math.round(value / grain)));
  const unpaired = new Map<number, number>();
  soup.indices.forEach((vertex, corner) => {
    const [a, b] = [welded[vertex], welded[soup.indices[nextCorner(corner)]]];
    const edge = Math.min(a, b) * welded.length + Math.max(a, b);
    if (!unpaired.delete(edge)) unpaired.set(edge, edgeLength(soup, corner, depth));
  });
  return [...unpaired.values()].reduce((sum, length) => sum + length, 0);
}

/** The length of a string drawn round it, which is π times its mean width. */
function girth({ positions }: Soup, depth: number): number {
  let widths = 0;
  for (let turn = 0; turn < DIRECTIONS; turn++) {
    const [cos, sin] = [Math.cos((turn * Math.PI) / DIRECTIONS), Math.sin((turn * Math.PI) / DIRECTIONS)];
    let [min, max] = [Infinity, -Infinity];
    for (let at = 0; at < positions.length; at += 3) {
      const along = positions[at] * cos + positions[at + depth] * sin;
      [min, max] = [Math.min(min, along), Math.max(max, along)];
    }
    widths += max - min;
  }
  return (Math.PI * widths) / DIRECTIONS;
}
