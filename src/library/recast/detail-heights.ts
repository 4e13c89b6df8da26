import type { DetourMeshTile } from 'recast-navigation';
import { leftness, type Point } from '../scent/point.js';

/** The height of one of a tile's polygons by its detail mesh, which follows hills that the flat polygon cuts through. Nothing if it has no hills. */
export function detailHeights(tile: DetourMeshTile, index: number): ((point: Point) => number) | undefined {
  const [poly, detail] = [tile.polys(index), tile.detailMeshes(index)];
  if (detail.vertCount() === 0) return undefined;
  const vertexOf = (vertex: number): Point => {
    const isCorner = vertex < poly.vertCount();
    const at = 3 * (isCorner ? poly.verts(vertex) : detail.vertBase() + vertex - poly.vertCount());
    const [x, y, z] = [at, at + 1, at + 2].map((axis) => (isCorner ? tile.verts(axis) : tile.detailVerts(axis)));
    return { x, y, z };
  };
  const vertices = Array.from({ length: poly.vertCount() + detail.vertCount() }, (_, vertex) => vertexOf(vertex));
  const triangles = Array.from({ length: detail.triCount() }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map(
      (corner) => vertices[tile.detailTris((detail.triBase() + triangle) * 4 + corner) & 255],
    );
    return { a, b, c, whole: leftness(a, b, c) };
  });
  return (point) => {
    // A point on the outline may be a hair outside every triangle, so the one that it is least outside counts.
    let height = point.y;
    let deepest = -Infinity;
    for (const { a, b, c, whole } of triangles) {
      const towardB = leftness(c, a, point) / whole;
      const towardC = leftness(a, b, point) / whole;
      const depth = Math.min(towardB, towardC, 1 - towardB - towardC);
      if (!(depth > deepest)) continue;
      height = a.y + towardB * (b.y - a.y) + towardC * (c.y - a.y);
      deepest = depth;
      if (depth > -1e-6) break;
    }
    return height;
  };
}
