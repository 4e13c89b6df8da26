import { readdirSync, readFileSync } from 'node:fs';

const root = new URL('../../', import.meta.url);
const names = ['README.md', ...readdirSync(new URL('docs', root)).map((name) => `docs/${name}`)];

export const pages = names
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, url: new URL(name, root), text: readFileSync(new URL(name, root), 'utf8') }));

/** Each `js` block is a whole program. A comment after a `console.log` is what it prints. */
export const examples = pages.flatMap(({ name, text }) =>
  Array.from(text.matchAll(/```js\n(.*?)```/gs), ([, code], index) => ({
    title: `${name}, example ${index + 1}`,
    code,
    prints: Array.from(code.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, line]) => line),
  })),
);
