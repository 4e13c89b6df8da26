import { init } from 'recast-navigation';
import { expect, test } from 'vitest';
import { Random } from '../../src/sim/random.js';
import { ruins, stockNavMesh } from '../support/meshes.js';
import { arena, cases, hunt } from '../support/method.js';

await init();
// Other levels and seeds than the benchmark's.
const arenas = [11, 12, 13].flatMap((seed) =>
  ['solo', 'tiled'].map((kind) => arena(stockNavMesh(ruins(new Random(seed), 70), kind))),
);

function shareFound(name, how) {
  const results = arenas.flatMap((place) =>
    Array.from({ length: 50 }, (_, run) => hunt(place, cases[name], 1000 + run, how)),
  );
  return results.filter(Boolean).length / results.length;
}

test.each([
  ['clean', 0.99],
  ['rested 40 s', 0.99],
  ['diffusion 0.2', 0.99],
  ['10 m gap', 0.95],
  ['6 m masked', 0.95],
])('a lone hound finds its prey: %s, at least %d', (name, target) => {
  for (const patchy of [false, true]) expect(shareFound(name, { patchy })).toBeGreaterThanOrEqual(target);
});

test('the plain rule fails at a gap, so the experiment can tell the two apart', () => {
  expect(shareFound('10 m gap', { strategy: 'gradient' })).toBeLessThan(0.75);
});
