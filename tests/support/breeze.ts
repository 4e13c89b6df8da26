// Open ground in a wind, and an animal that goes wherever its tracker says.
import { graphFromPolygons, ScentField, Tracker, Trail } from 'navscent';
import { rectangles } from './grid.js';

export const TICK = 0.1;
export const at = (x, z, y = 0) => ({ x, y, z });
export const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
export const groundOf = (list, options = {}) =>
  graphFromPolygons(...(rectangles(list) as [any, any]), { cellSize: 2, ...options });
let open;
/** 260 m square, round the origin. */
export const plain = () => (open ??= groundOf([[-130, -130, 130, 130]]));
export const breeze = (heading = 0, speed = 3) => ({ x: speed * Math.cos(heading), z: speed * Math.sin(heading) });

export const airAt = (field, point, scent = 'fox') =>
  field.sniff(point).find((smell) => smell.scent === scent && smell.kind === 'air')?.strength ?? 0;

export function pass(field, seconds, each = () => {}, tick = TICK) {
  for (let ticks = Math.round(seconds / tick); ticks > 0; ticks--) {
    field.advance(tick);
    each();
  }
}

/** Someone who stands at a point. Call the result on every tick. */
export function standing(field, point, scent = 'fox', strength = 1) {
  const trail = new Trail(field, scent, strength);
  return () => trail.moveTo(point);
}

/** Runs at 4 m/s, and returns its place and decision on each tick. */
export function roam(tracker, start, seconds, each, until = undefined) {
  const log = [];
  for (let place = start; log.length < seconds / TICK && !until?.(place);) {
    tracker.field.advance(TICK);
    each();
    const decision = tracker.nextAt(place);
    const { point, pace } = decision;
    const share = point ? Math.min(1, (4 * pace * TICK) / apart(point, place)) : 0;
    if (point) place = at(place.x + (point.x - place.x) * share, place.z + (point.z - place.z) * share);
    log.push({ ...decision, at: place });
  }
  return log;
}

/** Seconds for a hound 80 m downwind to get within 3 m of a source, in a wind that swings; `undefined` if over 120. */
export function huntUpwind(seed, { degrees = 30, quarry = 'fox', options = {} } = {}) {
  const [mean, period] = [seed * 2.4, 15 + ((seed * 7) % 46)];
  const field = new ScentField(plain());
  const stand = standing(field, at(0, 0));
  const blow = () => {
    const swing = Math.sin(seed + (2 * Math.PI * field.time) / period);
    field.configure({ wind: breeze(mean + (degrees * Math.PI * swing) / 180) });
    stand();
  };
  pass(field, 60, blow);
  const isThere = (place) => apart(place, at(0, 0)) < 3;
  const { x, z } = breeze(mean, 80);
  const log = roam(new Tracker(field, quarry, { seed, ...options }), at(x, z), 120, blow, isThere);
  return isThere(log.at(-1).at) ? log.length * TICK : undefined;
}
