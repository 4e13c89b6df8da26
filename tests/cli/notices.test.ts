import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';

// Source maps are a second witness to what was bundled, for workers too.
test.each([
  [
    'demo',
    false,
    ['@babylonjs/core', '@gltf-transform/core', 'property-graph', 'meshoptimizer', 'earcut', 'draco3dgltf'],
  ],
  ['cli', true, ['@gltf-transform/core', 'property-graph', 'meshoptimizer', 'earcut', 'draco3dgltf']],
])('nothing bundled in dist/%s lacks a notice', async (name, ssr, known) => {
  const outDir = mkdtempSync(join(tmpdir(), 'navscent-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  await build({ logLevel: 'silent', build: { outDir, ssr, sourcemap: true, minify: false } });
  const maps = readdirSync(outDir, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.map'));
  const sources = maps.flatMap((file) => JSON.parse(readFileSync(join(outDir, file), 'utf8')).sources);
  const bundled = new Set(sources.flatMap((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  expect([...bundled]).toEqual(expect.arrayContaining(known));

  const text = readFileSync(`dist/${name}/third-party-licenses.md`, 'utf8');
  const notices = text.split(/^## (?=\S+ \d+\.\d+\.\d+)/m);
  const terms = /Permission is hereby granted|Permission to use|TERMS AND CONDITIONS FOR USE|Redistribution and use/;
  const lacking = [...bundled].filter(
    (one) => !notices.some((notice) => notice.startsWith(`${one} `) && terms.test(notice)),
  );
  expect(lacking).toEqual([]);
  if (bundled.has('@babylonjs/core'))
    expect(text).toContain(readFileSync('node_modules/@babylonjs/core/NOTICE.md', 'utf8').trim());
});
