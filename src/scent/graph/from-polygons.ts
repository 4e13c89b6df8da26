import { checkRange, merge, refuse } from '../check.js';
import { ScentGraph } from './graph.js';
import { EDGE_STEPS, packMesh, type PolygonDraft } from './mesh.js';
import { weldVertices } from './weld.js';

export interface PolygonOptions {
  /** Vertices this many metres apart or less count as one. Default 0.001. */
  weld: number;
  /** One area id (0–255) per polygon, for the field's `surfaces`. Default all 0. */
  areaIds: ArrayLike<number>;
}

/** A graph from flat xyz numbers and one list of vertex indices per polygon. A polygon's ref is its index. */
export function graphFromPolygons(
  positions: ArrayLike<number>,
  polygons: readonly ArrayLike<number>[],
  options: Partial<PolygonOptions> = {},
): ScentGraph {
  checkPositions(positions);
  if (!Array.isArray(polygons)) refuse('polygons', polygons, 'an array of vertex index lists');
  const defaults: PolygonOptions = { weld: 0.001, areaIds: new Uint8Array(polygons.length) };
  const { weld, areaIds } = merge('options', defaults, options);
  if (typeof areaIds?.length !== 'number') refuse('areaIds', areaIds, 'a list with one area id for each polygon');
  if (areaIds.length !== polygons.length) refuse('areaIds.length', areaIds.length, String(polygons.length));

  const welded = weldVertices(positions, checkRange('weld', weld, 0));
  const drafts = Array.from(polygons, (polygon: ArrayLike<number>, ref): PolygonDraft => {
    if (!(polygon?.length >= 3)) refuse(`polygons[${ref}].length`, polygon?.length, 'at least 3');
    const corners: number[] = [];
    for (let corner = 0; corner < polygon.length; corner++) {
      const vertex = polygon[corner];
      if (!Number.isInteger(vertex) || vertex < 0 || vertex >= welded.indexOf.length) {
        refuse(`polygons[${ref}][${corner}]`, vertex, `a vertex index below ${welded.indexOf.length}`);
      }
      corners.push(welded.indexOf[vertex]);
    }
    const areaId = areaIds[ref];
    if ((areaId & 255) !== areaId) refuse(`areaIds[${ref}]`, areaId, 'a whole number from 0 to 255');
    return { ref, areaId, corners, links: [] };
  });
  linkSharedEdges(drafts, welded.positions.length / 3);
  return new ScentGraph(packMesh(welded.positions, drafts));
}

function checkPositions(positions: ArrayLike<number>): void {
  if (positions?.length % 3 !== 0) refuse('positions.length', positions?.length, 'a multiple of 3');
  for (let at = 0; at < positions.length; at++) {
    if (typeof positions[at] !== 'number' || !Number.isFinite(Math.fround(positions[at]))) {
      refuse(`positions[${at}]`, positions[at], 'a finite number');
    }
  }
}

function linkSharedEdges(drafts: readonly PolygonDraft[], vertexCount: number): void {
  const edgesFromVertex = Array.from(
    { length: vertexCount },
    (): { to: number; polygon: number; edge: number }[] => [],
  );
  drafts.forEach(({ corners, links }, polygon) => {
    for (let edge = 0; edge < corners.length; edge++) {
      const next = corners[(edge + 1) % corners.length];
      if (next === corners[edge]) continue;
      const to = Math.max(corners[edge], next);
      const known = edgesFromVertex[Math.min(corners[edge], next)];
      for (const other of known) {
        if (other.to !== to || other.polygon === polygon) continue;
        links.push({ target: other.polygon, edge, from: 0, to: EDGE_STEPS });
        drafts[other.polygon].links.push({ target: polygon, edge: other.edge, from: 0, to: EDGE_STEPS });
      }
      known.push({ to, polygon, edge });
    }
  });
}
