// Share of prey found under the method in docs/figures.md. Usage: npm run bench:tracking -- [trails] [gaps] [checks] [cells] [lines]
import * as library from 'navscent';
import { graphFromNavMesh } from 'navscent/recast';
import { init } from 'recast-navigation';
import { countryside } from '../../src/demo/level/countryside/index.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { median } from '../../src/demo/sim/trials/summary.js';
import { huntingGround, huntPlayer, spreadFrom, summariseHunts, wedges } from '../support/cell-hunts.js';
import { bending, timeToFind, timeToRecover, wandering, warren, wood } from '../support/gaps.js';
import { grid } from '../support/grid.js';
import { boxes, hasSharedLevels, recastLevels, ruins, sharedObj, stockNavMesh } from '../support/meshes.js';
import { arena, cases, crossesGap, hunt } from '../support/method.js';
import { laidAlong, randomWalk, readBack, summariseReadings, walk } from '../support/trail-lines.js';

await init();
const HUNTS = 100;
const levels = {
  countryside: countryside().triangles,
  ruins: ruins(new Random(1)),
  'open ruins': ruins(new Random(2), 90, 14),
};
if (hasSharedLevels) for (const name of recastLevels) levels[name] = sharedObj(name);
else console.log('../shared/levels is absent, so the Recast sample levels are left out.');

