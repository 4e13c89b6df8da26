// A trunk or a boulder is a small hole in the mesh, which a plume parts round and closes behind.
import { boxAround, boxRound, grown } from '../graph/box-tree.js';
import { cornersOf } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { EDGE_STEPS, type Mesh } from '../graph/mesh.js';
import { closestOnSegment, groundDistance, lerp, type Point } from '../point.js';

/** A stretch of a polygon's edge with no neighbour beyond it. */
export interface Wall {
  readonly polygon: number;
  readonly from: Point;
  readonly to: Point;
}

/** Metres along x and along z: 3, and a little for the navmesh's margin. */
const WIDEST = 3.5;
/** Metres within which the ends of two walls meet. */
const JOINT = { sideways: 0.15, upright: 1 };

/** The small holes of one edition of a graph. Each is traced when air first meets it. */
export class Holes {
  readonly edition: number;
  private readonly walls = new Map<number, Wall[]>();
  private readonly rims = new Map<Wall, Wall[]>();

  constructor(readonly graph: ScentGraph) {
    this.edition = graph.edition;
  }

  /** The walls round the small hole at a point of a polygon's edge; none if what lies there is larger. */
  rimAt(polygon: number, point: Point): readonly Wall[] {
    let [nearest, smallestGap]: [Wall | undefined, number] = [undefined, Infinity];
    for (const wall of this.wallsOf(polygon)) {
      const gap = groundDistance(closestOnSegment(wall.from, wall.to, point), point);
      if (gap < smallestGap) [nearest, smallestGap] = [wall, gap];
    }
    if (!nearest) return [];
    if (!this.rims.has(nearest)) this.rims.set(nearest, this.trace(nearest));
    return this.rims.get(nearest) ?? [];
  }

  private trace(first: Wall): Wall[] {
    const rim = new Set([first]);
    for (const wall of rim) {
      const { minX, minZ, maxX, maxZ } = boxRound([...rim].flatMap(({ from, to }) => [from, to]));
      if (Math.max(maxX - minX, maxZ - minZ) > WIDEST) return [];
      for (const end of [wall.from, wall.to]) {
        const meets = (point: Point): boolean =>
          groundDistance(point, end) <= JOINT.sideways && Math.abs(point.y - end.y) <= JOINT.upright;
        const near = this.graph.tree.touching(grown(boxAround(end), JOINT.sideways));
        for (const other of near.flatMap((polygon) => this.wallsOf(polygon))) {
          if (meets(other.from) || meets(other.to)) rim.add(other);
        }
      }
    }
    return [...rim];
  }

  private wallsOf(polygon: number): Wall[] {
    const walls = this.walls.get(polygon) ?? wallsOf(this.graph.mesh, polygon);
    this.walls.set(polygon, walls);
    return walls;
  }
}

function wallsOf(mesh: Mesh, polygon: number): Wall[] {
  const links = mesh.linksOf(polygon);
  return cornersOf(mesh, polygon).flatMap((corner, edge, corners) => {
    const at = (steps: number): Point => lerp(corner, corners[(edge + 1) % corners.length], steps / EDGE_STEPS);
    const walls: Wall[] = [];
    let covered = 0;
    for (const { from, to } of [...links.filter((link) => link.edge === edge), { from: EDGE_STEPS, to: EDGE_STEPS }]) {
      if (from > covered) walls.push({ polygon, from: at(covered), to: at(from) });
      covered = Math.max(covered, to);
    }
    return walls;
  });
}
