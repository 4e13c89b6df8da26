import type { DetourMeshTile, NavMesh } from 'recast-navigation';
import { graphOfCells, type CellOptions } from '../scent/cells/cells.js';
import { merge, refuse } from '../scent/check.js';
import type { ScentGraph } from '../scent/graph/graph.js';
import { EDGE_STEPS, JUMP, packMesh, type LinkDraft, type PolygonDraft } from '../scent/graph/mesh.js';
import type { Point } from '../scent/point.js';
import { detailHeights } from './detail-heights.js';

const OFF_MESH_TYPE = 1;
const AREA_MASK = 0x3f;
/** The `side` of a link that stays within its tile, and so covers its whole edge. */
const INSIDE_TILE = 0xff;

/** A polygon as Detour has it: link targets are still refs. */
interface RawPolygon extends PolygonDraft {
  readonly offMesh: boolean;
  readonly tile: DetourMeshTile;
  /** Its place in the tile. */
  readonly index: number;
}

/**
 * Reads a solo, tiled or tile-cache navmesh. An off-mesh connection becomes a link between the polygons at its ends:
 * trackers follow it, and no scent drifts along it.
 */
export function graphFromNavMesh(navMesh: NavMesh, options: Partial<CellOptions> = {}): ScentGraph {
  if (typeof navMesh?.getMaxTiles !== 'function') refuse('navMesh', navMesh, 'a recast-navigation NavMesh');
  const { cellSize } = merge<CellOptions>('options', { cellSize: undefined }, options);
  const vertices: number[] = [];
  const byRef = new Map<number, RawPolygon>();
  for (let index = 0, tiles = navMesh.getMaxTiles(); index < tiles; index++) {
    const tile = navMesh.getTile(index);
    const header = tile.header();
    if (!header) continue;
    const firstVertex = vertices.length / 3;
    for (let at = 0, end = header.vertCount() * 3; at < end; at++) vertices.push(tile.verts(at));
    const firstRef = navMesh.getPolyRefBase(tile) >>> 0;
    for (let at = 0, end = header.polyCount(); at < end; at++) {
      byRef.set(firstRef + at, readPolygon(tile, at, firstRef + at, firstVertex));
    }
  }

  const ground = [...byRef.values()].filter((polygon) => !polygon.offMesh);
  const indexOfRef = new Map(ground.map(({ ref }, index) => [ref, index]));
  const endOf = ({ corners }: RawPolygon, end: number): Point => {
    const at = corners[end] * 3;
    return { x: vertices[at], y: vertices[at + 1], z: vertices[at + 2] };
  };
  const resolve = (from: number, link: LinkDraft): LinkDraft[] => {
    const target = indexOfRef.get(link.target);
    if (target !== undefined) return [{ target, edge: link.edge, from: link.from, to: link.to }];
    const connection = byRef.get(link.target);
    // A connection's own links lead to its two ends, and their `edge` says which end.
    const exit = connection?.links.find((end) => end.target !== from);
    const landing = exit && indexOfRef.get(exit.target);
    if (!connection || !exit || landing === undefined) return [];
    const jump = { from: endOf(connection, 1 - exit.edge), to: endOf(connection, exit.edge) };
    return [{ target: landing, edge: JUMP, from: 0, to: 0, jump }];
  };
  const drafts = ground.map(({ ref, areaId, corners, links }) => ({
    ref,
    areaId,
    corners,
    links: links.flatMap((link) => resolve(ref, link)),
  }));
  return graphOfCells(packMesh(vertices, drafts), cellSize, (at) => detailHeights(ground[at].tile, ground[at].index));
}

function readPolygon(tile: DetourMeshTile, index: number, ref: number, firstVertex: number): RawPolygon {
  const poly = tile.polys(index);
  const corners: number[] = [];
  for (let corner = 0, end = poly.vertCount(); corner < end; corner++) corners.push(firstVertex + poly.verts(corner));
  const links: LinkDraft[] = [];
  for (let at = poly.firstLink() | 0; at !== -1;) {
    const link = tile.links(at);
    const whole = link.side() === INSIDE_TILE;
    const [from, to] = whole ? [0, EDGE_STEPS] : [link.bmin(), link.bmax()];
    links.push({ target: link.ref() >>> 0, edge: link.edge(), from, to });
    at = link.next() | 0;
  }
  return {
    ref,
    areaId: poly.areaAndType() & AREA_MASK,
    corners,
    links,
    offMesh: poly.getType() === OFF_MESH_TYPE,
    tile,
    index,
  };
}
