import { describe, expect, test } from 'vitest';
import { buildGround } from '../../src/demo/level/build-ground.js';
import { Area } from '../../src/demo/level/level.js';
import { bearing, distance, lengthOf, simplified } from '../../src/demo/sim/basics/space.js';
import { madeOn } from '../../src/demo/sim/plans/plan.js';
import { planScenario, withPlan } from '../../src/demo/sim/plans/scenarios.js';
import { endingOf } from '../../src/demo/sim/story/sentences.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { gotAway } from '../../src/demo/sim/trials/summary.js';
import { planOfChase } from '../../src/demo/sim/world/plan-of-chase.js';
import { faultsIn } from '../../src/demo/sim/world/stage-plan.js';
import { boxes } from '../support/meshes.js';
import { tryOf } from '../support/puzzles.js';
import { country, meadowChase, scenario, seeds, withSession, withWorld } from '../support/world.js';

const at = (x, z) => ({ x, y: 0, z });
const planned = (plan) => withPlan(planScenario, tryOf(plan));
const meadow = {
  route: [
    [-24, 0, 30],
    [0, 0, 22],
    [26, 0, 26],
  ],
  hounds: [{ at: [-26, 0, 30] }],
  stay: 10,
};
const escapes = (plan, settings = {}, on = country()) =>
  seeds(10).filter((seed) => gotAway(play(on, { scenario: planned(plan), seed, settings }))).length;

/** Two rooms of 20 m, with a doorway between them at x = 20. */
const level = { name: 'rooms', volumes: [], gates: [], places: {} };
const triangles = boxes([
  [0, -1, 0, 40, 0, 20],
  [19.5, 0, 0, 20.5, 3, 8],
  [19.5, 0, 11, 20.5, 3, 20],
]);
const rooms = buildGround({ ...level, triangles });
const door = (closed) => [{ from: [20, 0, 8], to: [20, 0, 11], closed }];

describe('the end of a chase', () => {
  test('the quarry has got away when it has lain at the end for long enough', () => {
    const endOf = (stay) =>
      withWorld({ scenario: planned({ ...meadow, hounds: [], stay }) }, (world) => {
        world.run(99, () => world.referee.outcome !== undefined);
        expect(distance(world.population.prey[0].position, { ...at(26, 26), y: 1 })).toBeLessThan(1.5);
        return world.referee.outcome;
      });
    const [prompt, late] = [endOf(0), endOf(12)];
    expect([prompt.kind, late.time - prompt.time]).toEqual(['reached the den', expect.closeTo(12, 0)]);
  });

  test('a head start decides it, and one that outlasts the route says so', () => {
    expect([escapes({ ...meadow, headStart: 4 }), escapes({ ...meadow, headStart: 28 })]).toEqual([0, 10]);
    withWorld({ scenario: planned({ ...meadow, headStart: 60 }) }, (world) => {
      world.run(59, () => world.referee.outcome !== undefined);
      expect(endingOf(world.view, world.referee.outcome, {})).toMatch(
        /got away after \d+ s: the hounds had not yet been let go/,
      );
    });
  });

  test('the pack is never called off, a carcass ends nothing, and only what the plan names is there', () => {
    const plan = {
      route: [[5, 0, 5]],
      stay: 100,
      hounds: [{ at: [35, 0, 5] }],
      doors: door(true),
      things: [{ kind: 'carcass', at: [32, 0, 5] }],
    };
    withWorld(
      { on: () => rooms, scenario: planned(plan), settings: { hounds: 9, prey: 9, bystanders: 9 } },
      (world) => {
        expect([world.population.all.map(({ species }) => species), world.sources.all.length]).toEqual([
          ['hound', 'fox'],
          1,
        ]);
        world.run(200, () => world.referee.outcome !== undefined);
        expect([world.referee.outcome.kind, world.time, world.sources.all]).toEqual([
          'reached the den',
          expect.closeTo(100, 0),
          [],
        ]);
      },
    );
  });

  test('a quarry that cannot move neither is caught nor gets away', () => {
    const hunt = play(rooms, {
      scenario: planned({
        route: [
          [5, 0, 5],
          [9, 0, 5],
        ],
      }),
      seed: 1,
      settings: { preySpeed: 0, diffusion: false },
    });
    expect([gotAway(hunt), hunt.cause]).toEqual([false, 'time ran out']);
  });
});

test('a patrol keeps to its round, through the bays of others, until it meets the scent', () => {
  const patrolAt = (z) => ({
    at: [-10, 0, z],
    patrol: [
      [-10, 0, z],
      [10, 0, z],
    ],
  });
  withWorld(
    { scenario: planned({ ...meadow, headStart: 14, hounds: [...meadow.hounds, patrolAt(42), patrolAt(23)] }) },
    (world) => {
      const [, far, near] = world.population.hounds;
      const [strayed, reached] = [[], []];
      world.run(
        60,
        () => (
          strayed.push(Math.abs(far.position.z - 42)),
          reached.push(far.position.x),
          world.referee.phase === 'ending'
        ),
      );
      expect([Math.max(...strayed) < 1.5, Math.max(...reached) > 8, world.referee.catcher]).toEqual([true, true, near]);
    },
  );
});