function trails() {
  const arenas = Object.values(levels).flatMap((triangles) =>
    ['solo', 'tiled'].map((kind) => arena(stockNavMesh(triangles, kind))),
  );
  const trackers = { hound: {}, 'hound, patchy trail': { patchy: true }, gradient: { strategy: 'gradient' } };
  const table = {};
  for (const [name, how] of Object.entries(trackers)) {
    table[name] = {};
    for (const [column, setup] of Object.entries({ ...cases, '20 m gap': { gap: 20 }, '30 m gap': { gap: 30 } })) {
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
}

function gaps() {
  const open = boxes([[0, -1, 0, 160, 0, 160]]);
  const grounds = {
    'solo, 2 m cells': graphFromNavMesh(stockNavMesh(open, 'solo'), { cellSize: 2 }),
    '3.6 m tiles': graphFromNavMesh(stockNavMesh(open, 'tiled')),
    '1 m squares': grid(160, 160),
  };
  const crossed = (graph, gap) =>
    Array.from({ length: HUNTS }, (_, run) => crossesGap(graph, gap, 5000 + run)).filter(Boolean).length;
  const row = (graph) =>
    Object.fromEntries([10, 20, 30].map((gap) => [`straight ${gap} m gap`, `${(100 * crossed(graph, gap)) / HUNTS}%`]));
  console.table(Object.fromEntries(Object.entries(grounds).map(([name, graph]) => [name, row(graph)])));
}

function checks() {
  const grounds = { open: boxes([[0, -1, 0, 160, 0, 160]]), wood: wood(new Random(1)), warren: warren(new Random(1)) };
  if (hasSharedLevels) for (const name of recastLevels) grounds[name] = levels[name];
  const share = (timeOf) => {
    const times = Array.from({ length: HUNTS }, (_, run) => timeOf(1 + run));
    return `${((100 * times.filter(Number.isFinite).length) / times.length).toFixed(0)}%`;
  };
  const table = {};
  for (const [name, triangles] of Object.entries(grounds)) {
    const navMesh = stockNavMesh(triangles, 'solo');
    const graph = graphFromNavMesh(navMesh, { cellSize: 2 });
    const routes = name === 'open' ? bending(70) : wandering(navMesh, graph);
    const row = (table[name] = {});
    for (const gap of [10, 20, 30]) row[`${gap} m`] = share((seed) => timeToRecover(library, graph, routes, gap, seed));
    row['30 m, three hounds'] = share((seed) => timeToRecover(library, graph, routes, 30, seed, { hounds: 3 }));
    if (name !== 'open') row['any trail in 60 s'] = share((seed) => timeToFind(library, graph, routes, seed));
  }
  console.table(table);
}

function timeOf(build, times) {
  const started = performance.now();
  for (let round = 0; round < times; round++) build().destroy?.();
  return performance.now() - started;
}

/** The median milliseconds of a build, and the bytes that its result holds. */
function costOf(build) {
  const bytes = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
  const times = Array.from({ length: 7 }, () => timeOf(build, 1));
  const before = bytes();
  const built = build();
  return { time: median(times), bytes: bytes() - before, built };
}

function cells() {
  const pooled = { polygons: [], cells: [] };
  const table = {};
  const describe = ({ found, stray }) => `${(100 * found).toFixed(1)}% found, strays ${stray.toFixed(2)} m`;
  for (const [name, triangles] of Object.entries(levels)) {
    const recast = costOf(() => stockNavMesh(triangles, 'solo'));
    const cutting = costOf(() => graphFromNavMesh(recast.built, { cellSize: 2 }));
    table[name] = { 'build against Recast': `${(cutting.time / recast.time).toFixed(2)}×` };
    for (const [kind, cellSize] of [['polygons'], ['cells', 2]]) {
      const ground = huntingGround(recast.built, cellSize);
      const hunts = Array.from({ length: HUNTS }, (_, run) => huntPlayer(ground, 5000 + run));
      pooled[kind].push(...hunts);
      table[name][kind] = describe(summariseHunts(hunts));
    }
  }
  table.pooled = { polygons: describe(summariseHunts(pooled.polygons)), cells: describe(summariseHunts(pooled.cells)) };
  console.table(table);

  const spreads = [16, 64, 200].map((count) =>
    spreadFrom(wedges(count, [21.3, 33.4], { cellSize: 2 }), { x: 31, y: 0, z: 31 }),
  );
  console.log(
    `Spread on 64, 256 and 800 wedges, against 4·D·t: ${spreads.map((spread) => spread.toFixed(3)).join(', ')}`,
  );
  const navMeshes = [1, 10].map((times) =>
    stockNavMesh(ruins(new Random(3), 100 * Math.sqrt(times), 40 * times), 'solo'),
  );
  const [small, large] = navMeshes.map((navMesh) => () => graphFromNavMesh(navMesh, { cellSize: 2 }));
  // Ten small builds stand against each large one, since one small build is often over before its garbage is collected.
  const ratios = Array.from({ length: 9 }, () => (10 * timeOf(large, 1)) / timeOf(small, 10));
  const memory = costOf(large).bytes / costOf(small).bytes;
  console.log(`Ten times the area: ${median(ratios).toFixed(1)}× the time, ${memory.toFixed(1)}× the memory`);
}

function lines() {
  const random = new Random(5000);
  const open = grid(50, 50, 2);
  const anywhere = () => [random.between(5, 95), random.between(5, 95)];
  const wave = (width, length, z) => Array.from({ length: 80 }, (_, x) => [5 + x, z + width * Math.sin(x / length)]);
  const many = (read) => Array.from({ length: HUNTS }, (_, run) => read(5000 + run));
  const onLevels = Object.values(levels).flatMap((triangles) => {
    const ground = huntingGround(stockNavMesh(triangles, 'solo'), 2);
    return many((seed) => readBack(ground.graph, randomWalk(ground, seed)));
  });
  console.table({
    levels: summariseReadings(onLevels),
    straight: summariseReadings(many(() => readBack(open, walk(anywhere(), anywhere())))),
    zigzag: summariseReadings(many(() => readBack(open, walk(...[0, 1, 2, 3].map(anywhere))))),
    waves: summariseReadings(
      many(() => readBack(open, walk(...wave(random.between(2, 8), random.between(2, 7), random.between(30, 60))))),
    ),
  });

  const reader = (cellsAcross, metres) => {
    const field = laidAlong(grid(cellsAcross, cellsAcross, 2), walk([5, 5], [5 + 0.8 * metres, 5 + 0.6 * metres]), {});
    return () => field.trail({ x: 5, y: 0, z: 5 }, 'player');
  };
  const readers = [reader(50, 50), reader(500, 50), reader(500, 500)];
  const rounds = Array.from({ length: 21 }, () => readers.map((read) => timeOf(read, 20) / 20));
  const [small, large, long] = readers.map((_, at) => median(rounds.map((round) => round[at])));
  const times = (time) => `${(time / small).toFixed(1)}×`;
  console.log(`50 m of trail: ${small.toFixed(2)} ms; on 100 times the mesh ${times(large)}; 500 m ${times(long)}`);
}

for (const part of process.argv.length > 2 ? process.argv.slice(2) : ['trails', 'gaps', 'checks', 'cells', 'lines'])
  ({ trails, gaps, checks, cells, lines })[part]();
