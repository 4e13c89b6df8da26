import { centreDistance } from './geometry.js';
import type { Mesh } from './mesh.js';

export interface SearchRules {
  /** Metres of walking beyond which the search does not look. */
  readonly radius: number;
  readonly passes: (from: number, link: number) => boolean;
  /** Called once per polygon, nearest first; return true to stop there. */
  readonly visit: (polygon: number, distance: number) => boolean | void;
  /** Metres that crossing a link costs; by default, from centre to centre. */
  readonly stride?: (from: number, link: number) => number;
  /** Metres at the least from a polygon to what is sought, which makes this A*. */
  readonly estimate?: (polygon: number) => number;
}

const searches = new WeakMap<Mesh, Search>();

/** Shortest walks over the mesh. One scratch space per mesh serves every tracker. */
export class Search {
  private readonly distances: Float64Array;
  private readonly cameFrom: Int32Array;
  private readonly cameBy: Int32Array;
  /** `run` when a polygon is in the heap, `run + 1` once it was visited. */
  private readonly marks: Float64Array;
  private run = 0;
  private readonly heapPolygons: number[] = [];
  private readonly heapKeys: number[] = [];
  private heapSize = 0;

  static on(mesh: Mesh): Search {
    let search = searches.get(mesh);
    if (search?.marks.length !== mesh.room) searches.set(mesh, (search = new Search(mesh)));
    return search;
  }

  private constructor(private readonly mesh: Mesh) {
    this.distances = new Float64Array(mesh.room);
    this.cameFrom = new Int32Array(mesh.room);
    this.cameBy = new Int32Array(mesh.room);
    this.marks = new Float64Array(mesh.room);
  }

  /** Returns the polygon at which `visit` stopped it, or −1. */
  spread(start: number, { radius, passes, visit, stride, estimate }: SearchRules): number {
    const { mesh, distances, marks } = this;
    const run = (this.run += 2);
    this.heapSize = 0;
    distances[start] = 0;
    this.cameFrom[start] = -1;
    this.push(start, 0);
    while (this.heapSize > 0) {
      const polygon = this.pop();
      if (marks[polygon] === run + 1) continue;
      marks[polygon] = run + 1;
      if (visit(polygon, distances[polygon])) return polygon;
      for (let link = mesh.linkStart[polygon]; link < mesh.linkEnd(polygon); link++) {
        const other = mesh.linkTarget[link];
        if (marks[other] === run + 1) continue;
        const distance = distances[polygon] + (stride ? stride(polygon, link) : centreDistance(mesh, polygon, other));
        // Neighbours are always within reach, however large the polygons.
        if (distance > radius && polygon !== start) continue;
        if ((marks[other] === run && distance >= distances[other]) || !passes(polygon, link)) continue;
        marks[other] = run;
        distances[other] = distance;
        this.cameFrom[other] = polygon;
        this.cameBy[other] = link;
        this.push(other, estimate ? distance + estimate(other) : distance);
      }
    }
    return -1;
  }

  /** Metres of the last search's walk to a polygon, if it visited that. */
  walkTo(polygon: number): number | undefined {
    return this.marks[polygon] === this.run + 1 ? this.distances[polygon] : undefined;
  }

  /** The link by which the search reached a polygon that it has visited, or −1 at its start. */
  linkInto(polygon: number): number {
    return this.cameFrom[polygon] < 0 ? -1 : this.cameBy[polygon];
  }

  /** The links from the last search's start to a polygon that it visited. */
  routeTo(polygon: number): number[] {
    const links = [];
    for (let at = polygon; this.cameFrom[at] >= 0; at = this.cameFrom[at]) links.push(this.cameBy[at]);
    return links.reverse();
  }

  private push(polygon: number, key: number): void {
    const { heapPolygons, heapKeys } = this;
    let at = this.heapSize++;
    for (; at > 0 && heapKeys[(at - 1) >> 1] > key; at = (at - 1) >> 1) {
      heapPolygons[at] = heapPolygons[(at - 1) >> 1];
      heapKeys[at] = heapKeys[(at - 1) >> 1];
    }
    heapPolygons[at] = polygon;
    heapKeys[at] = key;
  }

  private pop(): number {
    const { heapPolygons, heapKeys } = this;
    const top = heapPolygons[0];
    const size = --this.heapSize;
    let at = 0;
    for (let child = 1; child < size; child = at * 2 + 1) {
      if (child + 1 < size && heapKeys[child + 1] < heapKeys[child]) child++;
      if (heapKeys[child] >= heapKeys[size]) break;
      heapPolygons[at] = heapPolygons[child];
      heapKeys[at] = heapKeys[child];
      at = child;
    }
    heapPolygons[at] = heapPolygons[size];
    heapKeys[at] = heapKeys[size];
    return top;
  }
}
