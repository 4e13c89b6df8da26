import { readdirSync, readFileSync } from 'node:fs';
import { ScentField } from 'navscent';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/demo/sim/basics/random.js';
import { scenarios } from '../../src/demo/sim/plans/scenarios.js';
import { defaultSettings, parameterKeys, parameters } from '../../src/demo/sim/settings/parameters.js';
import { fromLink, LONGEST_LINK, toChaseLink, toLink } from '../../src/demo/stored/link.js';
import { defaultsOf } from '../../src/demo/stored/migrate.js';
import { MOST_COMMANDS } from '../../src/demo/stored/rows.js';
import { fromSettingsFile, toSettingsFile } from '../../src/demo/stored/settings-file.js';
import { randomCommand, stateHash } from '../support/chaos.js';
import { grid } from '../support/grid.js';
import { withSession } from '../support/world.js';
import fc from 'fast-check';

const bytesOf = (text) => new TextEncoder().encode(text);
const opening = { scenario: scenarios[0], seed: 1, settings: defaultSettings };

function anyValue({ kind, min, max, step, choices }) {
  if (kind === 'switch') return fc.boolean();
  if (kind === 'choice') return fc.constantFrom(...choices);
  return step === 1 ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true });
}
const anySetUp = fc.record(
  {
    scenario: fc.constantFrom(...scenarios),
    seed: fc.nat(999_999_999),
    settings: fc.record(Object.fromEntries(parameterKeys.map((key) => [key, anyValue(parameters[key])])), {
      noNullPrototype: true,
    }),
  },
  { noNullPrototype: true },
);

test('any set-up survives a link and a file', () => {
  const holds = fc.property(anySetUp, (setUp) => {
    expect(fromLink(toLink(setUp))).toEqual({ setUp, ignored: [] });
    expect(fromSettingsFile(bytesOf(toSettingsFile(setUp)))).toEqual({ setUp, ignored: [] });
  });
  fc.assert(holds, { seed: 8, numRuns: 60 });
});

test.each(scenarios)(
  "the latest version's defaults are today's for $id; a retuned default needs a new version",
  (scenario) => {
    expect(defaultsOf(scenario)).toEqual({ ...defaultSettings, ...scenario.settings });
  },
);

describe('links', () => {
  test('hold only what was changed', () => {
    expect(toLink({ ...opening, settings: { ...defaultSettings, decayRate: 0 } })).toBe(
      '#v=4&scenario=hunt&seed=1&decayRate=0',
    );
  });

  test('a mangled one keeps what is sound and names the rest', () => {
    const { setUp, ignored } = fromLink(
      '#v=7&scenario=moon&seed=-3&hounds=5&prey=2.5&decayRate=&masking=maybe&__proto__=1',
    );
    expect(setUp).toEqual({ ...opening, settings: { ...defaultSettings, hounds: 5 } });
    const named = [
      /version.*7/,
      /scenario.*moon/,
      /seed.*-3/,
      /prey.*2.5/,
      /decayRate.*""/,
      /masking.*maybe/,
      /__proto__/,
    ];
    expect(ignored).toEqual(named.map((pattern) => expect.stringMatching(pattern)));
  });

  test('no text makes one throw', () => {
    const holds = fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(fromLink(`#${text}`).setUp.scenario).toBe(scenarios[0]);
    });
    fc.assert(holds, { seed: 1, numRuns: 200 });
  });
});

describe('settings files', () => {
  const text = toSettingsFile({ ...opening, settings: { ...defaultSettings, decayRate: 0 } });

  test('open as Windows editors save them', () => {
    const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
    for (const bytes of [bytesOf(windows), Buffer.from(windows, 'utf16le'), Buffer.from(windows, 'utf16le').swap16()]) {
      expect(fromSettingsFile(bytes).setUp.settings.decayRate).toBe(0);
    }
  });

  test("hold options that a game can give to the library, 'no decay' included", () => {
    const { field } = JSON.parse(text).forGames;
    const { options } = new ScentField(grid(1, 1), field);
    expect(options).toMatchObject({ halfLife: Infinity, diffusion: defaultSettings.diffusionRate });
  });

  test('name a misspelt key, and then leave the tuning as it is', () => {
    const { setUp, ignored } = fromSettingsFile(bytesOf(text.replace('"settings"', '"setings"')), { hounds: 9 });
    expect([setUp.settings.hounds, ignored[0]]).toEqual([9, 'there is no key called "setings"']);
  });

  test('name an edit under forGames', () => {
    const { setUp, ignored } = fromSettingsFile(bytesOf(text.replace('"halfLife": null', '"halfLife": 5')));
    expect([setUp.settings.decayRate, ignored]).toEqual([0, [expect.stringMatching(/forGames\.field\.halfLife$/)]]);
  });

  test("give a level's sound build settings, and name the others", () => {
    const level = { name: 'a.obj', scale: 0.01, agentStep: 99, colour: 1, offset: { x: 0, y: 0, z: 0 } };
    expect(fromSettingsFile(bytesOf(toSettingsFile(opening, level)))).toMatchObject({
      level: { name: 'a.obj', settings: expect.toSatisfy((given) => JSON.stringify(given) === '{"scale":0.01}') },
      ignored: [expect.stringMatching(/agentStep.*99/), expect.stringContaining('"colour"')],
    });
  });

  test.each([
    ['', /empty/],
    [text.slice(0, 90), /not valid JSON/],
    ['[1]', /not a Navscent settings file/],
    [text.replace('"version": 4', '"version": 12'), /12, is newer/],
    [text.replace('"version": 4,', ''), /version must be/],
  ])('a bad one is refused with the cause (%#)', (bad, cause) => {
    expect(() => fromSettingsFile(bytesOf(bad))).toThrow(cause);
  });
});

