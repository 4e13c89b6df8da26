import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { expect } from 'vitest';

/** Polls, with patience enough for a busy machine and a software renderer. */
export const eventually = (read) => expect.poll(read, { timeout: 90_000, interval: 50 });

export const gap = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** Someone at the page, who uses its real controls and sees its real pixels. */
export class Visitor {
  readonly requests: string[] = [];
  private devTools;

  constructor(readonly page: Page) {}

  async ready() {
    await this.page.locator('#loading').waitFor({ state: 'detached' });
  }

  close() {
    return this.page.context().close();
  }

  /**
   * Starts a set-up afresh without loading the page again, and plays a second for the camera to arrive. On the whole map
   * any point can be clicked.
   */
  async begin(link = '', camera: 'top' | 'follow' = 'top') {
    await this.page.evaluate(
      (links) => {
        for (const next of links) {
          history.replaceState(null, '', `#${next}`);
          dispatchEvent(new HashChangeEvent('hashchange'));
        }
        (document.activeElement as HTMLElement).blur();
      },
      // A change of scenario resets the camera and the selection.
      ['scenario=fox', link],
    );
    await this.page.mouse.move(20, 20);
    await this.page.keyboard.press('1');
    if ((await this.snapshot()).view.camera !== camera) await this.page.keyboard.press('t');
    return this.step(1);
  }

  snapshot() {
    return this.page.evaluate(() => window.navscent.snapshot());
  }

  async step(seconds) {
    await this.page.evaluate((time) => window.navscent.step(time), seconds);
    return this.snapshot();
  }

  /** One animation frame, `seconds` after the last. */
  async frame(seconds) {
    await this.page.evaluate(`runFrame(${seconds})`);
    return this.snapshot();
  }

  project(point) {
    return this.page.evaluate((at) => window.navscent.project(at), point);
  }

  /** Whether a point of the level is on screen, with no control over it. */
  async sees(point) {
    return this.page.evaluate(
      (at) => Boolean(at) && document.elementFromPoint(at.x, at.y)?.id === 'stage',
      await this.project(point),
    );
  }

  async clickOn(point) {
    const { x, y } = await this.project(point);
    await this.page.mouse.click(x, y);
    return this.snapshot();
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async tool(name) {
    const named = (text) => this.page.locator('#bar').getByRole('button', { name: text, exact: true });
    if (!(await named(name).isVisible())) await named('Tools').click();
    await named(name).click();
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  /** A row of the panel. */
  control(label) {
    return this.page.locator('.lil-controller').filter({ has: this.page.getByText(label, { exact: true }) });
  }

  /** Opens the panel, and any folders in it. */
  async openFolder(...titles) {
    for (const name of ['More', ...titles]) {
      const heading = this.page.locator('.lil-title').getByText(name, { exact: true });
      if ((await heading.getAttribute('aria-expanded')) === 'false') await heading.click();
    }
  }

  async type(label, value) {
    const input = this.control(label).locator('input');
    if (!(await input.isVisible())) await this.openFolder();
    await input.fill(String(value));
    await input.press('Enter');
  }

  async download(buttonName) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.button(buttonName).click()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** Presses a button that asks for files, and chooses these. */
  async pick(buttonName, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button(buttonName).click()]);
    await chooser.setFiles(files.map(({ name, bytes }) => ({ name, mimeType: '', buffer: Buffer.from(bytes) })));
  }

  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle(
      (given) => {
        const transfer = new DataTransfer();
        for (const { name, bytes } of given) transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      files.map(({ name, bytes }) => ({ name, bytes: [...bytes] })),
    );
    for (const type of ['dragover', 'drop']) await this.page.dispatchEvent('#stage', type, { dataTransfer });
    await dataTransfer.dispose();
  }

  async send(method, parameters = {}) {
    this.devTools ??= this.page.context().newCDPSession(this.page);
    return (await this.devTools).send(method, parameters);
  }

  /** Puts fingers down, moves them, or with none lifts them. */
  touch(phase: 'Start' | 'Move' | 'End', ...fingers) {
    const touchPoints = fingers.map(({ x, y }, id) => ({ x, y, id }));
    return this.send('Input.dispatchTouchEvent', { type: `touch${phase}`, touchPoints });
  }

  /** The pixels of a square round a point of the level, each `[red, green, blue]`. */
  async pixelsAt(point, size = 12) {
    const { x, y } = await this.project(point);
    const clip = { x: Math.round(x - size / 2), y: Math.round(y - size / 2), width: size, height: size };
    // Notices and verdicts come in real time, so whether one covers the point would depend on the machine's speed.
    const picture = await this.page.screenshot({ clip, style: '#middle { visibility: hidden }' });
    const { data } = PNG.sync.read(Buffer.from(picture));
    return Array.from({ length: data.length / 4 }, (_, pixel) => [...data.subarray(4 * pixel, 4 * pixel + 3)]);
  }

  /** The median colour there, which a spark or a blade of grass does not sway. */
  async colourAt(point) {
    const pixels = await this.pixelsAt(point);
    const [red, green, blue] = [0, 1, 2].map(
      (channel) => pixels.map((pixel) => pixel[channel]).sort((a, b) => a - b)[pixels.length >> 1],
    );
    return { red, green, blue };
  }
}
