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
export function blow(polygon: number, old: ScentLists, flow: Flow, mix: Mix, now: number): void {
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
  keepFootprints(polygon, old, flow, mix, now);
  mix.addDrift(old, polygon, -replaced);
  for (let link = linkStart[polygon]; entering > 0 && link < linkStart[polygon + 1]; link++) {
    mix.addDrift(old, linkTarget[link], (replaced * inflow(polygon, link, flow)) / Math.max(through, entering));
  }
}

/**
 * In still air a footprint soon lies in a haze of its own, which gives back most of what diffuses out. Wind takes the haze
 * away but must not scour the ground, so the footprint gets back what a neighbour would have given in still air.
 */
function keepFootprints(polygon: number, old: ScentLists, flow: Flow, mix: Mix, now: number): void {
  const { linkStart, linkTarget } = flow.mesh;
  for (let slot = old.first(polygon); slot < old.end(polygon); slot++) {
    if (!old.isFootprint(slot)) continue;
    const id = old.idAt(slot);
    const strength = old.strengthOf(polygon, id);
    // The haze had no time to form before the footprint's first sweep.
    const sweeps = Math.max(0, (now - old.times[slot]) / flow.period - 1);
    const shares = flow.sharesOf(polygon);
    for (let link = linkStart[polygon], nth = 0; link < linkStart[polygon + 1]; link++, nth++) {
      const missing = strength * hazeAfter(shares[nth] * sweeps) - old.strengthOf(linkTarget[link], id);
      if (missing > 0) mix.addTo(id, missing * shares[nth]);
    }
  }
}

/**
 * A neighbour's strength over a footprint's, in still air, once the shares passed to it add up to `passed`. On a grid that
 * is a ratio of Bessel functions, I₁ ÷ I₀ of 2·passed, which this follows to within 5%.
 */
function hazeAfter(passed: number): number {
  return passed / (0.25 + Math.sqrt(passed ** 2 + 0.5));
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
