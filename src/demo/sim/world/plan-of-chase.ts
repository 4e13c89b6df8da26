// A world written down as a plan: of the chase that it is playing, or of the one that comes next.
import type { Point, ScentField } from 'navscent';
import type { Animal } from '../animals/animal.js';
import type { Population } from '../animals/population.js';
import { Prey } from '../animals/prey.js';
import { rounded, roundedPoint, simplified, wrapped } from '../basics/space.js';
import type { Barriers } from '../ground/barriers.js';
import type { Sources } from '../ground/sources.js';
import type { PlacedThing, Plan, Stop } from '../plans/plan-schema.js';
import { mapPoints } from '../plans/plan.js';
import { laterPlan } from '../plans/scenarios.js';
import type { Referee } from '../referee/referee.js';
import type { Story } from '../story/story.js';
import type { PlanView } from '../view.js';

/** Metres by which the route may stray from the way that the quarry took. */
const STRAYS = 0.6;
/** Seconds for which a quarry that was going to lie up must do so. */
const LIES_UP = 30;

interface Parts {
  readonly population: Population;
  readonly sources: Sources;
  readonly barriers: Barriers;
  readonly field: ScentField;
  readonly referee: Referee;
  readonly story: Story;
  readonly staged: PlanView;
}

function obstaclesIn({
  barriers: { crates, gates },
  staged: { plan },
}: Parts): Pick<Plan, 'things' | 'doors' | 'shut'> {
  return {
    things: crates.map(({ position }) => ({ kind: 'crate', at: position })),
    doors: plan.doors.map((door, index) => ({ ...door, closed: !gates[index].open })),
    shut: gates.flatMap(({ open, number }) => (open ? [] : (number ?? []))),
  };
}

/** All stay on as they stand but the subject, whose place a new quarry takes. Scent is not handed on. */
export function nextPlan(world: Parts): Plan {
  const { population, sources, field, referee } = world;
  const standing = ({ position, heading }: Animal): { at: Point; heading: number } => ({
    at: position,
    heading: rounded(wrapped(heading)),
  });
  const obstacles = obstaclesIn(world);
  const lying = sources.all
    .filter(({ caughtAt }) => caughtAt === undefined)
    .map(({ kind, position, radius, bornAt, endsAt }): PlacedThing => {
      const age = bornAt === undefined ? {} : { age: rounded(field.time - bornAt) };
      return {
        kind,
        at: position,
        radius,
        ...age,
        ...(endsAt < Infinity && { lasts: rounded(endsAt - (bornAt ?? 0)) }),
      };
    });
  const plan: Plan = {
    ...laterPlan,
    ...obstacles,
    things: [...lying, ...obstacles.things],
    hounds: population.hounds.map((hound) => ({ ...standing(hound), patrol: [] })),
    others: [...population.prey, ...population.deer]
      .filter((one) => one !== referee.subject && one.activity !== 'caught')
      .map((one) => ({ species: one.species as Plan['others'][number]['species'], ...standing(one), route: [] })),
  };
  return mapPoints(plan, roundedPoint);
}

/** The same chase with nothing left to chance, and with what the viewer has placed in it. In the navmesh's frame. */
export function planOfChase(world: Parts): Plan {
  const { population, sources, referee, staged } = world;
  const quarry = referee.subject instanceof Prey ? referee.subject : undefined;
  const obstacles = obstaclesIn(world);
  const others = [...population.prey, ...population.deer].filter((one) => one !== quarry);
  return {
    ...staged.plan,
    ...obstacles,
    ...(quarry && { species: quarry.species as Plan['species'] }),
    ...(quarry && (quarry.steered || staged.route.length === 0) && wayOf(quarry, world)),
    ...(!quarry && { route: [], afterwards: 'hides' }),
    restByChance: false,
    hounds: population.hounds.map(({ startedAt, orders }) => ({ ...orders, at: startedAt })),
    others: others.map((one) => ({
      species: one.species as Plan['others'][number]['species'],
      at: one.startedAt,
      ...(one instanceof Prey ? one.orders : { route: [] }),
    })),
    things: [...[...sources.all, ...sources.spent].map(({ placed }) => placed), ...obstacles.things],
  };
}

/** For a quarry that chose its own: the way that it has gone and means to go, leaps included. */
function wayOf({ position, pilot: { legs }, steered }: Prey, { story, referee, staged }: Parts): Partial<Plan> {
  const way: Stop[] = [
    ...story.route.map(({ x, y, z, gap }) => ({ x, y, z, ...(gap === 'broken by a leap' && { leaping: true }) })),
    ...legs.map(({ to, leaping }) => ({ ...to, ...(leaping && { leaping }) })),
    ...(referee.home ? [referee.home.den] : legs.length > 0 ? [] : [position]),
  ];
  const breaks = [...way.keys()].filter((at) => at === 0 || way[at].leaping !== way.at(at + 1)?.leaping);
  const corners = breaks.flatMap((from, at) => simplified(way.slice(from, (breaks[at + 1] ?? Infinity) + 1), STRAYS));
  const stay = steered ? staged.plan.stay : legs.at(-1)?.staying === 'hiding' ? LIES_UP : 0;
  return { route: [...new Set(corners)], afterwards: 'hides', escape: 'home', stay, timeLimit: undefined };
}
