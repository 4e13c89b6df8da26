import { afterAll, beforeAll, expect, it } from 'vitest';
import { bareGrass, foxTrail, isOrange } from './meadow.js';
import { describePage } from './site.js';
import { gap, type Visitor } from './visitor.js';

describePage('the Navmesh view', (site) => {
  let visitor: Visitor;
  beforeAll(async () => (visitor = await site.open()));
  afterAll(() => visitor.close());
  const press = async (key) => (await visitor.page.keyboard.press(key), visitor.step(0));
  const count = async (point, size, isWanted) => (await visitor.pixelsAt(point, size)).filter(isWanted).length;

  it('is one click away, draws the ground as a diagram, and leaves by its key', async () => {
    const { polygons } = await visitor.begin();
    const lit = await visitor.colourAt(bareGrass);
    await visitor.button('Navmesh').click();
    await visitor.step(0);
    expect(await visitor.text('#navmesh')).toContain(`${polygons.toLocaleString('en')} polygons`);
    const plain = await visitor.colourAt(bareGrass);
    expect(Math.abs(plain.green - plain.blue)).toBeLessThan(8);
    expect(lit.green - lit.blue).toBeGreaterThan(8);
    expect(isOrange(await visitor.colourAt(foxTrail))).toBe(true);
    await press('m');
    expect(await visitor.page.locator('#navmesh').isHidden()).toBe(true);
  });

  it('pins a polygon with a click, and shows a decoy lifting the threshold past the trail', async () => {
    await visitor.begin();
    await press('m');
    expect((await visitor.clickOn(foxTrail)).decoys).toEqual([]);
    await visitor.page.mouse.move(20, 20);
    await visitor.step(1);
    const pastThreshold = async () => {
      const bar = visitor.page.locator('#pinned tr', { hasText: 'fox 1' }).locator('.bar');
      return bar.evaluate((cell) => cell.firstChild.offsetWidth > parseFloat(getComputedStyle(cell, '::after').left));
    };
    expect(await pastThreshold()).toBe(true);
    expect(await visitor.text('#flows')).toMatch(/^fox 1 diffuses \+[\d.e-]+ −0\.\d+ \/s$/);
    const isOutArrow = ([red, green, blue]) => red > 235 && Math.abs(green - 143) < 15 && Math.abs(blue - 158) < 15;
    expect(await count(foxTrail, 100, isOutArrow)).toBeGreaterThan(30);

    const plot = () => visitor.page.locator('#pinned canvas').evaluate((canvas) => canvas.toDataURL());
    const before = await plot();
    await visitor.tool('Decoy');
    await visitor.clickOn(foxTrail);
    await visitor.step(1);
    expect(await pastThreshold()).toBe(false);
    expect(await visitor.text('#pinned')).toMatch(/fox 1\s+[\d.]+\s+masked/);
    expect(await plot()).not.toBe(before);
    await visitor.button('Unpin the polygon').click();
    expect(await visitor.page.locator('#pinned').isHidden()).toBe(true);
  });

  it('outlines what the selected hound sniffs, and pins its polygon by a key', async () => {
    await visitor.begin();
    const [hound] = (await press('m')).hounds;
    const isOutline = ([red, green, blue]) => blue > 150 && green > red && blue > red + 40;
    const before = await count(hound, 140, isOutline);
    await press('h');
    const [moved] = (await visitor.step(1)).hounds;
    expect(await count(moved, 140, isOutline)).toBeGreaterThan(before + 100);
    await press('p');
    expect(await visitor.text('#pinned')).toMatch(/fox 1[^]*hound/);
  });

  it('opens the lesson on a stock mesh, whose caption switches the same chase to cells', async () => {
    await visitor.begin('scenario=stock-navmesh');
    expect(await visitor.text('#navmesh')).toMatch(/^\d{3} polygons, each/);
    const [fox] = (await visitor.snapshot()).prey;
    const offTheTrail = { ...fox, x: fox.x + 8 };
    const isScented = async () => (await visitor.colourAt(offTheTrail)).red > 120;
    expect(await isScented()).toBe(true);
    expect((await visitor.step(20)).catches).toBe(0);

    await visitor.page.locator('#caption').getByRole('checkbox', { name: 'Cells' }).check();
    const restarted = await visitor.step(1);
    expect(gap(restarted.prey[0], fox)).toBeLessThan(0.1);
    expect(await visitor.text('#navmesh')).toMatch(/^\d{3} polygons in [\d,]+ cells/);
    expect(await isScented()).toBe(false);
    expect((await visitor.step(20)).catches).toBe(1);
  });
});
