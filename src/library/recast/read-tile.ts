import type { DetourMeshTile, NavMesh } from 'recast-navigation';
import { EDGE_STEPS, JUMP, type LinkDraft, type PolygonDraft } from '../scent/graph/mesh.js';
import type { TileDraft } from '../scent/building/tiles.js';
import type { Point } from '../scent/point.js';
import { detailHeights } from './detail-heights.js';

const OFF_MESH_TYPE = 1;
const AREA_MASK = 0x3f;
/** The `side` of a link that stays within its tile, and so covers its whole edge. */
const INSIDE_TILE = 0xff;

/** As in Detour's filter: a polygon or a connection counts if it has one of the first flags, and none of the second. */
export interface FlagFilter {
  /** Default: whatever its flags are. */
  includeFlags: number | undefined;
  /** Default 0. */
  excludeFlags: number;
}

/** An off-mesh connection's two ends, and its own links, whose `edge` says from which end they lead to the ground. */
interface Connection {
  readonly ends: readonly Point[];
  readonly links: readonly LinkDraft[];
  readonly isTwoWay: boolean;
}

export interface ReadTile extends TileDraft {
  /** The indices of the polygons and connections that failed the filter. */
  readonly leftOut: readonly number[];
}

/** Reads some of a navmesh's tiles, by index. An off-mesh connection becomes jumps between the polygons at its ends. */
export function readTiles(navMesh: NavMesh, indices: readonly number[], filter: FlagFilter): ReadTile[] {
  const connections: Connection[] = [];
  const drafts = indices.map((key): ReadTile => {
    const tile = navMesh.getTile(key);
    const header = tile.header();
    const vertices = Array.from({ length: (header?.vertCount() ?? 0) * 3 }, (_, at) => tile.verts(at));
    const firstRef = navMesh.getPolyRefBase(tile) >>> 0;
    const polygons: PolygonDraft[] = [];
    const leftOut: number[] = [];
    for (let at = 0, end = header?.polyCount() ?? 0; at < end; at++) {
      const poly = tile.polys(at);
      if (!passes(poly.flags(), filter)) {
        leftOut.push(at);
        continue;
      }
      const corners = Array.from({ length: poly.vertCount() }, (_, corner) => poly.verts(corner));
      const links = readLinks(tile, poly.firstLink());
      if (poly.getType() !== OFF_MESH_TYPE) {
        polygons.push({ ref: firstRef + at, areaId: poly.areaAndType() & AREA_MASK, corners, links });
        continue;
      }
      const ends = corners.map((vertex) => ({
        x: vertices[vertex * 3],
        y: vertices[vertex * 3 + 1],
        z: vertices[vertex * 3 + 2],
      }));
      connections.push({
        ends,
        links,
        isTwoWay: (tile.offMeshCons(at - (header?.offMeshBase() ?? 0)).flags() & 1) === 1,
      });
    }
    return { key, vertices, polygons, leftOut, relief: (at) => detailHeights(tile, polygons[at].ref - firstRef) };
  });

  const byRef = new Map(
    connections.length > 0 ? drafts.flatMap(({ polygons }) => polygons.map((one) => [one.ref, one])) : [],
  );
  for (const { ends, links, isTwoWay } of connections) {
    for (const start of links.filter(({ edge }) => edge === 0 || isTwoWay)) {
      for (const { target, edge } of links.filter((end) => end.edge !== start.edge)) {
        const jump = { from: ends[start.edge], to: ends[edge] };
        byRef.get(start.target)?.links.push({ target, edge: JUMP, from: 0, to: 0, jump });
      }
    }
  }
  return drafts;
}

export function passes(flags: number, { includeFlags, excludeFlags }: FlagFilter): boolean {
  return (includeFlags === undefined || (flags & includeFlags) !== 0) && (flags & excludeFlags) === 0;
}

/** Those that lead to a connection, or to a polygon that does not count, name no polygon of the graph and so come to nothing. */
function readLinks(tile: DetourMeshTile, first: number): LinkDraft[] {
  const links: LinkDraft[] = [];
  for (let at = first | 0; at !== -1;) {
    const link = tile.links(at);
    const [from, to] = link.side() === INSIDE_TILE ? [0, EDGE_STEPS] : [link.bmin(), link.bmax()];
    links.push({ target: link.ref() >>> 0, edge: link.edge(), from, to });
    at = link.next() | 0;
  }
  return links;
}
