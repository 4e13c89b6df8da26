import * as navscent from 'navscent';
import { cellsAlong, lay } from './trails.js';

/**
 * On a square grid `width` cells across: one hound bays on a trail inside a shut pen, and a packmate hears it from
 * outside. Returns a function that moves both on, and hands the packmate's call of `next` to `decide`.
 */
export function bayFromPen(graph, width, { Pack, ScentField, Tracker } = navscent) {
  const field = new ScentField(graph);
  const middle = width >> 1;
  const at = (x, z) => (middle + z) * width + middle + x;
  for (let along = -4; along <= 4; along++) {
    for (const side of [-4, 4]) for (const ref of [at(along, side), at(side, along)]) field.setClosed(ref, true);
  }
  const lap = cellsAlong(
    width,
    ...[
      [-3, -3],
      [3, -3],
      [3, 3],
      [-3, 3],
      [-3, -2],
    ].map(([x, z]) => [middle + x, middle + z]),
  );
  const [inside, outside] = new Pack([1, 2].map((seed) => new Tracker(field, 'fox', { seed }))).members;
  let [step, here] = [0, at(10, 0)];
  return (decide) => {
    lay(field, [lap[(step + 2) % lap.length]]);
    inside.next(lap[step++ % lap.length]);
    const decision = decide(() => outside.next(here));
    here = decision.target ?? here;
    return decision;
  };
}
