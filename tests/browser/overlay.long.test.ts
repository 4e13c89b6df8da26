import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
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
  let browser;
  let page;
  /** Requests for another host, which are blocked, and whatever an engine complains of. */
  const faults = [];
  const openGame = async (tab) => {
    await tab.route(
      (url) => !url.href.startsWith(site.url),
      (route) => (faults.push(route.request().url()), route.abort()),
    );
    tab.on(
      'console',
      (message) =>
        ['error', 'warning'].includes(message.type()) &&
        !/GPU stall|willReadFrequently/.test(message.text()) &&
        faults.push(message.text()),
    );
    await tab.goto(`${site.url}game/index.html`);
    await tab.waitForFunction('window.photograph');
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
        rolldownOptions: { input: 'tests/browser/overlay/game.ts', output: { entryFileNames: 'game.js' } },
      },
    });
    writeFileSync(
      join(outDir, 'index.html'),
      '<link rel="icon" href="data:,"><script type="module" src="game.js"></script>',
    );
    browser = await launch(WEBGPU);
    page = await openGame(await browser.newPage());
  });
  afterAll(() => browser?.close());
  afterEach(() => void expect(faults.splice(0)).toEqual([]));

  describe.each([
    ['left-handed', { rightHanded: false }],
    ['right-handed', { rightHanded: true }],
    ['on WebGPU', { webGpu: true }],
  ])('Babylon, %s', (_, setUp) => {
    const photograph = (features, options = {}) =>
      page.evaluate((given) => window['photograph'](given), { features, ...setUp, ...options });
    let plain;
    let bare;
    beforeAll(async () => void ([plain, bare] = [await photograph([]), await photograph(['no overlay'])]));

    it('lies on the ground, and behind what stands there', () => {
      expect([plain.west, plain.east].map(isOrange)).toEqual([true, true]);
      expect(plain.faint[0] - bare.faint[0]).toBeGreaterThan(30);
      expect([plain.bare, plain.box]).toEqual([bare.bare, bare.box]);
    });

    it('writes only colours into a multisampled HDR target', async () => {
      const { samples, orange, bad } = await page.evaluate((given) => window['countHdrValues'](given), setUp);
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

    it.each([
      [['plume']],
      [['on tiles', 'barrel', 'east unloaded']],
      [['no ground', 'ground again']],
      [['plume', 'no overlay']],
    ])('keeps up in an aggressive scene, and among frozen meshes: %j', async (features) => {
      const usual = await photograph(features);
      expect(changes(await photograph(features, { aggressive: true }), usual)).toBe(0);
      for (const aggressive of [false, true])
        expect(changes(await photograph(['frozen', ...features], { aggressive }), usual)).toBe(0);
    });

    it('shows ground that comes after the meshes were frozen', async () => {
      expect(changes(await photograph(['no ground', 'frozen', 'ground again']), plain)).toBe(0);
    });

    it("fades with its mesh's visibility", async () => {
      const halfway = plain.west.map((value, channel) => (value + bare.west[channel]) / 2);
      expect(difference((await photograph(['half visible'])).west, halfway)).toBeLessThan(12);
    });
  });

  const babylon = (features, webGpu = false) =>
    page.evaluate((given) => window['photograph'](given), { features, webGpu, rightHanded: true });
  const three = (features, options = {}) =>
    page.evaluate((given) => window['photographThree'](given), { features, ...options });

  // Each differs from the one before in what it adds, so three blank pictures would not pass.
  it.each([
    [[], ['no overlay']],
    [['diagram'], []],
    [['minutes later'], []],
    [['plume'], []],
    [['on tiles', 'barrel'], ['on tiles']],
    [['on tiles', 'east unloaded'], ['on tiles']],
    [
      ['on tiles', 'east unloaded', 'plume', 'east loaded'],
      ['on tiles', 'east unloaded', 'plume'],
    ],
  ])('WebGL, WebGPU and three.js draw the same: %j', async (features, before) => {
    const [webGl, webGpu, inThree] = [await babylon(features), await babylon(features, true), await three(features)];
    expect(changes(webGl, await babylon(before))).toBeGreaterThan(300);
    expect([changes(webGl, webGpu), changes(webGl, inThree)]).toSatisfy((counts) => Math.max(...counts) < 100);
  });

  it('shows a plume downwind, a hole at a barrel, and scent again when its tile is back', async () => {
    const [plain, windy] = [await three([]), await three(['plume'])];
    expect(windy.bare[0] - plain.bare[0]).toBeGreaterThan(20);
    const { west, east } = await three(['on tiles', 'barrel', 'east unloaded', 'east loaded']);
    expect([west, east].map(isOrange)).toEqual([false, true]);
  });

  describe('three.js', () => {
    it('takes one draw call, plumes included', async () => {
      expect((await three(['plume'])).calls - (await three(['no overlay'])).calls).toBe(1);
    });

    it('looks the same under logarithmic depth', async () => {
      expect(changes(await three([], { logarithmicDepthBuffer: true }), await three([]))).toBeLessThan(30);
    });

    it('fades into fog as the ground does', async () => {
      const [plain, thin, fog] = [await three([]), await three(['thin fog']), [153, 179, 204]];
      const clearness = ((await three(['thin fog', 'no overlay'])).west[2] - fog[2]) / (plain.bare[2] - fog[2]);
      const expected = plain.west.map((value, channel) => clearness * value + (1 - clearness) * fog[channel]);
      expect(difference(thin.west, expected)).toBeLessThan(6);
      expect(difference((await three(['thick fog'])).west, fog)).toBeLessThan(3);
    });

    it('is tone mapped', async () => {
      const [plain, dim] = [await three([]), await three(['dim exposure'])];
      // A quarter of the light is about half the value in sRGB.
      expect(dim.west[0] / plain.west[0]).toBeCloseTo(0.53, 1);
    });

    it("obeys the renderer's clipping planes, its own, and its cut", async () => {
      const [plain, bare, clipped] = [
        await three([]),
        await three(['no overlay']),
        await three(['east clipped', 'west clipped']),
      ];
      expect([clipped.west, clipped.faint]).toEqual([bare.west, plain.faint]);
      expect(difference(clipped.east, [51, 51, 76])).toBeLessThan(3);
      expect(changes(await three(['cut below the ground']), bare)).toBe(0);
    });

    it('has all its scent after a lost context, though some is new', async () => {
      expect(changes(await three([['lost context', 'footprint']]), await three(['footprint']))).toBe(0);
    });

    it('says that it cannot draw under WebGPURenderer, and leaves the ground as it is', async () => {
      const [first, later] = [await three([], { webGpu: true }), await three(['plume'], { webGpu: true })];
      const bare = await three(['no overlay'], { webGpu: true });
      expect([changes(first, bare), changes(later, bare)]).toEqual([0, 0]);
      expect(difference(bare.west, [51, 89, 64])).toBeLessThan(3);
      expect(faults.splice(0).filter((fault) => /ScentOverlay needs a WebGLRenderer/.test(fault))).toHaveLength(3);
    });

    it('keeps up, a frame late, in a scene that updates its matrices by hand', async () => {
      expect(changes(await three(['matrices by hand', 'plume', 'another frame']), await three(['plume']))).toBe(0);
    });
  });
});
