// The speed of trials in docs/figures.md. Usage: npm run bench:trials -- [cost] [workers]
import { execFileSync } from 'node:child_process';
import { bundleOf, LAST_RELEASE } from './release.js';

const ROUNDS = 7;
const HUNTS_A_ROUND = 8;
/** Rounds that are not counted, in which the code is still being compiled. */
const WARM_UP = 4;

/** Returns a function that plays hunts and gives the milliseconds of processor time for each simulated second. */
async function trialsOf(commit?) {
  const sim = commit ? ['scenarios/trial.ts', 'scenarios/scenarios.ts'] : ['trials/play.ts', 'plans/scenarios.ts'];
  const files = ['library/navscent.ts', 'demo/level/build-ground.ts', 'demo/level/countryside/index.ts'];
  const code = await bundleOf([...files, ...sim.map((file) => `demo/sim/${file}`)], commit);
  await code.init();
  const ground = code.buildGround(code.countryside());
  // The field's clock also runs while the first trail is laid.
  const fields = new Set<{ time: number }>();
  const { configure } = code.ScentField.prototype;
  code.ScentField.prototype.configure = function (options) {
    fields.add(this);
    configure.call(this, options);
  };
  return (id, settings, round) => {
    const scenario = code.findScenario(id, [...code.scenarios, ...code.trialScenarios]);
    fields.clear();
    const before = process.cpuUsage();
    for (let run = 1; run <= HUNTS_A_ROUND; run++)
      (code.play ?? code.runHunt)(ground, { scenario, seed: round * HUNTS_A_ROUND + run, settings });
    const { user, system } = process.cpuUsage(before);
    return { spent: (user + system) / 1000, simulated: [...fields].reduce((sum, { time }) => sum + time, 0) };
  };
}

async function cost() {
  const sides = [await trialsOf(LAST_RELEASE), await trialsOf()];
  console.log(`| Trial | ${LAST_RELEASE}, ms a simulated second | Now | Ratio |`);
  for (const [label, id, settings] of [
    ['the default trial', 'anywhere', {}],
    ['the same, in a wind of 2 m/s', 'anywhere', { windSpeed: 2 }],
    ['the case `gap`', 'gap', {}],
  ]) {
    const rounds = Array.from({ length: WARM_UP + ROUNDS }, (_, round) =>
      sides.map((play) => play(id, settings, round)),
    ).slice(WARM_UP);
    const [then, now] = [0, 1].map((side) => {
      const total = (measure) => rounds.reduce((sum, round) => sum + round[side][measure], 0);
      return total('spent') / total('simulated');
    });
    console.log(`| ${label} | ${then.toFixed(2)} | ${now.toFixed(2)} | ${(now / then).toFixed(2)} |`);
  }
}

/** Runs the built command against the clock, so it needs two idle cores. */
function workers() {
  const secondsFor = (runs, count) => {
    const sweep = ['--sweep', 'decay-rate=0,0.05,0.1,0.15,0.2', '--runs', `${runs}`, '--workers', `${count}`];
    const started = performance.now();
    execFileSync(process.execPath, ['dist/cli/navscent.js', 'trial', ...sweep]);
    return (performance.now() - started) / 1000;
  };
  const range = (times) => `${Math.min(...times).toFixed(1)} to ${Math.max(...times).toFixed(1)} s`;
  console.log('| Hunts | One worker | Two workers | Quickest against quickest |');
  const [short, long] = [60, 300].map((runs) => {
    const rounds = Array.from({ length: 4 }, () => [1, 2].map((count) => secondsFor(runs, count)));
    const [one, two] = [0, 1].map((side) => rounds.map((round) => round[side]));
    const quickest = { one: Math.min(...one), two: Math.min(...two) };
    console.log(`| ${5 * runs} | ${range(one)} | ${range(two)} | ${(quickest.one / quickest.two).toFixed(2)} |`);
    return quickest;
  });
  const running = (long.one - short.one) / (long.two - short.two);
  console.log(`Over the hunts that the longer sweep adds, two workers are ${running.toFixed(2)} times as fast`);
}

const parts = { cost, workers };
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[part]();