const fixtures = new URL('../fixtures/set-ups/', import.meta.url);
test.each(readdirSync(fixtures))('the link and the file of %s open to the settings that they stood for', (version) => {
  const read = (name) => readFileSync(new URL(`${version}/${name}`, fixtures));
  // The file spells out every setting; the link relies on its version's defaults.
  const { scenario, seed, settings } = JSON.parse(read('settings.json'));
  for (const { setUp, ignored } of [
    fromLink(read('link.txt').toString().trim()),
    fromSettingsFile(read('settings.json')),
  ]) {
    expect({ ...setUp, ignored }).toMatchObject({ scenario: { id: scenario }, seed, settings, ignored: [] });
  }
});

test.each([1, 2])('a link of version %d keeps the hunt that it had, without the later tricks', (version) => {
  const { settings } = fromLink(`#v=${version}&scenario=anywhere`).setUp;
  expect(settings).toMatchObject({ leaps: false, rollsInGarlic: false, garlic: 0, diffusionRate: 0.15 });
});

describe('what had a wind on the ground opens with air on', () => {
  test.each([
    '#v=1&scenario=downwind',
    '#v=2&scenario=anywhere&windSpeed=2',
    '#v=3&scenario=downwind',
    '#v=3&scenario=hunt&windSpeed=1&air=false',
    '#v=3&scenario=hunt&air=false&did=set_30_windSpeed_2*set_60_air_false',
  ])('%s', (link) => {
    const { setUp, ignored } = fromLink(link);
    const later = (setUp.commands ?? []).filter(({ changes }) => changes.air === false);
    expect([setUp.settings.air, later, ignored]).toEqual([true, [], []]);
  });

  test.each([
    [3, true],
    [4, false],
  ])('a file of version %d: %s', (version, air) => {
    const text = toSettingsFile({ ...opening, settings: { ...defaultSettings, windSpeed: 2, air: false } });
    const { setUp, ignored } = fromSettingsFile(bytesOf(text.replace('"version": 4', `"version": ${version}`)));
    expect([setUp.settings.air, ignored]).toEqual([air, []]);
  });
});

