// The tracking experiment that docs/figures.md describes: a laid trail and a tracker that walks centre to centre.
import { ScentField, Tracker, Trail } from 'navscent';
import { graphFromNavMesh } from 'navscent/recast';
import { NavMeshQuery } from 'recast-navigation';
import { distance, lerp } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { mainland } from './meshes.js';

const TICK = 0.25;
const PREY_SPEED = 2;
const STRIDE = PREY_SPEED * TICK;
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

/** Three legs between random polygons, in steps of at most one tick. */
function walk({ graph, query, refs }, random, patchy) {
  const route = [];
  let from = random.pick(refs);
  for (let leg = 0; leg < 3; leg++) {
    const to = random.pick(refs);
    const [start, end] = [graph.centre(from), graph.centre(to)];
    const { polys } = query.findPath(from, to, start, end, { maxPathPolys: 2048 });
    const straight = query.findStraightPath(start, end, polys, { maxStraightPathPoints: 4096, straightPathOptions: 2 });
    // The path turns on corners, so it crosses some polygons of its corridor in no distance at all.
    const metresOn = new Map(Array.from(polys.toTypedArray(), (ref) => [ref, 0]));
    for (let at = 0; at < straight.straightPathCount - 1; at++) {
      const [a, b] = [at, at + 1].map((corner) => {
        const [x, y, z] = [0, 1, 2].map((axis) => straight.straightPath.get(corner * 3 + axis));
        return { x, y, z };
      });
      const ref = straight.straightPathRefs.get(at);
      metresOn.set(ref, metresOn.get(ref) + distance(a, b));
    }
    for (const [ref, metres] of metresOn) route.push({ ref, metres });
    for (const array of [polys, straight.straightPath, straight.straightPathRefs, straight.straightPathFlags]) {
      array.destroy();
    }
    from = to;
  }
  const steps = [];
  let ahead = 0;
  for (const { metres, ref } of route) {
    if (patchy) for (ahead -= metres; ahead < 0; ahead += STRIDE) steps.push({ ref, metres: STRIDE });
    else
      for (let left = Math.max(metres, 0.01); left > 0; left -= STRIDE)
        steps.push({ ref, metres: Math.min(left, STRIDE) });
  }
  return [...steps, { ref: from, metres: STRIDE }];
}

/** A `patchy` trail has scent only where the prey was at each tick, so it skips slivers and cut corners. */
export function hunt(place, setup, seed, { strategy = 'hound', patchy = false } = {}) {
  const { graph } = place;
  const random = new Random(seed);
  let [steps, length] = [[], 0];
  // A shorter trail would end inside the gap.
  while (length < 60) {
    steps = walk(place, random, patchy);
    length = steps.reduce((sum, { metres }) => sum + metres, 0);
  }

  const field = new ScentField(graph, { halfLife: 60, ...setup.field });
  const lair = steps.at(-1).ref;
  const stay = (ref, seconds) => {
    for (let left = seconds; left > 0; left -= TICK) {
      field.advance(Math.min(left, TICK));
      field.deposit(ref, 'prey', 1);
    }
  };
  let laid = 0;
  const isSpoilt = (metres = 0) => laid >= length * 0.8 && laid < length * 0.8 + metres;
  steps.forEach(({ ref, metres }, at) => {
    if (isSpoilt(setup.gap)) field.advance(metres / PREY_SPEED);
    else stay(ref, metres / PREY_SPEED + (at === steps.length >> 1 ? (setup.rest ?? 0) : 0));
    if (isSpoilt(setup.masked)) field.deposit(ref, 'pepper', 500);
    laid += metres;
  });

  const tracker = new Tracker(field, 'prey', { strategy, seed });
  let [here, walked, stood] = [steps[0].ref, 0, 0];
  while (here !== lair && stood < MOST_STANDING) {
    const decision = tracker.next(here);
    if (decision.target === undefined) {
      stay(lair, 0.5);
      stood += 0.5;
      continue;
    }
    const stride = distance(graph.centre(here), graph.centre(decision.target));
    if ((walked += stride) > 2 * length) break;
    stay(lair, stride / TRACKER_SPEED);
    here = decision.target;
  }
  return here === lair;
}

/**
 * On open ground 160 m wide, prey walks 30 m in a straight line, leaves no scent for `gap` metres, and walks 20 m more.
 * Whether a lone hound that runs where it is told gets to its polygon before giving up.
 */
export function crossesGap(graph, gap, seed) {
  const random = new Random(seed);
  const [heading, x, z] = [random.between(0, 2 * Math.PI), random.between(78, 82), random.between(78, 82)];
  const along = (metres) => ({
    x: x + Math.sin(heading) * (metres - 40),
    y: 0.2,
    z: z + Math.cos(heading) * (metres - 40),
  });
  const field = new ScentField(graph);
  const trail = new Trail(field, 'prey');
  for (let metres = 0; metres <= 50 + gap; metres += STRIDE) {
    field.advance(TICK);
    trail.strength = metres < 30 || metres >= 30 + gap ? 1 : 0;
    trail.moveTo(along(metres));
  }
  const [tracker, lair] = [new Tracker(field, 'prey', { seed }), along(50 + gap)];
  for (let at = along(0); graph.locate(at) !== trail.ref; trail.moveTo(lair)) {
    const { state, point = at, pace } = tracker.nextAt(at);
    if (state === 'gave-up' || field.time > 900) return false;
    at = lerp(at, point, Math.min(1, (TRACKER_SPEED * TICK * pace) / (distance(at, point) || 1)));
    field.advance(TICK);
  }
  return true;
}
