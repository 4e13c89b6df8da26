// A graph is built, and changed, a tile at a time: first each tile by itself, then the links between them and the jumps.
import { cellsOf, checkCellSize, SEAM, type Relief } from './cells.js';
import { distance, type Point } from '../point.js';
import { areTouching, boxRound, grown } from '../graph/box-tree.js';
import { boxOf, closestOn, cornersOf } from '../graph/geometry.js';
import { ScentGraph, type TileContents } from '../graph/graph.js';
import type { Drafts, LinkDraft, Mesh, PolygonDraft } from '../graph/mesh.js';
import type { TileGrid } from '../graph/tile-grid.js';
import { edgesOf, sew } from './seams.js';

/** Part of a navmesh as the game has it. The targets of its links are refs. */
export interface TileDraft extends Drafts {
  readonly key: number;
  readonly relief?: Relief;
}

export interface TileChange {
  readonly gone: readonly number[];
  readonly added: readonly TileDraft[];
  /** The tiles that stay, and may be linked to one that comes or goes. */
  readonly beside: readonly TileDraft[];
}

/** The share by which a graph of several tiles can grow before its arrays, and those of its fields, must be copied. */
const SPARE = 1 / 16;
/** Metres from a polygon's edge within which its cells may meet another tile's. Portals are rounded to 1/255 of an edge. */
const NEAR_EDGE = 0.1;

export function graphOfTiles(added: readonly TileDraft[], cellSize?: number, grid?: TileGrid): ScentGraph {
  const graph = new ScentGraph(cellSize, grid);
  checkCellSize(cellSize, added, 0);
  changeTiles(graph, { gone: [], added, beside: [] });
  graph.mesh.trim(added.length > 1 ? SPARE : 0);
  return graph;
}

export function polygonsOfTiles(graph: ScentGraph, keys: readonly number[]): number[] {
  return keys.flatMap((key) => [...(graph.tiles.get(key)?.tree.items ?? [])]);
}

/** Returns the polygons that are new, and those that were there before and have other links now. */
export function changeTiles(
  graph: ScentGraph,
  { gone, added, beside }: TileChange,
): { fresh: ReadonlySet<number>; relinked: number[] } {
  const { mesh, cellSize } = graph;
  const links = new Map<number, LinkDraft[]>();
  const linksOf = (polygon: number): LinkDraft[] =>
    links.get(polygon) ?? links.set(polygon, mesh.linksOf(polygon)).get(polygon) ?? [];

  const leaving = new Set(polygonsOfTiles(graph, gone));
  for (const polygon of polygonsOfTiles(
    graph,
    beside.map(({ key }) => key),
  )) {
    if (!mesh.linksFrom(polygon).some((link) => leaving.has(mesh.linkTarget[link]))) continue;
    links.set(
      polygon,
      mesh.linksOf(polygon).filter(({ target }) => !leaving.has(target)),
    );
  }

  const contents = added.map((tile): TileContents => {
    const alone = { vertices: tile.vertices, polygons: withInnerLinks(tile.polygons) };
    return { key: tile.key, ...(cellSize === undefined ? alone : cellsOf(alone, cellSize, tile.relief)) };
  });
  const fresh = new Set<number>();
  graph.swapTiles(gone, contents).forEach((placed, tile) => {
    contents[tile].polygons.forEach((draft, at) => {
      fresh.add(placed[at]);
      links.set(
        placed[at],
        draft.links.map((link) => ({ ...link, target: placed[link.target] })),
      );
    });
  });

  const sewn = new Set<string>();
  for (const tile of [...added, ...beside]) {
    const own = new Set(tile.polygons.map(({ ref }) => ref));
    for (const polygon of tile.polygons) {
      for (const link of polygon.links) {
        if (!link.jump && own.has(link.target)) continue;
        const [from, to] = [graph.polygonsOn(polygon.ref), graph.polygonsOn(link.target)];
        if (from.length === 0 || to.length === 0 || !(fresh.has(from[0]) || fresh.has(to[0]))) continue;
        if (link.jump) {
          linksOf(nearestOf(mesh, from, link.jump.from)).push({ ...link, target: nearestOf(mesh, to, link.jump.to) });
        } else if (cellSize === undefined) linksOf(from[0]).push({ ...link, target: to[0] });
        else sewCells(mesh, edgeOf(tile, polygon, link), from, to, sewn, linksOf);
      }
    }
  }
  for (const [polygon, drafts] of links) mesh.setLinks(polygon, drafts);
  return { fresh, relinked: [...links.keys()].filter((polygon) => !fresh.has(polygon)) };
}

/** Keeps the links that can be walked within the tile, and gives them indices for targets. */
function withInnerLinks(polygons: readonly PolygonDraft[]): PolygonDraft[] {
  const indexOf = new Map(polygons.map(({ ref }, index) => [ref, index]));
  return polygons.map(({ ref, areaId, corners, links }) => {
    const inner: LinkDraft[] = [];
    for (const { target, edge, from, to, jump } of links) {
      const index = indexOf.get(target);
      if (index !== undefined && !jump) inner.push({ target: index, edge, from, to });
    }
    return { ref, areaId, corners, links: inner.sort((a, b) => a.edge - b.edge || a.from - b.from) };
  });
}

function nearestOf(mesh: Mesh, polygons: readonly number[], point: Point): number {
  const gapTo = (polygon: number): number => distance(closestOn(mesh, polygon, point), point);
  return polygons.reduce((best, polygon) => (gapTo(polygon) < gapTo(best) ? polygon : best));
}

function edgeOf({ vertices }: Drafts, { corners }: PolygonDraft, { edge }: LinkDraft): { x: number; z: number }[] {
  return [corners[edge], corners[(edge + 1) % corners.length]].map((at) => ({
    x: vertices[at * 3],
    z: vertices[at * 3 + 2],
  }));
}

/** Links the cells of two polygons where they meet along an edge of the first. `sewn` has the pairs that are done. */
function sewCells(
  mesh: Mesh,
  edge: readonly { x: number; z: number }[],
  own: readonly number[],
  others: readonly number[],
  sewn: Set<string>,
  linksOf: (polygon: number) => LinkDraft[],
): void {
  const along = grown(boxRound(edge), NEAR_EDGE);
  const [ours, theirs] = [own, others].map((cells) =>
    cells.map((cell) => ({ cell, box: boxOf(mesh, cell) })).filter(({ box }) => areTouching(along, box)),
  );
  for (const one of ours) {
    const reach = grown(one.box, SEAM.across);
    for (const other of theirs) {
      if (!areTouching(reach, other.box)) continue;
      // In order of place, so that the rounding does not depend on which tile came first.
      const isFirst = (one.box.minX - other.box.minX || one.box.minZ - other.box.minZ) < 0;
      const [a, b] = isFirst ? [one.cell, other.cell] : [other.cell, one.cell];
      const pair = `${Math.min(a, b)} ${Math.max(a, b)}`;
      if (sewn.has(pair)) continue;
      sewn.add(pair);
      const edges = edgesOf(b, cornersOf(mesh, b));
      for (const first of edgesOf(a, cornersOf(mesh, a))) for (const second of edges) sew(first, second, SEAM, linksOf);
    }
  }
}
