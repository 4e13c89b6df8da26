// A puzzle is a plan with a budget: what the viewer may add to it.
import type { Point } from 'navscent';
import { distance, lengthOf, roundedPoint } from '../basics/space.js';
import type { PaintKind, Plan } from './plan-schema.js';
import { BRUSH, pointsOf } from './plan.js';
import type { ThingKind } from './things.js';

/** Metres of route in straight legs, and counts of the rest. What it does not name may not be added. */
export type Budget = Partial<Record<'route' | 'door' | ThingKind | PaintKind, number>>;

export interface Puzzle {
  readonly plan: Plan;
  readonly budget: Budget;
  /** Escapes that a try needs to pass. */
  readonly par: number;
}

/** Metres. A longer door would be a fence. */
const WIDEST_DOOR = 7;

/** The viewer's route comes after the puzzle's first point, and so before its home, if it has one. */
export function withTry({ plan }: Puzzle, added: Plan): Plan {
  return {
    ...plan,
    // A try gives places only, so that a link cannot bring a leap or a wider decoy.
    route: plan.route.toSpliced(1, 0, ...added.route.map(roundedPoint)),
    things: [...plan.things, ...added.things.map(({ kind, at }) => ({ kind, at }))],
    doors: [...plan.doors, ...added.doors],
    shut: [...plan.shut, ...added.shut],
    surfaces: [...plan.surfaces, ...added.surfaces],
  };
}

/** The puzzle's own points, and two corners of the box round all the ground that its budget of route can reach. */
export function extentOf({ plan, budget }: Puzzle): Point[] {
  if (!budget.route) return pointsOf(plan);
  const [start, home = start] = plan.route;
  // An ellipse with the start and home as its foci; with no home, a circle.
  const reach = plan.route.length > 1 ? budget.route / 2 : budget.route;
  const [across, along] = [home.z - start.z, home.x - start.x].map((apart) => Math.sqrt(reach ** 2 - apart ** 2 / 4));
  const [x, z] = [(start.x + home.x) / 2, (start.z + home.z) / 2];
  return [...pointsOf(plan), ...[-1, 1].map((side) => ({ x: x + side * across, y: start.y, z: z + side * along }))];
}

export function spentOn(item: keyof Budget, puzzle: Puzzle, added: Plan): number {
  if (item === 'route')
    return added.route.length > 0 || puzzle.budget.route ? Math.round(lengthOf(withTry(puzzle, added).route)) : 0;
  return item === 'door'
    ? added.doors.length + added.shut.length
    : [...added.things, ...added.surfaces].filter(({ kind }) => kind === item).length;
}

/** Why a try is not within its budget, if it is not. */
export function whyOverBudget(puzzle: Puzzle, added: Plan): string | undefined {
  if (added.doors.some(({ from, to }) => distance(from, to) > WIDEST_DOOR))
    return `a door in a puzzle may be ${WIDEST_DOOR} m wide`;
  if (added.surfaces.some(({ radius }) => radius > BRUSH)) return `a patch may have a radius of ${BRUSH} m`;
  const items = ['route', 'door', ...[...added.things, ...added.surfaces].map(({ kind }) => kind)] as const;
  const over = items.find((item) => spentOn(item, puzzle, added) > (puzzle.budget[item] ?? 0));
  if (!over) return undefined;
  const most = puzzle.budget[over] ?? 0;
  if (over === 'route') return `the budget is ${most} m of route`;
  return most === 0 ? `the budget has no ${over}` : `the budget is ${most === 1 ? `one ${over}` : `${most} of those`}`;
}
