// Whatever the page says of a chase must be what happened in it.
import { describe, expect, test } from 'vitest';
import { countryside } from '../../src/demo/level/countryside/index.js';
import { bearing } from '../../src/demo/sim/basics/space.js';
import { madeOn, onNavMesh } from '../../src/demo/sim/plans/plan.js';
import { planScenario, scenarios, withPlan } from '../../src/demo/sim/plans/scenarios.js';
import { defaultSettings } from '../../src/demo/sim/settings/parameters.js';
import { endingOf, whatChanged } from '../../src/demo/sim/story/sentences.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { nameOfChanges } from '../../src/demo/sim/trials/verdict.js';
import { faultsIn } from '../../src/demo/sim/world/stage-plan.js';
import { fromLink, toChaseLink, toLink } from '../../src/demo/stored/link.js';
import { floor } from '../level/fixtures/shapes.js';
import { at, bare, lawn, plot, xz } from '../support/plots.js';
import { tryOf } from '../support/puzzles.js';
import { country, scenario, withSession, withWorld } from '../support/world.js';

const planned = (plan, kind = planScenario) => withPlan(kind, tryOf(plan));
const straightRun = (settings = {}) =>
  bare({
    kind: 'lesson',
    kennel: [-25, 0],
    route: [xz(-24, 0), xz(25, 0)],
    headStart: 20,
    settings: { prey: 1, ...settings },
  });
function told(setUp, meddle = (_world) => {}) {
  return withWorld({ on: lawn, ...setUp }, (world) => {
    meddle(world);
    const { referee, story } = world;
    world.run(120, () => referee.outcome !== undefined);
    const sentence = endingOf(world.view, referee.outcome, {});
    return { sentence, catches: referee.catches, marks: story.marks.map(({ text }) => text) };
  });
}

describe('a catch', () => {
  test.each(['prey', 'carcass'])('is only that of the quarry, and not of the %s placed by the pack', (what) => {
    const { sentence, catches } = told({ scenario: straightRun({ houndSpeed: 6 }) }, (world) =>
      world.send({ type: 'place', what, at: world.population.hounds[0].position }),
    );
    expect([sentence, catches]).toEqual(
      what === 'prey'
        ? [expect.stringMatching(/caught (another fox|a hare) .* got away/), 0]
        : [expect.stringMatching(/^Caught the fox/), 1],
    );
  });

  test('of a second fox is not told as that of the first', () => {
    const { setUp } = fromLink('#v=3&scenario=hunt&seed=1&at=30&did=place_30_prey_-11.83_1.95_32.39');
    return withSession(setUp, async (session) => {
      const first = session.view.score.subject;
      while (!session.view.score.outcome) session.run(1);
      const { subject, outcome } = session.view.score;
      expect([subject, outcome.kind === 'caught']).toEqual([first, first.activity === 'caught']);
    });
  });

  test('on ground with no room for a chase says so, with its size', () => {
    const on = plot(floor(-3, -3, 3, 3));
    const sentences = [1, 2, 3].map((seed) => told({ on, scenario: 'anywhere', seed }).sentence);
    expect(sentences).toEqual(Array(3).fill(expect.stringMatching(/^No room for a chase: on 2\d m²/)));
  });

  test('is not that of the wrong hare', () => {
    expect(told({ on: country, scenario: 'crowd', settings: { identity: 'type' } })).toMatchObject({
      sentence: expect.stringContaining('the wrong hare'),
      catches: 0,
    });
  });
});

describe('a lost trail', () => {
  const settings = { diffusion: false, patience: 5, decayRate: 0.01 };
  const along = [-12, -6, 0, 6, 12, 18].map((x) => at(x, 0));

  test('that was wiped is not called faint', () => {
    const wipe = (world) => along.forEach((point) => world.send({ type: 'wipe', at: point }));
    expect(told({ scenario: straightRun(settings) }, wipe).sentence).toContain('where it was wiped away');
  });

  test('that was dropped from full lists is not called faint', () => {
    const crowdOut = (world) => along.forEach((point) => world.send({ type: 'place', what: 'decoy', at: point }));
    const full = { ...settings, capacity: 1, masking: false, decoyRadius: 6, decoyLife: 60 };
    expect(told({ scenario: straightRun(full) }, crowdOut).sentence).toContain('dropped from a full list');
  });
});

