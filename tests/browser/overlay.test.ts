import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launch } from '../support/browser.js';
import { describePage } from './site.js';

/** WebGPU on the software renderer. */
const WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

const difference = (a, b) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));
const isOrange = ([red, green, blue]) => red > 200 && red > green + 30 && green > blue + 50;

/** How many values of two pictures differ by more than rounding. */
function changes(...photographs) {
  const [a, b] = photographs.map(({ picture }) => Buffer.from(picture, 'base64'));
  return a.filter((value, at) => at % 4 < 3 && Math.abs(value - b[at]) > 4).length;
}

describePage("the overlay in someone else's scene", (site) => {
  let page;
  /** Requests for another host, which are blocked, and whatever Babylon reports as an error. */
  const faults = [];
  const openGame = async (tab) => {
    await tab.route(
      (url) => !url.href.startsWith(site.url),
      (route) => (faults.push(route.request().url()), route.abort()),
    );
    tab.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    await tab.goto(`${site.url}game/index.html`);
    return tab;
  };
  beforeAll(async () => {
    const outDir = join(site.folder, 'game');
    await build({
      logLevel: 'error',
      publicDir: false,
      build: {
        outDir,
        minify: false,
        modulePreload: false,
        rolldownOptions: { input: 'tests/browser/overlay-scene.ts', output: { entryFileNames: 'game.js' } },
      },
    });
    writeFileSync(
      join(outDir, 'index.html'),
      '<link rel="icon" href="data:,"><script type="module" src="game.js"></script>',
    );
    page = await openGame((await site.newVisitor()).page);
  });
  afterEach(() => void expect(faults.splice(0)).toEqual([]));

  describe.each([
    ['left-handed', false],
    ['right-handed', true],
  ])('%s', (_, rightHanded) => {
    const photograph = (features, options = {}) =>
      page.evaluate((given) => window['photograph'](given), { features, rightHanded, ...options });
    let plain;
    let bare;
    beforeAll(async () => void ([plain, bare] = [await photograph([]), await photograph(['no overlay'])]));

    it('lies on the ground, and behind what stands there', () => {
      expect([plain.west, plain.east].map(isOrange)).toEqual([true, true]);
      expect(plain.faint[0] - bare.faint[0]).toBeGreaterThan(30);
      expect([plain.bare, plain.box]).toEqual([bare.bare, bare.box]);
    });

    it('writes only colours into a multisampled HDR target', async () => {
      const { samples, orange, bad } = await page.evaluate((given) => window['countHdrValues'](given), { rightHanded });
      expect([samples, bad]).toEqual([4, 0]);
      expect(orange).toBeGreaterThan(50);
    });

    it.each(['logarithmic depth', 'reverse depth'])('looks the same under %s', async (feature) => {
      expect(changes(await photograph([feature]), plain)).toBeLessThan(30);
    });

    it('shows through an orthographic camera', async () => {
      const { west, box } = await photograph(['orthographic']);
      expect([west, box].map(isOrange)).toEqual([true, false]);
    });

    it('keeps its colours when image processing is a post-process', async () => {
      const graded = await photograph(['image processing']);
      for (const place of ['west', 'faint', 'bare']) expect(difference(graded[place], plain[place])).toBeLessThan(12);
    });

    it('cuts at its height, and keeps its hatching in place, with a floating origin', async () => {
      const floating = (feature) => photograph([feature], { floatingOrigin: true });
      expect(changes(await floating('cut above the ground'), plain)).toBeLessThan(30);
      expect(changes(await floating('cut below the ground'), bare)).toBeLessThan(30);
    });

    it('fades into fog as the ground does, unless its mesh says not to', async () => {
      const thin = await photograph(['thin fog']);
      const fog = [153, 179, 204];
      const clearness = (thin.bare[2] - fog[2]) / (plain.bare[2] - fog[2]);
      const expected = plain.west.map((value, channel) => clearness * value + (1 - clearness) * fog[channel]);
      expect(difference(thin.west, expected)).toBeLessThan(15);
      expect(difference((await photograph(['thin fog', 'image processing'])).west, thin.west)).toBeLessThan(12);
      expect(difference((await photograph(['thick fog', 'image processing'])).west, fog)).toBeLessThan(3);
      expect((await photograph(['thick fog', 'unfogged overlay'])).west).toSatisfy(isOrange);
    });

    it("obeys the scene's clip planes", async () => {
      for (const floatingOrigin of [false, true]) {
        const { west, east, faint } = await photograph(['east clipped', 'west clipped'], { floatingOrigin });
        const sky = [51, 51, 76];
        expect(Math.max(difference(west, sky), difference(east, sky), difference(faint, plain.faint))).toBeLessThan(3);
      }
    });

    it("fades with its mesh's visibility", async () => {
      const halfway = plain.west.map((value, channel) => (value + bare.west[channel]) / 2);
      expect(difference((await photograph(['half visible'])).west, halfway)).toBeLessThan(12);
    });
  });

  it('refuses WebGPU, and leaves the scene as it was', async () => {
    const browser = await launch(WEBGPU);
    onTestFinished(() => browser.close());
    const tab = await openGame(await browser.newPage());
    expect(await tab.evaluate('tryWebGpu()')).toEqual({
      error: expect.stringMatching(/needs WebGL2.*WebGPU/),
      meshes: ['ground', 'box'],
    });
  });
});
