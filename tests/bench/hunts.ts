// The whole-hunt figures in docs/figures.md. Usage: npm run bench:hunts -- [chases] [controls] [catches] [odds]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { confidenceOf, percent } from '../../src/sim/odds/statistics.js';
import { trialScenarios } from '../../src/sim/scenarios/scenarios.js';
import { median } from '../../src/sim/scenarios/trial.js';
import { parameters } from '../../src/sim/settings/parameters.js';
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
function trial(...args) {
  const command = fileURLToPath(new URL('../../dist/cli/navscent.js', import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [command, 'trial', '--json', ...args], { encoding: 'utf8' }));
}

function odds() {
  console.log('| Changed from the defaults | Hunt anywhere | Median catch | The hunt | Median catch |');
  for (const sweep of ['decay-rate=0,0.05,0.1,0.15,0.2,0.25,0.3,0.35,0.4', 'diffusion=off', 'masking=off']) {
    const curves = ['anywhere', 'hunt'].map((id) => trial('--scenario', id, '--runs', '100', '--sweep', sweep).sweep);
    for (const [index, { value }] of curves[0].points.entries()) {
      const cells = curves.map(({ points: { [index]: point } }) => {
        const band = confidenceOf(point).map((end) => Math.round(100 * end));
        return `${percent(point.caught / point.runs)} (${band.join('–')}) | ${point.medianSeconds?.toFixed(0).concat(' s') ?? '–'}`;
      });
      console.log(`| ${parameters[curves[0].key].label} ${value === false ? 'off' : value} | ${cells.join(' | ')} |`);
    }
  }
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

for (const part of process.argv.length > 2 ? process.argv.slice(2) : ['chases', 'controls', 'catches', 'odds'])
  ({ chases, controls, catches, odds })[part]();
