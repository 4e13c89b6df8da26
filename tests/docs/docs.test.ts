import { existsSync, readFileSync } from 'node:fs';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { shownAs } from '../../src/library/tracking/hound/state.js';
import { pages } from './pages.js';
import { PARAMETERS_PAGE, parametersPage } from './parameters-page.js';

test('docs/parameters.md is what `npm run docs` makes of the table', async () => {
  expect(readFileSync(PARAMETERS_PAGE, 'utf8')).toBe(await format(parametersPage(), { parser: 'markdown' }));
});

test("how-it-works.md lists the hound's states, each as a decision calls it", () => {
  const { text } = pages.find(({ name }) => name === 'docs/how-it-works.md');
  const listed = Array.from(text.matchAll(/^\| ([a-z ]+?) +\| `([a-z-]+)`/gm), ([, state, shown]) => [state, shown]);
  expect(Object.fromEntries(listed)).toEqual(shownAs);
});

test('every link between pages leads to a file', () => {
  const targets = pages.flatMap(({ url, text }) =>
    Array.from(text.matchAll(/\]\(([^)#:]+)[)#]/g), ([, path]) => new URL(path, url)),
  );
  expect(targets.length).toBeGreaterThan(8);
  expect(targets.filter((target) => !existsSync(target)).map(String)).toEqual([]);
});

test('every link to a heading leads to one', () => {
  const anchorsOf = (text) =>
    Array.from(text.matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = pages.flatMap(({ url, text }) =>
    Array.from(text.matchAll(/\]\(([^)#:]*)#([^)]+)\)/g), ([, path, anchor]) => ({
      target: new URL(path, url),
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(8);
  const lost = links.filter(({ target, anchor }) => !anchorsOf(readFileSync(target, 'utf8')).includes(anchor));
  expect(lost.map(({ anchor }) => anchor)).toEqual([]);
});
