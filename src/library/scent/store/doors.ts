import { checkPoint, refuse } from '../check.js';
import {
  barrierBetween,
  effectOf,
  FLOOR,
  floorNear,
  sideOf,
  splitBy,
  stopOf,
  type Barrier,
  type Effect,
} from '../graph/barrier.js';
import { areTouching, boxRound, grown, type Box } from '../graph/box-tree.js';
import { centreOf, cornersOf, liesOn, signedArea, type Outline } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { lerp, middleOf, type Point } from '../point.js';

/** A place in the world that can be shut, whatever becomes of the polygons round it. */
export interface Door {
  readonly from: Point;
  readonly to: Point;
  /** While it is, no scent drifts through, and nobody sniffs or tracks through. */
  closed: boolean;
  /** Takes it away for good. */
  remove(): void;
}

/** A door that is shut, or the outline of a polygon that was closed: a door all round, which lets out whoever is inside. */
type Shut = Door | Outline;

/** What it does to the graph: an effect for each side, and the polygons that it closes. */
interface Hung {
  readonly effects: readonly Effect[];
  readonly inside: readonly number[];
}

interface Ground {
  readonly graph: ScentGraph;
  /** Called with each polygon at which a door has opened or shut. */
  doorChanged(polygon: number): void;
}

const NONE: readonly never[] = [];

/** Lists by polygon or by link, of which nearly all are empty. */
class ListsByIndex<T> {
  private readonly lists = new Map<number, readonly T[]>();

  get(index: number): readonly T[] {
    return (this.lists.size > 0 && this.lists.get(index)) || NONE;
  }

  /** Adds an item to some lists, or takes it out. */
  set(indices: Iterable<number>, item: T, isIn: boolean): void {
    for (const index of indices) {
      const list = isIn ? [...this.get(index), item] : this.get(index).filter((other) => other !== item);
      if (list.length > 0) this.lists.set(index, list);
      else this.lists.delete(index);
    }
  }
}

/** A field's doors, and what those that are shut do to its graph. Each costs what it touches. */
export class Doors {
  private readonly doors = new Set<Door>();
  private readonly shut = new Map<Shut, Hung>();
  private readonly byLink = new ListsByIndex<Effect>();
  private readonly byPolygon = new ListsByIndex<Effect>();
  private readonly outlinesOver = new ListsByIndex<Shut>();

  constructor(private readonly ground: Ground) {}

  /** In the order of adding. */
  get all(): Door[] {
    return [...this.doors];
  }

  get areAllOpen(): boolean {
    return this.shut.size === 0;
  }

  get closedOutlines(): Outline[] {
    return [...this.shut.keys()].filter(isOutline);
  }

  /** Every polygon at which a shut door makes a difference. */
  get touched(): number[] {
    return [...this.shut.values()].flatMap(polygonsAt);
  }

  /** Refuses a door that could never bar anything. */
  check(from: Point, to: Point): void {
    checkPoint('from', from);
    checkPoint('to', to);
    if (from.x === to.x && from.z === to.z) {
      throw new RangeError('A door needs two points that lie apart, one at each side of the doorway');
    }
    const { graph } = this.ground;
    const { cuts, links } = effectOf(barrierBetween(from, to, graph), graph);
    // A tile may yet load there, or be rebuilt without the obstacle that fills the doorway now.
    const mayGetGround = [from, lerp(from, to, 0.5), to].some((point) => graph.isUnloaded(point));
    const floor = floorNear(from, to, graph);
    if (cuts.size + links.size > 0 || mayGetGround || (floor && (graph.grid?.isTiled || floor.sideways < 0.01))) return;
    const [start, end] = [from, to].map(({ x, y, z }) => `(${x}, ${y}, ${z})`);
    throw new RangeError(`The door from ${start} to ${end} crosses no polygon, and no tile could load there`);
  }

  add(from: Point, to: Point): Door {
    let isClosed = false;
    const door: Door = {
      from: Object.freeze({ x: from.x, y: from.y, z: from.z }),
      to: Object.freeze({ x: to.x, y: to.y, z: to.z }),
      get closed(): boolean {
        return isClosed;
      },
      set closed(closed: boolean) {
        if (typeof closed !== 'boolean') refuse('closed', closed, 'a boolean');
        if (closed !== isClosed) swing((isClosed = closed));
      },
      remove: (): void => {
        this.open(door);
        this.doors.delete(door);
      },
    };
    const swing = (closed: boolean): void => (closed && this.doors.has(door) ? this.close(door) : this.open(door));
    this.doors.add(door);
    return door;
  }

  /** Closes the ground that a polygon covers now, or opens it. Ground beside it that was closed with it stays closed. */
  setClosed(polygon: number, closed: boolean): void {
    const { mesh } = this.ground.graph;
    const over = this.outlinesOver.get(polygon);
    const others = new Set(over.flatMap((outline) => this.shut.get(outline)?.inside ?? []));
    for (const outline of over) this.open(outline);
    for (const other of others) if (other !== polygon && !this.isClosed(other)) this.close(cornersOf(mesh, other));
    if (closed) this.close(cornersOf(mesh, polygon));
  }

