// Two simulated hours of random commands and extreme settings. Usage: npm run endurance -- [seed]
import { Random } from '../../src/demo/sim/basics/random.js';
import { endure } from '../support/chaos.js';
import { wasmBytesInUse } from '../support/wasm-memory.js';
import { withSession } from '../support/world.js';

const PERIODS = 12;
const PERIOD = 600;
/** Megabytes by which the last periods may exceed the early ones. */
const FLAT = { javascript: 1.5, webAssembly: 0.5 };
const seed = Number(process.argv[2] ?? 1);
const megabytes = (bytes) => +(bytes / 2 ** 20).toFixed(2);

const rows = await withSession({ seed }, (session) => {
  const random = new Random(seed);
  const defaults = session.view.settings;
  return Array.from({ length: PERIODS }, (_, period) => {
    // One period in four goes up to the full thousand animals.
    const faults = endure(session, random, PERIOD, period % 4 === 1 ? Infinity : 40);
    // Memory is compared with the same things in the world each time.
    session.send({ type: 'set', changes: defaults });
    for (const _ of session.view.crates) session.send({ type: 'remove', what: 'crate', id: 0 });
    session.run(1);
    for (let pass = 0; pass < 3; pass++) gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    const memory = { javascript: megabytes(heapUsed + arrayBuffers), webAssembly: megabytes(wasmBytesInUse()) };
    const row = { minute: ((period + 1) * PERIOD) / 60, catches: session.view.score.catches, ...faults, ...memory };
    console.log(JSON.stringify(row));
    return row;
  });
});

const most = (part, key) => Math.max(...part.map((row) => row[key]));
const failures = [
  ...['stuck', 'offMesh', 'unsound'].filter((key) => most(rows, key) > 0),
  ...Object.keys(FLAT).filter((key) => most(rows.slice(-4), key) - most(rows.slice(0, 4), key) > FLAT[key]),
];
console.log(failures.length === 0 ? 'No faults, and memory is flat.' : `Failed: ${failures.join(', ')}`);
process.exitCode = failures.length === 0 ? 0 : 1;
