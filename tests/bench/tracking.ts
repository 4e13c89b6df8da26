// Share of prey found under the method in docs/figures.md. Usage: npm run bench:tracking -- [hunts per mesh] [strategy]
import { init } from 'recast-navigation';
import { countryside } from '../../src/level/countryside/index.js';
import { Random } from '../../src/sim/random.js';
import { hasSharedLevels, recastLevels, ruins, sharedObj, stockNavMesh } from '../support/meshes.js';
import { arena, cases, hunt } from '../support/method.js';

await init();
const hunts = Number(process.argv[2] ?? 50);
const strategy = process.argv[3] ?? 'hound';
const levels = {
  countryside: countryside().triangles,
  ruins: ruins(new Random(1)),
  'open ruins': ruins(new Random(2), 90, 14),
};
if (hasSharedLevels) for (const name of recastLevels) levels[name] = sharedObj(name);
else console.log('../shared/levels is absent, so the Recast sample levels are left out.');

const table = {};
const pooled = Object.fromEntries(Object.keys(cases).map((name) => [name, 0]));
for (const [level, triangles] of Object.entries(levels)) {
  for (const kind of ['solo', 'tiled']) {
    const place = arena(stockNavMesh(triangles, kind));
    const row = (table[`${level}, ${kind}`] = { polygons: place.refs.length });
    for (const [name, setup] of Object.entries(cases)) {
      let found = 0;
      for (let seed = 1; seed <= hunts; seed++) {
        const result = hunt(place, setup, seed, { strategy });
        if (result.found) found++;
      }
      row[name] = Math.round((100 * found) / hunts);
      pooled[name] += found;
    }
  }
}
const total = Object.keys(table).length * hunts;
table.pooled = Object.fromEntries(
  Object.entries(pooled).map(([name, found]) => [name, +((100 * found) / total).toFixed(1)]),
);
console.table(table);
