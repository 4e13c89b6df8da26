// The whole-hunt figures in docs/figures.md. Usage: npm run bench:hunts -- [trial] [endless] [LEVEL] [verdicts] [controls] [puzzles] [catches]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { openGround } from '../../src/demo/cli/trial-ground.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { puzzles as allPuzzles, trialScenarios } from '../../src/demo/sim/plans/scenarios.js';
import { percent } from '../../src/demo/sim/trials/statistics.js';
import { median } from '../../src/demo/sim/trials/summary.js';
import {
  chasesOf,
  decoyAhead,
  getaways,
  getsAway,
  meanShift,
  opening,
  placebo,
  playFox,
  recoveryTime,
  verdictsOn,
} from '../support/experiments.js';
import { hasSharedLevels, recastLevels, sharedLevels } from '../support/meshes.js';
import { randomTry, scoreOf, tryOf } from '../support/puzzles.js';
import { meadowChase, outcomeOf, scenario, seeds } from '../support/world.js';
import solutions from '../fixtures/puzzle-solutions.json';

const SEEDS = seeds(40);
const middle = (measure) => median(SEEDS.map(measure)).toFixed(1);
const share = (happens) => `${SEEDS.filter(happens).length} of ${SEEDS.length}`;

const percentOf = (all, holds) => percent(all.filter(holds).length / all.length);

/** What each control does to 400 chases: in a trial, in the endless hunt, or in a trial on a level of ../shared/levels. */
async function table(where) {
  const isLevel = !['trial', 'endless'].includes(where);
  const path = fileURLToPath(new URL(where, sharedLevels));
  const { ground } = await openGround(
    isLevel ? path : undefined,
    { values: new Map(), texts: new Map(), words: [] },
    () => {},
  );
  const isEndless = where === 'endless';
  console.log(`| ${where} | Caught | Median catch | Never lost | Duds | Longest blind | Escapes |`);
  const noseless = { strategy: 'noseless' };
  for (const settings of [{}, { diffusion: false }, { masking: false }, { decayRate: 0.4 }, noseless]) {
    const all = chasesOf({ on: () => ground, id: isEndless ? 'hunt' : 'anywhere', settings, count: 400, isEndless });
    const causes = all.flatMap(({ cause }) => cause ?? []);
    const cells = [
      percentOf(all, ({ isCaught }) => isCaught),
      `${median(all.flatMap(({ isCaught, seconds }) => (isCaught ? seconds : [])))?.toFixed(0)} s`,
      percentOf(all, ({ marks }) => marks.every(({ kind }) => kind !== 'lost')),
      percentOf(all, ({ isDud }) => isDud),
      `${Math.max(...all.map(({ longestBlind }) => longestBlind)).toFixed(1)} s`,
      [...new Set(causes)].map((cause) => `${cause} ${percentOf(causes, (one) => one === cause)}`).join(', '),
    ];
    console.log(`| ${JSON.stringify(settings)} | ${cells.join(' | ')} |`);
  }
}

function verdicts() {
  const all = [];
  for (let seed = 1; all.length < 100; seed++) {
    const both = verdictsOn({ scenario: scenario('anywhere'), seed }, [placebo, decoyAhead]);
    if (both) all.push(both);
  }
  const doomed = all.filter(([{ escapesWithout }]) => escapesWithout < 8);
  const credited = (some, change) => `${some.filter((both) => !both[change].isLuck).length} of ${some.length}`;
  console.log(
    `Credited: the placebo in ${credited(all, 0)}; a decoy in ${credited(doomed, 1)} that mostly end in a catch`,
  );
}

