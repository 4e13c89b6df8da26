// What scent costs, against the model written plainly. Every ratio is between medians taken in this one run.
import { cpus } from 'node:os';
import * as navscent from 'navscent';
import { ScentField } from 'navscent';
import { median } from '../../src/demo/sim/trials/summary.js';
import { huntUpwind } from '../support/breeze.js';
import { grid, gridSoup } from '../support/grid.js';
import { PlainField } from '../support/plain-field.js';
import { walkInTheOpen } from './air.js';
import { followWalkers } from './client.js';
import { crowdWindows } from './crowd.js';
import { decisionCosts } from './decisions.js';
import { bundleOf, LAST_RELEASE, libraryAt } from './release.js';
import { streamedWalk, tileCosts } from './tiles.js';
import { CELL, costOf, cpuTimeOf, options, routes, scentLeft, scents, TICKS } from './walkers.js';

const ROUNDS = 7;
const [WIDTH, DEPTH] = [400, 250];
const SIZE = WIDTH * DEPTH;
const rows = [];
const report = (measure, result, target = '', met = undefined) =>
  rows.push({ measure, result, target, met: met === undefined ? '' : met ? 'yes' : 'NO' });
const middle = (samples, key) => median(samples.map((sample) => sample[key]));
const micro = (milliseconds) => `${(milliseconds * 1000).toFixed(0)} µs`;

// Each side gets its own copy of the tick loop, so that neither is compiled for the other's calls.
const [{ runTicks }, { runTicks: runPlainTicks }] = [await import('./walkers.js'), await import('./walkers.js?plain')];

