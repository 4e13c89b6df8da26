// Share of prey found under the method in docs/figures.md. Usage: npm run bench:tracking
import { init } from 'recast-navigation';
import { countryside } from '../../src/level/countryside/index.js';
import { Random } from '../../src/sim/random.js';
import { hasSharedLevels, recastLevels, ruins, sharedObj, stockNavMesh } from '../support/meshes.js';
import { arena, cases, hunt } from '../support/method.js';

await init();
const HUNTS = 100;
const levels = {
  countryside: countryside().triangles,
  ruins: ruins(new Random(1)),
  'open ruins': ruins(new Random(2), 90, 14),
};
if (hasSharedLevels) for (const name of recastLevels) levels[name] = sharedObj(name);
else console.log('../shared/levels is absent, so the Recast sample levels are left out.');

const arenas = Object.values(levels).flatMap((triangles) =>
  ['solo', 'tiled'].map((kind) => arena(stockNavMesh(triangles, kind))),
);
const trackers = { hound: {}, 'hound, patchy trail': { patchy: true }, gradient: { strategy: 'gradient' } };
const table = {};
for (const [name, how] of Object.entries(trackers)) {
  table[name] = {};
  for (const [column, setup] of Object.entries(cases)) {
    const percents = arenas.map((place) => {
      const found = Array.from({ length: HUNTS }, (_, run) => hunt(place, setup, 5000 + run, how)).filter(Boolean);
      return (100 * found.length) / HUNTS;
    });
    const pooled = percents.reduce((sum, percent) => sum + percent) / percents.length;
    table[name][column] = `${pooled.toFixed(1)}% (worst mesh ${Math.min(...percents)}%)`;
  }
}
console.log(`${arenas.length} navmeshes, ${HUNTS} hunts on each`);
console.table(table);
