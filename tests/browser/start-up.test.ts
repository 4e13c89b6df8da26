import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { desktop } from '../support/browser.js';
import { bareGrass, foxTrail, hareTrail, isGrass, isOrange, isFaintYellow } from './meadow.js';
import { describePage } from './site.js';
import { eventually, gap } from './visitor.js';

describePage('start-up', (site) => {
  describe('a first visit', () => {
    let visitor;
    beforeAll(async () => {
      visitor = await site.open();
      return () => visitor.close();
    });

    it('draws each trail in its own colour where it lies', async () => {
      await visitor.tool('Whole map');
      await visitor.step(1);
      expect(await visitor.colourAt(foxTrail)).toSatisfy(isOrange);
      expect(await visitor.colourAt(hareTrail)).toSatisfy(isFaintYellow);
      expect(await visitor.colourAt(bareGrass)).toSatisfy(isGrass);
    });

    it('has hounds on the trail, who make a catch that is counted', async () => {
      const { hounds } = await visitor.step(2);
      expect(hounds.map(({ state }) => state)).toContain('tracking');
      const { catches } = await visitor.step(90);
      expect(catches).toBeGreaterThan(0);
      expect(await visitor.text('#score')).toContain(`Caught ${catches} `);
    });

    it('asks for nothing outside its own folder', () => {
      expect(visitor.requests.length).toBeGreaterThan(2);
      expect(visitor.requests.filter((url) => !url.startsWith(site.url) && !url.startsWith('data:'))).toEqual([]);
    });

    it('loads under 750 kB gzipped, with no file loader in it', () => {
      const read = (path) => readFileSync(join(site.folder, path || 'index.html'));
      const own = visitor.requests.filter((url) => url.startsWith(site.url));
      const loaded = own.map((url) => read(url.slice(site.url.length)));
      const size = loaded.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
      expect(size).toBeLessThan(750_000);
      const isLoader = (bytes) => bytes.includes('KHR_draco_mesh_compression');
      expect(loaded.some(isLoader)).toBe(false);
      expect(readdirSync(join(site.folder, 'assets')).some((name) => isLoader(read(`assets/${name}`)))).toBe(true);
    });
  });

  it('opens among the pack, one button away from a map with every kind of animal clear of the controls', async () => {
    const visitor = await site.open({ device: desktop });
    onTestFinished(() => visitor.close());
    for (const hound of (await visitor.step(0)).hounds) expect(await visitor.sees(hound)).toBe(true);
    await visitor.button('Whole map').click();
    const { hounds, prey, bystanders } = await visitor.step(2);
    for (const animal of [...hounds, ...prey, bystanders[0]]) expect(await visitor.sees(animal)).toBe(true);
  });

  const newVisitor = async (device?) => {
    const visitor = await site.newVisitor(device);
    onTestFinished(() => visitor.close());
    return visitor;
  };

  it('shows progress while it loads, then runs by itself on real animation frames', async () => {
    const visitor = await newVisitor({ viewport: { width: 400, height: 300 } });
    const { page } = visitor;
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route('**/page-*.js', (route) => released.then(() => route.continue()));
    await page.goto(site.url, { waitUntil: 'commit' });
    await eventually(() => visitor.text('#loading')).toMatch(/Fetching/);
    expect(await page.getByRole('progressbar').isVisible()).toBe(true);
    release();
    await visitor.ready();
    const [start] = (await visitor.snapshot()).hounds;
    await eventually(async () => gap(start, (await visitor.snapshot()).hounds[0])).toBeGreaterThan(1);
  });

  it.each([
    [
      'without WebGL2',
      /needs WebGL2/,
      () => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind === 'webgl2' ? null : getContext.call(this, kind, ...rest);
        };
      },
    ],
    [
      'when the WebAssembly fails',
      /WebAssembly .* failed to load/,
      () => {
        WebAssembly.instantiate = WebAssembly.instantiateStreaming = () => Promise.reject(new Error('blocked'));
      },
    ],
  ])('says what is wrong %s', async (_, message, sabotage) => {
    const { page } = await newVisitor();
    await page.addInitScript(sabotage);
    await page.goto(site.url);
    expect(await page.getByRole('alert').innerText()).toMatch(message);
    expect(await page.getByRole('progressbar').isVisible()).toBe(false);
  });
});
