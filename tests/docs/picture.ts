// Photographs the built page for the README. Run `npm run build` first.
import { statSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { serve } from '../../src/cli/serve.js';
import { launch, takeOverFrames } from '../support/browser.js';

const PICTURE = 'docs/hunt.jpg';
const MOST_BYTES = 400_000;
/** Seconds into the opening hunt: the pack nears the garlic that masks the trail, with the fox in view beyond it. */
const MOMENT = 3;

const server = await serve(resolve('dist/demo'), 0);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1520, height: 855 }, deviceScaleFactor: 1.35 });
  // tsx wraps named functions in `__name`, which the page lacks.
  await page.addInitScript(`window.__name = (named) => named; (${takeOverFrames})()`);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.locator('#loading').waitFor({ state: 'detached' });
  await page.evaluate(`navscent.step(${MOMENT})`);
  // A software renderer's times say nothing about a GPU.
  await page.screenshot({ path: PICTURE, quality: 86, style: '#readout { display: none }' });
} finally {
  await browser.close();
  server.close();
}

const { size } = statSync(PICTURE);
if (size > MOST_BYTES) throw new Error(`${PICTURE} is ${size} bytes, over the limit of ${MOST_BYTES}`);
console.log(`Wrote ${PICTURE}, ${Math.round(size / 1000)} kB`);
