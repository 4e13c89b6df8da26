// The tracking experiment that docs/figures.md describes: a laid trail and a tracker that walks centre to centre.
import { ScentField, Tracker } from 'navscent';
import { graphFromNavMesh } from 'navscent/recast';
import { NavMeshQuery } from 'recast-navigation';
import { distance, lerp } from '../../src/scent/point.js';
import { Random } from '../../src/sim/random.js';
import { mainland } from './meshes.js';

const TICK = 0.25;
const PREY_SPEED = 2;
const TRACKER_SPEED = 4;
const MOST_STANDING = 120;

export const cases = {
  clean: {},
  'rested 40 s': { rest: 40 },
  'diffusion 0.2': { field: { diffusion: 0.2 } },
  '10 m gap': { gap: 10 },
  '6 m masked': { masked: 6, field: { maskingRatio: 0.02 } },
};

export function arena(navMesh) {
  const graph = graphFromNavMesh(navMesh);
  return { graph, query: new NavMeshQuery(navMesh, { maxNodes: 8192 }), refs: mainland(graph) };
}

/** Three legs between random polygons, as the polygon under the prey at each tick. */
function walk({ graph, query, refs }, random) {
  const route = [];
  let from = random.pick(refs);
  for (let leg = 0; leg < 3; leg++) {
    const to = random.pick(refs);
    const [start, end] = [graph.centre(from), graph.centre(to)];
    const { polys } = query.findPath(from, to, start, end, { maxPathPolys: 2048 });
    const straight = query.findStraightPath(start, end, polys, { maxStraightPathPoints: 4096, straightPathOptions: 2 });
    for (let at = 0; at < straight.straightPathCount - 1; at++) {
      const [a, b] = [at, at + 1].map((corner) => {
        const [x, y, z] = [0, 1, 2].map((axis) => straight.straightPath.get(corner * 3 + axis));
        return { x, y, z };
      });
      route.push({ a, b, ref: straight.straightPathRefs.get(at) });
    }
    for (const array of [polys, straight.straightPath, straight.straightPathRefs, straight.straightPathFlags]) {
      array.destroy();
    }
    from = to;
  }
  const steps = [];
  let ahead = 0;
  for (const { a, b, ref } of route) {
    const length = distance(a, b);
    for (; ahead < length; ahead += PREY_SPEED * TICK) steps.push({ ref, point: lerp(a, b, ahead / length) });
    ahead -= length;
  }
  return [...steps, { ref: from, point: graph.centre(from) }];
}

/** `castAllowance` is metres that the tracker may walk beyond twice the trail's length. */
export function hunt(place, setup, seed, { strategy = 'hound', castAllowance = 0 } = {}) {
  const { graph } = place;
  const random = new Random(seed);
  let steps;
  // A shorter trail would end inside the gap.
  do steps = walk(place, random);
  while (steps.length * PREY_SPEED * TICK < 60);

  const field = new ScentField(graph, { halfLife: 60, ...setup.field });
  const lair = steps.at(-1).ref;
  const spoilt = (at, metres) => at >= steps.length * 0.8 && at < steps.length * 0.8 + metres / (PREY_SPEED * TICK);
  const stay = (ref, seconds) => {
    for (let left = seconds; left > 0; left -= TICK) {
      field.advance(Math.min(left, TICK));
      field.deposit(ref, 'prey', 1);
    }
  };
  steps.forEach(({ ref }, at) => {
    if (setup.gap && spoilt(at, setup.gap)) field.advance(TICK);
    else stay(ref, TICK + (at === steps.length >> 1 ? (setup.rest ?? 0) : 0));
    if (setup.masked && spoilt(at, setup.masked)) field.deposit(ref, 'pepper', 500);
  });

  const tracker = new Tracker(field, 'prey', { strategy, seed });
  const length = steps.length * PREY_SPEED * TICK;
  let [here, walked, stood] = [steps[0].ref, 0, 0];
  let decision;
  while (here !== lair && stood < MOST_STANDING) {
    decision = tracker.next(here);
    if (decision.target === undefined) {
      stay(lair, 0.5);
      stood += 0.5;
      continue;
    }
    const stride = distance(graph.centre(here), graph.centre(decision.target));
    if ((walked += stride) > 2 * length + castAllowance) break;
    stay(lair, stride / TRACKER_SPEED);
    here = decision.target;
  }
  return { found: here === lair, walked, length, state: decision?.state, hidden: field.smell(lair, 'prey') === 0 };
}
