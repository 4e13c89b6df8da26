import { ahead } from '../../src/demo/sim/basics/space.js';
import { whyOverBudget } from '../../src/demo/sim/plans/budget.js';
import { emptyPlan, readPlan } from '../../src/demo/sim/plans/plan-schema.js';
import { BRUSH, pointsOf } from '../../src/demo/sim/plans/plan.js';
import { withPlan } from '../../src/demo/sim/plans/scenarios.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { gotAway, PLAN_RUNS } from '../../src/demo/sim/trials/summary.js';
import { country, withWorld } from './world.js';

/** Metres round a puzzle's own points within which a random try puts things. */
const AROUND = 10;

export const tryOf = (given) => readPlan({ route: [], ...given }, []);

/** Escapes of a try, as the page counts them. With `untilDecided` it stops once par is reached, or out of reach. */
export function scoreOf(puzzle, added = emptyPlan, untilDecided = false) {
  const scenario = withPlan(puzzle, added);
  const { par } = puzzle.puzzle;
  if (whyOverBudget(puzzle.puzzle, added) || withWorld({ scenario }, ({ staged }) => staged.faults.length > 0))
    return 0;
  let escapes = 0;
  for (let run = 0; run < PLAN_RUNS; run++) {
    escapes += Number(gotAway(play(country(), { scenario, seed: 1, run })));
    if (untilDecided && (escapes >= par || escapes + PLAN_RUNS - run - 1 < par)) break;
  }
  return escapes;
}

/** The whole budget, spent at random in the part of the land where the puzzle is. Only a try that the page would score counts. */
export function randomTry(scenario, random) {
  const { plan, budget } = scenario.puzzle;
  const between = (axis) => {
    const values = pointsOf(plan).map((point) => point[axis]);
    return random.between(Math.min(...values) - AROUND, Math.max(...values) + AROUND);
  };
  const anywhere = () => ({ x: between('x'), y: 0, z: between('z') });
  const some = (kinds, make) =>
    kinds.flatMap((kind) => Array.from({ length: budget[kind] ?? 0 }, () => make(kind, anywhere())));
  for (;;) {
    const added = {
      ...emptyPlan,
      route: Array.from({ length: budget.route ? random.pick([1, 2, 3]) : 0 }, anywhere),
      things: some(['decoy', 'meat', 'garlic', 'carcass', 'crate'], (kind, at) => ({ kind, at })),
      surfaces: some(['grass', 'stone', 'water'], (kind, at) => ({ kind, at, radius: BRUSH })),
      doors: some(['door'], (_, from) => ({ from, to: ahead(from, random.between(0, 7), 5), closed: true })),
    };
    if (whyOverBudget(scenario.puzzle, added)) continue;
    if (withWorld({ scenario: withPlan(scenario, added) }, ({ staged }) => staged.faults.length === 0)) return added;
  }
}
