import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { importNavMesh, init } from 'recast-navigation';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { graphFromNavMesh } from '../../src/library/recast/index.js';
import { Gltf, objText, textFile } from '../level/fixtures/files.js';
import { box, floor, mapped, scaled, yard } from '../level/fixtures/shapes.js';
import { describePage } from './site.js';
import { eventually } from './visitor.js';

const yardNamed = (name) => textFile(name, objText(yard()));
const islands = [...box([0, -1, 0], [30, 0, 30]), ...box([14, 2, -12], [30, 3, -1])];

describePage("a user's own level", (site) => {
  let visitor;
  let page;
  beforeAll(async () => {
    ({ page } = visitor = await site.open());
    await visitor.openFolder();
  });

  const loaded = async (name) => {
    await eventually(() => visitor.text('#level-report')).toContain(name);
    return visitor.step(1);
  };
  const report = () => visitor.text('#level-report');
  const shown = (label) => visitor.control(label).locator('input').inputValue();
  const rebuildAt = async (text, scale = text) => {
    await visitor.type('Scale, m per unit', text);
    await visitor.button(/^Rebuild/).click();
    await eventually(report).toContain(`Scale ${scale} m per unit, set by you`);
  };
  const backToCountryside = async () => {
    if (await page.locator('#level-report').isVisible()) await visitor.button('‹ Back to the countryside').click();
  };
  const walkable = async () =>
    Number(/([\d,]+) m² walkable/.exec(await visitor.text('#level-report'))[1].replace(',', ''));

  it('builds a picked file in a worker, reports it, and hunts on it with the tuning kept', async () => {
    await visitor.type('Decay rate', 0.05);
    const worker = page.waitForEvent('worker');
    await visitor.pick('Try it on your own level…', [yardNamed('yard.obj')]);
    expect((await worker).url()).toContain('level-worker');
    const { hounds, settings } = await loaded('yard.obj');
    expect(await visitor.text('#level-report')).toContain('38 triangles');
    expect(await walkable()).toSatisfy((area) => area > 400 && area < 600);
    expect(settings.decayRate).toBe(0.05);
    for (const { y } of hounds) expect(y).toBeCloseTo(2, 0);
    expect((await visitor.step(90)).catches).toBeGreaterThan(0);
  });

  it('exports a navmesh that Recast reads back', async () => {
    await visitor.drop([yardNamed('for-export.obj')]);
    const { polygons } = await loaded('for-export.obj');
    const { name, bytes } = await visitor.download('Export navmesh');
    await init();
    const { navMesh } = importNavMesh(new Uint8Array(bytes));
    onTestFinished(() => navMesh.destroy());
    expect(name).toBe('for-export.navmesh');
    expect(graphFromNavMesh(navMesh).size).toBe(polygons);
  });

  it('rebuilds at another scale', async () => {
    await visitor.drop([yardNamed('small.obj')]);
    await loaded('small.obj');
    const area = await walkable();
    await visitor.type('Scale, m per unit', 2);
    await visitor.button(/^Rebuild/).click();
    await eventually(walkable).toBeGreaterThan(4 * area);
    expect(await report()).toMatch(/60 × 40 m and 6 m high.*Scale 2 m per unit, set by you/s);
    await visitor.button('m').click();
    await eventually(walkable).toBe(area);
  });

  it('reads 1,000 as a thousand in its boxes', async () => {
    await visitor.drop([textFile('tiny.obj', objText(scaled(yard(), 0.001)))]);
    await loaded('tiny.obj');
    await rebuildAt('1,000', 1000);
    expect(await report()).toContain('30 × 20 m');
    await visitor.openFolder('Agent and polygon size');
    await visitor.type('Polygon size, m', '1,000');
    expect(await shown('Polygon size, m')).toBe('32');
    await page.locator('.lil-title').getByText('Agent and polygon size').click();
  });

  it('starts a new file afresh', async () => {
    await visitor.drop([yardNamed('first.obj')]);
    await loaded('first.obj');
    await rebuildAt('3/2', 1.5);
    await visitor.drop([yardNamed('second.obj')]);
    await loaded('second.obj');
    expect(await report()).toContain('Scale 1 m per unit, guessed');
    expect(await shown('Scale, m per unit')).toBe('auto');
  });

  it('rebuilds the level on screen after a refusal, and lets the refused file be tried in another unit', async () => {
    const vast = textFile('vast.obj', objText(floor(0, 0, 6000, 6000)));
    await visitor.drop([yardNamed('kept.obj')]);
    await loaded('kept.obj');
    await visitor.type('Scale, m per unit', 900);
    await visitor.button(/^Rebuild/).click();
    await page.getByRole('alert').filter({ hasText: 'kept.obj' }).waitFor();
    expect(await shown('Scale, m per unit')).toBe('auto');
    await visitor.drop([vast]);
    await page.getByRole('alert').filter({ hasText: 'vast.obj' }).waitFor();
    await rebuildAt(2);
    expect(await report()).toContain('kept.obj');
    await visitor.drop([vast]);
    await page.getByRole('alert').getByRole('button', { name: 'cm', exact: true }).click();
    await eventually(report).toMatch(/vast.obj\s+60 × 60 m/);
  });

  it('keeps the area and the cut through a rebuild, though the file was saved again', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'navscent-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, 'resaved.obj');
    writeFileSync(path, objText(islands));
    await page.setInputFiles('#level-file', path);
    await loaded('resaved.obj');
    await visitor.control('Hunt on').locator('select').selectOption({ index: 1 });
    await visitor.type('Cut height, m', 5);
    writeFileSync(path, objText(yard()));
    utimesSync(path, 1e9, 1e9);
    await rebuildAt(2);
    expect((await visitor.step(1)).hounds[0].y).toBeCloseTo(6, 0);
    expect(await shown('Cut height, m')).toBe('10');
    expect(await page.getByRole('alert').innerText()).toContain('resaved.obj has changed on disk');
  });

  it('takes a dropped folder that has buffers of one name', async () => {
    const gltf = Gltf.of(floor(0, 0, 20, 20));
    const second = gltf.document.createBuffer().setURI('b/mesh.bin');
    gltf.document.getRoot().listBuffers()[0].setURI('mesh.bin');
    gltf.place(gltf.mesh(floor(20, 0, 50, 20)));
    for (const accessor of gltf.document.getRoot().listAccessors().slice(2)) accessor.setBuffer(second);
    const folder = mkdtempSync(join(tmpdir(), 'navscent-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, 'b'));
    for (const { name, bytes } of await gltf.files()) writeFileSync(join(folder, name), bytes);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await visitor.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
    await eventually(report).toMatch(/^level.gltf\s+50 × 20 m/);
  });

  it('lists objects and materials as text, lights one up, and keeps what is chosen in the settings file', async () => {
    const piece = (name, material, faces) => ({ name, material, faces });
    const text = [
      piece('Floor', 'Cobbles', floor(0, 0, 30, 20)),
      piece('<b id=made>Hedge</b>', 'Leaves', box([14, 0, 0], [15, 3, 20])),
    ]
      .map(
        ({ name, material, faces }) =>
          `o ${name}\nusemtl ${material}\n${faces.map((face) => `${face.map((corner) => `v ${corner.join(' ')}\n`).join('')}f ${face.map((_, at) => at - face.length).join(' ')}\n`).join('')}`,
      )
      .join('');
    const file = textFile('named.obj', text);
    await visitor.drop([file]);
    await loaded('named.obj');
    await visitor.tool('Whole map');
    await visitor.step(2);
    const halved = await walkable();
    await page.locator('.lil-title').getByText('Objects and materials').click();
    const hedge = page.getByRole('checkbox', { name: '<b id=made>Hedge</b>' });
    const top = { x: 14.5, y: 3, z: 15 };
    const dull = await visitor.colourAt(top);
    await hedge.hover();
    await visitor.step(0);
    expect((await visitor.colourAt(top)).blue).toBeGreaterThan(dull.blue + 20);
    await hedge.uncheck();
    await eventually(walkable).toBeGreaterThan(1.8 * halved);
    const surface = page.getByLabel('Surface of Cobbles');
    expect([await surface.inputValue(), await page.locator('#made').count()]).toEqual(['stone', 0]);
    const old = await surface.elementHandle();
    await surface.selectOption('grass');
    await old.waitForElementState('hidden');
    await visitor.openFolder('Share');
    const settings = await visitor.download('Export settings');
    await hedge.check();
    await eventually(walkable).toBe(halved);
    await visitor.drop([file, settings]);
    await eventually(walkable).toBeGreaterThan(1.8 * halved);
    expect([await hedge.isChecked(), await surface.inputValue()]).toEqual([false, 'grass']);
    await page.locator('.lil-title').getByText('Objects and materials').click();
  });

  it('marks a setting that waits for Rebuild, and keeps a hound 20 pixels tall on a large level', async () => {
    await visitor.drop([textFile('field.obj', objText(floor(0, 0, 220, 220)))]);
    await loaded('field.obj');
    const [hound] = (await visitor.step(2)).hounds;
    const [paws, head] = await Promise.all([0, 1].map((up) => visitor.project({ ...hound, y: hound.y + up })));
    expect(paws.y - head.y).toBeGreaterThanOrEqual(20);
    const marked = () => page.locator('#panel :is(.edited, .due)').count();
    await visitor.type('Scale, m per unit', 2);
    expect(await marked()).toBe(2);
    await visitor.type('Scale, m per unit', 'auto');
    expect(await marked()).toBe(0);
  });

  it('stays on the level for a link, settings and Next, and has a way back', async () => {
    await backToCountryside();
    const { polygons: countryside } = await visitor.begin('decayRate=0.07');
    await visitor.openFolder('Share');
    const settings = await visitor.download('Export settings');
    await visitor.drop([yardNamed('mine.obj')]);
    const { polygons } = await loaded('mine.obj');
    expect(await visitor.begin('scenario=stream&hounds=7')).toMatchObject({ polygons, settings: { hounds: 7 } });
    expect(await page.getByRole('alert').innerText()).toContain('needs the countryside');
    await visitor.drop([settings]);
    await eventually(() => visitor.snapshot()).toMatchObject({ polygons, settings: { decayRate: 0.07 } });
    for (let press = 0; press < 2; press++) await visitor.button('Next ›').click();
    expect(await visitor.snapshot()).toMatchObject({ polygons });
    await visitor.type('Decay rate', 0.07);
    await visitor.button('‹ Back to the countryside').click();
    expect(await visitor.snapshot()).toMatchObject({
      scenario: 'hunt',
      polygons: countryside,
      settings: { decayRate: 0.07 },
    });
  });

  it("uses a settings file's build settings on its own level, and names them on another", async () => {
    await visitor.drop([yardNamed('tuned.obj')]);
    await loaded('tuned.obj');
    await rebuildAt(2);
    await visitor.type('Decay rate', 0.09);
    const settings = await visitor.download('Export settings');
    await visitor.drop([yardNamed('other.obj')]);
    await loaded('other.obj');
    await visitor.drop([settings]);
    await page.getByRole('alert').filter({ hasText: 'scale 2, which is for "tuned.obj"' }).waitFor();
    await visitor.type('Decay rate', 0.01);
    await visitor.drop([yardNamed('tuned.obj'), settings]);
    expect((await loaded('tuned.obj')).settings.decayRate).toBe(0.09);
    expect(await report()).toContain('Scale 2 ');
    await rebuildAt(1);
    await visitor.type('Decay rate', 0.01);
    await page.route('**/level-worker-*.js', () => {});
    await visitor.drop([settings]);
    await visitor.button('Cancel').click();
    await page.getByRole('progressbar').waitFor({ state: 'detached' });
    await page.unrouteAll();
    expect((await visitor.snapshot()).settings.decayRate).toBe(0.01);
    await visitor.drop([settings]);
    await eventually(report).toContain('Scale 2 ');
  });

  it('takes a dropped .gltf with its .bin, and a Draco .glb with its own decoder', async () => {
    await visitor.drop(await Gltf.of(yard()).files());
    await loaded('level.gltf');
    const area = await walkable();
    const packed = Gltf.of(yard());
    packed.document.createExtension(KHRDracoMeshCompression).setRequired(true);
    await visitor.drop([await packed.glb()]);
    await loaded('level.glb');
    expect((await walkable()) / area).toBeCloseTo(1, 1);
    expect(visitor.requests.filter((url) => /^https?:/.test(url) && !url.startsWith(site.url))).toEqual([]);
  });

  it('moves the hunt to another connected area, which exported settings keep', async () => {
    await visitor.drop([textFile('islands.obj', objText(islands))]);
    expect((await loaded('islands.obj')).hounds[0].y).toBeCloseTo(0, 0);
    await visitor.control('Hunt on').locator('select').selectOption({ index: 1 });
    expect((await visitor.step(1)).hounds[0].y).toBeCloseTo(3, 0);
    expect(await page.locator('#other-areas button').count()).toBe(0);
    await visitor.button('Hunt on another area…').click();
    await visitor.step(2);
    await page.locator('#other-areas').getByRole('button', { name: /^1: / }).click();
    expect((await visitor.step(1)).hounds[0].y).toBeCloseTo(0, 0);
    await visitor.button('Hunt on another area…').click();
    await visitor.step(2);
    expect((await visitor.clickOn({ x: 22, y: 3, z: -2 })).hounds[0].y).toBeCloseTo(3, 0);
    await visitor.openFolder('Share');
    const settings = await visitor.download('Export settings');
    await visitor.control('Hunt on').locator('select').selectOption({ index: 0 });
    await visitor.drop([settings]);
    await eventually(async () => (await visitor.snapshot()).hounds[0].y).toBeCloseTo(3, 0);
  });

  it('hunts under a roof, and fades the roof', async () => {
    const walls = [
      box([-1, 2, -1], [0, 6, 21]),
      box([30, 2, -1], [31, 6, 21]),
      box([0, 2, -1], [30, 6, 0]),
      box([0, 2, 20], [30, 6, 21]),
    ];
    const roof = box([-1, 6, -1], [31, 6.5, 21]);
    await visitor.drop([textFile('hall.obj', objText([...yard(), ...walls.flat(), ...roof]))]);
    await loaded('hall.obj');
    await visitor.tool('Whole map');
    const { hounds } = await visitor.step(2);
    expect(hounds[0].y).toBeCloseTo(2, 0);
    const cutAway = visitor.control('Fade roofs').getByRole('checkbox');
    expect(await cutAway.isChecked()).toBe(true);
    // At the other end from the pack, over which a roof is always faded.
    const farEnd = { x: hounds[0].x > 15 ? 6 : 24, y: 6.5, z: 10 };
    const variety = async () => new Set((await visitor.pixelsAt(farEnd, 80)).map(String)).size;
    const indoors = await variety();
    await cutAway.uncheck();
    await visitor.step(0);
    expect(await variety()).toBeLessThan(indoors / 2);
  });

  it('draws nothing that stands above the cut', async () => {
    await visitor.drop([textFile('cut.obj', objText(mapped(yard(), ([x, y, z]) => [x, y + 0.7, z])))]);
    await loaded('cut.obj');
    await visitor.tool('Whole map');
    const [hound] = (await visitor.step(2)).hounds;
    await visitor.clickOn({ ...hound, x: 15, z: 10 });
    await page.mouse.move(20, 20);
    const brightPixels = async (height) => {
      await visitor.type('Cut height, m', height);
      const { hounds, decoys } = await visitor.step(0);
      const counts = [];
      for (const point of [hounds[0], decoys[0]])
        counts.push((await visitor.pixelsAt(point, 40)).filter((pixel) => Math.max(...pixel) > 200).length);
      return counts;
    };
    expect(Math.min(...(await brightPixels(4)))).toBeGreaterThan(20);
    expect(await brightPixels(2)).toEqual([0, 0]);
  });

  it('hunts on during a build, and is untouched when that is cancelled', async () => {
    await backToCountryside();
    const { polygons } = await visitor.begin();
    // The worker's script is held back, so that the build cannot end first.
    await page.route('**/level-worker-*.js', () => {});
    onTestFinished(() => page.unrouteAll());
    await visitor.drop([yardNamed('slow.obj')]);
    await page.getByRole('progressbar').waitFor();
    expect((await visitor.frame(0.2)).time).toBeGreaterThan(1);
    await visitor.button('Cancel').click();
    await page.getByRole('progressbar').waitFor({ state: 'detached' });
    expect(await page.getByRole('alert').count()).toBe(0);
    expect(await visitor.snapshot()).toMatchObject({ scenario: 'hunt', polygons });
  });

  it('refuses bad files by name, leaves the hunt and its settings alone, and loads the next', async () => {
    const { time, settings, hounds, polygons } = await visitor.begin('hounds=5&masking=false');
    for (const [name, text, cause] of [
      ['nothing.obj', '', /empty/],
      ['page.glb', '<!doctype html><title>Not found</title>', /web page/],
      ['wall.obj', 'v 0 0 0\nv 9 0 0\nv NaN 9 0\nf 1 2 3\n', /finite|number/],
    ] as const) {
      await visitor.drop([textFile(name, text)]);
      expect(await page.getByRole('alert').filter({ hasText: name }).innerText()).toMatch(cause);
      expect(await page.getByRole('alert').count()).toBe(1);
    }
    expect(await visitor.snapshot()).toMatchObject({ time, settings, hounds, polygons });
    await visitor.drop([yardNamed('good.obj')]);
    expect((await loaded('good.obj')).hounds).toHaveLength(5);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  it("shows markup in a file's name as text", async () => {
    await visitor.drop([textFile('<i id=made>.glb', '')]);
    expect(await page.getByRole('alert').innerText()).toContain('<i id=made>.glb');
    expect(await page.locator('#made').count()).toBe(0);
    await visitor.drop([yardNamed('<i id=made>.obj')]);
    await loaded('<i id=made>.obj');
    expect(await page.locator('#made').count()).toBe(0);
  });

  it('does not fetch an address that a .gltf names', async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(String(++requests)));
    await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
    onTestFinished(() => void server.close());
    const uri = `http://127.0.0.1:${(server.address() as AddressInfo).port}/level.bin`;
    await visitor.drop(await Gltf.of(yard()).files((json) => (json.buffers[0].uri = uri)));
    expect(await page.getByRole('alert').innerText()).toMatch(/level\.gltf.*outside address/);
    expect(requests).toBe(0);
  });
});
