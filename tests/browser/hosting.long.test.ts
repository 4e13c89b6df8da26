import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect, it, onTestFinished } from 'vitest';
import { Gltf } from '../level/fixtures/files.js';
import { yard } from '../level/fixtures/shapes.js';
import { takeOverFrames } from '../support/browser.js';
import { describePage } from './site.js';
import { eventually } from './visitor.js';

const POLICY = /Content-Security-Policy: (.*)/.exec(readFileSync('docs/demo.md', 'utf8'))[1];

/** Resolves to its port. */
async function listen(answer) {
  const server = createServer(answer);
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** Runs in the page, as in a frame whose storage is blocked. */
function refuseStorage() {
  for (const name of ['localStorage', 'indexedDB'])
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('', 'SecurityError');
      },
    });
}

describePage("on someone else's site", (site) => {
  async function newVisitor() {
    const visitor = await site.newVisitor();
    onTestFinished(() => visitor.close());
    await visitor.page.addInitScript(takeOverFrames);
    return visitor;
  }

  it('breaks none of the policy that the docs give, with its cards, a packed level and the odds', async () => {
    const { origin, pathname } = new URL(site.url);
    const port = await listen(async ({ url }, response) => {
      const file = await fetch(origin + url);
      const headers = { 'content-type': file.headers.get('content-type'), 'content-security-policy': POLICY };
      response.writeHead(file.status, headers).end(Buffer.from(await file.arrayBuffer()));
    });
    const visitor = await newVisitor();
    const { page } = visitor;
    const complaints = [];
    page.on('console', (message) => /Content Security/i.test(message.text()) && complaints.push(message.text()));
    await page.goto(`http://127.0.0.1:${port}${pathname}`);
    await visitor.ready();
    await page.keyboard.press('m');
    await visitor.step(1);
    const styleOf = (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((one) => ({ ...getComputedStyle(one) }));
    expect((await styleOf('.lil-controller')).display).toBe('flex');
    expect((await styleOf('.swatch')).backgroundColor).toMatch(/^rgb\(/);

    const packed = Gltf.of(yard());
    packed.document.createExtension(KHRDracoMeshCompression).setRequired(true);
    await visitor.drop([await packed.glb()]);
    await eventually(() => visitor.text('#level-report')).toContain('level.glb');
    await page.keyboard.press('o');
    await eventually(() => visitor.text('#odds .state')).toMatch(/^[1-9]/);
    expect(complaints).toEqual([]);
  });

  it("runs in another origin's frame without storage, and hands out its link without the clipboard", async () => {
    const port = await listen((_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(`<iframe src="${site.url}" width="1000" height="620"></iframe>`),
    );
    const { page } = await newVisitor();
    await page.addInitScript(refuseStorage);
    await page.goto(`http://127.0.0.1:${port}/`);
    const [, frame] = page.frames();
    await frame.locator('#panel').waitFor();
    await frame.locator('#loading').waitFor({ state: 'detached' });
    for (const name of ['More', 'Share']) await frame.locator('.lil-title').getByText(name, { exact: true }).click();
    await frame.getByRole('button', { name: 'Copy link' }).click();
    await frame.getByLabel('The link', { exact: true }).waitFor();
    const [selected, link] = await frame.evaluate(() => {
      const { value, selectionStart, selectionEnd } = document.activeElement as HTMLInputElement;
      return [value.slice(selectionStart, selectionEnd), window.navscent.link()];
    });
    expect([selected, link.startsWith(`${site.url}#`)]).toEqual([link, true]);
  });

  it('rewrites its address less often than Safari allows, and ends on the right one', async () => {
    const visitor = await site.open();
    onTestFinished(() => visitor.close());
    await visitor.openFolder('Share');
    const rewrites = await visitor.button('Copy link').evaluate(async (copy: HTMLElement) => {
      const [{ replaceState }, { now }] = [history, performance];
      let [count, clock] = [0, performance.now()];
      history.replaceState = (...given) => (count++, replaceState.apply(history, given));
      performance.now = () => clock;
      for (let press = 0; press < 150; press++, clock += 200) {
        const masking = [...document.querySelectorAll('.lil-boolean')].find((row) => row.textContent === 'Masking');
        masking.querySelector('input').click();
        copy.click();
      }
      performance.now = () => now.call(performance) + 30_000;
      return count;
    });
    expect(rewrites).toSatisfy((count) => count > 30 && count < 100);
    await eventually(() => visitor.page.evaluate(() => location.href === window.navscent.link())).toBe(true);
  });
});