describe('the link of a chase', () => {
  const decoy = (step) => ({ type: 'place', what: 'decoy', at: { x: -1.25, y: 0.5, z: 17 }, step });
  const linkOf = (commands) => toChaseLink({ ...opening, commands }, { step: 5000, end: { steps: 5000, hash: 7 } });

  test('plays a later chase again exactly, whatever was done in it and before', async () => {
    const random = new Random(6);
    const made = await withSession({ settings: defaultSettings }, (session) => {
      session.send({ type: 'place', what: 'crate', at: { x: 20.004, y: 1, z: 36.1234 } });
      session.send({ type: 'gate', index: 1, open: false });
      while (session.view.score.startsAt === 0) session.run(1);
      for (let second = 0; second < 12; second++) {
        const command = randomCommand(session.view, random, 6);
        if (command.what !== 'animal') session.send(command);
        session.run(1);
      }
      const { chase, progress } = session;
      return { chase, progress, hash: stateHash(session) };
    });
    const { link } = toChaseLink(made.chase, { step: made.progress.steps, end: made.progress });
    const { setUp, moment, ignored } = fromLink(new URL(link, 'http://localhost').hash);
    expect([setUp, ignored]).toEqual([made.chase, []]);
    await withSession(setUp, async (session) => {
      await session.seek(moment.step / 30);
      expect([stateHash(session), session.progress.hash]).toEqual([made.hash, moment.end.hash]);
    });
  });

  test.each([
    ['at the end of a sentence', (text) => `${text}.`],
    ['in brackets', (text) => `${text}),`],
    ['escaped as Markdown', (text) => text.replaceAll(/[_*]/g, '\\$&')],
    ['escaped as Markdown, and then for an address', (text) => text.replaceAll('_', '%5C_')],
    ['escaped as HTML', (text) => text.replaceAll('&', '&amp;')],
    ['all percent-encoded', (text) => `#${encodeURIComponent(text.slice(1)).replaceAll('*', '%2A')}`],
  ])('is the same %s', (_, mangle) => {
    const { link } = linkOf([decoy(3), decoy(40)]);
    expect(fromLink(mangle(link))).toEqual(fromLink(link));
    expect(fromLink(link)).toMatchObject({ ignored: [], setUp: { commands: [decoy(3), decoy(40)] } });
  });

  test('that ends in half an action may have been cut short', () => {
    expect(fromLink(linkOf([decoy(3)]).link.slice(0, -5)).ignored).toEqual([expect.stringContaining('cut short')]);
  });

  test('holds steering, standing still included', () => {
    const commands = [
      { type: 'steer', course: -2.3, step: 0 },
      { type: 'drop-decoy', step: 4 },
      { type: 'steer', course: undefined, step: 9 },
    ];
    expect(fromLink(linkOf(commands).link).setUp.commands).toEqual(commands);
  });

  test('keeps the first actions of too many, and says what it left out', () => {
    const { link, leftOut } = linkOf(
      Array.from({ length: MOST_COMMANDS + 200 }, (_, step) => ({ type: 'drop-decoy', step })),
    );
    expect(leftOut).toContain('the last 200');
    expect(fromLink(link)).toMatchObject({ ignored: [], moment: { step: MOST_COMMANDS, end: undefined } });
    expect(
      linkOf(Array.from({ length: MOST_COMMANDS }, (_, step) => decoy(step + 1e6))).link.length,
    ).toBeLessThanOrEqual(LONGEST_LINK);
  });

  test.each([
    [
      'did=place_9_decoy_1_0_2*place_12_bomb_1_0_2*wipe_3_0_0_0*set_20_rain_7*wipe_30_1_0',
      1,
      [/bomb/, /out of order/, /rain_7/, /wipe_30/],
    ],
    ['at=soon&end=5&did=clear-decoys_2', 1, [/moment "soon"/, /check "5"/]],
    [`did=${'clear-decoys_2*'.repeat(1500)}x`, MOST_COMMANDS, [/501 actions beyond the limit of 1000/]],
    [
      `did=${'set_2_rain_0.00000000000000000000000000001*'.repeat(900)}x`.replaceAll('0.0', `0.${'0'.repeat(44)}`),
      743,
      [/characters beyond the limit of 64000/],
    ],
    [`from=chase_1_900_1_0${'*crate_0_0_0'.repeat(25)}*animal_cat_0_0_0_0`, 0, [/cat/, /heading/, /the last 1 crates/]],
    ['from=chase_x&did=clear-decoys_2000', undefined, [/where the chase starts/]],
    ['scenario=stampede&did=clear-decoys_2', undefined, [/cannot be one of this scenario/]],
  ])('opens what it can of a mangled or oversized one, and names the rest (%#)', (rest, count, named) => {
    const { setUp, ignored } = fromLink(`#v=2&hounds=5&${rest}`);
    expect([setUp.settings.hounds, setUp.commands?.length]).toEqual([5, count]);
    expect(ignored).toEqual(named.map((pattern) => expect.stringMatching(pattern)));
  });

  test('cut short anywhere, opens and plays', async () => {
    const link = readFileSync(new URL('version-2/chase.txt', fixtures), 'utf8').trim();
    for (let length = link.length; length > 20; length -= 61) {
      await withSession(fromLink(link.slice(0, length)).setUp, (session) => {
        session.run(1);
        expect(session.view.hounds).toHaveLength(3);
      });
    }
  });

  test('of version 4 opens whole', () => {
    const read = (name) => readFileSync(new URL(`version-4/${name}`, fixtures), 'utf8').trim();
    const { setUp, moment, ignored } = fromLink(read('chase.txt'));
    expect({ ...setUp, moment, ignored }).toMatchObject({ ...JSON.parse(read('chase.json')), ignored: [] });
  });

  test.each([2, 3])('of version %d opens whole', (version) => {
    const read = (name) => readFileSync(new URL(`version-${version}/${name}`, fixtures), 'utf8').trim();
    const { setUp, moment, ignored } = fromLink(read('chase.txt'));
    const { start, ...stored } = JSON.parse(read('chase.json'));
    expect({ commands: setUp.commands, moment, ignored }).toEqual({ ...stored, ignored: [] });
    // These versions had a list of leftovers where there is now a plan.
    const { plan, ...counts } = setUp.start;
    const leftovers = [
      ...[...plan.hounds, ...plan.others].map(({ species = 'hound', at, heading }: any) => ({
        type: 'animal',
        species,
        at,
        heading,
      })),
      ...plan.things.map(({ kind, lasts = null, ...rest }) =>
        kind === 'crate' ? { type: kind, ...rest } : { type: 'source', kind, lasts, ...rest },
      ),
      ...plan.shut.map((index) => ({ type: 'shut', index })),
    ];
    expect({ ...counts, leftovers }).toEqual(start);
  });
});

test("a link names the user's level, whatever the name holds", () => {
  const holds = fc.property(fc.string({ unit: 'grapheme' }), (stem) => {
    const level = `${stem}.glb`;
    expect(fromLink(`${toLink(opening, level)}.`)).toEqual({ setUp: opening, ignored: [], level });
  });
  fc.assert(holds, { seed: 8, numRuns: 60 });
});
