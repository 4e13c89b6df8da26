// Where air can go. The mesh decides, or the game's `blocksAir` in its place; shut doors count either way.
import { closestOn } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { raycast } from '../graph/raycast.js';
import { groundDistance, leftness, lerp, shareAlong, type Point } from '../point.js';
import { Holes, type Wall } from './holes.js';

/** A point at the height of someone's feet, and the polygon that it is over, or −1. */
export interface Place extends Point {
  readonly polygon: number;
}

export type BlocksAir = (from: Point, to: Point) => boolean;

export interface Ground {
  readonly graph: ScentGraph;
  readonly options: { readonly blocksAir: BlocksAir | null };
  readonly doors: {
    readonly areAllOpen: boolean;
    isNear(polygon: number): boolean;
    stopOn(from: Point, to: Point, polygons: readonly number[]): number;
    isAnyAcross(from: Point, to: Point): boolean;
  };
}

/** Where a line over the mesh comes out, or why it does not. */
type Ending = Place | 'door' | 'wall' | 'no ground';

/** Metres: a step that is too short to pass over a doorway or a strip of ground. */
export const SHORT_STEP = 0.5;
/** Metres above the ground of the points that `blocksAir` is given. */
const NOSE_HEIGHT = 1;
/** Metres: up to this height a point is on its floor, as the middle of a body is. */
const TALLEST = 2.6;
/** Metres within which two heights are one floor, and that air climbs on coming ashore. Less than a storey. */
const SAME_FLOOR = 2;
/** Metres past an edge at which the next tile is looked for. */
const PAST_EDGE = 0.1;

export class Airways {
  private holes: Holes | undefined = undefined;

  constructor(private readonly ground: Ground) {}

  /** Where a source or a nose is. `polygon` is the one that it stands on or beside, or −1. */
  placeOf(polygon: number, point: Point): Place {
    const floor = polygon < 0 ? this.floorUnder(point) : this.floorOn(polygon, point);
    if (!floor) return placeAt(point, point.y, -1);
    return point.y - floor.y > TALLEST ? placeAt(floor, point.y, floor.polygon) : floor;
  }

  /** Where air gets to by moving so many metres along each axis, unless something is in the way. */
  step(from: Place, x: number, z: number): Place | undefined {
    const { blocksAir } = this.ground.options;
    const to = { x: from.x + x, y: from.y, z: from.z + z };
    const end = this.follow(from, to);
    if (end === 'door' || (end === 'wall' && !blocksAir)) return undefined;
    const metres = groundDistance(from, to);
    const isOffMesh = typeof end === 'string';
    // With `blocksAir` it may have left an upper floor over a table, and be back above that.
    const floor = isOffMesh || (blocksAir && from.y - end.y > NOSE_HEIGHT) ? this.floorUnder(to) : end;
    // A long step could come ashore behind a wall.
    if (isOffMesh && floor && !blocksAir && metres > 1.01 * SHORT_STEP) return undefined;
    // Air that is above its floor sinks as fast as it travels, if it can.
    let place = floor ? placeAt(floor, Math.max(floor.y, from.y - metres), floor.polygon) : placeAt(to, to.y, -1);
    if (this.gameBlocks(from, place)) {
      if (!floor || place.y === floor.y) return undefined;
      place = placeAt(floor, from.y, floor.polygon);
      if (this.gameBlocks(from, place)) return undefined;
    }
    return floor !== end && this.ground.doors.isAnyAcross(from, place) ? undefined : place;
  }

  /** The polygon that has taken the place of one that a puff was on, or −1. A floor below will not do. */
  polygonAt(point: Point): number {
    const floor = this.floorUnder(point);
    return floor && point.y - floor.y < SAME_FLOOR ? floor.polygon : -1;
  }

