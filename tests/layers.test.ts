import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** Lowest first. A name is a folder or a file; those joined by a comma are peers, which do not import each other. */
const ORDERS = {
  'src/library': 'scent tracking recast,overlay navscent babylon,three',
  'src/library/scent': 'point check graph building air store diffusion reading saves field',
  'src/demo': 'level sim stored render ui cli,main',
  'src/demo/sim': 'basics settings plans view ground movement animals referee story world trials session',
};

test.each(Object.entries(ORDERS))('imports inside %s point one way', (root, names) => {
  const nameOf = (path) => path.split(/[/.]/)[0];
  const rankOf = (path) => names.split(' ').findIndex((peers) => peers.split(',').includes(nameOf(path)));
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.ts'));
  expect(files.filter((file) => rankOf(file) < 0)).toEqual([]);
  const upward = files.flatMap((file) =>
    Array.from(readFileSync(`${root}/${file}`, 'utf8').matchAll(/from '(\.[^']*)'/g))
      .map(([, target]) => posix.join(posix.dirname(file), target))
      .filter((target) => nameOf(target) !== nameOf(file) && rankOf(target) >= rankOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});
