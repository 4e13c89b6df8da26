// The experiment on reading trails that docs/figures.md describes.
import { ScentField, Trail } from 'navscent';
import { Crowd } from 'recast-navigation';
import { closestOnSegment, distance, lerp } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';

const TICK = 1 / 30;
const DEGREES = 180 / Math.PI;

const bearingOf = (from, to) => Math.atan2(to.x - from.x, to.z - from.z);
const turnBetween = (a, b) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b))) * DEGREES;
const flat = (point) => ({ ...point, y: 0 });

/** Metres from a point to a path, seen from above. */
export const offPath = (path, point) =>
  Math.min(...path.slice(1).map((to, leg) => distance(flat(point), flat(closestOnSegment(path[leg], to, point)))));

/** A field with the trail of one who is at each point of `path` in turn, a tick apart. */
export function laidAlong(graph, path, options = { diffusion: 0.1 }) {
  const field = new ScentField(graph, options);
  const trail = new Trail(field, 'player');
  for (const point of path) {
    field.advance(TICK);
    trail.moveTo(point);
  }
  return field;
}

/** A tick at a time along straight legs, at 3 m/s. */
export function walk(...corners) {
  const points = corners.map(([x, z, y = 0]) => ({ x, y, z }));
  return points.slice(1).flatMap((to, leg) => {
    const ticks = Math.ceil(distance(points[leg], to) / (3 * TICK));
    return Array.from({ length: ticks }, (_, tick) => lerp(points[leg], to, (tick + 1) / ticks));
  });
}

/** Where a crowd agent is on each tick of a walk between two random spots of a `huntingGround`. */
export function randomWalk({ navMesh, query, cells, refs }, seed) {
  const random = new Random(seed);
  const [start, goal] = [0, 1].map(() => {
    const ref = random.pick(refs);
    return query.findClosestPoint(lerp(cells.centre(ref), random.pick(cells.corners(ref)), random.next() * 0.9)).point;
  });
  const crowd = new Crowd(navMesh, { maxAgents: 1, maxAgentRadius: 0.6 });
  const player = crowd.addAgent(start, { radius: 0.4, maxSpeed: 3 });
  player.requestMoveTarget(goal);
  const path = [start, start];
  while (path.length < 60 / TICK && distance(path.at(-1), goal) > 0.4) {
    crowd.update(TICK);
    path.push(player.position());
  }
  crowd.destroy();
  return path;
}

/** How well the field gives back a path: metres of each point from it, degrees of each direction and of each bend. */
export function readBack(graph, path) {
  const field = laidAlong(graph, path);
  const line = field.trail(path[0], 'player').map(({ point }) => point);
  const bearings = line.slice(1).map((to, leg) => bearingOf(line[leg], to));
  const errors = path.flatMap((point, tick) => {
    if (tick % 10 !== 9 || tick + 1 === path.length) return [];
    const { direction } = field.sample(point, 'player');
    return turnBetween(Math.atan2(direction.x, direction.z), bearingOf(path[tick - 1], path[tick + 1]));
  });
  return {
    strays: line.map((point) => offPath(path, point)),
    endsOff: distance(flat(line.at(-1)), flat(path.at(-1))),
    errors,
    bends: bearings.slice(1).map((bearing, leg) => turnBetween(bearing, bearings[leg])),
  };
}

export function summariseReadings(readings) {
  const quantile = (key, share) => {
    const all = readings.flatMap((reading) => reading[key]).sort((a, b) => a - b);
    return +all[Math.floor(share * (all.length - 1))].toFixed(2);
  };
  return {
    worstStray: quantile('strays', 1),
    usualStray: quantile('strays', 0.5),
    worstEnd: quantile('endsOff', 1),
    usualError: quantile('errors', 0.5),
    highError: quantile('errors', 0.95),
    usualBend: quantile('bends', 0.5),
    highBend: quantile('bends', 0.95),
  };
}
