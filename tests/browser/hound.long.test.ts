import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { phone } from '../support/browser.js';
import { foxTrail, isGrey, isOrange } from './meadow.js';
import { describePage } from './site.js';
import { eventually, gap } from './visitor.js';

const isScent = ([red, , blue]) => red > blue + 30;

describePage('through the nose of a hound', (site) => {
  let visitor;
  beforeAll(async () => void (visitor = await site.open()));

  it('shows the trail within reach in colour, and all else in grey', async () => {
    await visitor.begin();
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isOrange);
    await visitor.tool('Nose');
    const { hounds, prey, drawing } = await visitor.step(1);
    expect(
      (
        await visitor.pixelsAt(
          hounds.find(({ id }) => id === drawing.star),
          50,
        )
      ).some(isScent),
    ).toBe(true);
    for (const far of [foxTrail, prey[0]])
      expect((await visitor.pixelsAt(far, 50)).every(([red, green, blue]) => isGrey({ red, green, blue }))).toBe(true);
  });

  it('does not show a trail that is masked', async () => {
    const scentAtHound = async (link) => {
      const { hounds } = await visitor.begin(`hounds=1&decoyRadius=12${link}`);
      await visitor.clickOn({ ...hounds[0], x: hounds[0].x + 4, z: hounds[0].z + 5 });
      await visitor.page.mouse.move(20, 20);
      await visitor.tool('Nose');
      return (await visitor.pixelsAt((await visitor.step(1)).hounds[0], 40)).some(isScent);
    };
    expect([await scentAtHound(''), await scentAtHound('&masking=false')]).toEqual([false, true]);
  });

  it("is steered by the keys, gives the fox away nowhere, and ends with the player's time beside the hound's", async () => {
    const { page } = visitor;
    const [start] = (await visitor.begin('scenario=hound', 'follow')).hounds;
    await page.keyboard.down('ArrowLeft');
    const [moved] = (await visitor.step(1)).hounds;
    await page.keyboard.up('ArrowLeft');
    expect((await visitor.project(start)).x - (await visitor.project(moved)).x).toBeGreaterThan(40);
    for (const key of ['n', 'Escape']) await page.keyboard.press(key);
    expect((await visitor.step(1)).view.noseOnly).toBe(true);
    for (const part of ['#quarry-mark', '#timeline']) expect(await page.locator(part).isVisible()).toBe(false);

    await visitor.step(89);
    const { prey } = await visitor.step(3);
    expect(await visitor.sees(prey[0])).toBe(true);
    await eventually(() => visitor.text('#ways')).toMatch(/You: no catch\s*The hound by itself: (\d+ s|no catch)/);
    const told = (await visitor.text('#ways')).split(': ').at(-1);
    await visitor.button('Play again').click();
    const { outcome } = await visitor.step(91);
    expect(told).toBe(outcome.kind === 'caught' ? `${Math.round(outcome.time)} s` : 'no catch');
    await visitor.button('Another trail').click();
    expect(await visitor.snapshot()).toMatchObject({ scenario: 'hound', seed: 2, time: 0 });
  });

  it('is steered by the stick', async () => {
    const other = await site.open({ link: '#scenario=hound', device: phone });
    onTestFinished(() => other.close());
    const [start] = (await other.frame(1)).hounds;
    const { x, y, width } = await other.page.locator('#stick').boundingBox();
    await other.touch('Start', { x: x + width / 2, y: y + 20 });
    const [moved] = (await other.step(1)).hounds;
    const [from, to] = [await other.project(start), await other.project(moved)];
    expect([gap(start, moved) > 2, from.y - to.y > 10 + Math.abs(from.x - to.x)]).toEqual([true, true]);
  });
});