function bytesInUse() {
  for (let pass = 0; pass < 3; pass++) gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function fill(field) {
  for (let ref = 0; ref < SIZE; ref++)
    for (let at = 0; at < 8; at++) field.deposit(ref, scents[at], 1 + ((ref + at) % 5));
  return field;
}

/** Rounds alternate, and each ratio is between neighbours, so that a busy spell slows both sides alike. */
async function compareWithRelease() {
  const { positions, polygons } = gridSoup(WIDTH, DEPTH, CELL);
  const refs = routes(200, WIDTH, DEPTH);
  const sides = [];
  for (const [name, library] of Object.entries({ old: await libraryAt(LAST_RELEASE), ours: navscent })) {
    const loops = { ...(await import(`./walkers.js?${name}`)), ...(await import(`./air.js?${name}`)) };
    sides.push({ library, ...loops, graph: library.graphFromPolygons(positions, polygons) });
  }
  const compare = (name, rounds, most, show, measure) => {
    const samples = Array.from({ length: rounds }, () => {
      const [old, ours] = sides.map((side) => (gc(), measure(side)));
      return { old, ours, ratio: ours / old };
    });
    const [old, ours, ratio] = ['old', 'ours', 'ratio'].map((key) => middle(samples, key));
    const result = `${ratio.toFixed(2)}× (${show(ours)} against ${show(old)})`;
    report(`${name}, beside ${LAST_RELEASE}`, result, `${most}×`, ratio <= most);
  };
  compare('a tick of deposits', 5 * ROUNDS, 1.15, micro, (side) => {
    side.field = new side.library.ScentField(side.graph, options);
    return cpuTimeOf(() => side.runTicks(side.field, refs)) / TICKS;
  });
  compare('a tick of trails', ROUNDS, 1.15, micro, (side) => side.walkInTheOpen(side.library, side.graph).tick);
  compare('bytes for a record', 1, 2, Math.round, (side) => {
    side.field = undefined;
    const before = bytesInUse();
    side.field = fill(new side.library.ScentField(side.graph, options));
    side.field.advance(1);
    return (bytesInUse() - before) / (8 * SIZE);
  });
}

function compareWithBaseline() {
  const [graph, large] = [grid(WIDTH, DEPTH, CELL), grid(1000, 1000, CELL)];
  const [few, many, far] = [routes(200, WIDTH, DEPTH), routes(2000, WIDTH, DEPTH), routes(200, 1000, 1000)];
  const samples = { plain: [], ours: [], large: [], many: [] };
  // Both sides warm up on a field that stays alive; if none did, each collection would throw their compiled code away.
  const [plain, ours] = [new PlainField(graph, CELL, options), new ScentField(graph, options)];
  runPlainTicks(plain, few);
  runTicks(ours, few);
  const time = (name, run, field, refs) => (gc(), samples[name].push(costOf(run(field, refs))));
  for (let round = 0; round < ROUNDS; round++) {
    time('plain', runPlainTicks, new PlainField(graph, CELL, options), few);
    // A run of ours is over in a twentieth of a second, so one stall of the machine would be all of it.
    for (let again = 0; again < 5; again++) time('ours', runTicks, new ScentField(graph, options), few);
    time('large', runTicks, new ScentField(large, options), far);
    time('many', runTicks, new ScentField(graph, options), many);
  }
  for (const [key, name, target] of [
    ['mean', 'mean tick'],
    ['p99', '99th-percentile tick', 100],
  ]) {
    const [slow, fast] = [middle(samples.plain, key), middle(samples.ours, key)];
    report(
      name,
      `${(slow / fast).toFixed(1)}× faster (${micro(fast)} against ${micro(slow)})`,
      target && `${target}×`,
      target && slow / fast >= target,
    );
  }
  for (const [key, name, target] of [
    ['large', 'ten times the ground', 1.5],
    ['many', 'ten times the walkers', 12],
  ]) {
    const ratio = middle(samples[key], 'mean') / middle(samples.ours, 'mean');
    report(name, `${ratio.toFixed(2)}× the cost`, `${target}×`, ratio <= target);
  }
  const [expected, actual] = [scentLeft(plain, SIZE), scentLeft(ours, SIZE)];
  for (const [key, name, target] of [
    ['total', 'scent left', 2],
    ['polygons', 'scented area', 10],
  ]) {
    const off = Math.abs(actual[key] / expected[key] - 1) * 100;
    report(name, `${off.toFixed(3)}% from the baseline's ${Math.round(expected[key])}`, `${target}%`, off <= target);
  }
}

function measureMemory() {
  const before = bytesInUse();
  const field = fill(new ScentField(grid(WIDTH, DEPTH, CELL), options));
  field.advance(1);
  const perPolygon = (bytesInUse() - before) / field.graph.size;
  report('graph and field, every list full', `${perPolygon.toFixed(0)} bytes a polygon`, '400', perPolygon < 400);
}

function measureWorstCase() {
  const field = fill(new ScentField(grid(WIDTH, DEPTH, CELL), options));
  const { period } = field.diffusion.sweep.flow;
  let [from, to] = [new Float64Array(SIZE * 8).fill(1), new Float64Array(SIZE * 8)];
  const bareSweep = (source, target) => {
    for (let at = WIDTH * 8; at < source.length - WIDTH * 8; at++) {
      target[at] =
        0.96 * source[at] + 0.01 * (source[at - 8] + source[at + 8] + source[at - WIDTH * 8] + source[at + WIDTH * 8]);
    }
  };
  const samples = Array.from({ length: 2 * ROUNDS }, () => {
    const started = performance.now();
    for (let tick = 0; tick < period * 60; tick++) field.advance(1 / 60);
    const swept = performance.now();
    bareSweep(from, to);
    [from, to] = [to, from];
    return { ours: swept - started, bare: performance.now() - swept };
  });
  const [ours, bare] = [middle(samples, 'ours'), middle(samples, 'bare')];
  report(
    'worst case, one sweep',
    `${(ours / bare).toFixed(1)}× a bare sweep (${ours.toFixed(1)} ms against ${bare.toFixed(1)} ms)`,
  );
}

/** Calls that a game makes now and then, in mid-sweep on the worst case, beside an ordinary tick of that field. */
function measureHitches() {
  const field = fill(new ScentField(grid(WIDTH, DEPTH, CELL), options));
  const timed = (call) => {
    const started = performance.now();
    call();
    return performance.now() - started;
  };
  const ticks = (count) => Array.from({ length: count }, () => timed(() => field.advance(1 / 60)));
  const usual = median(ticks(300).slice(120));
  const calls = {
    'a change of wind and rain': (round) => field.configure({ wind: { x: round % 2, z: 0 }, rain: round / 1000 }),
    'a door': (round) => field.setClosed(round, true),
    'taking back the ids of dead scents': () => field.store.names.collect(),
    'a change of capacity': (round) => field.configure({ capacity: 9 - (round % 2) }),
    'a save': () => field.save(),
  };
  for (const [name, call] of Object.entries(calls)) {
    const cost = median(Array.from({ length: ROUNDS }, (_, round) => (ticks(10), timed(() => call(round)))));
    report(`worst case, ${name}`, `${(cost / usual).toFixed(2)}× a tick (${micro(cost)} against ${micro(usual)})`);
  }
}

async function measureDecisions() {
  // Bundled, as a game has them: tsx makes every closure dear.
  const libraries = [await bundleOf(['library/navscent.ts']), await bundleOf(['library/navscent.ts'], LAST_RELEASE)];
  for (const size of [1, 2, 3]) {
    const [{ 'on a trail': usual, ...now }, { 'on a trail': usualBefore, ...before }] = decisionCosts(
      libraries,
      size,
      ROUNDS,
    );
    const compare = (name, cost, other, what) =>
      report(
        `${name}, ${size} m polygons`,
        `${(cost / other).toFixed(2)}× ${what} (${micro(cost)} against ${micro(other)})`,
        '1×',
        cost <= other,
      );
    compare('a decision on a trail', usual, usualBefore, "the last release's");
    for (const [name, cost] of Object.entries(now))
      compare(`worst decision, ${name}`, cost, Math.max(...Object.values(before)), "the last release's worst");
  }
}

async function measureCrowd() {
  const costs = await crowdWindows(ROUNDS);
  const [scent, crowd] = [middle(costs, 'scent'), middle(costs, 'crowd')];
  report(
    '1,000 agents, 100 hounds',
    `${(scent / crowd).toFixed(2)}× the crowd's step (${micro(scent)} against ${micro(crowd)})`,
    '1×',
    scent < crowd,
  );
}

async function measureTiles() {
  const [few, many] = await tileCosts([
    [4, 4],
    [40, 25],
  ]);
  const [share, ratio] = [many.sync / many.read, many.sync / few.sync];
  const times = `${many.sync.toFixed(1)} ms against ${many.read.toFixed(0)} ms`;
  report('one tile of 1,000, beside reading them all', `${share.toFixed(4)}× (${times})`, '0.005×', share <= 0.005);
  report('one tile of 1,000, beside one of 16', `${ratio.toFixed(2)}×`, '2×', ratio <= 2);
  report("a field's first change, which copies the graph", `${(many.first / many.read).toFixed(3)}× reading it`);

  const kilometres = await streamedWalk(bytesInUse);
  report('streamed walk, µs a tick by kilometre', kilometres.map(({ tick }) => (tick * 1000).toFixed(0)).join(' '));
  report('streamed walk, MB by kilometre', kilometres.map(({ bytes }) => (bytes / 1e6).toFixed(1)).join(' '));

  const { bytesPerSecond, strengthError, ageError } = followWalkers(120);
  const error = Math.max(strengthError, ageError);
  report('a client of 30 walkers', `${bytesPerSecond.toFixed(0)} bytes a second`, '5000', bytesPerSecond <= 5000);
  report('its worst error in strength or age', `${(error * 100).toFixed(4)}%`, '5%', error <= 0.05);
}

const windy = { wind: { x: 3, z: 0 } };

function measureAir() {
  const graph = grid(WIDTH, DEPTH, CELL);
  const rounds = Array.from({ length: ROUNDS }, () =>
    [{}, windy].map((weather) => {
      const before = bytesInUse();
      const { field, tick } = walkInTheOpen(navscent, graph, weather);
      return { tick, bytes: bytesInUse() - before, puffs: [...field.puffs()].length };
    }),
  );
  for (const key of ['tick', 'bytes']) {
    const ratio = median(rounds.map(([calm, blown]) => blown[key] / calm[key]));
    report(`air in a wind against calm, ${key}`, `${ratio.toFixed(2)}×, ${rounds[0][1].puffs} puffs`, '3×', ratio <= 3);
  }
}

function measureCrowdedAir() {
  const graph = grid(WIDTH, DEPTH, CELL);
  const [few, many] = [1000, 5000].map(
    (length) => (gc(), walkInTheOpen(navscent, graph, windy, { length, seconds: 70 }).tick),
  );
  report(
    '5,000 walkers in a wind against 1,000',
    `${(many / few).toFixed(2)}× (${micro(many)} against ${micro(few)})`,
    '6×',
    many <= 6 * few,
  );
}

function measurePlumeHunts() {
  for (const degrees of [30, 45]) {
    const times = Array.from({ length: 100 }, (_, seed) => huntUpwind(seed + 1, { degrees }) ?? []).flat();
    report(`up a plume that swings ${degrees}°`, `${times.length} of 100, in a median ${median(times).toFixed(0)} s`);
  }
}

const parts = {
  air: measureAir,
  crowded: measureCrowdedAir,
  plumes: measurePlumeHunts,
  release: compareWithRelease,
  baseline: compareWithBaseline,
  memory: measureMemory,
  worst: measureWorstCase,
  hitches: measureHitches,
  decisions: measureDecisions,
  crowd: measureCrowd,
  tiles: measureTiles,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const part of chosen) await parts[part]();
console.table(rows);
