import type { Point, ScentGraph } from 'navscent';
import { minBy } from '../sim/basics/space.js';
import type { WorldView } from '../sim/view.js';
import type { Lens, Ray } from './camera/lens.js';
import { bodySize } from './figures/breeds.js';
import type { Frame } from './frame.js';
import { distanceToBox, pointAlong, type LevelPicker } from './level-picker.js';
import type { Pick } from './stage-api.js';

export const nothingPicked: Pick = {
  surface: undefined,
  ground: undefined,
  animal: undefined,
  source: undefined,
  gate: undefined,
  crate: undefined,
};

/** CSS pixels within which even a distant thing is hit. */
const LEAST_REACH = 11;

function indexOfLeast<T>(items: readonly T[], score: (item: T) => number): number | undefined {
  return minBy(items.keys(), (index) => score(items[index]));
}

/** The point itself if it lies over the polygon, or else the nearest just inside its edge. */
function ontoPolygon(graph: ScentGraph, ref: number, point: Point, tolerance: number): Point {
  const corners = graph.corners(ref);
  const centre = graph.centre(ref);
  const edges = corners.map((a, i) => {
    const b = corners[(i + 1) % corners.length];
    const [dx, dz] = [b.x - a.x, b.z - a.z];
    const t = Math.min(1, Math.max(0, ((point.x - a.x) * dx + (point.z - a.z) * dz) / (dx * dx + dz * dz || 1)));
    const nearest = { x: a.x + dx * t, y: a.y + (b.y - a.y) * t, z: a.z + dz * t };
    return { nearest, side: (point.x - a.x) * dz - (point.z - a.z) * dx };
  });
  if (edges.every(({ side }) => side >= 0) || edges.every(({ side }) => side <= 0)) {
    const level = Math.abs(point.y - centre.y) < tolerance + Math.sqrt(graph.area(ref)) / 2;
    return level ? point : { ...point, y: centre.y };
  }
  const { nearest } =
    minBy(edges, (edge) => Math.hypot(edge.nearest.x - point.x, edge.nearest.z - point.z)) ?? edges[0];
  const inward = Math.min(1, 0.05 / Math.hypot(centre.x - nearest.x, centre.z - nearest.z));
  return {
    x: nearest.x + (centre.x - nearest.x) * inward,
    y: nearest.y,
    z: nearest.z + (centre.z - nearest.z) * inward,
  };
}

/** Passes over stray patches of navmesh, such as the top of a rock, when the hunting ground is close by. */
export function groundNear({ field: { graph }, huntingGround }: WorldView, hit: Point, unit: number): Pick['ground'] {
  const found = [0, 1.5, 3].flatMap((drop) => graph.locate({ ...hit, y: hit.y - drop * unit }, 6 * unit) ?? []);
  const ref = found.find((other) => huntingGround.includes(other)) ?? found.at(0);
  return ref === undefined ? undefined : { ref, point: ontoPolygon(graph, ref, hit, 0.5 * unit) };
}

function boxDistance(ray: Ray, from: Point, to: Point, margin: number, height: number): number {
  return distanceToBox(ray, {
    min: [Math.min(from.x, to.x) - margin, from.y, Math.min(from.z, to.z) - margin],
    max: [Math.max(from.x, to.x) + margin, from.y + height, Math.max(from.z, to.z) + margin],
  });
}

export function pickAt(x: number, y: number, lens: Lens, frame: Frame, level: LevelPicker): Pick {
  const { world, animals, unit, view } = frame;
  const ray = lens.ray(x, y);
  const metres = level.cast(ray, view.cutHeight);
  const pixelsFrom = (foot: Point, size: number): number => {
    const at = lens.project({ ...foot, y: foot.y + size / 2 });
    const pixels = at ? Math.hypot(at.x - x, at.y - y) : Infinity;
    return foot.y <= view.cutHeight && pixels <= Math.max(LEAST_REACH, size / lens.pixelAt(foot)) ? pixels : Infinity;
  };
  const animal = minBy(animals, (placed) =>
    pixelsFrom(placed.position, 0.75 * bodySize[placed.animal.species] * placed.scale),
  );
  const source = minBy(world.sources, ({ position }) => pixelsFrom(position, 1.2 * unit));
  const surface = metres < Infinity ? pointAlong(ray, metres) : undefined;
  return {
    surface,
    ground: surface && groundNear(world, surface, unit),
    animal: animal?.animal.id,
    source: source?.id,
    gate: indexOfLeast(world.gates, ({ from, to }) => boxDistance(ray, from, to, 0.8, 1.7)),
    crate: indexOfLeast(world.crates, ({ position, size }) =>
      position.y > view.cutHeight ? Infinity : boxDistance(ray, position, position, size / 2, size),
    ),
  };
}
