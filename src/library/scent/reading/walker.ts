import type { FieldView } from './field-view.js';
import { boxOf, heightInside } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { distance, groundDistance, leftness, type Point } from '../point.js';

/** Metres. A move longer than this in one update is a teleport, and crosses nothing on the way. */
const LONGEST_STRIDE = 12;
/** Metres by which the way round a corner may be longer than the stride that cuts it. */
const DETOUR = 1.5;
const MOST_CROSSINGS = 256;
/** Metres by which Detour's rounding may put an agent outside its polygon, as it does along every wall. */
const SLACK = 0.02;
/** Metres above or below a polygon within which a point is on it, whatever other floors there are. */
const LEVEL = 0.6;
/** Metres from a polygon at which a point can still be on it. On hills the ground strays far from a flat polygon. */
const REACH = { sideways: 2, upright: 5 };
/** How near in height it must be to a floor that it did not walk on to; any higher, it is in the air above that floor. */
const LANDING = { metres: 1.6, perWidth: 0.2 };
/** Metres above and below its floor within which it leaves footprints, and more of each for every metre that a polygon is wider than a cell. */
const TOUCHES = { above: 2.6, below: 1.6, perWidth: 0.2, cell: 3 };
/** In choosing a floor, what a metre to the side and a metre below it count for, against a metre above it. */
const MISFIT = { sideways: 4, below: 3 };

/**
 * Follows a moving point from polygon to polygon. The crowd binding does not tell an agent's polygon, and asking Detour
 * on every tick costs as much as the crowd's own step.
 */
export class Walker {
  /** Whether it is near enough to its floor to leave footprints. Further off it keeps to that floor, as in a high jump. */
  isGrounded = true;
  /** −1 when off the mesh. */
  private polygon = -1;
  /** Whether it has walked off the mesh. Ground that is merely near may then lie behind a wall. */
  private hasStrayed = false;
  readonly position = { x: 0, y: 0, z: 0 };
  /** The nearest point of the mesh, while it is beside the mesh. */
  private foot: Point | undefined = undefined;
  private graph: ScentGraph;
  private edition: number;

  constructor(private readonly field: FieldView) {
    this.graph = field.graph;
    this.edition = field.graph.edition;
  }

  /** `undefined` off the mesh. */
  get ref(): number | undefined {
    return this.polygon < 0 || this.graph.hasLost(this.polygon, this.edition)
      ? undefined
      : this.graph.mesh.refs[this.polygon];
  }

  /** Returns the ref of each polygon that the move enters, however thin. */
  moveTo(to: Point): number[] {
    const { field, position } = this;
    if (field.graph !== this.graph || field.graph.edition !== this.edition) this.followGround();
    const start = this.polygon;
    const moved = distance(position, to);
    this.hasStrayed &&= moved < LONGEST_STRIDE;
    const isStride = start >= 0 && !field.isClosed(start) && moved < LONGEST_STRIDE;
    const stays = isStride && (moved === 0 || Math.abs(to.y - heightInside(this.graph.mesh, start, to)) <= LEVEL);
    const entered = stays ? [] : this.crossTo(to, isStride);
    if (!stays) this.foot = this.polygon < 0 ? undefined : field.closestOn(this.polygon, to);
    else if (moved > 0) this.foot = undefined;
    this.isGrounded = moved === 0 && stays ? this.isGrounded : stays || this.touches(to);
    position.x = to.x;
    position.y = to.y;
    position.z = to.z;
    return entered;
  }

  /** Walks the rest of the way to the nearest jump: Detour launches an agent from up to `reach` metres short of it. */
  takeOff(reach: number): number[] {
    let nearest: Point | undefined;
    for (const { from } of this.polygon < 0 ? [] : this.graph.mesh.jumps.values()) {
      const gap = distance(from, this.position);
      if (gap <= reach) [nearest, reach] = [from, gap];
    }
    const entered = nearest ? this.moveTo(nearest) : [];
    [this.polygon, this.hasStrayed] = [-1, false];
    return entered;
  }

  private followGround(): void {
    const { graph } = this.field;
    if (this.polygon >= 0 && (graph !== this.graph || graph.hasLost(this.polygon, this.edition))) {
      [this.polygon = -1] = graph.polygonsUnder(this.foot ?? this.position);
    }
    [this.graph, this.edition] = [graph, graph.edition];
  }

  /** Moves to the polygon that `to` is on, and returns the refs entered on the way. */
  private crossTo(to: Point, isStride: boolean): number[] {
    const start = this.polygon;
    const walked = isStride ? this.walk(to) : undefined;
    const end = walked ? (walked.at(-1) ?? start) : -1;
    const misfit = end < 0 ? Infinity : this.misfit(end, to);
    const other = misfit > LEVEL ? this.bestFit(to, misfit - LEVEL) : -1;
    let arrival = other >= 0 || misfit === Infinity ? other : end;
    let entered = walked && arrival === end ? walked : undefined;
    if (!entered && isStride && arrival >= 0) [arrival, entered] = this.wayRound(arrival, to);
    else if (this.hasStrayed && arrival >= 0 && !this.isBeside(arrival, to)) arrival = -1;
    [this.polygon, this.hasStrayed] = [arrival, arrival < 0 && (isStride || this.hasStrayed)];
    return (entered ?? (arrival < 0 || arrival === start ? [] : [arrival])).map((polygon) => this.field.refOf(polygon));
  }

