import { beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import { scenarios } from '../../src/demo/sim/plans/scenarios.js';
import { phone } from '../support/browser.js';
import { layoutFaults } from './layout-faults.js';
import { nearPack } from './meadow.js';
import { describePage } from './site.js';
import { eventually, gap } from './visitor.js';

/** Runs in the page: the controls that are too small for a fingertip. A label takes the touches for what it holds. */
function smallTargets() {
  return Array.from(document.querySelectorAll('button, select, input'))
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => (control.closest('label') ?? control) as HTMLElement)
    .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
    .map(({ outerHTML }) => outerHTML);
}

describePage('on a phone', (site) => {
  let visitor;
  let page;
  beforeAll(async () => void ({ page } = visitor = await site.open({ device: phone })));
  beforeEach(async () => {
    await page.setViewportSize(phone.viewport);
    await visitor.begin('', 'follow');
  });

  /** On the trail, a little ahead of the pack. */

  it('starts with the panel folded, and opens it above the hunt', async () => {
    const panelBottom = () => page.locator('#panel').evaluate((panel) => panel.getBoundingClientRect().bottom);
    expect(await panelBottom()).toBeLessThan(70);
    await page.getByText('More', { exact: true }).tap();
    await visitor.control('Masking').getByRole('checkbox').tap();
    await visitor.step(1);
    const { field, hounds } = await visitor.step(1);
    expect(field.maskingRatio).toBe(0);
    expect(await panelBottom()).toBeLessThan((await visitor.project(hounds[0])).y);
    await page.getByText('More', { exact: true }).tap();
    expect(await panelBottom()).toBeLessThan(70);
  });

  it.each([
    [390, 844],
    [360, 640],
    [375, 553],
    [667, 331],
    [844, 390],
    [768, 1024],
  ])('lets nothing overflow or overlap at %i × %i', async (width, height) => {
    await page.setViewportSize({ width, height });
    await visitor.step(0);
    expect(await page.evaluate(layoutFaults)).toEqual([]);
    await page.keyboard.press('h');
    expect(await page.evaluate(layoutFaults)).toEqual([]);
    await visitor.button('Tools').dispatchEvent('click');
    expect(await page.evaluate(layoutFaults)).toEqual([]);
    await visitor.button('Erase').dispatchEvent('click');
    expect(await visitor.button('Pause').isVisible()).toBe(true);
    await visitor.begin('scenario=cold-trail');
    await page.keyboard.press('h');
    await visitor.step(30);
    expect(await page.evaluate(layoutFaults)).toEqual([]);
    await visitor.begin('scenario=fox', 'follow');
    expect(await page.evaluate(layoutFaults)).toEqual([]);
    await visitor.begin('scenario=stock-navmesh');
    expect(await page.evaluate(layoutFaults)).toEqual([]);
    await page.keyboard.press('p');
    expect(await page.evaluate(layoutFaults)).toEqual([]);
  });

  it.each([
    [375, 553],
    [667, 331],
  ])('has targets of 44 px at %i × %i, and the three main controls within reach', async (width, height) => {
    await page.setViewportSize({ width, height });
    await page.keyboard.press('h');
    expect(await page.evaluate(smallTargets)).toEqual([]);
    await page.getByText('More', { exact: true }).dispatchEvent('click');
    onTestFinished(() =>
      page.locator('#panel > :not(.lil-closed) > .lil-title').evaluateAll((open) => open[0]?.click()),
    );
    expect(await page.evaluate(smallTargets)).toEqual([]);
    expect(await page.evaluate(layoutFaults)).toEqual([]);
    for (const label of ['Diffusion', 'Decay rate', 'Masking']) await visitor.control(label).tap({ trial: true });
    await page.getByText('More', { exact: true }).dispatchEvent('click');
    for (const { id } of scenarios.filter(({ caption }) => caption.includes('{'))) {
      await page.getByLabel('Scenario').selectOption(id);
      expect(await page.evaluate(smallTargets)).toEqual([]);
    }
  });

  it("folds the caption once it has been read, and a lesson's only while a hound's card is open", async () => {
    const isShown = () => page.locator('#caption').isVisible();
    expect(await isShown()).toBe(true);
    await visitor.step(10);
    expect(await isShown()).toBe(false);
    await visitor.button('Caption').tap();
    expect(await isShown()).toBe(true);
    await visitor.begin('scenario=cold-trail');
    await visitor.step(10);
    for (const [key, shown] of [
      ['p', true],
      ['p', true],
      ['h', false],
      ['Escape', true],
    ] as const) {
      await page.keyboard.press(key);
      expect(await isShown()).toBe(shown);
    }
  });

  it('takes a drag for a drag, though a slow frame holds it up past a long press', async () => {
    const point = nearPack;
    const before = await visitor.project(point);
    const timestamp = Date.now() / 1000;
    const finger = (type, x) =>
      visitor.send('Input.dispatchTouchEvent', { type, timestamp, touchPoints: x ? [{ x, y: before.y }] : [] });
    await finger('touchStart', before.x);
    await page.locator('#inspector').waitFor();
    await finger('touchMove', before.x + 120);
    await finger('touchEnd', undefined);
    await eventually(async () => Math.abs((await visitor.project(point)).x - before.x)).toBeGreaterThan(20);
    expect((await visitor.snapshot()).decoys).toEqual([]);
  });

  it('takes a touch that slides a little as a tap', async () => {
    const { x, y } = await visitor.project(nearPack);
    await Promise.all([visitor.touch('Start', { x, y }), visitor.touch('Move', { x: x + 9, y }), visitor.touch('End')]);
    expect((await visitor.snapshot()).decoys).toHaveLength(1);
  });

  it('keeps the pack in view, and the fox in view or marked at the edge', async () => {
    for (const seconds of [0, 1, 1, 1, 1, 1, 1]) {
      const { hounds, prey } = await visitor.step(seconds);
      const seen = await Promise.all(hounds.map((hound) => visitor.sees(hound)));
      const isMarked = await page.locator('#quarry-mark').isVisible();
      expect([seen.includes(true), isMarked || (await visitor.sees(prey[0]))]).toEqual([true, true]);
    }
  });

  it('keeps the labels off the pack and the fox', async () => {
    const hidden = [];
    let labels = 0;
    for (let look = 0; look < 12; look++) {
      const { time, hounds, prey } = await visitor.step(2);
      const boxes = await page
        .locator('#pins span:visible')
        .evaluateAll((all) => all.map((label) => label.getBoundingClientRect().toJSON()));
      labels += boxes.length;
      for (const animal of [...hounds, prey[0]]) {
        const { x, y } = (await visitor.project(animal)) ?? {};
        if (boxes.some((box) => box.left < x && x < box.right && box.top < y && y < box.bottom))
          hidden.push(`${animal.species} at ${time.toFixed(0)} s`);
      }
    }
    // One is shown at a time, and only while its place is in the picture.
    expect(labels).toSatisfy((count) => count > 3 && count <= 12);
    expect(hidden).toEqual([]);
  });

  it('drops a decoy on a tap', async () => {
    const point = nearPack;
    const { x, y } = await visitor.project(point);
    await page.touchscreen.tap(x, y);
    const { decoys } = await visitor.snapshot();
    expect(decoys).toHaveLength(1);
    expect(gap(decoys[0], point)).toBeLessThan(1.5);
  });

  it('inspects on a long press, and drops no decoy', async () => {
    await visitor.touch('Start', await visitor.project(nearPack));
    await page.locator('#inspector').waitFor();
    expect(await visitor.text('#inspector')).toContain('fox');
    await visitor.touch('End');
    await page.locator('#inspector').waitFor({ state: 'hidden' });
    expect((await visitor.snapshot()).decoys).toEqual([]);
  });

  it('shows the fox and the whole pack, clear of the hint and the controls, before the first move', async () => {
    await page.setViewportSize({ width: 375, height: 553 });
    await page.getByLabel('Scenario').selectOption('fox');
    await visitor.frame(2);
    const { prey, hounds } = await visitor.frame(2);
    const hint = await page.locator('#hint').boundingBox();
    for (const animal of [...prey, ...hounds]) {
      expect([await visitor.sees(animal), (await visitor.project(animal)).y < hint.y]).toEqual([true, true]);
    }
  });

  it('runs the fox by the stick, and drops its decoy by the button', async () => {
    await page.getByLabel('Scenario').selectOption('fox');
    const [start] = (await visitor.frame(2)).prey;
    const { x, y, width } = await page.locator('#stick').boundingBox();
    await visitor.touch('Start', { x: x + width / 2, y: y + 20 });
    const [fox] = (await visitor.step(1)).prey;
    await visitor.touch('End');
    const [from, to] = [await visitor.project(start), await visitor.project(fox)];
    expect(from.y - to.y).toBeGreaterThan(10 + Math.abs(from.x - to.x));
    await page.locator('#fox-decoy').tap();
    await eventually(async () => (await visitor.snapshot()).decoys).toHaveLength(1);
    const thumb = await page.locator('#fox-decoy').boundingBox();
    await visitor.step(40);
    const ending = await page.locator('#outcome .card').boundingBox();
    expect(ending.y + ending.height).toBeLessThan(thumb.y);
  });

  it('zooms on a pinch and orbits on a drag, with no decoy', async () => {
    const [point] = (await visitor.step(1)).hounds;
    /** How a metre of ground lies on screen. */
    const metre = async () => {
      const [a, b] = [await visitor.project(point), await visitor.project({ ...point, x: point.x + 1 })];
      return { pixels: Math.hypot(b.x - a.x, b.y - a.y), angle: Math.atan2(b.y - a.y, b.x - a.x) };
    };
    const at = (x) => ({ x, y: 400 });
    // Sent together, so that a slow machine cannot stretch them into a long press.
    const gesture = (from, to) =>
      Promise.all([visitor.touch('Start', ...from), visitor.touch('Move', ...to), visitor.touch('End')]);
    const before = await metre();
    await gesture([at(160), at(230)], [at(120), at(270)]);
    await eventually(async () => (await metre()).pixels).toBeGreaterThan(1.5 * before.pixels);
    await gesture([at(100)], [at(220)]);
    await eventually(async () => Math.abs((await metre()).angle - before.angle)).toBeGreaterThan(0.3);
    expect((await visitor.snapshot()).decoys).toEqual([]);
  });
});
