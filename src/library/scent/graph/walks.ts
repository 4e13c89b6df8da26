import { closestOnSegment, distance, leftness, type Point } from '../point.js';
import { portalOf } from './geometry.js';
import type { Mesh } from './mesh.js';
import { Search, type SearchRules } from './search.js';

/** How a walk enters a polygon: at `point`, after `walk` metres, in a straight line from a `turn` after `turnWalk`. */
interface Entry {
  readonly point: Point;
  readonly walk: number;
  readonly turn: Point;
  readonly turnWalk: number;
}

/**
 * Visits polygons by the metres that it takes to set foot on them from a point of `start`, which their centres misjudge
 * on an uneven mesh. A walk counts as straight until a portal faces away from its last turn, so it is a little short round
 * gentle bends.
 */
export function walkFrom(mesh: Mesh, start: number, origin: Point, rules: Pick<SearchRules, 'passes' | 'visit'>): void {
  const search = Search.on(mesh);
  const entries = new Map<number, Entry>();
  const stride = (from: number, link: number): number => {
    const entry = entries.get(search.linkInto(from)) ?? { point: origin, walk: 0, turn: origin, turnWalk: 0 };
    const jump = mesh.jumps.get(link);
    const { left, right } = jump ? { left: jump.to, right: jump.to } : portalOf(mesh, from, link);
    const turns = jump !== undefined || leftness(left, right, entry.turn) > 0;
    const [turn, turnWalk] = turns ? [entry.point, entry.walk] : [entry.turn, entry.turnWalk];
    const point = closestOnSegment(left, right, turn);
    const walk = Math.max(entry.walk, turnWalk + distance(turn, point));
    entries.set(link, { point, walk, turn, turnWalk });
    return walk - entry.walk;
  };
  search.spread(start, { radius: Infinity, passes: rules.passes, visit: rules.visit, stride });
}