  /** Whether nothing that stops air lies on the straight line between two places. */
  isClear(a: Place, b: Place): boolean {
    if (a.polygon < 0 && b.polygon >= 0) return this.isClear(b, a);
    if (this.ground.options.blocksAir) {
      if (this.gameBlocks(a, b)) return false;
      if (this.ground.doors.areAllOpen) return true;
      const end = this.follow(a, b);
      return end !== 'door' && (this.isAt(end, b) || !this.ground.doors.isAnyAcross(a, b));
    }
    const end = this.follow(a, b);
    return end === 'no ground' ? this.follow(b, a) === 'no ground' : this.isAt(end, b);
  }

  private follow(from: Place, to: Point): Ending {
    if (from.polygon < 0) return 'no ground';
    const { graph, doors } = this.ground;
    const meetsDoor = doors.areAllOpen
      ? undefined
      : (polygon: number, enters: number, leaves: number): boolean => {
          if (!doors.isNear(polygon)) return false;
          const [start, end] = [enters, leaves].map((share) => {
            const point = lerp(from, to, share);
            return { ...point, y: this.floorOn(polygon, point).y };
          });
          return doors.stopOn(start, end, [polygon]) <= 1;
        };
    const { polygon, share, wasStopped } = raycast(graph.mesh, from.polygon, from, to, meetsDoor);
    if (wasStopped) return 'door';
    if (share === 1) return this.floorOn(polygon, to);

    const past = share + PAST_EDGE / groundDistance(from, to);
    if (graph.isUnloaded(lerp(from, to, past))) return 'no ground';
    if (this.holes?.graph !== graph || this.holes.edition !== graph.edition) this.holes = new Holes(graph);
    const rim = this.holes.rimAt(polygon, lerp(from, to, share));
    // A post between two shut doors is part of a wall.
    const exit = rim.some((wall) => doors.isNear(wall.polygon)) ? undefined : exitFrom(rim, from, to, share);
    if (!exit) return 'wall';
    const beyond = this.floorOn(exit.polygon, lerp(from, to, exit.share));
    return exit.share >= 1 ? beyond : this.follow(beyond, to);
  }

  /** A line that is drawn from above may have passed under or over its goal. */
  private isAt(end: Ending, goal: Place): boolean {
    if (typeof end === 'string') return false;
    if (end.polygon === goal.polygon) return true;
    return Math.abs(end.y - (goal.polygon < 0 ? goal : this.floorOn(goal.polygon, goal)).y) < SAME_FLOOR;
  }

  private gameBlocks(from: Point, to: Point): boolean {
    const { blocksAir } = this.ground.options;
    return blocksAir !== null && blocksAir(atNoseHeight(from), atNoseHeight(to));
  }

  private floorOn(polygon: number, point: Point): Place {
    const foot = closestOn(this.ground.graph.mesh, polygon, point);
    return placeAt(foot, foot.y, polygon);
  }

  private floorUnder(point: Point): Place | undefined {
    const [polygon] = this.ground.graph.polygonsUnder(point, { above: Infinity, below: SAME_FLOOR });
    return polygon === undefined ? undefined : this.floorOn(polygon, point);
  }
}

function placeAt({ x, z }: Point, y: number, polygon: number): Place {
  return { x, y, z, polygon };
}

function atNoseHeight({ x, y, z }: Point): Point {
  return { x, y: y + NOSE_HEIGHT, z };
}

/** Where a line that went into a hole at some share of its way comes out. It never does from the rim of a small island. */
function exitFrom(
  rim: readonly Wall[],
  from: Point,
  to: Point,
  entered: number,
): { polygon: number; share: number } | undefined {
  let exit: { polygon: number; share: number } | undefined;
  const soonest = entered + 1e-3 / groundDistance(from, to);
  for (const wall of rim) {
    const [a, b] = [leftness(from, to, wall.from), leftness(from, to, wall.to)];
    const share = a * b > 0 || a === b ? -Infinity : shareAlong(from, to, lerp(wall.from, wall.to, a / (a - b)));
    if (share > (exit?.share ?? soonest)) exit = { polygon: wall.polygon, share };
  }
  return exit;
}
