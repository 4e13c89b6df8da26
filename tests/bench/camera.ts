// The picture's figures in docs/figures.md, from the built page. Usage: npm run bench:camera -- [SCENARIO…]
// It measures the endless hunt, and for each scenario that is named, what stays in sight in each way of watching.
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { serve } from '../../src/demo/cli/serve.js';
import { scenarios } from '../../src/demo/sim/plans/scenarios.js';
import { launch, takeOverFrames } from '../support/browser.js';
import { countTriangles, MODES, pictureFigures, prepareToWatch, shareInSight, SIZES } from '../support/sight.js';

const INTERVAL = 0.2;
/** Seconds watched at most. */
const WATCHED = { picture: 600, chases: 120, crowd: 20 };
const PICTURE_SIZES = [
  [1366, 768],
  [390, 664],
];

const asked = process.argv.slice(2);
const chosen = scenarios.filter(({ id }) => asked.includes(id));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

const server = await serve(resolve('dist/demo'), 0);
const browser = await launch();
async function open(width, height) {
  const isMobile = width < 1000;
  const page = await browser.newPage({ viewport: { width, height }, isMobile, hasTouch: isMobile });
  // tsx wraps named functions in `__name`, which the page lacks.
  await page.addInitScript(`window.__name = (named) => named; (${takeOverFrames})(); (${countTriangles})()`);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.locator('#loading').waitFor({ state: 'detached' });
  return page;
}

try {
  console.log(
    '| Screen | Pixels to the metre | Times life | Sky | Under cards | Lead hound in view | Draw calls | Triangles |',
  );
  for (const [width, height] of PICTURE_SIZES) {
    const page = await open(width, height);
    const seen = await pictureFigures(page, { seconds: WATCHED.picture, interval: INTERVAL });
    const shares = [seen.sky, seen.cards, seen.leadInView].map(percent);
    const cells = [seen.pixels.toFixed(0), seen.scale.toFixed(2), ...shares, seen.drawCalls, seen.triangles];
    console.log(`| ${width} × ${height} | ${cells.join(' | ')} |`);
    await page.close();
  }
  if (chosen.length > 0) console.log(`\n| Screen | Scenario | ${Object.keys(MODES).join(' | ')} |`);
  for (const [width, height] of chosen.length > 0 ? SIZES : []) {
    const page = await open(width, height);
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
