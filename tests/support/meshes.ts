import { existsSync, readFileSync } from 'node:fs';
import { generateSoloNavMesh, generateTiledNavMesh } from 'recast-navigation/generators';

export const sharedLevels = new URL('../../../shared/levels/', import.meta.url);
export const recastLevels = ['recast_dungeon.obj', 'recast_nav_test.obj', 'recast_undulating.obj'];
export const hasSharedLevels = existsSync(sharedLevels);

/** A navmesh from recast-navigation's stock generators, as a game would have it: solo, or in 3.6 m tiles. */
export function stockNavMesh({ positions, indices }, kind, extra = {}) {
  const config = { cs: 0.3, ch: 0.2, walkableHeight: 6, walkableClimb: 4, walkableRadius: 2, ...extra };
  const result =
    kind === 'solo'
      ? generateSoloNavMesh(positions, indices, config)
      : generateTiledNavMesh(positions, indices, { tileSize: 12, ...config });
  if (!result.success) throw new Error(result.error);
  return result.navMesh;
}

/** Upright boxes, each `[minX, minY, minZ, maxX, maxY, maxZ]`, as triangles. */
export function boxes(list) {
  const positions = [];
  const indices = [];
  for (const [x0, y0, z0, x1, y1, z1] of list) {
    const first = positions.length / 3;
    for (const y of [y0, y1]) positions.push(x0, y, z0, x0, y, z1, x1, y, z1, x1, y, z0);
    const quads = [0, 1, 2, 3].map((side) => [side, (side + 1) % 4, ((side + 1) % 4) + 4, side + 4]);
    for (const [a, b, c, d] of [[4, 5, 6, 7], ...quads]) indices.push(...[a, b, c, a, c, d].map((i) => first + i));
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/** A square of ground strewn with walls and blocks. */
export function ruins(random, size = 60, pieces = 28) {
  const list = [[0, -1, 0, size, 0, size]];
  for (let piece = 0; piece < pieces; piece++) {
    const [x, z] = [random.between(0, size - 4), random.between(0, size - 4)];
    const [long, short] = [random.between(3, 18), random.between(0.5, 3)];
    const [width, depth] = piece % 2 ? [long, short] : [short, long];
    list.push([x, 0, z, Math.min(size, x + width), 3, Math.min(size, z + depth)]);
  }
  return boxes(list);
}

/** Reads one of the plain Recast sample levels. */
export function sharedObj(name) {
  const positions = [];
  const indices = [];
  for (const line of readFileSync(new URL(name, sharedLevels), 'utf8').split('\n')) {
    const [kind, ...fields] = line.trim().split(/\s+/);
    const numbers = fields.map((field) => parseFloat(field));
    if (kind === 'v') positions.push(...numbers.slice(0, 3));
    for (let at = 2; kind === 'f' && at < numbers.length; at++) {
      indices.push(numbers[0] - 1, numbers[at - 1] - 1, numbers[at] - 1);
    }
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/** The refs of a graph's largest connected part. */
export function mainland(graph) {
  const seen = new Set();
  let largest = { refs: [], area: 0 };
  for (const start of graph.refs) {
    if (seen.has(start)) continue;
    const refs = new Set([start]);
    for (const ref of refs) for (const other of graph.neighbours(ref)) refs.add(other);
    let area = 0;
    for (const ref of refs) {
      seen.add(ref);
      area += graph.area(ref);
    }
    if (area > largest.area) largest = { refs: [...refs], area };
  }
  return largest.refs;
}
