// The camera's figures in docs/figures.md, from the built page. Usage: npm run bench:camera -- [SCENARIO…]
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { serve } from '../../src/demo/cli/serve.js';
import { scenarios } from '../../src/demo/sim/plans/scenarios.js';
import { launch, takeOverFrames } from '../support/browser.js';
import { MODES, prepareToWatch, shareInSight, SIZES } from '../support/sight.js';

const INTERVAL = 0.2;
/** Seconds watched at most. */
const WATCHED = { chases: 120, crowd: 20 };

const asked = process.argv.slice(2);
const chosen = scenarios.filter(({ id }) => asked.length === 0 || asked.includes(id));
const percent = (share) => `${Math.floor(100 * share)}%`;

const server = await serve(resolve('dist/demo'), 0);
const browser = await launch();
try {
  console.log(`| Screen | Scenario | ${Object.keys(MODES).join(' | ')} |`);
  for (const [width, height] of SIZES) {
    const isMobile = width < 1000;
    const page = await browser.newPage({ viewport: { width, height }, isMobile, hasTouch: isMobile });
    // tsx wraps named functions in `__name`, which the page lacks.
    await page.addInitScript(`window.__name = (named) => named; (${takeOverFrames})()`);
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await page.locator('#loading').waitFor({ state: 'detached' });
    await prepareToWatch(page);
    for (const scenario of chosen) {
      const cells = [];
      const seconds = scenario.kind === 'crowd' ? WATCHED.crowd : WATCHED.chases;
      for (const mode of Object.keys(MODES)) {
        const shares = Object.entries(await shareInSight(page, scenario, mode, { seconds, interval: INTERVAL }));
        cells.push(shares.flatMap(([what, share]) => (share === undefined ? [] : `${what} ${percent(share)}`)));
      }
      console.log(`| ${width} × ${height} | ${scenario.id} | ${cells.map((cell) => cell.join(', ')).join(' | ')} |`);
    }
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