describe('the ground', () => {
  test('paint changes the surface, a later patch over an earlier, and the next chase finds the ground as it was', () => {
    const surfaces = [
      { kind: 'water', at: [10, 0, 10], radius: 8 },
      { kind: 'stone', at: [10, 0, 10], radius: 5 },
      { kind: 'grass', at: [10, 0, 10], radius: 2 },
    ];
    const areas = (plan) =>
      withWorld({ on: () => rooms, scenario: planned(plan) }, ({ field: { graph } }) =>
        [10, 13.5, 16.5, 30].map((x) => graph.areaId(graph.locate(at(x, 10.3)))),
      );
    expect(areas({ surfaces })).toEqual([Area.grass, Area.stone, Area.water, Area.grass]);
    expect(areas({})).toEqual(Array(4).fill(Area.grass));
  });

  test('the quarry walks through painted water, and a turn in it loses the pack', () => {
    const bend = { ...meadow, route: [meadow.route[0], [4, 0, 26], [-8, 0, 4]] };
    const surfaces = [{ kind: 'water', at: [0, 0, 22], radius: 16 }];
    expect([escapes(bend), escapes({ ...bend, surfaces }, { surfaces: false })]).toEqual([0, 0]);
    expect(escapes({ ...bend, surfaces })).toBeGreaterThan(6);
  });

  test('a shut door keeps a hound out, and an open one does not', () => {
    const plan = { route: [[17, 0, 10]], stay: 60, headStart: 0, hounds: [{ at: [24, 0, 10] }] };
    expect([true, false].map((closed) => escapes({ ...plan, doors: door(closed) }, {}, rooms))).toEqual([10, 0]);
  });

  test("points are in the level's own frame, though its navmesh has been moved", () => {
    const far = buildGround({ ...level, triangles, offset: { x: 5000, y: 0, z: -3000 } });
    withWorld(
      {
        on: () => far,
        scenario: planned({
          route: [
            [5005, 0, -2995],
            [5035, 0, -2995],
          ],
        }),
      },
      (world) => {
        expect([world.staged.faults, world.population.prey[0].position.x]).toEqual([[], expect.closeTo(5)]);
        expect(madeOn(planOfChase(world), far.level).route).toEqual(world.scenario.plan.route);
      },
    );
  });

  test('what has no place is named, and the rest opens', () => {
    const plan = {
      level: 'castle.glb',
      route: [
        [5, 0, 5],
        [90, 0, 5],
        [30, 0, 5],
        [5, 0, 15],
      ],
      hounds: [
        { at: [5, 50, 5] },
        {
          at: [30, 0, 10],
          patrol: [
            [35, 0, 10],
            [10, 0, 10],
          ],
        },
      ],
      things: [
        { kind: 'meat', at: [-30, 0, 0] },
        { kind: 'crate', at: [10, 0, 15] },
      ],
      doors: [...door(true), { from: [70, 0, 0], to: [72, 0, 0] }],
      surfaces: [{ kind: 'stone', at: [99, 0, 99], radius: 2 }],
    };
    withWorld({ on: () => rooms, scenario: planned(plan) }, ({ view, staged, population, barriers }) => {
      expect(faultsIn(view, rooms.level)).toEqual([
        'This plan was made for castle.glb, not rooms',
        'Patch 1, of stone, is off the walkable ground',
        'Door 2 is off the walkable ground',
        'Thing 1, the meat, is off the walkable ground',
        'Hound 1 is off the walkable ground',
        "There is no way through to point 2 of hound 2's patrol",
        'Point 2 of the route is off the walkable ground',
        'There is no way through to point 3 of the route',
      ]);
      expect([staged.route.length, population.hounds.length, barriers.crates.length]).toEqual([2, 1, 1]);
    });
  });
});

test('a plan of a chase that was left to chance has the pack where it was let go, at the start of the route', () =>
  withSession({}, (session) => {
    const { route, hounds } = session.asPlan;
    for (const { at } of hounds) expect(distance(at, route[0])).toBeLessThan(3.5);
  }));

test('a plan of the chase on screen has its route, its pack and what was placed', async () => {
  await withSession({ scenario: meadowChase }, (session) => {
    session.run(3);
    session.send({ type: 'place', what: 'decoy', at: at(10, 35) });
    session.send({ type: 'gate', index: 0, open: false });
    const plan = madeOn(session.asPlan, country().level);
    expect([distance(plan.route[0], { ...at(-24, 33), y: 1 }) < 2, distance(plan.route.at(-1), at(19, 7)) < 1]).toEqual(
      [true, true],
    );
    expect(plan).toMatchObject({ headStart: 22, escape: 'called-off', level: 'Countryside', shut: [0] });
    expect([
      [...new Set(plan.things.map(({ kind }) => kind))],
      plan.hounds.filter((hound) => distance(hound.at, plan.route[0]) < 5).length,
    ]).toEqual([['garlic', 'decoy'], 3]);
    session.restart({ scenario: withPlan(planScenario, plan) });
    expect([session.view.staged.faults, session.view.gates.map(({ open }) => open)]).toEqual([[], [false, true, true]]);
  });
});

test('the player runs a plan on any level, and wins at its end', () => {
  const plan = tryOf({
    route: [
      [5, 0, 9.5],
      [35, 0, 9.5],
    ],
    hounds: [{ at: [3, 0, 9] }],
    headStart: 6,
  });
  const outcome = (runs) =>
    withWorld({ on: () => rooms, scenario: withPlan(scenario('fox'), plan) }, (world) => {
      if (runs) world.send({ type: 'steer', course: bearing(plan.route[0], plan.route[1]) });
      world.run(60, () => world.referee.outcome !== undefined);
      return world.referee.outcome.kind;
    });
  expect([outcome(true), outcome(false)]).toEqual(['reached the den', 'caught']);
});

test('a drag becomes its few corners, even one that comes back to its start', () => {
  const side = [...Array(10).keys()];
  const square = [
    ...side.map((x) => at(x, 0)),
    ...side.map((z) => at(10, z)),
    ...side.map((x) => at(10 - x, 10)),
    ...side.map((z) => at(0, 10 - z)),
    at(0, 0),
  ];
  expect([simplified(square, 0.5).length, lengthOf(simplified(square, 0.5))]).toEqual([5, 40]);
});
