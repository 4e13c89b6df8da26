import type { Point, ScentField, ScentGraph } from 'navscent';
import { Area } from '../../level/level.js';
import { ahead, bearing, between, distance, nearest } from '../../sim/basics/space.js';

/** What diffuses between a polygon and one neighbour. */
export interface Flow {
  /** The middle of the edge that they share, and the heading that leaves across it. */
  readonly at: Point;
  readonly outward: number;
  /** Strength per second that the polygon gains by it; negative for a loss. */
  readonly gain: number;
}

/** Metres by which two edges may miss each other and still be one. */
const SAME_LINE = 0.02;

export type Edge = [from: Point, to: Point];

export function edgesOf(corners: readonly Point[]): Edge[] {
  return corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

/** The stretch of a polygon's rim along which a neighbour lies. */
function sharedEdge(graph: ScentGraph, ref: number, other: number): Edge | undefined {
  for (const [from, to] of edgesOf(graph.corners(ref))) {
    const [dx, dz] = [to.x - from.x, to.z - from.z];
    const length = Math.hypot(dx, dz);
    const shares = graph
      .corners(other)
      .filter(({ x, z }) => Math.abs((x - from.x) * dz - (z - from.z) * dx) < SAME_LINE * length)
      .map(({ x, z }) => ((x - from.x) * dx + (z - from.z) * dz) / length ** 2);
    const [start, end] = [Math.max(0, Math.min(...shares)), Math.min(1, Math.max(...shares))];
    if ((end - start) * length > SAME_LINE) return [between(from, to, start), between(from, to, end)];
  }
  return undefined;
}

/** Fick's law, which the field follows on all but slivers: diffusion × edge × difference in strength ÷ distance. */
export function flowsOf(field: ScentField, ref: number, scent: string): Flow[] {
  const { graph, options } = field;
  const passes = (one: number): boolean =>
    !isShutGateway(field, one) && options.surfaces[graph.areaId(one)]?.holds !== 0;
  const centre = graph.centre(ref);
  return graph.neighbours(ref).flatMap((other) => {
    const edge = passes(ref) && passes(other) && sharedEdge(graph, ref, other);
    if (!edge) return [];
    const slope = (field.strength(other, scent) - field.strength(ref, scent)) / distance(centre, graph.centre(other));
    const gain = (options.diffusion * distance(...edge) * slope) / graph.area(ref);
    const at = between(...edge, 0.5);
    const across = bearing(...edge) + Math.PI / 2;
    const outward =
      distance(ahead(at, across, 1), centre) > distance(ahead(at, across, -1), centre) ? across : across + Math.PI;
    return gain === 0 ? [] : [{ at, outward, gain }];
  });
}

function isShutGateway({ graph, doors }: ScentField, ref: number): boolean {
  if (graph.areaId(ref) !== Area.gate) return false;
  const placed = doors.map(({ from, to, closed }) => ({ position: between(from, to, 0.5), closed }));
  return nearest(placed, graph.centre(ref))?.closed ?? false;
}
