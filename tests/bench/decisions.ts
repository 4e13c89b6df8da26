import { ScentField, Tracker } from 'navscent';
import { median } from '../../src/demo/sim/trials/summary.js';
import { grid } from '../support/grid.js';
import { bayFromPen } from '../support/pen.js';
import { cellsAlong, lay } from '../support/trails.js';

const WIDTH = 317;
const CALLS = 240;

/** Returns a function that moves a lone hound on by one polygon, along a trail of some length and past its end. */
function loneHound(graph, cells) {
  const field = new ScentField(graph, { halfLife: Infinity });
  const trail = cellsAlong(WIDTH, [30, 158], [30 + cells, 158]);
  lay(field, trail);
  const tracker = new Tracker(field, cells > 0 ? 'fox' : 'hare');
  let [here] = trail;
  return (decide) => {
    field.advance(0.5);
    here = decide(() => tracker.next(here)).target ?? here;
  };
}

/**
 * Milliseconds of `Tracker.next` on 100,000 polygons: the median on a trail, and the worst in harder spots. Each hunt is
 * the same in every round, and each call counts at its quickest, which leaves out stalls of the machine.
 */
export function decisionCosts(size, rounds) {
  const graph = grid(WIDTH, WIDTH, size);
  const hunts = {
    ordinary: () => loneHound(graph, 260),
    'a bay from a shut pen': () => bayFromPen(graph, WIDTH),
    'a long cast': () => loneHound(graph, 20),
    'a long search': () => loneHound(graph, 0),
  };
  const quickest = Object.fromEntries(Object.keys(hunts).map((name) => [name, Array(CALLS).fill(Infinity)]));
  for (let round = 0; round < 3 * rounds; round++) {
    for (const [name, start] of Object.entries(hunts)) {
      const step = start();
      for (let call = 0; call < CALLS; call++) {
        step((next) => {
          const started = performance.now();
          const decision = next();
          quickest[name][call] = Math.min(quickest[name][call], performance.now() - started);
          return decision;
        });
      }
    }
  }
  const worst = Object.entries(quickest).map(([name, times]) => [name, Math.max(...times)]);
  return { ...Object.fromEntries(worst), ordinary: median(quickest.ordinary) };
}
