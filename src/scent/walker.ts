import type { FieldView } from './field-view.js';
import { closestOn, contains, portalOf } from './graph/geometry.js';
import type { ScentGraph } from './graph/graph.js';
import { JUMP, type Mesh } from './graph/mesh.js';
import { distance, leftness, type Point } from './point.js';

/** Metres. A move longer than this in one update is a teleport, and crosses nothing on the way. */
const LONGEST_STRIDE = 12;
/** Metres. On hills an agent can stand this far above the flat polygon that it is on. */
const REACH = 5;
const MOST_CROSSINGS = 64;
/** Metres by which Detour's rounding may put an agent outside its polygon, as it does along every wall. */
const SLACK = 0.02;

/**
 * Follows a moving point from polygon to polygon. The crowd binding does not tell an agent's polygon, and asking Detour
 * on every tick costs as much as the crowd's own step.
 */
export class Walker {
  /** −1 when off the mesh. */
  polygon = -1;
  readonly position = { x: 0, y: 0, z: 0 };
  private graph: ScentGraph | undefined;

  /** Calls `enter` for each polygon that the move enters, however thin. */
  moveTo(field: FieldView, to: Point, enter: (polygon: number) => void): void {
    const { position } = this;
    const { graph } = field;
    if (graph !== this.graph) this.polygon = -1;
    this.graph = graph;
    const isPlaced = this.polygon >= 0 && !field.isClosed(this.polygon);
    if (isPlaced && to.x === position.x && to.z === position.z && to.y === position.y) return;
    const stays = isPlaced && Math.abs(to.y - position.y) < 1 && contains(graph.mesh, this.polygon, to);
    if (!stays && !(isPlaced && distance(position, to) < LONGEST_STRIDE && this.cross(field, to, enter))) {
      const found = outsideOfClosed(field, graph.nearest(to, REACH), to);
      if (found >= 0 && found !== this.polygon) enter(found);
      this.polygon = found;
    }
    position.x = to.x;
    position.y = to.y;
    position.z = to.z;
  }

  /** Walks the rest of the way to the nearest jump: Detour launches an agent from up to `reach` metres short of it. */
  takeOff(field: FieldView, reach: number, enter: (polygon: number) => void): void {
    if (this.polygon < 0) return;
    let nearest: Point | undefined;
    for (const { from } of field.graph.mesh.jumps.values()) {
      const gap = distance(from, this.position);
      if (gap <= reach) [nearest, reach] = [from, gap];
    }
    if (nearest) this.moveTo(field, nearest, enter);
    this.polygon = -1;
  }

  /** Walks through portals along the straight line; false if that does not end at `to`. */
  private cross(field: FieldView, to: Point, enter: (polygon: number) => void): boolean {
    const { mesh } = field.graph;
    let previous = -1;
    for (let crossings = 0; crossings < MOST_CROSSINGS; crossings++) {
      const next = this.exit(mesh, to, previous);
      if (next < 0) return Math.abs(to.y - this.position.y) < 1 && isBeside(mesh, this.polygon, to);
      if (field.isClosed(next) && isBeside(mesh, this.polygon, to)) return true;
      previous = this.polygon;
      enter((this.polygon = next));
      if (contains(mesh, next, to)) return true;
    }
    return false;
  }

  /** The neighbour whose portal `to` lies beyond and the line of travel passes through, or misses by least. */
  private exit(mesh: Mesh, to: Point, previous: number): number {
    const { polygon, position } = this;
    const stride = Math.hypot(to.x - position.x, to.z - position.z);
    let best = -1;
    let leastMiss = stride + SLACK;
    for (let link = mesh.linkStart[polygon]; link < mesh.linkStart[polygon + 1]; link++) {
      if (mesh.linkEdge[link] === JUMP || mesh.linkTarget[link] === previous) continue;
      const { left, right } = portalOf(mesh, polygon, link);
      if (leftness(left, right, to) <= 0) continue;
      const miss = Math.max(-leftness(position, to, left), leftness(position, to, right)) / stride;
      if (miss < leastMiss) [best, leastMiss] = [mesh.linkTarget[link], miss];
    }
    return best;
  }
}

/** Pressed against a shut door, an agent stands on the line between two polygons. From the door's it would smell both sides. */
function outsideOfClosed(field: FieldView, polygon: number, point: Point): number {
  if (polygon < 0 || !field.isClosed(polygon)) return polygon;
  const { mesh } = field.graph;
  const neighbours = mesh.linkTarget.subarray(mesh.linkStart[polygon], mesh.linkStart[polygon + 1]);
  return neighbours.find((other) => !field.isClosed(other) && isBeside(mesh, other, point)) ?? polygon;
}

function isBeside(mesh: Mesh, polygon: number, point: Point): boolean {
  const closest = closestOn(mesh, polygon, point);
  return Math.abs(closest.x - point.x) + Math.abs(closest.z - point.z) < SLACK;
}
