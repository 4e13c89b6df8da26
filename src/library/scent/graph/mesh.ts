import type { Point } from '../point.js';
import { resized, Runs, withRoom } from './runs.js';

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

/** Polygons whose corners are indices into flat xyz numbers. */
export interface Drafts {
  readonly vertices: ArrayLike<number>;
  readonly polygons: readonly PolygonDraft[];
}

/**
 * A navmesh as flat arrays. Inside the library a "polygon" is an index into these; a "ref" is the game's name for it. A
 * polygon keeps its index for as long as it is there. Afterwards the index is vacant, until a later polygon takes it.
 */
export class Mesh {
  /** How many polygons there are. */
  size = 0;
  refs = new Uint32Array(0);
  areaIds = new Uint8Array(0);
  areas = new Float32Array(0);
  centres = new Float32Array(0);
  vertices = new Float32Array(0);
  /** Polygon p owns `cornerCounts[p]` corners from `cornerStart[p]`, and links likewise. A vacant one has none. */
  cornerStart = new Int32Array(0);
  cornerCounts = new Uint16Array(0);
  cornerVertex = new Int32Array(0);
  linkStart = new Int32Array(0);
  linkCounts = new Uint16Array(0);
  linkTarget = new Int32Array(0);
  /** Edge e runs from corner e to the next. */
  linkEdge = new Uint16Array(0);
  linkFrom = new Uint8Array(0);
  linkTo = new Uint8Array(0);
  jumps = new Map<number, Jump>();
  private taken = { polygons: new Runs(), vertices: new Runs(), corners: new Runs(), links: new Runs() };

  /** Every polygon's index is below this. */
  get end(): number {
    return this.taken.polygons.top;
  }

  /** The length of the arrays by polygon. */
  get room(): number {
    return this.refs.length;
  }

  has(polygon: number): boolean {
    return this.cornerCounts[polygon] > 0;
  }

  polygons(): Uint32Array {
    const polygons = new Uint32Array(this.size);
    for (let polygon = 0, at = 0; polygon < this.end; polygon++) if (this.has(polygon)) polygons[at++] = polygon;
    return polygons;
  }

  cornerEnd(polygon: number): number {
    return this.cornerStart[polygon] + this.cornerCounts[polygon];
  }

  linkEnd(polygon: number): number {
    return this.linkStart[polygon] + this.linkCounts[polygon];
  }

  /** Puts in polygons, as yet without their links, and returns their indices. */
  add({ vertices, polygons }: Drafts): Uint32Array {
    const { taken } = this;
    const placeOfVertex = new Int32Array(vertices.length / 3).fill(-1);
    return Uint32Array.from(polygons, ({ ref, areaId, corners }) => {
      const [polygon, start] = [taken.polygons.take(1), taken.corners.take(corners.length)];
      if (polygon >= this.room || taken.corners.top > this.cornerVertex.length) this.fit(withRoom);
      for (let corner = 0; corner < corners.length; corner++) {
        const vertex = corners[corner];
        if (placeOfVertex[vertex] < 0) {
          const place = (placeOfVertex[vertex] = taken.vertices.take(1));
          if (place * 3 + 3 > this.vertices.length) this.fit(withRoom);
          for (let axis = 0; axis < 3; axis++) this.vertices[place * 3 + axis] = vertices[vertex * 3 + axis];
        }
        this.cornerVertex[start + corner] = placeOfVertex[vertex];
      }
      this.refs[polygon] = ref;
      this.areaIds[polygon] = areaId;
      this.cornerStart[polygon] = start;
      this.cornerCounts[polygon] = corners.length;
      measure(this, polygon, vertices, corners);
      this.size++;
      return polygon;
    });
  }

  /** Takes out all that one `add` put in. Links that lead there are the caller's to mend. */
  remove(polygons: Uint32Array): void {
    const { taken } = this;
    const vertices = new Set<number>();
    // Backwards, since what is freed last is taken first.
    for (const polygon of polygons.toSorted().reverse()) {
      this.setLinks(polygon, []);
      for (let at = this.cornerStart[polygon]; at < this.cornerEnd(polygon); at++) vertices.add(this.cornerVertex[at]);
      taken.corners.giveBack(this.cornerStart[polygon], this.cornerCounts[polygon]);
      taken.polygons.giveBack(polygon, 1);
      this.cornerCounts[polygon] = this.areas[polygon] = 0;
      this.size--;
    }
    for (const vertex of vertices) taken.vertices.giveBack(vertex, 1);
  }

  linksFrom(polygon: number): number[] {
    const links = [];
    for (let link = this.linkStart[polygon]; link < this.linkEnd(polygon); link++) links.push(link);
    return links;
  }

  /** The same, in the form that `setLinks` takes. */
  linksOf(polygon: number): LinkDraft[] {
    const { linkTarget, linkEdge, linkFrom, linkTo, jumps } = this;
    return this.linksFrom(polygon).map((at) => {
      return { target: linkTarget[at], edge: linkEdge[at], from: linkFrom[at], to: linkTo[at], jump: jumps.get(at) };
    });
  }

  setLinks(polygon: number, drafts: LinkDraft[]): void {
    const { links } = this.taken;
    for (let link = this.linkStart[polygon]; link < this.linkEnd(polygon); link++) this.jumps.delete(link);
    links.giveBack(this.linkStart[polygon], this.linkCounts[polygon]);
    let link = (this.linkStart[polygon] = links.take(drafts.length));
    this.linkCounts[polygon] = drafts.length;
    if (links.top > this.linkTarget.length) this.fit(withRoom);
    // Ordered by geometry, so that sums and ties come out the same whatever order the tiles were added in.
    for (const draft of drafts.sort((a, b) => a.edge - b.edge || a.from - b.from || byLanding(a, b))) {
      this.linkTarget[link] = draft.target;
      this.linkEdge[link] = draft.edge;
      this.linkFrom[link] = draft.from;
      this.linkTo[link] = draft.to;
      if (draft.jump) this.jumps.set(link, draft.jump);
      link++;
    }
  }

  /** Cuts the arrays down to what is in use, and a share of that to spare. */
  trim(spare: number): void {
    this.fit((array, length) => resized(array, Math.ceil(length * (1 + spare))));
  }

  copy(): Mesh {
    const { polygons, vertices, corners, links } = this.taken;
    const copy: Mesh = Object.assign(new Mesh(), this);
    copy.jumps = new Map(this.jumps);
    copy.taken = { polygons: polygons.copy(), vertices: vertices.copy(), corners: corners.copy(), links: links.copy() };
    copy.fit((array) => array.slice() as typeof array);
    return copy;
  }

  /** Passes each array, with the length that it needs, through a function. */
  private fit(size: typeof withRoom): void {
    const { polygons, vertices, corners, links } = this.taken;
    this.refs = size(this.refs, polygons.top);
    this.areaIds = size(this.areaIds, polygons.top);
    this.areas = size(this.areas, polygons.top);
    this.centres = resized(size(this.centres, polygons.top * 3), this.room * 3);
    this.vertices = size(this.vertices, vertices.top * 3);
    this.cornerStart = size(this.cornerStart, polygons.top);
    this.cornerCounts = size(this.cornerCounts, polygons.top);
    this.cornerVertex = size(this.cornerVertex, corners.top);
    this.linkStart = size(this.linkStart, polygons.top);
    this.linkCounts = size(this.linkCounts, polygons.top);
    this.linkTarget = size(this.linkTarget, links.top);
    this.linkEdge = size(this.linkEdge, links.top);
    this.linkFrom = size(this.linkFrom, links.top);
    this.linkTo = size(this.linkTo, links.top);
  }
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