  close(shut: Shut): void {
    const { graph } = this.ground;
    const barriers = isOutline(shut) ? barriersRound(shut) : [barrierBetween(shut.from, shut.to, graph)];
    const effects = barriers.map((barrier) => effectOf(barrier, graph));
    this.shut.set(shut, { effects, inside: isOutline(shut) ? polygonsOn(shut, graph) : [] });
    this.index(shut, true);
  }

  /** Call after the graph was replaced, or after some of its polygons, in and round some boxes, went or got other links. */
  followGround(change?: { boxes: readonly Box[]; polygons: ReadonlySet<number> }): void {
    const hasJumps = this.ground.graph.mesh.jumps.size > 0;
    const isDue = ([shut, hung]: [Shut, Hung]): boolean => {
      if (!change || polygonsAt(hung).some((polygon) => change.polygons.has(polygon))) return true;
      const box = grown(boxRound(isOutline(shut) ? shut : [shut.from, shut.to]), FLOOR.sideways);
      // One that hangs over no ground may be across a new jump.
      return change.boxes.some((other) => areTouching(box, other)) || (hasJumps && polygonsAt(hung).length === 0);
    };
    const due = [...this.shut].filter(isDue).map(([shut]) => shut);
    for (const shut of due) this.open(shut);
    for (const shut of due) this.close(shut);
  }

  isClosed(polygon: number): boolean {
    return this.outlinesOver.get(polygon).length > 0;
  }

  isCut(polygon: number): boolean {
    return this.byPolygon.get(polygon).some(({ cuts }) => cuts.has(polygon));
  }

  /** Whether a shut door may lie on a polygon. */
  isNear(polygon: number): boolean {
    return this.byPolygon.get(polygon).length > 0;
  }

  /** Whether a door crosses a link at all, seen from anywhere. */
  isCrossed(link: number): boolean {
    return this.byLink.get(link).length > 0;
  }

  /** Whether a link is barred to someone at a point. */
  isBarred(link: number, viewer: Point): boolean {
    if (this.areAllOpen) return false;
    if (this.isClosed(this.ground.graph.mesh.linkTarget[link])) return true;
    return this.byLink.get(link).some(({ barrier, links }) => links.get(link)?.[sideOf(barrier, viewer)]);
  }

  /** The middle of a polygon, or of the part of it that is on the viewer's side of a door. */
  middleFor(polygon: number, viewer: Point): Point {
    const { mesh } = this.ground.graph;
    if (!this.isCut(polygon)) return centreOf(mesh, polygon);
    let part = cornersOf(mesh, polygon);
    for (const { barrier, cuts } of this.byPolygon.get(polygon)) {
      const own = cuts.has(polygon) ? splitBy(barrier, part, 0)[sideOf(barrier, viewer)] : [];
      if (own.length >= 3) part = own;
    }
    return middleOf(part);
  }

  /** The share of a straight line after which a shut door stops it; above 1 if none does. */
  stopOn(from: Point, to: Point, polygons?: readonly number[]): number {
    const near = (polygons ?? this.ground.graph.tree.touching(boxRound([from, to]))).flatMap((one) =>
      this.byPolygon.get(one),
    );
    return Math.min(...near.map(({ barrier }) => stopOf(barrier, from, to) ?? Infinity));
  }

  /** For a line that may pass over no polygon at all. It looks at every shut door. */
  isAnyAcross(from: Point, to: Point): boolean {
    for (const { effects } of this.shut.values()) {
      if (effects.some(({ barrier }) => stopOf(barrier, from, to) !== undefined)) return true;
    }
    return false;
  }

  private open(shut: Shut): void {
    this.index(shut, false);
    this.shut.delete(shut);
  }

  private index(shut: Shut, isShut: boolean): void {
    const { effects = [], inside = [] } = this.shut.get(shut) ?? {};
    this.outlinesOver.set(inside, shut, isShut);
    for (const effect of effects) {
      this.byLink.set(effect.links.keys(), effect, isShut);
      this.byPolygon.set(effect.near, effect, isShut);
    }
    for (const polygon of new Set(polygonsAt({ effects, inside }))) this.ground.doorChanged(polygon);
  }
}

function polygonsAt({ effects, inside }: Hung): number[] {
  return [...inside, ...effects.flatMap(({ cuts, linked }) => [...cuts.keys(), ...linked])];
}

function isOutline(shut: Shut): shut is Outline {
  return Array.isArray(shut);
}

function barriersRound(outline: Outline): Barrier[] {
  const onlyFrom = signedArea(outline) > 0 ? 0 : 1;
  const edges = outline.map((from, at) => ({ from, to: outline[(at + 1) % outline.length], onlyFrom }) as const);
  return edges.filter(({ from, to }) => from.x !== to.x || from.z !== to.z);
}

/** The polygons whose centres lie on an outline, and any that holds all of it. */
function polygonsOn(outline: Outline, { mesh, tree }: ScentGraph): number[] {
  return tree.touching(boxRound(outline)).filter((polygon) => {
    const corners = cornersOf(mesh, polygon);
    return liesOn(outline, centreOf(mesh, polygon)) || outline.every((corner) => liesOn(corners, corner));
  });
}
