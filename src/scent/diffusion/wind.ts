import { isSheltered } from '../field/field-options.js';
import type { ScentLists } from '../field/lists.js';
import { cornerCount, cornerOf, portalOf } from '../graph/geometry.js';
import { JUMP } from '../graph/mesh.js';
import type { Flow } from './flow.js';
import type { Mix } from './mix.js';

/**
 * Call after `diffuse`. Air from upwind replaces a share of the polygon's own, and air from behind a wall is clean. The
 * result is a weighted mean, so no peak forms and nothing piles up downwind. Only drift is carried.
 */
export function blow(polygon: number, old: ScentLists, flow: Flow, mix: Mix): void {
  const { mesh, options } = flow;
  const { linkStart, linkTarget, areas, areaIds } = mesh;
  if (isSheltered(options, areaIds[polygon])) return;
  const shares = flow.sharesOf(polygon);
  let [kept, entering] = [1, 0];
  for (let link = linkStart[polygon]; link < linkStart[polygon + 1]; link++) {
    kept -= shares[link - linkStart[polygon]];
    entering += inflow(polygon, link, flow);
  }
  const through = throughflow(polygon, flow);
  const replaced = Math.min(kept, (through * flow.period) / areas[polygon]);
  mix.addDrift(old, polygon, -replaced);
  for (let link = linkStart[polygon]; entering > 0 && link < linkStart[polygon + 1]; link++) {
    mix.addDrift(old, linkTarget[link], (replaced * inflow(polygon, link, flow)) / Math.max(through, entering));
  }
}

/** m²/s of air that crosses a polygon: the wind's speed times the polygon's width across it. */
function throughflow(polygon: number, { mesh, options: { wind } }: Flow): number {
  let [low, high] = [Infinity, -Infinity];
  for (let corner = 0; corner < cornerCount(mesh, polygon); corner++) {
    const { x, z } = cornerOf(mesh, polygon, corner);
    low = Math.min(low, x * wind.z - z * wind.x);
    high = Math.max(high, x * wind.z - z * wind.x);
  }
  return high - low;
}

/** m²/s of air that brings scent in through one link. */
function inflow(polygon: number, link: number, flow: Flow): number {
  const { mesh, options } = flow;
  const other = mesh.linkTarget[link];
  const isOpen = flow.passes(polygon) && flow.passes(other) && !isSheltered(options, mesh.areaIds[other]);
  if (!isOpen || mesh.linkEdge[link] === JUMP) return 0;
  const { left, right } = portalOf(mesh, polygon, link);
  return Math.max(0, (right.x - left.x) * options.wind.z - (right.z - left.z) * options.wind.x);
}
