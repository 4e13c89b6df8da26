import type { CellOptions } from './cells.js';
import { checkPoint, checkRange, merge, refuse } from '../check.js';
import type { Point } from '../point.js';
import { boxRound, BoxTree, grown } from '../graph/box-tree.js';
import { signedArea } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { EDGE_STEPS, JUMP, type PolygonDraft } from '../graph/mesh.js';
import { edgesOf, sew } from './seams.js';
import { graphOfTiles } from './tiles.js';
import { weldVertices } from './weld.js';

/** Metres from a polygon within which a link must end. */
const LINK_REACH = 2;
/** The slope, as a tangent, beyond which ground on the whole cannot be meant to be walked. */
const STEEPEST = 1.5;
/** Of a coordinate: what a few roundings to 32 bits may have moved it by. */
const ROUNDING = 4e-7;

export type PolygonOptions = Partial<PolygonSettings>;

interface PolygonSettings extends CellOptions {
  /** Vertices this many metres apart or less count as one. Default 0.001. */
  weld: number;
  /** One area id (0–255) per polygon, for the field's `surfaces`. Default all 0. */
  areaIds: ArrayLike<number>;
  /** Ladders, drops and jumps. Trackers take them, and no scent drifts along them. Default none. */
  links: readonly Link[];
}

interface Link {
  readonly from: Point;
  readonly to: Point;
  readonly oneWay?: boolean;
}

/** A graph from flat xyz numbers and one list of vertex indices per polygon. A polygon's ref is its index. */
export function graphFromPolygons(
  positions: ArrayLike<number>,
  polygons: readonly ArrayLike<number>[],
  options: PolygonOptions = {},
): ScentGraph {
  checkPositions(positions);
  if (!Array.isArray(polygons)) refuse('polygons', polygons, 'an array of vertex index lists');
  const defaults: PolygonSettings = {
    weld: 0.001,
    areaIds: new Uint8Array(polygons.length),
    links: [],
    cellSize: undefined,
  };
  const { weld, areaIds, links, cellSize } = merge('options', defaults, options);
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
  checkUpAxis(drafts, welded.positions);
  linkSharedEdges(drafts, welded.positions.length / 3);
  linkJunctions(drafts, welded.positions, weld);
  addLinks(drafts, welded.positions, links);
  return graphOfTiles([{ key: 0, vertices: welded.positions, polygons: drafts }], cellSize);
}

function checkPositions(positions: ArrayLike<number>): void {
  if (positions?.length % 3 !== 0) refuse('positions.length', positions?.length, 'a multiple of 3');
  for (let at = 0; at < positions.length; at++) {
    if (typeof positions[at] !== 'number' || !Number.isFinite(Math.fround(positions[at]))) {
      refuse(`positions[${at}]`, positions[at], 'a finite number');
    }
  }
}

/** Ground shows most of itself from above. With Z up it would be taken for walls, on which nobody can stand. */
function checkUpAxis(drafts: readonly PolygonDraft[], positions: readonly number[]): void {
  const areaAgainst = (axis: number): number =>
    drafts.reduce((sum, { corners }) => {
      const outline = Array.from(corners, (at) => ({ x: positions[at * 3], y: 0, z: positions[at * 3 + axis] }));
      return sum + Math.abs(signedArea(outline));
    }, 0);
  if (areaAgainst(1) > STEEPEST * areaAgainst(2)) {
    throw new RangeError('The polygons face along Z, but Y must be up. If Z is up in your level, pass x, z, −y');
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

/** Joins edges that meet no other whole, but run along part of one, as at a T-junction. */
function linkJunctions(drafts: readonly PolygonDraft[], positions: readonly number[], weld: number): void {
  const pointOf = (vertex: number): Point => ({
    x: positions[vertex * 3],
    y: positions[vertex * 3 + 1],
    z: positions[vertex * 3 + 2],
  });
  const open = drafts.flatMap(({ corners, links }, polygon) =>
    edgesOf(polygon, Array.from(corners, pointOf)).filter(({ edge }) => !links.some((link) => link.edge === edge)),
  );
  const boxes = open.map(({ from, to }) => boxRound([from, to]));
  const tree = new BoxTree(open.length, (at) => boxes[at]);
  open.forEach((edge, at) => {
    const slack = weld && Math.max(weld, ROUNDING * Math.max(...Object.values(boxes[at]).map(Math.abs)));
    for (const other of tree.touching(grown(boxes[at], slack))) {
      if (open[other].polygon > edge.polygon)
        sew(edge, open[other], { across: slack, up: slack }, (polygon) => drafts[polygon].links);
    }
  });
}

function addLinks(drafts: readonly PolygonDraft[], positions: readonly number[], links: readonly Link[]): void {
  if (!Array.isArray(links)) refuse('links', links, 'a list of { from, to, oneWay }');
  if (links.length === 0) return;
  const ground = graphOfTiles([{ key: 0, vertices: positions, polygons: drafts }]);
  const endOf = (name: string, point: Point): { polygon: number; point: Point } => {
    checkPoint(name, point);
    const { x, y, z } = point;
    const polygon = ground.nearest(point, LINK_REACH);
    if (polygon < 0) throw new RangeError(`${name} (${x}, ${y}, ${z}) is more than ${LINK_REACH} m from any polygon`);
    return { polygon, point: { x, y, z } };
  };
  links.forEach((link: Link, at) => {
    const { oneWay } = merge<Partial<Link>>(`links[${at}]`, { from: undefined, to: undefined, oneWay: false }, link);
    if (typeof oneWay !== 'boolean') refuse(`links[${at}].oneWay`, oneWay, 'a boolean');
    const ends = [endOf(`links[${at}].from`, link.from), endOf(`links[${at}].to`, link.to)];
    for (const [from, to] of oneWay ? [ends] : [ends, ends.toReversed()]) {
      const jump = { from: from.point, to: to.point };
      drafts[from.polygon].links.push({ target: to.polygon, edge: JUMP, from: 0, to: 0, jump });
    }
  });
}
