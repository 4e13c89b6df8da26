import type { ScentLists } from '../field/lists.js';
import { EDGE_STEPS, JUMP } from '../graph/mesh.js';
import type { Flow } from './flow.js';
import type { Mix } from './mix.js';

/** By link of the polygon in hand; kept, so that a sweep allocates nothing. */
const inflows: number[] = [];

/**
 * Call after `diffuse`. Air from upwind replaces a share of the polygon's own, and air from behind a wall is clean. The
 * result is a weighted mean, so no peak forms and nothing piles up downwind. Only drift is carried.
 */
export function blow(polygon: number, old: ScentLists, flow: Flow, mix: Mix, now: number): void {
  const { linkStart, linkTarget, areas } = flow.mesh;
  if (flow.isSheltered(polygon)) return;
  const shares = flow.sharesOf(polygon);
  let kept = 1;
  let entering = 0;
  for (let link = linkStart[polygon], nth = 0; link < linkStart[polygon + 1]; link++, nth++) {
    kept -= shares[nth];
    entering += inflows[nth] = inflow(polygon, link, flow);
  }
  const through = throughflow(polygon, flow);
  const replaced = Math.min(kept, (through * flow.period) / areas[polygon]);
  keepFootprints(polygon, old, flow, mix, now);
  mix.addDrift(old, polygon, -replaced);
  for (let link = linkStart[polygon], nth = 0; link < linkStart[polygon + 1]; link++, nth++) {
    if (inflows[nth] > 0) mix.addDrift(old, linkTarget[link], (replaced * inflows[nth]) / Math.max(through, entering));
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
function throughflow(polygon: number, flow: Flow): number {
  const { cornerStart } = flow.mesh;
  let low = Infinity;
  let high = -Infinity;
  for (let corner = cornerStart[polygon]; corner < cornerStart[polygon + 1]; corner++) {
    const across = acrossWind(corner, flow);
    if (across < low) low = across;
    if (across > high) high = across;
  }
  return high - low;
}

/** m²/s of air that brings scent in through one link. */
function inflow(polygon: number, link: number, flow: Flow): number {
  const { cornerStart, cornerVertex, vertices, centres, linkTarget, linkEdge, linkFrom, linkTo } = flow.mesh;
  const other = linkTarget[link];
  if (linkEdge[link] === JUMP || !flow.passes(polygon) || !flow.passes(other) || flow.isSheltered(other)) return 0;
  const corner = cornerStart[polygon] + linkEdge[link];
  const next = corner + 1 < cornerStart[polygon + 1] ? corner + 1 : cornerStart[polygon];
  const a = cornerVertex[corner] * 3;
  const b = cornerVertex[next] * 3;
  // The wind enters where it crosses the edge towards the side that the centre is on.
  const side =
    (vertices[b] - vertices[a]) * (centres[polygon * 3 + 2] - vertices[a + 2]) -
    (vertices[b + 2] - vertices[a + 2]) * (centres[polygon * 3] - vertices[a]);
  const inward = (acrossWind(next, flow) - acrossWind(corner, flow)) * Math.sign(side);
  return inward > 0 ? (inward * (linkTo[link] - linkFrom[link])) / EDGE_STEPS : 0;
}

/** A corner's place across the wind, in metres, times the wind's speed. */
function acrossWind(corner: number, { mesh: { cornerVertex, vertices }, options: { wind } }: Flow): number {
  return vertices[cornerVertex[corner] * 3] * wind.z - vertices[cornerVertex[corner] * 3 + 2] * wind.x;
}
