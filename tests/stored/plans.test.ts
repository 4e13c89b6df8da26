import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MOST, readPlan } from '../../src/demo/sim/plans/plan-schema.js';
import { withPlan } from '../../src/demo/sim/plans/scenarios.js';
import { things } from '../../src/demo/sim/plans/things.js';
import { fromLink, LONGEST_LINK, toLink } from '../../src/demo/stored/link.js';
import { fromSettingsFile, toSettingsFile } from '../../src/demo/stored/settings-file.js';

const fixture = (name, version = 3) =>
  readFileSync(new URL(`../fixtures/plans/version-${version}/${name}`, import.meta.url));
const open = (file) =>
  fromSettingsFile(Buffer.from(JSON.stringify({ format: 'navscent-settings', version: 3, ...file })));
const { setUp } = fromSettingsFile(fixture('settings.json'));

test.each([3, 4])('the file and the link of version %d open whole, as the same plan', (version) => {
  const { setUp, ignored } = fromSettingsFile(fixture('settings.json', version));
  expect(ignored).toEqual([]);
  expect(setUp).toMatchObject({
    settings: { decayRate: 0.02 },
    scenario: { id: 'plan', plan: { headStart: 6, stay: 4, species: 'hare' } },
  });
  const { route, hounds, things, doors, surfaces } = setUp.scenario.plan;
  expect([route, hounds, things, doors, surfaces].map(({ length }) => length)).toEqual([3, 2, 5, 1, 1]);
  expect(fromLink(fixture('link.txt', version).toString().trim())).toEqual({ setUp, ignored: [] });
});

test.each(['Countryside', 'мой уровень (2) & *co*_1%20-.glb'])(
  'a plan for %s comes back from a link and from a file',
  (level) => {
    const named = { ...setUp, scenario: withPlan(setUp.scenario, { ...setUp.scenario.plan, level }) };
    const link = toLink(named);
    for (const passed of [link, `${link}).`, `#${encodeURIComponent(link.slice(1))}`, link.replaceAll('_', '\\_')]) {
      expect(fromLink(passed)).toEqual({
        setUp: named,
        ignored: [],
        level: level === 'Countryside' ? undefined : level,
      });
    }
    expect(fromSettingsFile(Buffer.from(toSettingsFile(named)))).toMatchObject({ setUp: named, ignored: [] });
  },
);

test('a link that is cut anywhere in its plan says so', () => {
  const link = toLink(setUp);
  for (let length = link.indexOf('&plan=') + 6; length < link.length; length++) {
    expect(fromLink(link.slice(0, length)).ignored[0]).toMatch(/cut short/);
  }
});

test('what is unsound is named, and the rest opens', () => {
  const plan = {
    route: [
      [1, 0, 1],
      [2, 0],
      ['3', 0, 3],
      [4, 0, 4],
    ],
    headStart: -1,
    hounds: [{ at: [1, 0, 1], patrols: [] }, 7],
    things: [{ kind: 'cake', at: [0, 0, 0] }],
    doors: [{ from: [0, 0, 0], to: [0, 5, 0] }],
    surfaces: {},
  };
  const opened = open({ scenario: 'plan', plan });
  expect(opened.ignored.map((fault) => fault.split(/ must| has/)[0])).toEqual([
    'plan.route[1]',
    'plan.route[2]',
    'plan.headStart',
    'plan.hounds[0]',
    'plan.hounds[1]',
    'plan.things[0].kind',
    'plan.doors[0]',
    'plan.surfaces',
  ]);
  expect(opened.setUp.scenario.plan).toMatchObject({
    route: [{ x: 1 }, { x: 4 }],
    headStart: 8,
    hounds: [{ patrol: [] }],
  });
  expect(open({ scenario: 'plan', plan: 'north' }).ignored).toEqual(['plan must be an object, not "north"']);
  expect(open({ scenario: 'hunt', plan }).ignored).toEqual([
    expect.stringMatching(/the plan, since the scenario is "hunt"/),
  ]);
});

test('counts have limits, and the largest plan fits a link', () => {
  const point = [-123.45, -12.34, -123.45];
  const many = (item) => Array(999).fill(item);
  const faults = [];
  const plan = readPlan(
    {
      route: many({ at: point, wading: true, leaping: true, stay: 12.25 }),
      others: many({ species: 'hare', at: point, route: many({ at: point, leaping: true }) }),
      hounds: many({ at: point, patrol: many(point) }),
      things: many({ kind: 'carcass', at: point }),
      doors: many({ from: point, to: [-120.45, -12.34, -123.45] }),
      surfaces: many({ kind: 'water', at: point, radius: 12.5 }),
    },
    faults,
  );
  const { route, hounds, doors, surfaces } = plan;
  expect([route, hounds, hounds[0].patrol, plan.things, doors, surfaces].map(({ length }) => length)).toEqual([
    MOST.route,
    MOST.hounds,
    MOST.patrol,
    things.carcass.most,
    MOST.doors,
    MOST.surfaces,
  ]);
  expect(faults[0]).toBe('the last 799 of plan.route, which may have 200');
  expect(toLink({ ...setUp, scenario: withPlan(setUp.scenario, plan) }).length).toBeLessThan(LONGEST_LINK);
});

test("a puzzle's link carries the try, but no easier settings and nothing over the budget", () => {
  const link = '#v=3&scenario=one-decoy&seed=9&houndSpeed=1&plan=route*decoy_12_0_23*end';
  const opened = fromLink(link).setUp;
  expect(opened).toMatchObject({
    seed: 1,
    settings: { houndSpeed: 6 },
    scenario: { plan: { things: [{ kind: 'decoy' }] } },
  });
  expect(fromLink(toLink(opened)).setUp).toEqual(opened);
  for (const more of ['decoy_1_0_1', 'meat_1_0_1', 'door_1_0_1_3_0_1_true', 'route_1_0_1']) {
    const greedy = fromLink(link.replace('*end', `*${more}*end`));
    expect([greedy.ignored, greedy.setUp.scenario.plan.things]).toEqual([
      [expect.stringMatching(/the budget (is|has no)/)],
      [],
    ]);
  }
});
