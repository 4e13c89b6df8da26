import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { serve } from '../../src/demo/cli/serve.js';
import { findChromium, launch, takeOverFrames } from '../support/browser.js';
import { Visitor } from './visitor.js';

const NO_BROWSER =
  'The browser tests need Chromium. Install it (apt install chromium, or npx playwright-core install chromium), or set CHROMIUM_PATH.';
const SUB_PATH = 'some/where';
/** Small, since a software renderer pays for every pixel, but with the desktop's layout. */
const smallDesktop = { viewport: { width: 1024, height: 640 } };

/** A copy of the built demo, served under a sub-path, and a browser to visit it with. */
export class Site {
  /** Where the demo's files are, and its address. */
  folder: string;
  url: string;
  /** Uncaught errors of every page. */
  readonly errors: string[] = [];
  private root: string;
  private server;
  private browser;

  async start() {
    this.root = mkdtempSync(join(tmpdir(), 'navscent-site-'));
    this.folder = join(this.root, SUB_PATH);
    cpSync('dist/demo', this.folder, { recursive: true });
    this.server = await serve(this.root, 0);
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/${SUB_PATH}/`;
    this.browser = await launch();
  }

  async stop() {
    await this.browser?.close();
    this.server?.close();
    rmSync(this.root, { recursive: true, force: true });
  }

  /** A first-time visitor who has not loaded the page yet. */
  async newVisitor(device = {}) {
    const context = await this.browser.newContext({ ...smallDesktop, ...device });
    context.setDefaultTimeout(90_000);
    const visitor = new Visitor(await context.newPage());
    context.on('request', (request) => visitor.requests.push(request.url()));
    visitor.page.on('pageerror', (error) => this.errors.push(error.stack));
    return visitor;
  }

  /** Opens the page with the hunt standing still. `prepare` runs in it first. */
  async open({ link = '', device = {}, prepare = () => {} } = {}) {
    const visitor = await this.newVisitor(device);
    await visitor.page.addInitScript(takeOverFrames);
    await visitor.page.addInitScript(prepare);
    await visitor.page.goto(this.url + link);
    await visitor.ready();
    return visitor;
  }
}

/** `describe` for tests of the built page. Without a browser they are skipped, except in CI, where that fails. */
export function describePage(name, define: (site: Site) => void) {
  if (!findChromium()) {
    it(name, ({ skip }) => {
      if (process.env.CI === 'true') throw new Error(NO_BROWSER);
      process.stderr.write(`Skipping "${name}". ${NO_BROWSER}\n`);
      skip();
    });
    return;
  }
  describe(name, () => {
    const site = new Site();
    beforeAll(() => site.start());
    afterEach(() => void expect(site.errors.splice(0)).toEqual([]));
    afterAll(() => site.stop());
    define(site);
  });
}
