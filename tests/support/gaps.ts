// The experiment on broken trails that docs/figures.md describes. Each part takes the library, so that a release can run it too.
import { NavMeshQuery } from 'recast-navigation';
import { distance, lerp } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { boxes, mainland } from './meshes.js';

const TICK = 0.25;
const STRIDE = 0.5;
const SPEED = 4;
/** Metres of trail before the gap, and after it. */
const [BEFORE, AFTER] = [25, 20];

/** 100 m square, with a trunk to every 25 m². */
export function wood(random) {
  const trunks = Array.from({ length: 400 }, () => {
    const [x, z, width] = [random.between(0, 98), random.between(0, 98), random.between(0.4, 1.6)];
    return [x, 0, z, x + width, 3, z + width];
  });
  return boxes([[0, -1, 0, 100, 0, 100], ...trunks]);
}

/** Nine by nine rooms of 8 m. Two walls in three have a doorway. */
export function warren(random) {
  const walls = [];
  for (let line = 8; line < 72; line += 8) {
    for (let from = 0; from < 72; from += 8) {
      for (const isAcross of [false, true]) {
        const door = random.next() < 2 / 3 ? from + random.between(1, 4.5) : undefined;
        // prettier-ignore
        const parts = door ? [[from, door], [door + 2.5, from + 8]] : [[from, from + 8]];
        for (const [a, b] of parts)
          walls.push(isAcross ? [a, 0, line, b, 3, line + 0.4] : [line, 0, a, line + 0.4, 3, b]);
      }
    }
  }
  return boxes([[0, -1, 0, 72, 0, 72], ...walls]);
}

/** A point for every stride along some corners. */
function strides(corners) {
  const points = [];
  let ahead = 0;
  corners.slice(1).forEach((to, leg) => {
    const metres = distance(corners[leg], to);
    for (; ahead < metres; ahead += STRIDE) points.push(lerp(corners[leg], to, ahead / metres));
    ahead -= metres;
  });
  return points;
}

/** Routes over open ground 160 m wide: straight, but for one bend of up to `degrees` somewhere in the gap. */
export const bending = (degrees) => (gap, random) => {
  const on = ({ x, z }, bearing, metres) => ({
    x: x + Math.sin(bearing) * metres,
    y: 0.2,
    z: z + Math.cos(bearing) * metres,
  });
  const bend = { x: random.between(78, 82), y: 0.2, z: random.between(78, 82) };
  const [bearing, into] = [random.between(0, 2 * Math.PI), random.between(0, gap)];
  const turn = (random.between(-degrees, degrees) * Math.PI) / 180;
  return strides([on(bend, bearing, -BEFORE - into), bend, on(bend, bearing + turn, gap - into + AFTER)]);
};

/** Routes over a navmesh: the shortest ways from one random spot to the next. */
export function wandering(navMesh, graph) {
  const [query, refs] = [new NavMeshQuery(navMesh, { maxNodes: 8192 }), mainland(graph)];
  return (gap, random) => {
    const [corners, length] = [[graph.centre(random.pick(refs))], (BEFORE + gap + AFTER) / STRIDE];
    while (strides(corners).length < length)
      corners.push(...query.computePath(corners.at(-1), graph.centre(random.pick(refs))).path.slice(1));
    return strides(corners)
      .slice(0, length)
      .map((point) => query.findClosestPoint(point, { halfExtents: { x: 1, y: 4, z: 1 } }).point);
  };
}

/** Seconds from the first cast until some hound follows a footprint from past the gap, or `Infinity` after `limit`. */
export function timeToRecover(
  { Pack, ScentField, Tracker, Trail },
  graph,
  routeOf,
  gap,
  seed,
  { hounds = 1, limit = 30 } = {},
) {
  const route = routeOf(gap, new Random(seed));
  const field = new ScentField(graph, { halfLife: 300 });
  const trail = new Trail(field, 'prey');
  let resumedAt;
  route.forEach((point, stride) => {
    field.advance(TICK);
    const isPast = stride * STRIDE >= BEFORE + gap;
    if (isPast) resumedAt ??= field.time;
    trail.strength = isPast || stride * STRIDE < BEFORE ? 1 : 0;
    trail.moveTo(point);
  });
  const { members } = new Pack(
    Array.from({ length: hounds }, (_, at) => new Tracker(field, 'prey', { seed: seed + at })),
  );
  const places = members.map((_, at) => route[4 * at]);
  for (let lostAt = field.time + 60, isLost = false; field.time - lostAt <= limit; field.advance(TICK)) {
    trail.moveTo(route.at(-1));
    for (const [at, member] of members.entries()) {
      const { state, point = places[at], pace, smelled } = member.nextAt(places[at]);
      if (state === 'casting' && !isLost) [lostAt, isLost] = [field.time, true];
      if (smelled.some(({ age }) => age !== null && field.time - age >= resumedAt))
        return Math.max(0, field.time - lostAt);
      places[at] = lerp(places[at], point, Math.min(1, (SPEED * TICK * pace) / (distance(places[at], point) || 1)));
    }
  }
  return Infinity;
}

/** Seconds until a hound that starts at a random spot meets a trail, or `Infinity` after `limit`. */
export function timeToFind({ ScentField, Tracker, Trail }, graph, routeOf, seed, limit = 60) {
  const random = new Random(seed);
  const field = new ScentField(graph, { halfLife: 300 });
  const trail = new Trail(field, 'prey');
  for (const point of routeOf(0, random)) {
    field.advance(TICK);
    trail.moveTo(point);
  }
  const [tracker, start] = [new Tracker(field, 'prey', { seed }), field.time];
  for (let at = routeOf(30, random)[0]; field.time - start <= limit; field.advance(TICK)) {
    const { state, point = at, pace } = tracker.nextAt(at);
    if (state !== 'searching') return field.time - start;
    at = lerp(at, point, Math.min(1, (SPEED * TICK * pace) / (distance(at, point) || 1)));
  }
  return Infinity;
}
