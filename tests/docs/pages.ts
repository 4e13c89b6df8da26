import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

const root = new URL('../../', import.meta.url);
const names = ['README.md', ...readdirSync(new URL('docs', root)).map((name) => `docs/${name}`)];

export const pages = names
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, url: new URL(name, root), text: readFileSync(new URL(name, root), 'utf8') }));

/**
 * Each `ts` block is a whole program, and a comment after a `console.log` is what it prints. One that begins with a file's
 * name is part of a page for the browser.
 */
export const examples = pages.flatMap(({ name, text }) =>
  Array.from(text.matchAll(/```[jt]s\n(.*?)```/gs), ([, code], index) => ({
    file: /^\/\/ (\S+\.ts)\n/.exec(code)?.[1] ?? `${basename(name, '.md')}-${index + 1}.ts`,
    code,
    prints: Array.from(code.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, line]) => line),
  })),
);