function controls() {
  const outcomes = SEEDS.map((seed) => outcomeOf({ seed }));
  const times = outcomes.filter(({ kind }) => kind === 'caught').map(({ time }) => time);
  console.log(
    `Opening chase: caught on ${times.length} of ${SEEDS.length} seeds, after ${median(times).toFixed(0)} s; seed 1 after ${outcomes[0].time.toFixed(0)} s`,
  );
  console.log(`Meadow chase, first 15 s: ${middle((seed) => opening(seed, {}).lost)} s off the trail as it opens`);
  for (const changes of [{ diffusion: false }, { decayRate: 0.4 }, { masking: false }]) {
    const catches = share((seed) => outcomeOf({ scenario: meadowChase, seed, settings: changes }).kind === 'caught');
    const shift = middle((seed) => meanShift(opening(seed, {}), opening(seed, changes)));
    console.log(
      `  ${JSON.stringify(changes)}: ${middle((seed) => opening(seed, changes).lost)} s off the trail, ${shift} m away; caught on ${catches}`,
    );
  }
  for (const [name, setUp] of Object.entries(getaways)) {
    const [on, off] = [true, false].map((state) => share((seed) => getsAway(setUp(state), seed)));
    console.log(`Gets away with ${name}: ${on}; without: ${off}`);
  }
  for (const hounds of [1, 3])
    console.log(`${hounds} hound(s) recover a trail in ${middle((seed) => recoveryTime(hounds, seed))} s`);
  for (const [decoys, dropsAt] of [[0], [1], [1, 0], [1, 1], [1, 2], [1, 4], [3]]) {
    const wins = share((seed) => playFox(seed, decoys, dropsAt) === 'reached the den');
    console.log(
      `A straight run with ${decoys} decoys, dropped ${dropsAt === undefined ? 'when pressed' : `at ${dropsAt} s`}, wins ${wins}`,
    );
  }
}

function puzzles() {
  console.log('| Puzzle | Par | Doing nothing | A known solution | Random tries that pass |');
  for (const puzzle of allPuzzles) {
    const [random, { par }] = [new Random(1), puzzle.puzzle];
    const passes = share(() => scoreOf(puzzle, randomTry(puzzle, random), true) >= par);
    console.log(
      `| ${puzzle.title} | ${par} | ${scoreOf(puzzle)} | ${scoreOf(puzzle, tryOf(solutions[puzzle.id]))} | ${passes} |`,
    );
  }
}

/** Runs the built command, as a user would. */
function trial(...args) {
  const command = fileURLToPath(new URL('../../dist/cli/navscent.js', import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [command, 'trial', '--json', ...args], { encoding: 'utf8' }));
}

function catches() {
  if (!hasSharedLevels) console.log('../shared/levels is absent, so the Recast sample levels are left out.');
  const faults = { stuck: 0, offMesh: 0 };
  console.log(`| Level | Strategy | ${trialScenarios.map(({ id }) => id).join(' | ')} |`);
  for (const level of [undefined, ...(hasSharedLevels ? recastLevels : [])]) {
    for (const strategy of ['hound', 'gradient', 'noseless']) {
      const cells = trialScenarios.map(({ id }) => {
        const file = level ? [fileURLToPath(new URL(level, sharedLevels))] : [];
        const { runs, caught, medianSeconds, stuck, offMesh } = trial(
          ...file,
          '--scenario',
          id,
          '--strategy',
          strategy,
          '--runs',
          '50',
        );
        faults.stuck += stuck;
        faults.offMesh += offMesh;
        return `${Math.round((100 * caught) / runs)}% (${medianSeconds?.toFixed(0) ?? '–'} s)`;
      });
      console.log(`| ${level ?? 'countryside'} | ${strategy} | ${cells.join(' | ')} |`);
    }
  }
  console.log(`Animals stuck: ${faults.stuck}; off the mesh: ${faults.offMesh}`);
}

const named = process.argv.slice(2);
const tables = ['trial', 'endless', ...(hasSharedLevels ? ['recast_dungeon.obj', 'recast_undulating.obj'] : [])];
for (const part of named.length > 0 ? named : [...tables, 'verdicts', 'controls', 'puzzles', 'catches'])
  await ({ verdicts, controls, puzzles, catches }[part] ?? table)(part);
