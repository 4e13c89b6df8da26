// The recipe "The demo's hunt", as the docs print it, against the demo itself.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { readPlan } from '../../src/demo/sim/plans/plan-schema.js';
import { planScenario, withPlan } from '../../src/demo/sim/plans/scenarios.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { toSettingsFile } from '../../src/demo/stored/settings-file.js';
import { examples } from '../docs/pages.js';
import { riverside, xz } from '../support/plots.js';
import { seeds } from '../support/world.js';

const CHASES = seeds(200);

/** It is written beside this file, so that it finds the packages. */
async function recipe() {
  const folder = mkdtempSync(fileURLToPath(new URL('recipe-', import.meta.url)));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/hunt.ts`, examples.find(({ code }) => code.includes('function isCaught')).code);
  return (await import(`${folder}/hunt.ts`)).isCaught;
}

test("a game that is built from an exported file catches within 10 points of the demo's rate", async () => {
  // The fox wades, and lies up on the bank, so the hounds have to guess, and to search afresh when they give up.
  const route = [xz(-24, 5), xz(-20, -16), xz(8, -16), xz(10, -7)];
  const plan = readPlan({ route, hounds: [{ at: xz(-25, 6) }, { at: xz(-26, 5) }], headStart: 16, stay: 10 }, []);
  const setUp = { scenario: withPlan(planScenario, plan), seed: 1, settings: { diffusion: false } };
  const [isCaught, exported] = [await recipe(), toSettingsFile(setUp)];
  const rateOf = (catches) => CHASES.filter(catches).length / CHASES.length;
  const demo = rateOf((run) => play(riverside(), { ...setUp, run }).caughtAt !== undefined);
  const game = rateOf((seed) => isCaught(exported, riverside().navMesh, seed));
  expect(demo).toSatisfy((rate) => rate > 0.2 && rate < 0.8);
  expect(Math.abs(game - demo)).toBeLessThanOrEqual(0.1);
});
