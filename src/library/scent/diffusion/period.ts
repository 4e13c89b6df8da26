import type { Mesh } from '../graph/mesh.js';

/** Seconds between sweeps, unless diffusion is too quick for it. */
const USUAL_PERIOD = 0.5;
/** Where a polygon of average size would pass each neighbour less than `LITTLE` of its scent in this long, it serves. */
const LONG_PERIOD = 1;
const LITTLE = 0.03;
/** The most that a small square may pass each neighbour in one sweep, which is short of the cap that keeps it stable. */
const MOST_SHARE = 0.16;
const MOST_SUBSTEPS = 64;
/** The share of polygons that may lie in finer ground than the period allows for. Every mesh has a few such nooks. */
const NOOKS = 0.04;

/** How fine a mesh is. */
export interface Grain {
  readonly meanArea: number;
  /** Metres: the side of squares that are as hard to keep stable as its finest ground, and at most 1. */
  readonly side: number;
}

export function grainOf(mesh: Mesh, conductance: Float32Array): Grain {
  const { size, areas, linkStart, linkCounts, linkTarget } = mesh;
  const sides = areas.map((area, polygon) => {
    if (!mesh.has(polygon)) return 1;
    let widest = 0;
    for (let link = linkStart[polygon]; link < mesh.linkEnd(polygon); link++)
      widest = Math.max(widest, conductance[link]);
    // A square shares its area among four links and itself.
    return Math.min(1, Math.sqrt((5 * area) / ((linkCounts[polygon] + 1) * widest)));
  });
  // A sliver among larger polygons is not fine ground.
  const withNeighbours = sides.map((side, polygon) => {
    for (let link = linkStart[polygon]; link < mesh.linkEnd(polygon); link++)
      side = Math.max(side, sides[linkTarget[link]]);
    return side;
  });
  const fine = withNeighbours.filter((side) => side < 0.99).sort();
  return {
    meanArea: areas.reduce((sum, area) => sum + area, 0) / (size || 1),
    side: fine[Math.floor(NOOKS * size)] ?? 1,
  };
}

export function periodOf(diffusion: number, { meanArea, side }: Grain): number {
  // Per second: the share that one of those squares passes each neighbour.
  const passed = diffusion / side ** 2;
  const isSlow = (diffusion * LONG_PERIOD) / meanArea < LITTLE;
  if (isSlow && (side === 1 || passed * LONG_PERIOD < MOST_SHARE)) return LONG_PERIOD;
  return USUAL_PERIOD / Math.min(MOST_SUBSTEPS, Math.ceil(USUAL_PERIOD * (passed / MOST_SHARE)) || 1);
}
