import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { ScentField } from 'navscent';
import { describe, expect, test } from 'vitest';
import { defaultSettings, parameterKeys, parameters } from '../../src/sim/settings/parameters.js';
import { scenarios } from '../../src/sim/scenarios/scenarios.js';
import { fromLink, toLink } from '../../src/ui/links/link.js';
import { fromSettingsFile, toSettingsFile } from '../../src/ui/links/settings-file.js';
import { defaultsOf } from '../../src/ui/links/stored-set-up.js';
import { grid } from '../support/grid.js';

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
      '#v=1&scenario=hunt&seed=1&decayRate=0',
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
    const { options } = new ScentField(grid(1, 1), { ...field, halfLife: field.halfLife ?? Infinity });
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
    [text.replace('"version": 1', '"version": 12'), /12, is newer/],
    [text.replace('"version": 1,', ''), /version must be/],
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
