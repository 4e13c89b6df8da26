import { expect, it, onTestFinished } from 'vitest';
import { fromLink } from '../../src/demo/stored/link.js';
import { objText, textFile } from '../level/fixtures/files.js';
import { box } from '../level/fixtures/shapes.js';
import { takeOverFrames } from '../support/browser.js';
import { describePage } from './site.js';
import { eventually, Visitor } from './visitor.js';

const NAME = 'two isles (1).obj';
const isles = textFile(NAME, objText([...box([0, -1, 0], [20, 0, 20]), ...box([8, 2, -12], [20, 3, -1])]));

/** Runs in the page. */
function haveNoRoomForFiles() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (value.files) throw new DOMException('', 'QuotaExceededError');
    return put.call(this, value, key);
  };
}

describePage('a level that the browser keeps', (site) => {
  /** On the smaller isle, at twice the size. */
  async function visit(prepare?) {
    const visitor = await site.open({ prepare });
    onTestFinished(() => visitor.close());
    await visitor.drop([isles]);
    await eventually(() => visitor.text('#level-report')).toContain(NAME);
    await visitor.type('Scale, m per unit', 2);
    await visitor.button(/^Rebuild/).click();
    await eventually(() => visitor.text('#level-report')).toContain('Scale 2 ');
    await visitor.control('Hunt on').locator('select').selectOption({ index: 1 });
    return visitor;
  }
  const reload = async (visitor) => {
    await eventually(() => fromLink(new URL(visitor.page.url()).hash).level).toBe(NAME);
    await visitor.page.reload();
    await visitor.ready();
  };
  async function drawPlan(visitor) {
    await visitor.button('Plan an escape').click();
    await visitor.page.locator('#plan').waitFor();
    for (const seconds of [0.1, 9]) await visitor.frame(seconds);
    for (const x of [18, 38]) await visitor.clickOn({ x, y: 6, z: -20 });
    await eventually(() => fromLink(new URL(visitor.page.url()).hash).setUp.scenario.plan.route.length).toBe(3);
  }
  async function planOn(visitor) {
    await eventually(() => visitor.text('#plan h2')).toMatch(/ in 50$/);
    const { prey, hounds, polygons } = await visitor.snapshot();
    return {
      prey,
      hounds,
      polygons,
      score: await visitor.text('#plan h2'),
      report: await visitor.text('#level-report'),
    };
  }

  it('comes back with its unit, area, tuning and plan, also at the bare address, until it is closed', async () => {
    const visitor = await visit();
    const { page } = visitor;
    await visitor.type('Decay rate', 0.07);
    await eventually(() => page.url()).toContain('decayRate=0.07');
    const { polygons, settings } = await visitor.snapshot();
    await reload(visitor);
    expect(await visitor.snapshot()).toMatchObject({
      polygons,
      settings,
      hounds: [{ y: expect.closeTo(6, 0) }, {}, {}],
    });

    await drawPlan(visitor);
    const planned = await planOn(visitor);
    await reload(visitor);
    expect(await planOn(visitor)).toEqual(planned);
    expect([await visitor.text('#plan .faults'), await visitor.text('#notices')]).toEqual(['', '']);

    const tab = new Visitor(await page.context().newPage());
    await tab.page.addInitScript(takeOverFrames);
    const levelAt = async (link) => {
      await tab.page.goto('about:blank');
      await tab.page.goto(site.url + link);
      await tab.ready();
      return (await tab.snapshot()).polygons === polygons;
    };
    expect([await levelAt('#scenario=stream'), await levelAt('')]).toEqual([false, true]);
    await visitor.button('‹ Back to the countryside').click();
    expect(await levelAt('')).toBe(false);
  });

  it('is asked for by name if there was no room for it, and is then set up as it was', async () => {
    const visitor = await visit(haveNoRoomForFiles);
    const { polygons } = await visitor.snapshot();
    await eventually(() => visitor.text('#notices')).toContain(`will not keep ${NAME}`);
    await reload(visitor);
    expect(await visitor.page.getByRole('alert').innerText()).toContain(`on ${NAME}`);
    await visitor.drop([isles]);
    await eventually(() => visitor.snapshot()).toMatchObject({ polygons });

    await drawPlan(visitor);
    const planned = await planOn(visitor);
    await reload(visitor);
    await eventually(() => visitor.text('#plan')).toContain(`Drop ${NAME}`);
    expect(await visitor.text('#plan')).not.toMatch(/ in 50/);
    await visitor.drop([isles]);
    expect(await planOn(visitor)).toEqual(planned);
  });
});
