// Photographs the built page for the README. Run `npm run build` first.
import { statSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { serve } from '../../src/demo/cli/serve.js';
import { launch, takeOverFrames } from '../support/browser.js';

const PICTURE = 'docs/hunt.jpg';
const MOST_BYTES = 400_000;
/** In the opening chase, a decoy is dropped on the trail beyond the garlic. By this second the ghosts have left the pack behind. */
const DECOY = { x: 9, y: 1, z: 18 };
const MOMENT = 19;

const server = await serve(resolve('dist/demo'), 0);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1520, height: 855 }, deviceScaleFactor: 1.35 });
  // tsx wraps named functions in `__name`, which the page lacks.
  await page.addInitScript(`window.__name = (named) => named; (${takeOverFrames})()`);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.locator('#loading').waitFor({ state: 'detached' });
  const { x, y } = await page.evaluate((at) => window.navscent.project(at), DECOY);
  await page.mouse.click(x, y);
  await page.mouse.move(20, 20);
  await page.waitForFunction('navscent.snapshot().ghosts.length > 0', undefined, { polling: 100 });
  await page.evaluate(`navscent.step(${MOMENT})`);
  await page.screenshot({ path: PICTURE, quality: 86 });
} finally {
  await browser.close();
  server.close();
}

const { size } = statSync(PICTURE);
if (size > MOST_BYTES) throw new Error(`${PICTURE} is ${size} bytes, over the limit of ${MOST_BYTES}`);
console.log(`Wrote ${PICTURE}, ${Math.round(size / 1000)} kB`);
