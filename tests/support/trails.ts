import { distance } from '../../src/library/scent/point.js';

/** The cells of a grid along straight legs between `[column, row]` corners. */
export function cellsAlong(width, ...corners) {
  const cells = [corners[0][1] * width + corners[0][0]];
  let [x, z] = corners[0];
  for (const [toX, toZ] of corners.slice(1)) {
    while (x !== toX || z !== toZ) {
      if (Math.abs(toX - x) >= Math.abs(toZ - z)) x += Math.sign(toX - x);
      else z += Math.sign(toZ - z);
      cells.push(z * width + x);
    }
  }
  return cells;
}

/** Walks a scent over the cells, half a second each. A cell of -1 is walked without scent. */
export function lay(field, cells, scent = 'fox') {
  for (const ref of cells) {
    field.advance(0.5);
    field.deposit(ref, scent, 1);
  }
  return cells.at(-1);
}

/** Moves a tracker centre to centre at 4 m/s. `each` runs before every decision; `until` ends it early. */
export function follow(tracker, start, { steps = 400, each = () => {}, until = () => false } = {}) {
  const { field } = tracker;
  const log = [];
  for (let here = start; log.length < steps;) {
    each(here);
    const decision = tracker.next(here);
    log.push({ here, time: field.time, ...decision });
    if (until(log.at(-1))) break;
    const next = decision.target ?? here;
    field.advance(next === here ? 0.5 : distance(field.graph.centre(here), field.graph.centre(next)) / 4);
    here = next;
  }
  return log;
}

/** Follows until the tracker stands on `lair`, where the quarry goes on leaving scent. */
export function followTo(tracker, start, lair, scent = 'fox', steps = 400) {
  return follow(tracker, start, {
    steps,
    each: () => tracker.field.deposit(lair, scent, 1),
    until: ({ here }) => here === lair,
  });
}

/** The values of one key, without repeats in a row. */
export const runsOf = (log, key) => log.map((entry) => entry[key]).filter((value, at, all) => value !== all[at - 1]);
