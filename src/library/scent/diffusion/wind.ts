import type { ScentLists } from '../store/lists.js';
import type { WindShares } from './wind-shares.js';
import type { Flow } from './flow.js';
import type { Mix } from './mix.js';

/**
 * Call after `diffuse`. Air from upwind replaces a share of the polygon's own, and air from behind a wall is clean. The
 * result is a weighted mean, so no peak forms and nothing piles up downwind. Only drift is carried.
 */
export function blow(
  polygon: number,
  old: ScentLists,
  flow: Flow,
  windShares: WindShares,
  mix: Mix,
  now: number,
): void {
  const { linkStart, linkTarget } = flow.mesh;
  const { replaced, brought } = windShares;
  if (flow.isSheltered(polygon)) return;
  windShares.prepare(polygon);
  keepFootprints(polygon, old, flow, mix, now);
  mix.addDrift(old, polygon, -replaced[polygon]);
  for (let link = linkStart[polygon]; link < flow.mesh.linkEnd(polygon); link++) {
    if (brought[link] > 0) mix.addDrift(old, linkTarget[link], brought[link]);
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
    for (let link = linkStart[polygon]; link < flow.mesh.linkEnd(polygon); link++) {
      const share = flow.shareOf(polygon, link);
      const missing = strength * hazeAfter(share * sweeps) - old.strengthOf(linkTarget[link], id);
      if (missing > 0) mix.addTo(id, missing * share);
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
