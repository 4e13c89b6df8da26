import type { Point } from 'navscent';
import type { Level } from '../../level/level.js';
import { roundedPoint } from '../chases/chase.js';
import { simplified } from '../space.js';
import type { WorldView } from '../view.js';
import { emptyPlan, mapPoints, MOST, shifted, type Plan } from './plan.js';

/** Metres by which the route may stray from the way that the quarry took. */
const STRAYS = 0.6;
/** Seconds for which a quarry that was going to lie up must do so. */
const LIES_UP = 30;

/** A plan of the chase on screen: the way that its quarry has gone and means to go, its pack, and what lies about. */
export function planOfChase(world: WorldView, level: Level): Plan {
  const { story, score, scenario, sources, crates, gates, hounds, staged, kind } = world;
  const quarry = world.animals.find((animal) => animal === score.subject);
  const legs = quarry?.pilot?.legs ?? [];
  const way: Point[] = quarry
    ? [...story.route, quarry.position, ...legs.map(({ to }) => to), world.den ?? []].flat()
    : [];
  const plan: Plan = {
    ...emptyPlan,
    route: simplified(way, STRAYS).slice(0, MOST.route),
    species: quarry?.species === 'hare' ? 'hare' : 'fox',
    headStart: Math.round(score.letGoAt - score.startsAt) || scenario.headStart,
    stay: legs.at(-1)?.staying === 'hiding' ? LIES_UP : 0,
    ...staged?.plan,
    ...(staged && kind.hasPlayer && story.route.length > 1 && { route: simplified(way, STRAYS).slice(0, MOST.route) }),
    hounds: hounds
      .slice(0, MOST.hounds)
      .map(({ position, setOffFrom = position, beat = [] }) => ({ at: setOffFrom, patrol: beat })),
    things: [
      ...sources.flatMap(({ kind, position, smells }) => (kind !== 'clover' && smells ? { kind, at: position } : [])),
      ...crates.map(({ position }) => ({ kind: 'crate' as const, at: position })),
    ],
    doors: gates
      .filter(({ open }, index) => !open || index < (staged?.plan.doors.length ?? 0))
      .map(({ from, to, open }) => ({ from, to, closed: !open }))
      .slice(0, MOST.doors),
    level: level.name,
  };
  return mapPoints(shifted(plan, level, 1), roundedPoint);
}
