import type { FieldView } from './field-view.js';
import { boxAround } from './graph/box-tree.js';
import { closestOn, heightOn } from './graph/geometry.js';
import type { ScentGraph } from './graph/graph.js';
import { distance, leftness, type Point } from './point.js';

/** Metres. A move longer than this in one update is a teleport, and crosses nothing on the way. */
const LONGEST_STRIDE = 12;
const MOST_CROSSINGS = 256;
/** Metres by which Detour's rounding may put an agent outside its polygon, as it does along every wall. */
const SLACK = 0.02;
/** Metres above or below a polygon within which a point is on it, whatever other floors there are. */
const LEVEL = 0.6;
/** Metres from a polygon at which a point can still be on it. On hills the ground strays far from a flat polygon. */
const REACH = { sideways: 2, upright: 5 };
/** In choosing a floor, what a metre to the side and a metre below it count for, against a metre above it. */
const MISFIT = { sideways: 4, below: 3 };

/**
 * Follows a moving point from polygon to polygon. The crowd binding does not tell an agent's polygon, and asking Detour
 * on every tick costs as much as the crowd's own step.
 */
export class Walker {
  /** −1 when off the mesh. */
  polygon = -1;
  private position: Point = { x: 0, y: 0, z: 0 };
  private graph: ScentGraph;

  constructor(private readonly field: FieldView) {
    this.graph = field.graph;
  }

  /** Returns each polygon that the move enters, however thin. */
  moveTo(to: Point): number[] {
    const { field } = this;
    if (field.graph !== this.graph) [this.graph, this.polygon] = [field.graph, -1];
    const start = this.polygon;
    const isPlaced = start >= 0 && !field.isClosed(start);
    const walked = isPlaced && distance(this.position, to) < LONGEST_STRIDE ? this.walk(to) : undefined;
    const end = walked ? (walked.at(-1) ?? start) : -1;
    const misfit = end < 0 ? Infinity : this.misfit(end, to);
    const other = misfit > LEVEL ? this.bestFit(to, misfit - LEVEL) : -1;
    this.polygon = other >= 0 || misfit === Infinity ? other : end;
    this.position = { x: to.x, y: to.y, z: to.z };
    if (walked && this.polygon === end) return walked;
    return this.polygon < 0 || this.polygon === start ? [] : [this.polygon];
  }

  /** Walks the rest of the way to the nearest jump: Detour launches an agent from up to `reach` metres short of it. */
  takeOff(reach: number): number[] {
    let nearest: Point | undefined;
    for (const { from } of this.polygon < 0 ? [] : this.graph.mesh.jumps.values()) {
      const gap = distance(from, this.position);
      if (gap <= reach) [nearest, reach] = [from, gap];
    }
    const entered = nearest ? this.moveTo(nearest) : [];
    this.polygon = -1;
    return entered;
  }

  /** The polygons entered along the straight line, seen from above; nothing if a wall is in the way. */
  private walk(to: Point): number[] | undefined {
    const entered: number[] = [];
    for (let [polygon, previous] = [this.polygon, -1]; entered.length < MOST_CROSSINGS; entered.push(polygon)) {
      if (!Number.isNaN(heightOn(this.graph.mesh, polygon, to))) return entered;
      const next = this.exit(polygon, previous, to);
      if ((next < 0 || this.field.isClosed(next)) && this.isBeside(polygon, to)) return entered;
      if (next < 0) break;
      [polygon, previous] = [next, polygon];
    }
    return undefined;
  }

  /** The neighbour whose portal `to` lies beyond and the line of travel passes through, or misses by least. */
  private exit(polygon: number, previous: number, to: Point): number {
    const { field, position } = this;
    const stride = Math.hypot(to.x - position.x, to.z - position.z);
    let best = -1;
    let leastMiss = stride + SLACK;
    for (const link of field.linksOf(polygon)) {
      if (field.jumpOf(link) || field.targetOf(link) === previous) continue;
      const { left, right } = field.portalOf(polygon, link);
      if (leftness(left, right, to) <= 0) continue;
      const miss = Math.max(-leftness(position, to, left), leftness(position, to, right)) / stride;
      if (miss < leastMiss) [best, leastMiss] = [field.targetOf(link), miss];
    }
    return best;
  }

  /** The polygon with the least misfit, if that is within `most`. */
  private bestFit(point: Point, most: number): number {
    const { field } = this;
    const reach = Math.min(most, MISFIT.below * REACH.upright);
    const polygon = this.graph.tree.least(boxAround(point), reach, (other) => this.misfit(other, point));
    if (polygon < 0 || !field.isClosed(polygon)) return polygon;
    // Pressed against a shut door, an agent stands on the line between two polygons. From the door's it would smell both sides.
    const neighbours = field.linksOf(polygon).map((link) => field.targetOf(link));
    return neighbours.find((other) => !field.isClosed(other) && this.isBeside(other, point)) ?? polygon;
  }

  private misfit(polygon: number, point: Point): number {
    const { x, y, z } = closestOn(this.graph.mesh, polygon, point);
    const [sideways, rise] = [Math.sqrt((x - point.x) ** 2 + (z - point.z) ** 2), point.y - y];
    if (sideways > REACH.sideways || Math.abs(rise) > REACH.upright) return Infinity;
    return MISFIT.sideways * sideways + (rise < -LEVEL ? -MISFIT.below * rise : Math.abs(rise));
  }

  private isBeside(polygon: number, point: Point): boolean {
    const closest = closestOn(this.graph.mesh, polygon, point);
    return Math.abs(closest.x - point.x) + Math.abs(closest.z - point.z) < SLACK;
  }
}
