// Rule: diffusion. Now and then each polygon passes a share of its scent to each neighbour.
import type { ScentLists } from '../field/lists.js';
import type { Flow } from './flow.js';
import type { Mix } from './mix.js';

/** Mixes a polygon's next list from the old lists: what it does not pass on, and what its neighbours pass to it. */
export function diffuse(polygon: number, old: ScentLists, flow: Flow, mix: Mix): void {
  const { linkStart, linkTarget } = flow.mesh;
  const shares = flow.sharesOf(polygon);
  const firstLink = linkStart[polygon];
  const neighbours = linkStart[polygon + 1] - firstLink;
  let kept = 1;
  for (let nth = 0; nth < neighbours; nth++) kept -= shares[nth];
  mix.keep(old, polygon, kept);
  for (let nth = 0; nth < neighbours; nth++) mix.add(old, linkTarget[firstLink + nth], shares[nth]);
}