test('a quarry hides only with Hides on', () => {
  const hid = (hides) => told({ on: country, scenario: 'red-herring', settings: { hides } }).marks.includes('hid here');
  expect([hid(true), hid(false)]).toEqual([true, false]);
});

test('without Diffusion, hounds are said to smell only footprints unless there is a wind', () => {
  const said = (id) => whatChanged({ diffusion: false }, { ...defaultSettings, ...scenario(id).settings });
  expect([said('hunt'), said('plume')]).toEqual([
    expect.stringContaining('only footprints'),
    expect.stringContaining('the wind still carries scent'),
  ]);
});

test('a verdict names every change that it is about', () => {
  const commands = [
    { type: 'set', changes: { diffusion: false }, step: 1 },
    { type: 'place', what: 'decoy', at: at(0, 0), step: 2 },
  ] as const;
  expect(nameOfChanges(commands, defaultSettings).name).toBe('Diffusion off and your decoy together');
});

describe('a plan', () => {
  test.each(scenarios.filter(({ kind }) => kind === 'lesson'))('of the lesson $id ends as the lesson does', (lesson) =>
    withSession({ scenario: lesson }, (session) => {
      const { settings } = session.view;
      const edited = withPlan(planScenario, madeOn(session.asPlan, country().level));
      session.run(60);
      const { kind } = session.view.score.outcome;
      session.restart({ scenario: edited, settings });
      session.run(lesson.plan.headStart + 60);
      expect(session.view.score.outcome.kind).toBe(kind);
    }),
  );

  test('whose route loops back is won only after the round', () => {
    const loop = { route: [xz(0, 0), xz(20, 0), xz(20, 10), xz(0, 1)] };
    expect(play(lawn(), { scenario: planned(loop), seed: 1 }).seconds).toBeGreaterThan(10);
    withWorld({ on: lawn, scenario: planned(loop, scenario('fox')) }, (world) => {
      world.send({ type: 'steer', course: bearing(at(0, 0), at(0, 1)) });
      world.run(1);
      expect(world.referee.outcome).toBeUndefined();
    });
  });

  test('is timed with its head start', () => {
    const plan = { route: [xz(0, 0), xz(5, 0)], stay: 60, headStart: 20, hounds: [{ at: xz(-2, 0) }] };
    expect(told({ scenario: planned(plan) }).sentence).toMatch(/^Caught the fox after 2\d s/);
  });

  test('with no hounds says so', () => {
    withWorld({ on: lawn, scenario: planned({ route: [xz(0, 0), xz(5, 0)] }) }, ({ view }) =>
      expect(faultsIn(view, lawn().level)).toEqual([expect.stringContaining('no hounds')]),
    );
  });

  test('names each of its unknown keys', () => {
    const { ignored } = fromLink('#scenario=plan&plan=route_0_0_0*colour_red*speed_3*end');
    expect(ignored).toEqual([expect.stringContaining('"colour"'), expect.stringContaining('"speed"')]);
  });

  test('keeps the unit of its level, and is not played on the countryside without it', () => {
    const level = { ...lawn().level, name: 'keep.obj', scale: 0.5 };
    const made = withPlan(planScenario, madeOn(tryOf({ route: [xz(2, 4), xz(6, 8)] }), level));
    const { plan } = fromLink(toLink({ scenario: made, seed: 1, settings: defaultSettings })).setUp.scenario;
    const routes = [level, { ...level, scale: 1 }, countryside()].map((on) => onNavMesh(plan, on).route);
    expect(routes).toEqual([[at(2, 4), at(6, 8)], [at(4, 8), at(12, 16)], []]);
  });
});

test('the link to one chase of a puzzle plays that chase', () => {
  const { setUp } = fromLink('#v=3&scenario=one-decoy&seed=8&at=30&plan=route*decoy_12_0_23*end');
  expect(setUp).toMatchObject({ seed: 1, run: 7 });
  expect(fromLink(toChaseLink(setUp, { step: 30, end: undefined }).link).setUp).toEqual(setUp);
});
