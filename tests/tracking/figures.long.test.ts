import * as library from 'navscent';
import { init } from 'recast-navigation';
import { expect, test } from 'vitest';
import { Random } from '../../src/demo/sim/basics/random.js';
import { huntingGround, huntPlayer, summariseHunts } from '../support/cell-hunts.js';
import { bending, timeToRecover } from '../support/gaps.js';
import { grid } from '../support/grid.js';
import { ruins, stockNavMesh } from '../support/meshes.js';
import { arena, cases, crossesGap, hunt } from '../support/method.js';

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

test.each([
  [20, 0.99],
  [30, 0.8],
])('a lone hound crosses a straight gap of %d m, at least %d', (gap, target) => {
  const open = grid(80, 80, 2);
  expect(
    Array.from({ length: 50 }, (_, run) => crossesGap(open, gap, run)).filter(Boolean).length / 50,
  ).toBeGreaterThanOrEqual(target);
});

test.each([
  [10, 0.95],
  [20, 0.75],
  [30, 0.6],
])('after a gap of %d m with a bend in it, a hound is back on the trail within 30 s in at least %d', (gap, target) => {
  const open = grid(80, 80, 2);
  const times = Array.from({ length: 200 }, (_, run) => timeToRecover(library, open, bending(70), gap, 1 + run));
  expect(times.filter(Number.isFinite).length / times.length).toBeGreaterThanOrEqual(target);
});

test.each([1, 3, 4, 6])('on polygons of %d m it crosses a gap of 20 m with a bend in it in at least 0.75', (size) => {
  const open = grid(Math.ceil(160 / size), Math.ceil(160 / size), size);
  const times = Array.from({ length: 80 }, (_, run) => timeToRecover(library, open, bending(70), 20, 1 + run));
  expect(times.filter(Number.isFinite).length / times.length).toBeGreaterThanOrEqual(0.75);
});

test('on cells of a stock solo mesh a dog ends at the player, and keeps to the path as it does not on the polygons', () => {
  const navMeshes = [11, 12].map((seed) => stockNavMesh(ruins(new Random(seed), 70, 16), 'solo'));
  const [polygons, cells] = [undefined, 2].map((cellSize) => {
    const grounds = navMeshes.map((navMesh) => huntingGround(navMesh, cellSize));
    return summariseHunts(grounds.flatMap((ground) => Array.from({ length: 12 }, (_, run) => huntPlayer(ground, run))));
  });
  expect(cells.found).toBeGreaterThanOrEqual(0.99);
  expect(cells.stray).toBeLessThanOrEqual(2);
  expect(polygons.stray).toBeGreaterThan(2);
});
