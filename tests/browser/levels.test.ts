import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { importNavMesh, init } from 'recast-navigation';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { graphFromNavMesh } from '../../src/recast/index.js';
import { Gltf, objText, textFile } from '../level/fixtures/files.js';
import { box, floor, yard } from '../level/fixtures/shapes.js';
import { describePage } from './site.js';
import { eventually } from './visitor.js';

const yardNamed = (name) => textFile(name, objText(yard()));

describePage("a user's own level", (site) => {
  let visitor;
  let page;
  beforeAll(async () => void ({ page } = visitor = await site.open()));

  const loaded = async (name) => {
    await eventually(() => visitor.text('#level-report')).toContain(name);
    return visitor.step(1);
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
    await visitor.button('Rebuild').click();
    await eventually(walkable).toBeGreaterThan(4 * area);
    await visitor.type('Scale, m per unit', 'auto');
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

  it('moves the hunt to another connected area', async () => {
    await visitor.drop([textFile('islands.obj', objText([...floor(0, 0, 30, 30), ...floor(35, 0, 55, 20, 3)]))]);
    expect((await loaded('islands.obj')).hounds[0].y).toBeCloseTo(0, 0);
    await visitor.control('Hunt on').locator('select').selectOption({ index: 1 });
    expect((await visitor.step(1)).hounds[0].y).toBeCloseTo(3, 0);
  });

  it('hunts under a roof, and cuts the roof away', async () => {
    const walls = [
      box([-1, 2, -1], [0, 6, 21]),
      box([30, 2, -1], [31, 6, 21]),
      box([0, 2, -1], [30, 6, 0]),
      box([0, 2, 20], [30, 6, 21]),
    ];
    const roof = box([-1, 6, -1], [31, 6.5, 21]);
    await visitor.drop([textFile('hall.obj', objText([...yard(), ...walls.flat(), ...roof]))]);
    const { hounds } = await loaded('hall.obj');
    expect(hounds[0].y).toBeCloseTo(2, 0);
    const cutAway = visitor.control('Cut away').getByRole('checkbox');
    expect(await cutAway.isChecked()).toBe(true);
    const variety = async () => new Set((await visitor.pixelsAt({ x: 15, y: 6.5, z: 10 }, 160)).map(String)).size;
    const indoors = await variety();
    await cutAway.uncheck();
    await visitor.step(0);
    expect(await variety()).toBeLessThan(indoors / 2);
  });

  it('hunts on during a build, and is untouched when that is cancelled', async () => {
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
