import { beforeAll, expect, it } from 'vitest';
import { objText, textFile } from '../level/fixtures/files.js';
import { floor } from '../level/fixtures/shapes.js';
import { bareGrass, foxTrail, isGrass, isOrange } from './meadow.js';
import { describePage } from './site.js';
import { eventually } from './visitor.js';

/** Runs in the page. Counts at the WebGL interface, so that it does not rest on the page's own bookkeeping. */
function watchWebGl() {
  const gl = WebGL2RenderingContext.prototype;
  const counts = (window['glCounts'] = { Buffer: 0, Texture: 0, VertexArray: 0, Program: 0, draws: 0 });
  const count = (method, key, change) => {
    const original = gl[method];
    gl[method] = function (...values) {
      counts[key] += change;
      return original.apply(this, values);
    };
  };
  for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Program']) {
    count(`create${kind}`, kind, 1);
    count(`delete${kind}`, kind, -1);
  }
  for (const method of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    count(method, 'draws', 1);
  }
}

/** Runs in the page. Lists the workers that it starts, without keeping them from being collected. */
function watchWorkers() {
  const workers = (window['workers'] = []);
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      workers.push(new WeakRef(this));
    }
  };
}

describePage('a long visit', (site) => {
  let visitor;
  let page;
  beforeAll(async () => void ({ page } = visitor = await site.open({ prepare: watchWebGl })));

  it('draws a thousand animals in no more calls than a few', async () => {
    const callsFor = async (link) => {
      await visitor.begin(`scenario=stampede${link}`);
      const before = await page.evaluate('glCounts.draws');
      const { hounds, prey, bystanders } = await visitor.step(0);
      const calls = (await page.evaluate('glCounts.draws')) - before;
      return { animals: hounds.length + prey.length + bystanders.length, calls };
    };
    const [few, many] = [await callsFor('&hounds=5&prey=10&bystanders=10'), await callsFor('')];
    expect([few.animals, many.animals]).toEqual([25, 1000]);
    expect(many.calls).toSatisfy((calls) => calls > 0 && calls <= few.calls);
    expect(await visitor.text('#readout')).toContain('1,000 animals');
  });

  it('leaks no meshes, textures, listeners or workers in fifty resets and level changes', async () => {
    await visitor.openFolder();
    const islands = textFile('islands.obj', objText([...floor(0, 0, 30, 30), ...floor(35, 0, 55, 20)]));
    const changes = [
      () => visitor.drop([islands]).then(() => page.locator('#level-report').waitFor()),
      ...[1, 0, 1].map((index) => () => visitor.control('Hunt on').locator('select').selectOption({ index })),
      () => page.getByLabel('Scenario').selectOption('hunt'),
    ];
    const round = async () => {
      for (const change of changes) {
        await change();
        await page.keyboard.press('r');
        expect((await visitor.step(0)).time).toBe(0);
      }
    };
    // An ended worker, with the listeners of its build, can outlast a collection.
    const listenersOnceWorkersAreFreed = async () => {
      const collected = () => visitor.send('HeapProfiler.collectGarbage');
      await eventually(() => collected().then(() => page.evaluate('workers.some((ref) => ref.deref())'))).toBe(false);
      return (await visitor.send('Memory.getDOMCounters')).jsEventListeners;
    };
    const held = async () => {
      // Babylon frees a disposed mesh's shader at the end of the first frame after a timer of 1 ms.
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 10)));
      await visitor.step(0);
      const { drawing } = await visitor.snapshot();
      return { ...drawing, ...(await page.evaluate('glCounts')), draws: 0 };
    };
    await visitor.begin();
    await page.evaluate(watchWorkers);
    await round();
    expect(await page.evaluate('workers.length')).toBeGreaterThan(0);
    const [before, listenersBefore] = [await held(), await listenersOnceWorkersAreFreed()];
    for (let done = 0; done < 50; done += changes.length) await round();
    for (const [name, count] of Object.entries(await held())) expect(count, name).toBeLessThanOrEqual(before[name]);
    expect(await listenersOnceWorkersAreFreed()).toBeLessThanOrEqual(listenersBefore);
    await eventually(() => page.workers()).toEqual([]);
  }, 400_000);

  it('recovers from a lost WebGL context with the hunt intact', async () => {
    const { hounds, time } = await visitor.begin();
    const extension = await page.evaluateHandle(() =>
      document.querySelector<HTMLCanvasElement>('#stage').getContext('webgl2').getExtension('WEBGL_lose_context'),
    );
    await extension.evaluate((context) => context.loseContext());
    await eventually(() => visitor.text('#notices')).toContain('The hunt waits');
    for (const _ of [1, 2]) expect((await visitor.frame(0.2)).time).toBe(time);
    await extension.evaluate((context) => context.restoreContext());
    await eventually(() => visitor.text('#notices')).not.toContain('The hunt waits');
    await eventually(() => visitor.step(0).then(() => visitor.colourAt(foxTrail))).toSatisfy(isOrange);
    expect(await visitor.colourAt(bareGrass)).toSatisfy(isGrass);
    expect(await visitor.snapshot()).toMatchObject({ hounds, time });
    await visitor.tool('Erase');
    await visitor.clickOn(foxTrail);
    await visitor.step(0);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isGrass);
    expect((await visitor.frame(0.2)).time).toBeGreaterThan(time);
  });
});
