// Rule: diffusion. Now and then each polygon passes a share of its scent to each neighbour.
import type { ScentLists } from '../store/lists.js';
import type { Flow } from './flow.js';
import type { Mix } from './mix.js';

/** Mixes a polygon's next list from the old lists: what its neighbours pass to it, and what it does not pass on. */
export function diffuse(polygon: number, old: ScentLists, flow: Flow, mix: Mix): void {
  const { linkStart, linkTarget } = flow.mesh;
  let kept = 1;
  for (let link = linkStart[polygon], end = flow.mesh.linkEnd(polygon); link < end; link++) {
    const share = flow.shareOf(polygon, link);
    mix.add(old, linkTarget[link], share);
    kept -= share;
  }
  mix.keep(old, polygon, kept);
}
