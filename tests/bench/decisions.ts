import { median } from '../../src/demo/sim/trials/summary.js';
import { gridSoup } from '../support/grid.js';
import { bayFromPen } from '../support/pen.js';
import { cellsAlong, lay } from '../support/trails.js';

const WIDTH = 317;
const CALLS = 240;

/** Returns a function that moves a lone hound on by one polygon, along a trail of some length and past its end. */
function loneHound({ ScentField, Tracker }, graph, cells) {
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

/** The same for one that is told of a quarry inside a shut pen, far off. */
function hintedHound({ ScentField, Tracker }, graph) {
  const field = new ScentField(graph);
  const pen = cellsAlong(WIDTH, [150, 150], [158, 150], [158, 158], [150, 158], [150, 150]);
  for (const ref of pen) field.setClosed(ref, true);
  const tracker = new Tracker(field, 'fox');
  let here = 120 * WIDTH + 120;
  return (decide) => {
    field.advance(0.5);
    tracker.hint(graph.centre(154 * WIDTH + 154));
    here = decide(() => tracker.next(here)).target ?? here;
  };
}

function huntsOf(library, size) {
  const { positions, polygons } = gridSoup(WIDTH, WIDTH, size);
  const graph = library.graphFromPolygons(positions, polygons);
  return Object.entries({
    'on a trail': () => loneHound(library, graph, 260),
    'a bay from a shut pen': () => bayFromPen(graph, WIDTH, library),
    'a long cast': () => loneHound(library, graph, 20),
    'a long search': () => loneHound(library, graph, 0),
    ...(library.Tracker.prototype.hint && { 'a hint out of reach': () => hintedHound(library, graph) }),
  }).map(([name, start]) => ({ name, start, quickest: Array(CALLS).fill(Infinity) }));
}

/**
 * For each library, the milliseconds of `Tracker.next` on 100,000 polygons: the median on a trail, and the worst in harder
 * spots. Each hunt is the same in every round, and each call counts at its quickest, which leaves out stalls of the machine.
 */
export function decisionCosts(libraries, size, rounds) {
  const hunts = libraries.map((library) => huntsOf(library, size));
  for (let round = 0; round < 3 * rounds; round++) {
    for (const { start, quickest } of hunts.flat()) {
      const step = start();
      for (let call = 0; call < CALLS; call++) {
        step((next) => {
          const started = performance.now();
          const decision = next();
          quickest[call] = Math.min(quickest[call], performance.now() - started);
          return decision;
        });
      }
    }
  }
  return hunts.map(([trail, ...harder]) => ({
    [trail.name]: median(trail.quickest),
    ...Object.fromEntries(harder.map(({ name, quickest }) => [name, Math.max(...quickest)])),
  }));
}
