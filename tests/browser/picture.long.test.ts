import { expect, it, onTestFinished } from 'vitest';
import { objText, textFile } from '../level/fixtures/files.js';
import { box, floor } from '../level/fixtures/shapes.js';
import { phone } from '../support/browser.js';
import { countTriangles } from '../support/sight.js';
import { layoutFaults } from './layout-faults.js';
import { describePage } from './site.js';
import { eventually } from './visitor.js';

const court = textFile('court.obj', objText([...floor(0, 0, 60, 50), ...box([20, 0, 10], [22, 3, 40])]));
const laptop = { viewport: { width: 1366, height: 768 } };

/** Runs in the page: the most that any frame draws in three minutes. */
function mostDrawn() {
  const frames = Array.from({ length: 180 }, () => {
    window.navscent.step(1);
    return { calls: window.navscent.snapshot().drawing.drawCalls, triangles: window['triangles'] };
  });
  return Object.fromEntries(['calls', 'triangles'].map((key) => [key, Math.max(...frames.map((one) => one[key]))]));
}

describePage('the picture', (site) => {
  async function open(device, level = undefined) {
    const visitor = await site.open({ link: '#scenario=anywhere', device, prepare: countTriangles });
    onTestFinished(() => visitor.close());
    if (!level) return visitor;
    await visitor.drop([level]);
    await eventually(() => visitor.text('#level-report')).toContain(level.name);
    return visitor;
  }

  it.each([
    ['the countryside', undefined, 16],
    ["a user's level", court, 10],
  ])('draws %s in few calls, with the pack and on the map', async (_, level, calls) => {
    const visitor = await open(laptop, level);
    for (let view = 0; view < 2; view++) {
      const most = await visitor.page.evaluate(mostDrawn);
      expect(most.calls).toSatisfy((count) => count > 5 && count <= calls);
      expect(most.triangles).toSatisfy((count) => count > 1000 && count <= 106_000);
      await visitor.tool('Whole map');
    }
  });

  it("keeps the verdict and the ending wide beside a user's level and the odds", async () => {
    const visitor = await open(laptop, court);
    const { page } = visitor;
    await visitor.step(1);
    for (const key of ['d', 'o']) await page.keyboard.press(key);
    await page.locator('#odds').waitFor();
    while (!(await visitor.step(1)).outcome);
    await visitor.openFolder();
    expect(await page.evaluate(layoutFaults)).toEqual([]);
    for (const words of ['#outcome p', '#comparison'])
      expect((await page.locator(words).first().boundingBox()).width).toBeGreaterThan(200);
  });

  it("folds a level's report once it has been read, but not one that the viewer has opened", async () => {
    const visitor = await open(laptop, court);
    const isOpen = () => visitor.button('‹ Back to the countryside').isVisible();
    expect(await isOpen()).toBe(true);
    await visitor.step(21);
    expect(await isOpen()).toBe(false);
    await visitor.page.getByText('court.obj', { exact: true }).click();
    await visitor.tool('Restart');
    await visitor.step(21);
    expect(await isOpen()).toBe(true);
  });

  it("leaves a phone's screen to the hunt on a user's level, with the report a tap away", async () => {
    const visitor = await open({ ...phone, viewport: { width: 390, height: 664 } }, court);
    expect((await visitor.page.locator('header').boundingBox()).height).toBeLessThan(664 / 5);
    await visitor.page.getByText('court.obj', { exact: true }).tap();
    expect(await visitor.text('#level-report')).toContain('m² walkable');
    expect(await visitor.page.evaluate(layoutFaults)).toEqual([]);
  });
});
