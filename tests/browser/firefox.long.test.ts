import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/demo/cli/serve.js';
import { takeOverFrames } from '../support/browser.js';
import { bareGrass, foxTrail, isGrass, isOrange } from './meadow.js';
import { eventually, Visitor } from './visitor.js';

const FIREFOX = process.env.FIREFOX_PATH ?? '/usr/bin/firefox-esr';

// Playwright drives only its own build of Firefox, so this uses Puppeteer.
// Firefox offers WebGL only where there is a display, which `xvfb-run` provides.
test('in Firefox the page opens, draws scent, takes a decoy and runs its ghosts', async ({ skip }) => {
  if (!existsSync(FIREFOX) || !process.env.DISPLAY) {
    if (process.env.CI === 'true') throw new Error(`This test needs ${FIREFOX} and a display; see .ci/run.`);
    skip();
  }
  const server = await serve(resolve('dist/demo'), 0);
  const browser = await launch({ browser: 'firefox', executablePath: FIREFOX, headless: false });
  onTestFinished(() => browser.close().then(() => void server.close()));
  const page = await browser.newPage();
  await page.setViewport({ width: 1024, height: 640 });
  await page.evaluateOnNewDocument(takeOverFrames);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const visitor = new Visitor(page);
  await page.waitForFunction('window.navscent', { polling: 100, timeout: 90_000 });
  await page.keyboard.press('t');
  await visitor.step(1);
  expect(await visitor.colourAt(foxTrail)).toSatisfy(isOrange);
  expect(await visitor.colourAt(bareGrass)).toSatisfy(isGrass);
  expect((await visitor.clickOn(foxTrail)).decoys).toHaveLength(1);
  await eventually(async () => (await visitor.snapshot()).ghosts).toHaveLength(3);
});
