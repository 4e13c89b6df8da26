import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { subset } from 'semver';
import { expect, onTestFinished, test } from 'vitest';

test('every tool runs on every Node that `engines` admits', () => {
  const { engines, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const refuses = (name) => !subset(engines.node, packages[`node_modules/${name}`].engines?.node ?? '*');
  expect(Object.keys(devDependencies).filter(refuses)).toEqual([]);
});

test.skipIf(!existsSync('.git'))('git set up for Windows checks out the same bytes (skipped outside git)', () => {
  const folder = mkdtempSync(join(tmpdir(), 'navscent-checkout-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = ['docs/parameters.md', '.ci/run', 'docs/hunt.jpg', 'tests/fixtures/saves/version-1/pack.bin'];
  execFileSync('git', ['-c', 'core.autocrlf=true', 'checkout-index', `--prefix=${folder}/`, ...files]);
  const differs = (file) => !readFileSync(join(folder, file)).equals(execFileSync('git', ['show', `:${file}`]));
  expect(files.filter(differs)).toEqual([]);
});
