// What people do to the page without meaning to.
import { beforeAll, beforeEach, expect, it } from 'vitest';
import { describePage } from './site.js';
import { eventually } from './visitor.js';

describePage('mishaps', (site) => {
  let visitor;
  let page;
  beforeAll(
    async () => void ({ page } = visitor = await site.open({ device: { viewport: { width: 1280, height: 720 } } })),
  );
  beforeEach(async () => void (await visitor.begin()));
  const press = (key) => page.keyboard.press(key).then(() => visitor.snapshot());
  const seek = (time) => page.evaluate((to) => window.navscent.seek(to), time).then(() => visitor.snapshot());
  const link = () => page.evaluate(() => window.navscent.link());
  const actions = async () => new URLSearchParams(new URL(await link()).hash).get('did')?.split('*') ?? [];
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };

  it('applies a typed number only when it is finished, and a drag as a few commands', async () => {
    await visitor.openFolder('Animals');
    const box = visitor.control('Hounds').locator('input');
    await box.selectText();
    await box.pressSequentially('12', { delay: 400 });
    await box.press('Enter');
    expect(await actions()).toEqual([expect.stringMatching(/hounds_12$/)]);

    const slider = visitor.control('Decay rate').locator('.lil-slider');
    await slider.scrollIntoViewIfNeeded();
    const [x, y] = await middleOf(slider);
    await page.mouse.move(x - 30, y);
    await page.mouse.down();
    // In one task, since on a busy machine real moves can come so far apart that the slider has come to rest.
    await page.evaluate(
      ([from, clientY]) => {
        for (let step = 0; step < 30; step++)
          dispatchEvent(new MouseEvent('mousemove', { clientX: from + 2 * step, clientY }));
      },
      [x - 30, y],
    );
    await page.mouse.up();
    expect((await actions()).length).toSatisfy((count) => count >= 2 && count <= 5);
  });

  it("keeps an ending clear of the open panel's foot, and of the tooltip", async () => {
    await visitor.openFolder('Scent');
    await seek((await seek(1000)).outcome.time + 2);
    const box = (part) => page.locator(part).boundingBox();
    const [panel, ending] = [await box('#panel'), await box('#outcome .card')];
    expect(ending.x + ending.width).toBeLessThan(panel.x);
    // The ground that lies nearest to it.
    for (let y = ending.y; y > 0 && !(await page.locator('#inspector').isVisible()); y -= 25) {
      await page.mouse.move(ending.x + ending.width / 2, y);
    }
    const tooltip = await box('#inspector');
    expect(tooltip.y + tooltip.height).toBeLessThan(ending.y);
    await page.getByText('More', { exact: true }).click();
  });

  it('keeps a played future through actions that change nothing', async () => {
    await visitor.step(5);
    await seek(2);
    const before = await link();
    await press('x');
    await visitor.type('Decay rate', (await visitor.snapshot()).settings.decayRate);
    expect(await link()).toBe(before);
  });

  it("stops at the ending when the timeline's far right is clicked", async () => {
    const { outcome } = await seek(1000);
    await seek(1);
    const { x, y, width, height } = await page.getByRole('slider', { name: 'Timeline' }).boundingBox();
    await page.mouse.click(x + width - 2, y + height / 2);
    await eventually(() => visitor.snapshot()).toMatchObject({ paused: true });
    for (const _ of [1, 2, 3, 4, 5, 6]) await visitor.frame(0.25);
    expect((await visitor.snapshot()).time).toBeLessThan(outcome.time + 7);
    expect(await visitor.text('#outcome')).toMatch(/after \d+ s/);
    await press('Space');
  });

  it('drops no decoy in the next scenario for a key that was pressed during a seek', async () => {
    await page.evaluate(() => {
      void window.navscent.seek(1000);
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'd', code: 'KeyD', bubbles: true }));
      document.querySelector<HTMLElement>('[title="The next scenario"]').click();
    });
    expect(await visitor.step(1)).toMatchObject({ scenario: 'anywhere', decoys: [] });
  });

  it('does not restart a lesson when a camera drag ends over a slider', async () => {
    const { time } = await visitor.begin('scenario=cold-trail');
    for (const slider of [visitor.control('Decay rate').locator('.lil-slider'), page.locator('#caption input')]) {
      await page.mouse.move(600, 300);
      await page.mouse.down();
      await page.mouse.move(...(await middleOf(slider)), { steps: 2 });
      await page.mouse.up();
    }
    expect((await visitor.snapshot()).time).toBe(time);
  });

  it('says that an erased quarry leaves the chase without a result', async () => {
    const { prey } = await visitor.begin('scenario=red-herring');
    await visitor.tool('Erase');
    await visitor.clickOn(prey[0]);
    expect(await visitor.text('#outcome')).toContain('You took the fox away');
    expect(await visitor.step(2)).toMatchObject({ outcome: null, escapes: 0 });
  });

  it("plays the fox's game again after a late Space, and keeps the tally", async () => {
    await visitor.begin('scenario=fox');
    await press('ArrowLeft');
    await visitor.step(20);
    await press('Space');
    await visitor.button('Play again').click();
    expect(await visitor.text('#score')).toBe('Caught 1 · Got away 0');
    await press('ArrowLeft');
    await visitor.frame(0.2);
    expect((await visitor.frame(0.2)).time).toBeGreaterThan(0);
  });

  it('stops the fox when its key is let go in a number box, and gives no win for sitting the time out', async () => {
    await visitor.begin('scenario=fox&hounds=0');
    await page.keyboard.down('ArrowUp');
    await visitor.control('Decay rate').locator('input').click();
    await page.keyboard.up('ArrowUp');
    expect((await visitor.step(1)).prey[0].state).toBe('resting');
    expect((await visitor.step(180)).escapes).toBe(0);
    expect(await visitor.text('#outcome')).toMatch(/You lose\s+Time ran out after 180 s, \d+ m from the den/);
  });

  it("keeps a link's chase through a reload, until another chase starts", async () => {
    await press('d');
    const { decoys, time } = await visitor.step(2);
    await page.goto(await link());
    await eventually(() => visitor.snapshot()).toMatchObject({ paused: true, time });
    await page.reload();
    await visitor.ready();
    expect(await visitor.snapshot()).toMatchObject({ decoys, time });
    await press('r');
    await eventually(() => page.url()).not.toContain('did=');
  });
});
