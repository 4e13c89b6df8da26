// Photographs the built page for the README. Run `npm run build` first.
import { statSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { serve } from '../../src/demo/cli/serve.js';
import { launch, takeOverFrames } from '../support/browser.js';

const PICTURE = 'docs/hunt.jpg';
const MOST_BYTES = 400_000;
/** Seconds into the opening chase. */
const MOMENT = 5.2;

const server = await serve(resolve('dist/demo'), 0);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1520, height: 855 }, deviceScaleFactor: 1.35 });
  // tsx wraps named functions in `__name`, which the page lacks.
  await page.addInitScript(`window.__name = (named) => named; (${takeOverFrames})()`);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.locator('#loading').waitFor({ state: 'detached' });
  for (let frame = 0; frame < MOMENT / 0.2; frame++) await page.evaluate('navscent.step(0.2)');
  await page.screenshot({ path: PICTURE, quality: 86 });
} finally {
  await browser.close();
  server.close();
}

const { size } = statSync(PICTURE);
if (size > MOST_BYTES) throw new Error(`${PICTURE} is ${size} bytes, over the limit of ${MOST_BYTES}`);
console.log(`Wrote ${PICTURE}, ${Math.round(size / 1000)} kB`);
