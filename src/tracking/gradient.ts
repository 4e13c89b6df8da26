import { strongest } from './nose.js';
import { hiddenBecause, type Move, type Situation } from './situation.js';
import { steerThrough } from './steering.js';

/** The plain rule: go to the strongest neighbour, but not back where you came from unless nothing else smells. */
export function gradientMove({ store, memory, here, readings, passes }: Situation): Move {
  const { mesh } = store.graph;
  const linkTo = new Map<number, number>();
  for (let link = mesh.linkStart[here]; link < mesh.linkStart[here + 1]; link++) {
    if (passes(here, link) && !linkTo.has(mesh.linkTarget[link])) linkTo.set(mesh.linkTarget[link], link);
  }
  const onward = strongest(readings, ({ polygon }) => polygon !== memory.previous && linkTo.has(polygon));
  const best = onward ?? strongest(readings, ({ polygon }) => linkTo.has(polygon));
  const link = best && linkTo.get(best.polygon);
  if (link === undefined) {
    const smellsHere = readings[0].strength > 0;
    memory.state = smellsHere ? 'at-source' : 'searching';
    if (!smellsHere) memory.scent = undefined;
    return { reason: hiddenBecause(readings) ?? (smellsHere ? 'scent starts here' : 'no scent') };
  }
  memory.state = 'tracking';
  return {
    reason: onward ? 'strongest neighbour' : 'dead end',
    step: { link, point: steerThrough(mesh, here, link) },
  };
}
