import { beforeAll, beforeEach, expect, it } from 'vitest';
import { parameters } from '../../src/demo/sim/settings/parameters.js';
import { things } from '../../src/demo/sim/plans/things.js';
import {
  bareGrass,
  foxTrail,
  hareTrail,
  isGrass,
  isGrey,
  isOrange,
  isFaintYellow,
  nearFoxTrail,
  stream,
} from './meadow.js';
import { describePage } from './site.js';
import { gap } from './visitor.js';

describePage('tools and views', (site) => {
  let visitor;
  let page;
  beforeAll(async () => void ({ page } = visitor = await site.open()));
  beforeEach(async () => void (await visitor.begin()));

  it('lets a click through the first-visit hint, which then goes for good', async () => {
    const { x, y, width, height } = await page.locator('#hint').boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    expect((await visitor.snapshot()).decoys).toHaveLength(1);
    await page.reload();
    await visitor.ready();
    expect(await page.locator('#hint').isVisible()).toBe(false);
  });

  it('drops a decoy where the ground is clicked, which wears off', async () => {
    const { decoys, settings } = await visitor.clickOn(bareGrass);
    expect(gap(decoys[0], bareGrass)).toBeLessThan(0.5);
    await visitor.step(0.5);
    const { red, green, blue } = await visitor.colourAt({ ...bareGrass, x: bareGrass.x + 4 });
    expect(Math.min(red, blue)).toBeGreaterThan(green + 15);
    expect((await visitor.step(settings.decoyLife)).decoys).toEqual([]);
  });

  it('drops one decoy on a double click, and none on the click that ends typing', async () => {
    const { x, y } = await visitor.project(bareGrass);
    await visitor.control('Decay rate').locator('input').fill('0.07');
    await page.mouse.click(x, y);
    expect(await visitor.snapshot()).toMatchObject({ decoys: [], settings: { decayRate: 0.07 } });
    // With times of their own, so that a slow machine does not part them.
    const timestamp = Date.now() / 1000;
    for (const [turn, type] of ['mousePressed', 'mouseReleased', 'mousePressed', 'mouseReleased'].entries()) {
      await visitor.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', timestamp: timestamp + turn / 20 });
    }
    expect((await visitor.snapshot()).decoys).toHaveLength(1);
  });

  it.each([
    ['Prey', 'prey'],
    ['Hound', 'hounds'],
    ['Carcass', 'carcasses'],
    ['Meat', 'meat'],
    ['Crate', 'crates'],
    ['Decoy', 'decoys'],
  ])('places a %s, and erases it', async (tool, list) => {
    const { length } = (await visitor.snapshot())[list];
    await visitor.tool(tool);
    const placed = (await visitor.clickOn(bareGrass))[list];
    expect(placed).toHaveLength(length + 1);
    expect(gap(placed.at(-1), bareGrass)).toBeLessThan(1);
    await visitor.step(0);
    await visitor.tool('Erase');
    expect((await visitor.clickOn({ ...bareGrass, y: bareGrass.y + 0.5 }))[list]).toHaveLength(length);
  });

  it('baits the pack with meat, by keyboard too, and a link plays that again', async () => {
    await page.keyboard.press('2');
    await page.keyboard.press('d');
    const { hounds, meat } = await visitor.step(7);
    expect(hounds.map((hound) => [hound.state, gap(hound, meat[0]) < 3])).toEqual(hounds.map(() => ['baited', true]));
    expect(await page.evaluate(() => window.navscent.link())).toMatch(/did=place_\d+_meat_/);
  });

  it('rebuilds the navmesh round a crate, and keeps the trail beside it', async () => {
    const { polygons } = await visitor.snapshot();
    await visitor.tool('Crate');
    await visitor.clickOn(nearFoxTrail);
    expect((await visitor.step(0)).polygons).not.toBe(polygons);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isOrange);
  });

  it('wipes scent off the ground', async () => {
    await visitor.tool('Erase');
    await visitor.clickOn(foxTrail);
    await page.mouse.move(20, 20);
    await visitor.step(0);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isGrass);
  });

  it('swings a gate, and says where the gates are after a miss', async () => {
    await visitor.tool('Door');
    await visitor.clickOn(bareGrass);
    expect(await visitor.text('#notices')).toContain('farmyard');
    const { gates } = await visitor.begin('scenario=anywhere');
    await visitor.tool('Door');
    const after = (await visitor.clickOn(gates[0])).gates;
    expect(after.map(({ open }) => open)).toEqual(gates.map(({ open }, index) => (index === 0 ? !open : open)));
  });

  it('names the limit on decoys and on hounds', async () => {
    const { x, y } = await visitor.project(bareGrass);
    for (let click = 0; click <= things.decoy.most; click++) await page.mouse.click(x + 20 * (click % 2), y);
    expect(await visitor.text('#notices')).toContain(`At most ${things.decoy.most} decoys`);
    expect((await visitor.snapshot()).decoys).toHaveLength(things.decoy.most);
    await page.keyboard.press('x');
    expect((await visitor.snapshot()).decoys).toEqual([]);

    await visitor.begin(`hounds=${parameters.hounds.max}`);
    await visitor.tool('Hound');
    await visitor.clickOn(foxTrail);
    expect(await visitor.text('#notices')).toContain(`At most ${parameters.hounds.max} hounds`);
    await visitor.begin();
    expect(await visitor.text('#notices')).toBe('');
  });

  it("lists a hovered polygon's scents, live, and marks the masked ones", async () => {
    const { x, y } = await visitor.project(foxTrail);
    await page.mouse.move(x, y);
    const fox = page.locator('#inspector tr', { hasText: 'fox' });
    expect(await fox.innerText()).toMatch(/0\.\d+\s+(\d+ s old|drifted)\s*$/);
    expect((await page.locator('#inspector').boundingBox()).width).toBeLessThan(360);
    await page.mouse.click(x, y);
    await visitor.step(0.1);
    expect(await page.locator('#inspector tr').first().innerText()).toContain('decoy');
    expect(await fox.innerText()).toContain('masked');
  });

  it('explains a clicked hound, and can show only what it smells', async () => {
    const [hound] = (await visitor.step(1)).hounds;
    const { view, decoys } = await visitor.clickOn({ ...hound, y: hound.y + 0.7 });
    expect(view.selected).toBeDefined();
    expect(decoys).toEqual([]);
    expect(await visitor.text('#nose')).toMatch(/Smells fox.* on \d+ of \d+ polygons/);
    await visitor.tool('Nose');
    await visitor.step(0);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isGrey);
    expect(await visitor.colourAt(hareTrail)).toSatisfy(isGrey);
    await visitor.button('Let go of the hound').click();
    await visitor.step(0);
    expect(await visitor.colourAt(hareTrail)).toSatisfy(isFaintYellow);
  });

  it('holds the ground still under a pointer while the pack runs on, so that a decoy lands where it was aimed', async () => {
    await visitor.begin('', 'follow');
    await visitor.step(1);
    const aimed = foxTrail;
    const at = await visitor.project(aimed);
    await page.mouse.move(at.x, at.y);
    for (const _ of [1, 2, 3, 4]) await visitor.step(0.4);
    expect(await visitor.project(aimed)).toEqual({ x: expect.closeTo(at.x, 0), y: expect.closeTo(at.y, 0) });
    await page.mouse.down();
    await page.mouse.up();
    expect(gap((await visitor.snapshot()).decoys[0], aimed)).toBeLessThan(1.5);
    await visitor.step(1);
    expect(await visitor.project(aimed)).not.toEqual(at);
  });

  it('looks straight down on the whole map', async () => {
    await visitor.begin('', 'follow');
    const squareness = async () => {
      const points = [foxTrail, { ...foxTrail, x: foxTrail.x + 1 }, { ...foxTrail, z: foxTrail.z + 1 }];
      const [origin, east, south] = await Promise.all(points.map((point) => visitor.project(point)));
      return (south.y - origin.y) / (east.x - origin.x);
    };
    expect(await squareness()).not.toBeCloseTo(1, 0);
    await visitor.tool('Whole map');
    await visitor.step(2);
    expect(await squareness()).toBeCloseTo(1, 1);
  });

  it('keeps the pack in view by itself', async () => {
    await visitor.begin('', 'follow');
    const { width, height } = page.viewportSize();
    for (let look = 0; look < 6; look++) {
      const { hounds } = await visitor.step(15);
      const places = await Promise.all(hounds.map((hound) => visitor.project(hound)));
      expect(places.some(({ x, y } = { x: -1, y: -1 }) => x > 0 && x < width && y > 0 && y < height)).toBe(true);
    }
  });

  it('obeys the shortcuts that its help sheet lists', async () => {
    const press = (key) => page.keyboard.press(key).then(() => visitor.snapshot());
    await press('?');
    expect(await page.getByRole('dialog').innerText()).toMatch(/Space\s+Pause or play/);
    await press('Escape');
    expect(await page.getByRole('dialog').isVisible()).toBe(false);
    expect((await press('Space')).paused).toBe(true);
    expect((await press('.')).time).toBeGreaterThan(1);
    expect((await press('Space')).paused).toBe(false);
    const { view, hounds } = await press('h');
    expect(view.selected).toBe(hounds[0].id);
    expect((await press('n')).view.noseOnly).toBe(true);
    expect((await press('Escape')).view).toMatchObject({ selected: undefined, noseOnly: false });
    expect((await press('t')).view.camera).toBe('follow');
    expect((await press('t')).view.camera).toBe('top');
    await press('3');
    expect(await visitor.button('Carcass').getAttribute('aria-pressed')).toBe('true');
    expect((await press('r')).time).toBe(0);
  });

  it('lets the keys run the fox and drop its three decoys', async () => {
    await page.getByLabel('Scenario').selectOption('fox');
    const { prey, time } = await visitor.frame(2);
    expect(time).toBe(0);
    await page.keyboard.down('ArrowLeft');
    const [fox] = (await visitor.step(1)).prey;
    await page.keyboard.up('ArrowLeft');
    const [from, to] = [await visitor.project(prey[0]), await visitor.project(fox)];
    expect(from.x - to.x).toBeGreaterThan(15 + Math.abs(from.y - to.y));
    for (let press = 0; press < 4; press++) await page.keyboard.press('Space');
    expect((await visitor.snapshot()).decoys).toHaveLength(3);
    expect(await visitor.text('#notices')).toContain('No decoys left');
  });

  it("zooms in the fox's game, and keeps up with the fox", async () => {
    await visitor.begin('scenario=fox', 'follow');
    const metre = async () => {
      const [fox] = (await visitor.step(1)).prey;
      expect(await visitor.sees(fox)).toBe(true);
      return (await visitor.project({ ...fox, y: fox.y - 1 })).y - (await visitor.project(fox)).y;
    };
    const before = await metre();
    for (const _ of [1, 2]) await page.dispatchEvent('#stage', 'wheel', { deltaY: -300 });
    await page.keyboard.down('ArrowLeft');
    const zoomed = [await metre(), await metre()];
    await page.keyboard.up('ArrowLeft');
    expect(Math.min(...zoomed)).toBeGreaterThan(1.7 * before);
  });

  it('holds the picture still under reduced motion', async () => {
    const changes = async () => {
      await visitor.frame(5);
      const before = await visitor.pixelsAt(stream, 80);
      await visitor.frame(0.7);
      return String(await visitor.pixelsAt(stream, 80)) !== String(before);
    };
    await visitor.tool('Pause');
    expect(await changes()).toBe(true);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await visitor.frame(5);
    expect(await changes()).toBe(false);
    const place = await visitor.project(foxTrail);
    await visitor.step(10);
    expect(await visitor.project(foxTrail)).toEqual(place);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await visitor.tool('Pause');
  });

  it('turns the camera on a drag, and drops no decoy', async () => {
    await visitor.begin('', 'follow');
    const [from, before] = [{ x: 600, y: 300 }, await visitor.project(foxTrail)];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(from.x + 80, from.y, { steps: 3 });
    await page.mouse.up();
    expect((await visitor.step(0)).decoys).toEqual([]);
    expect(Math.abs((await visitor.project(foxTrail)).x - before.x)).toBeGreaterThan(20);
  });
});
