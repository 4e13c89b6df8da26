import { emptyBounds, includeVertex, type Bounds } from '../../bounds.js';
import { lengthOf, triangleNormal, type Vector } from '../../vector.js';
import type { Soup } from '../soup.js';

/** Triangles that hang together by their corners: roughly, one object. */
export interface Part {
  readonly triangles: number[];
  readonly bounds: Bounds;
  area: number;
}

export function findParts(soup: Soup): Part[] {
  const { positions, indices } = soup;
  const leader = weld(positions);
  const find = (vertex: number): number => {
    let at = vertex;
    while (leader[at] !== at) at = leader[at] = leader[leader[at]];
    return at;
  };
  for (let corner = 0; corner < indices.length; corner += 3) {
    const first = find(indices[corner]);
    leader[find(indices[corner + 1])] = first;
    leader[find(indices[corner + 2])] = first;
  }

  const parts = new Map<number, Part>();
  const normal: Vector = [0, 0, 0];
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const key = find(indices[triangle * 3]);
    let part = parts.get(key);
    if (!part) parts.set(key, (part = { triangles: [], bounds: emptyBounds(), area: 0 }));
    part.triangles.push(triangle);
    part.area += lengthOf(triangleNormal(soup, triangle, normal)) / 2;
    for (let corner = 0; corner < 3; corner++) includeVertex(part.bounds, positions, indices[triangle * 3 + corner]);
  }
  return [...parts.values()];
}

/** For each vertex, the first one in the same place. A hash table by hand, since a Map of millions takes seconds. */
export function weld(positions: Float64Array): Uint32Array {
  const first = new Uint32Array(positions.length / 3);
  const table = new Int32Array(2 ** Math.ceil(Math.log2(first.length * 2))).fill(-1);
  const point = new Float64Array(3);
  const words = new Uint32Array(point.buffer);
  const isAtPoint = (vertex: number): boolean =>
    positions[vertex * 3] === point[0] &&
    positions[vertex * 3 + 1] === point[1] &&
    positions[vertex * 3 + 2] === point[2];
  for (let vertex = 0; vertex < first.length; vertex++) {
    // Adding 0 gives −0 the bits of 0.
    for (let axis = 0; axis < 3; axis++) point[axis] = positions[vertex * 3 + axis] + 0;
    let hash = 0;
    for (const word of words) {
      hash = Math.imul(hash ^ word, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    let slot = hash & (table.length - 1);
    while (table[slot] >= 0 && !isAtPoint(table[slot])) slot = (slot + 1) & (table.length - 1);
    if (table[slot] < 0) table[slot] = vertex;
    first[vertex] = table[slot];
  }
  return first;
}
