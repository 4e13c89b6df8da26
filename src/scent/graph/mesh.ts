import type { Point } from '../point.js';

/** The `linkEdge` of an off-mesh connection. */
export const JUMP = 0xffff;
/** Portal ends are fractions of their edge in this many steps, as in Detour. */
export const EDGE_STEPS = 255;
/** m²; keeps a collapsed polygon from dividing by zero. */
const SMALLEST_AREA = 1e-6;

export interface Jump {
  readonly from: Point;
  readonly to: Point;
}

/** A navmesh as flat arrays. Inside the library a "polygon" is an index into these; a "ref" is the game's name for it. */
export interface Mesh {
  readonly size: number;
  readonly refs: Uint32Array;
  readonly areaIds: Uint8Array;
  readonly areas: Float32Array;
  readonly centres: Float32Array;
  readonly vertices: Float32Array;
  /** Polygon p owns corners `cornerStart[p]` up to `cornerStart[p + 1]`, and links likewise. */
  readonly cornerStart: Int32Array;
  readonly cornerVertex: Int32Array;
  readonly linkStart: Int32Array;
  readonly linkTarget: Int32Array;
  /** Edge e runs from corner e to the next. */
  readonly linkEdge: Uint16Array;
  readonly linkFrom: Uint8Array;
  readonly linkTo: Uint8Array;
  readonly jumps: ReadonlyMap<number, Jump>;
}

export interface LinkDraft {
  readonly target: number;
  readonly edge: number;
  readonly from: number;
  readonly to: number;
  readonly jump?: Jump;
}

export interface PolygonDraft {
  readonly ref: number;
  readonly areaId: number;
  readonly corners: ArrayLike<number>;
  readonly links: LinkDraft[];
}

export function packMesh(vertices: ArrayLike<number>, polygons: readonly PolygonDraft[]): Mesh {
  const size = polygons.length;
  let corners = 0;
  let links = 0;
  for (const polygon of polygons) {
    corners += polygon.corners.length;
    links += polygon.links.length;
  }
  const mesh = {
    size,
    refs: new Uint32Array(size),
    areaIds: new Uint8Array(size),
    areas: new Float32Array(size),
    centres: new Float32Array(size * 3),
    vertices: new Float32Array(vertices),
    cornerStart: new Int32Array(size + 1),
    cornerVertex: new Int32Array(corners),
    linkStart: new Int32Array(size + 1),
    linkTarget: new Int32Array(links),
    linkEdge: new Uint16Array(links),
    linkFrom: new Uint8Array(links),
    linkTo: new Uint8Array(links),
    jumps: new Map<number, Jump>(),
  };
  let link = 0;
  polygons.forEach((polygon, index) => {
    mesh.refs[index] = polygon.ref;
    mesh.areaIds[index] = polygon.areaId;
    mesh.cornerVertex.set(polygon.corners, mesh.cornerStart[index]);
    mesh.cornerStart[index + 1] = mesh.cornerStart[index] + polygon.corners.length;
    measure(mesh, index, vertices, polygon.corners);
    // Ordered by geometry, so that sums and ties come out the same whatever order the tiles were added in.
    for (const draft of polygon.links.sort((a, b) => a.edge - b.edge || a.from - b.from || byLanding(a, b))) {
      mesh.linkTarget[link] = draft.target;
      mesh.linkEdge[link] = draft.edge;
      mesh.linkFrom[link] = draft.from;
      mesh.linkTo[link] = draft.to;
      if (draft.jump) mesh.jumps.set(link, draft.jump);
      link++;
    }
    mesh.linkStart[index + 1] = link;
  });
  return mesh;
}

function byLanding({ jump: a }: LinkDraft, { jump: b }: LinkDraft): number {
  return a && b ? a.to.x - b.to.x || a.to.y - b.to.y || a.to.z - b.to.z : 0;
}

/** Area and centroid from a triangle fan, signed so that concave outlines come out right. */
function measure(mesh: Mesh, polygon: number, vertices: ArrayLike<number>, corners: ArrayLike<number>): void {
  const origin = corners[0] * 3;
  const [x, y, z] = [vertices[origin], vertices[origin + 1], vertices[origin + 2]];
  const normal = { x: 0, y: 0, z: 0 };
  const moment = { x: 0, y: 0, z: 0 };
  let a = { x: 0, y: 0, z: 0 };
  for (let corner = 1; corner < corners.length; corner++) {
    const at = corners[corner] * 3;
    const b = { x: vertices[at] - x, y: vertices[at + 1] - y, z: vertices[at + 2] - z };
    const up = a.z * b.x - a.x * b.z;
    normal.x += a.y * b.z - a.z * b.y;
    normal.y += up;
    normal.z += a.x * b.y - a.y * b.x;
    moment.x += (up * (a.x + b.x)) / 3;
    moment.y += (up * (a.y + b.y)) / 3;
    moment.z += (up * (a.z + b.z)) / 3;
    a = b;
  }
  mesh.areas[polygon] = Math.max(SMALLEST_AREA, Math.sqrt(normal.x ** 2 + normal.y ** 2 + normal.z ** 2) / 2);
  const isCollapsed = Math.abs(normal.y) < SMALLEST_AREA;
  [moment.x, moment.y, moment.z].forEach((turn, axis) => {
    const own = vertices[origin + axis];
    const toMiddle = (vertices[corners[1] * 3 + axis] - own + (vertices[corners[2] * 3 + axis] - own)) / 3;
    mesh.centres[polygon * 3 + axis] = own + (isCollapsed ? toMiddle : turn / normal.y);
  });
}
