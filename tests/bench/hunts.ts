// The whole-hunt figures in docs/figures.md. Usage: npm run bench:hunts -- [chases] [controls] [catches]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { trialScenarios } from '../../src/sim/scenarios/scenarios.js';
import { median } from '../../src/sim/scenarios/trial.js';
import { endlessHunt, getaways, getsAway, meanShift, opening, playFox, recoveryTime } from '../support/experiments.js';
import { hasSharedLevels, recastLevels, sharedLevels } from '../support/meshes.js';
import { outcomeOf, seeds } from '../support/world.js';

const SEEDS = seeds(40);
const middle = (measure) => median(SEEDS.map(measure)).toFixed(1);
const share = (happens) => `${SEEDS.filter(happens).length} of ${SEEDS.length}`;

function chases() {
  console.log('| Hunt | Chases | Caught | Got away | Timed out | Median catch | Longest blind |');
  const row = (label, setUp) => {
    const hunts = seeds(12).map((seed) => endlessHunt({ ...setUp, seed }));
    const all = hunts.flatMap((hunt) => hunt.chases);
    const ending = (kind) => all.filter((chase) => chase.ending === kind);
    const cells = ['caught', 'got away', 'timed out'].map(
      (kind) => `${ending(kind).length} (${Math.round((100 * ending(kind).length) / all.length)}%)`,
    );
    const seconds = median(ending('caught').map((chase) => chase.seconds))?.toFixed(0) ?? '–';
    const blind = Math.max(...hunts.map(({ longestBlind }) => longestBlind)).toFixed(0);
    console.log(`| ${label} | ${all.length} | ${cells.join(' | ')} | ${seconds} s | ${blind} s |`);
    return hunts;
  };
  const hunts = row('defaults', {});
  row('"Hunt anywhere"', { id: 'anywhere' });
  const changes = [
    { strategy: 'noseless' },
    { strategy: 'gradient' },
    { diffusion: false },
    { masking: false },
    { surfaces: false },
  ];
  for (const settings of [...changes, ...[0, 0.1, 0.2, 0.4].map((decayRate) => ({ decayRate }))])
    row(JSON.stringify(settings), { settings });
  for (const place of ['wood', 'ford', 'yard', 'loft', 'maze']) {
    console.log(
      `At the defaults a quarry reaches the ${place} on ${hunts.filter(({ visited }) => visited.has(place)).length} of 12 seeds`,
    );
  }
}

function controls() {
  const outcomes = SEEDS.map((seed) => outcomeOf({ seed }));
  const times = outcomes.filter(({ kind }) => kind === 'caught').map(({ time }) => time);
  console.log(`Opening chase: caught on ${times.length} of ${SEEDS.length} seeds, after ${median(times).toFixed(0)} s`);
  console.log(`Opening scene, first 15 s: ${middle((seed) => opening(seed, {}).lost)} s off the trail as it opens`);
  for (const changes of [{ diffusion: false }, { decayRate: 0.4 }, { masking: false }]) {
    const shift = middle((seed) => meanShift(opening(seed, {}), opening(seed, changes)));
    console.log(
      `  ${JSON.stringify(changes)}: ${middle((seed) => opening(seed, changes).lost)} s off the trail, ${shift} m away`,
    );
  }
  for (const [name, setUp] of Object.entries(getaways)) {
    const [on, off] = [true, false].map((state) => share((seed) => getsAway(setUp(state), seed)));
    console.log(`Gets away with ${name}: ${on}; without: ${off}`);
  }
  for (const hounds of [1, 3])
    console.log(`${hounds} hound(s) recover a trail in ${middle((seed) => recoveryTime(hounds, seed))} s`);
  for (const cunning of [false, true]) {
    console.log(
      `${cunning ? 'A cunning' : 'A straight'} fox wins ${share((seed) => playFox(seed, cunning) === 'reached the den')}`,
    );
  }
}

/** Runs the built command, as a user would. */
function catches() {
  const command = fileURLToPath(new URL('../../dist/cli/navscent.js', import.meta.url));
  if (!hasSharedLevels) console.log('../shared/levels is absent, so the Recast sample levels are left out.');
  const faults = { stuck: 0, offMesh: 0 };
  console.log(`| Level | Strategy | ${trialScenarios.map(({ id }) => id).join(' | ')} |`);
  for (const level of [undefined, ...(hasSharedLevels ? recastLevels : [])]) {
    for (const strategy of ['hound', 'gradient', 'noseless']) {
      const cells = trialScenarios.map(({ id }) => {
        const file = level ? [fileURLToPath(new URL(level, sharedLevels))] : [];
        const args = [command, 'trial', ...file, '--scenario', id, '--strategy', strategy, '--runs', '50', '--json'];
        const { runs, caught, medianSeconds, stuck, offMesh } = JSON.parse(
          execFileSync(process.execPath, args, { encoding: 'utf8' }),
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

for (const part of process.argv.length > 2 ? process.argv.slice(2) : ['chases', 'controls', 'catches'])
  ({ chases, controls, catches })[part]();
