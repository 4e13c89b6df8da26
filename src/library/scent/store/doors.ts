import { checkPoint, refuse } from '../check.js';
import { areTouching, boxRound, grown, type Box } from '../graph/box-tree.js';
import { centreOf, portalOf } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { JUMP, type Mesh } from '../graph/mesh.js';
import { leftness, lerp, shareAlong, type Point } from '../point.js';

/** A place in the world that can be shut, whatever becomes of the polygons round it. */
export interface Door {
  readonly from: Point;
  readonly to: Point;
  /** While it is, no scent drifts through, and trackers neither sniff nor head through. */
  closed: boolean;
  /** Takes it away for good. */
  remove(): void;
}

/** Metres above and below its threshold within which a door bars the way. Other floors pass over or under it. */
const HEIGHT = 1.5;
/** Metres by which a door reaches into its posts, in case they were given on the very edge of the mesh. */
const OVERLAP = 0.05;

/** A field's doors, and the links that they shut. */
export class Doors {
  /** By link that a closed door shuts: the polygon that it leaves. It is replaced, never changed. */
  shut: ReadonlyMap<number, number> = new Map();
  /** By door, in the order of adding: its part of `shut`. */
  private readonly hung = new Map<Door, [link: number, polygon: number][]>();

  constructor(private readonly ground: { readonly graph: ScentGraph }) {}

  get all(): Door[] {
    return [...this.hung.keys()];
  }

  add(from: Point, to: Point): Door {
    checkPoint('from', from);
    checkPoint('to', to);
    if (from.x === to.x && from.z === to.z) {
      throw new RangeError('A door needs two points that lie apart, one at each side of the doorway');
    }
    let isClosed = false;
    const rehang = (): void => this.rehang((other) => other === door);
    const door: Door = {
      from: Object.freeze({ x: from.x, y: from.y, z: from.z }),
      to: Object.freeze({ x: to.x, y: to.y, z: to.z }),
      get closed(): boolean {
        return isClosed;
      },
      set closed(closed: boolean) {
        if (typeof closed !== 'boolean') refuse('closed', closed, 'a boolean');
        if (closed === isClosed) return;
        isClosed = closed;
        rehang();
      },
      remove: (): void => {
        if (this.hung.delete(door)) this.gather();
      },
    };
    this.hung.set(door, []);
    return door;
  }

  /** Call after the links within some boxes, or without them all links, have changed. */
  followGround(boxes?: readonly Box[]): void {
    this.rehang((door) => door.closed && (boxes?.some((box) => areTouching(box, boxOf(door))) ?? true));
  }

  private rehang(isDue: (door: Door) => boolean): void {
    const due = this.all.filter(isDue);
    for (const door of due) this.hung.set(door, door.closed ? linksThrough(door, this.ground.graph) : []);
    if (due.length > 0) this.gather();
  }

  private gather(): void {
    this.shut = new Map([...this.hung.values()].flat());
  }
}

function boxOf({ from, to }: Door): Box {
  return grown(boxRound([from, to]), OVERLAP);
}

/** Where one link between two polygons is shut, all are, and both ways. */
function linksThrough(door: Door, { mesh, tree }: ScentGraph): [link: number, polygon: number][] {
  const linksBetween = (from: number, to: number): [number, number][] =>
    portalsOf(mesh, from).flatMap((link): [number, number][] => (mesh.linkTarget[link] === to ? [[link, from]] : []));
  return tree.touching(boxOf(door)).flatMap((polygon) =>
    portalsOf(mesh, polygon).flatMap((link) => {
      const other = mesh.linkTarget[link];
      const { left, right } = portalOf(mesh, polygon, link);
      const portal = lerp(left, right, 0.5);
      // A way that crosses twice ends on the side where it began.
      const isThrough = crosses(door, centreOf(mesh, polygon), portal) !== crosses(door, portal, centreOf(mesh, other));
      return isThrough ? [...linksBetween(polygon, other), ...linksBetween(other, polygon)] : [];
    }),
  );
}

function portalsOf(mesh: Mesh, polygon: number): number[] {
  const links = Array.from({ length: mesh.linkCounts[polygon] }, (_, at) => mesh.linkStart[polygon] + at);
  return links.filter((link) => mesh.linkEdge[link] !== JUMP);
}

/** A point on the door's own line counts as on its right, so that no way slips through between two steps. */
function crosses({ from, to }: Door, a: Point, b: Point): boolean {
  const [sideA, sideB] = [leftness(from, to, a), leftness(from, to, b)];
  if (sideA > 0 === sideB > 0) return false;
  const crossing = lerp(a, b, sideA / (sideA - sideB));
  const along = shareAlong(from, to, crossing);
  const slack = OVERLAP / Math.hypot(to.x - from.x, to.z - from.z);
  return along >= -slack && along <= 1 + slack && Math.abs(crossing.y - lerp(from, to, along).y) <= HEIGHT;
}