  private touches(point: Point): boolean {
    if (this.polygon < 0) return false;
    const rise = point.y - this.field.closestOn(this.polygon, point).y;
    if (Math.abs(rise) <= TOUCHES.below) return true;
    const { minX, minZ, maxX, maxZ } = boxOf(this.graph.mesh, this.polygon);
    const slack = TOUCHES.perWidth * Math.max(0, maxX - minX - TOUCHES.cell, maxZ - minZ - TOUCHES.cell);
    return Math.abs(rise) <= (rise > 0 ? TOUCHES.above : TOUCHES.below) + slack;
  }

  /** The polygons entered along the straight line, seen from above; nothing if a wall is in the way. */
  private walk(to: Point): number[] | undefined {
    const entered: number[] = [];
    for (let [polygon, previous] = [this.polygon, -1]; entered.length < MOST_CROSSINGS; entered.push(polygon)) {
      if (!Number.isNaN(heightInside(this.graph.mesh, polygon, to))) return entered;
      const next = this.exit(polygon, previous, to);
      if ((next < 0 || this.field.isClosed(next)) && this.isBeside(polygon, to)) return entered;
      if (next < 0) break;
      [polygon, previous] = [next, polygon];
    }
    return undefined;
  }

  /**
   * Where a stride that has left the mesh ends, and the polygons entered. A character cuts corners that the navmesh keeps
   * clear of, so if the nearest ground is a short way round, it went that way. If not, a wall may lie between, and it keeps
   * to its own side until it sets foot on the other.
   */
  private wayRound(nearest: number, to: Point): [arrival: number, entered: number[]] {
    const { field, polygon: start, position } = this;
    const longest = groundDistance(position, to) + DETOUR;
    let best = { polygon: -1, misfit: Infinity };
    const visit = (polygon: number, walk: number): boolean => {
      const misfit = polygon === nearest ? -1 : this.misfit(polygon, to);
      if (walk <= longest && misfit < best.misfit) best = { polygon, misfit };
      return walk > longest || polygon === nearest;
    };
    const foot = field.closestOn(start, position);
    field.walkFrom(start, foot, { passes: field.walkableFrom(foot), visit });
    if (best.polygon !== nearest && this.isBeside(nearest, to)) return [nearest, [nearest]];
    return [
      best.polygon,
      best.polygon < 0 ? [] : field.search.routeTo(best.polygon).map((link) => field.targetOf(link)),
    ];
  }

  /** The neighbour whose portal `to` lies beyond and the line of travel passes through, or misses by least. */
  private exit(polygon: number, previous: number, to: Point): number {
    const { field, position } = this;
    const stride = Math.hypot(to.x - position.x, to.z - position.z);
    let best = -1;
    let smallestMiss = stride + SLACK;
    for (const link of field.linksOf(polygon)) {
      if (field.jumpOf(link) || field.targetOf(link) === previous) continue;
      const { left, right } = field.portalOf(polygon, link);
      if (leftness(left, right, to) <= 0) continue;
      const miss = Math.max(-leftness(position, to, left), leftness(position, to, right)) / stride;
      if (miss < smallestMiss) {
        best = field.targetOf(link);
        smallestMiss = miss;
      }
    }
    return best;
  }

  /** The polygon with the least misfit, if that is within `most`. */
  private bestFit(point: Point, most: number): number {
    const { field } = this;
    const reach = Math.min(most, MISFIT.below * REACH.upright);
    const polygon = this.graph.nearest(point, reach, (other) => {
      const { minX, minZ, maxX, maxZ } = boxOf(this.graph.mesh, other);
      return this.misfit(other, point, LANDING.metres + LANDING.perWidth * Math.max(maxX - minX, maxZ - minZ));
    });
    if (polygon < 0 || !field.isClosed(polygon)) return polygon;
    // Pressed against a shut door, an agent stands on the line between two polygons. From the door's it would smell both sides.
    const neighbours = field.linksOf(polygon).map((link) => field.targetOf(link));
    return neighbours.find((other) => !field.isClosed(other) && this.isBeside(other, point)) ?? polygon;
  }

  private misfit(polygon: number, point: Point, mostRise = Infinity): number {
    const { x, y, z } = this.field.closestOn(polygon, point);
    const [sideways, rise] = [Math.sqrt((x - point.x) ** 2 + (z - point.z) ** 2), point.y - y];
    if (sideways > REACH.sideways || Math.abs(rise) > Math.min(mostRise, REACH.upright)) return Infinity;
    return MISFIT.sideways * sideways + (rise < -LEVEL ? -MISFIT.below * rise : Math.abs(rise));
  }

  private isBeside(polygon: number, point: Point): boolean {
    const closest = this.field.closestOn(polygon, point);
    return Math.abs(closest.x - point.x) + Math.abs(closest.z - point.z) < SLACK;
  }
}
