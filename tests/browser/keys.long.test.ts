import { pathToFileURL } from 'node:url';
import { beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import { country } from '../support/world.js';
import { describePage } from './site.js';
import { eventually, gap } from './visitor.js';

describePage('keys, and what the page says', (site) => {
  let visitor;
  let page;
  beforeAll(async () => void ({ page } = visitor = await site.open()));
  beforeEach(async () => void (await visitor.begin()));
  const press = (key) => page.keyboard.press(key).then(() => visitor.snapshot());

  it('drops a decoy on the trail by a key, and names the canvas', async () => {
    await page.getByRole('img', { name: /view of the hunt/ }).focus();
    const { decoys, hounds } = await press('d');
    expect(gap(decoys[0], hounds[0])).toSatisfy((metres) => metres > 10 && metres < 25);
    expect(await page.locator('#stage').evaluate((canvas) => getComputedStyle(canvas).outlineStyle)).toBe('solid');
  });

  it("gives Space to the fox's game when that was reached by Enter on Next", async () => {
    await visitor.begin('scenario=stock-navmesh');
    await visitor.button('Next ›').press('Enter');
    await press('ArrowLeft');
    expect(await press('Space')).toMatchObject({ scenario: 'fox', decoys: [expect.anything()] });
  });

  it('gives the fox its keys when its game was reached through the menu, unless a run of presses is passing through', async () => {
    await visitor.begin('scenario=stock-navmesh');
    await page.getByLabel('Scenario').focus();
    await press('ArrowDown');
    expect((await press('ArrowUp')).scenario).toBe('fox');
    expect(await press('Space')).toMatchObject({ scenario: 'fox', decoys: [expect.anything()] });
    await visitor.begin('scenario=stock-navmesh');
    await page.getByLabel('Scenario').focus();
    // With times of their own, so that a slow machine does not part them.
    const down = { type: 'rawKeyDown', key: 'ArrowDown', code: 'ArrowDown', windowsVirtualKeyCode: 40 };
    const timestamp = Date.now() / 1000;
    for (const later of [0, 0.2])
      await visitor.send('Input.dispatchKeyEvent', { ...down, timestamp: timestamp + later });
    expect((await visitor.snapshot()).scenario).toBe('hound');
  });

  it('uses any tool at a crosshair that the arrows move', async () => {
    await visitor.tool('Crate');
    await visitor.button('Crate').focus();
    for (const key of ['ArrowDown', 'ArrowLeft', 'ArrowLeft']) await press(key);
    const { x, y, width } = await page.locator('#crosshair').boundingBox();
    const at = await visitor.project((await press('Enter')).crates[0]);
    expect(Math.hypot(at.x - x - width / 2, at.y - y - width / 2)).toBeLessThan(10);
    await press('Escape');
    expect(await page.locator('#crosshair').isVisible()).toBe(false);
  });

  it('keeps the focus in a menu that is used by keys, and still obeys shortcuts there', async () => {
    await page.getByLabel('Scenario').focus();
    await press('ArrowDown');
    expect((await press('ArrowDown')).scenario).toBe('stampede');
    await visitor.openFolder();
    await visitor.control('Strategy').locator('select').focus();
    expect(await press('n')).toMatchObject({ settings: { strategy: 'hound' }, view: { noseOnly: true } });
  });

  it('hands the keys back after a strategy is chosen with the mouse', async () => {
    await visitor.openFolder();
    const menu = visitor.control('Strategy').locator('select');
    await menu.focus();
    await menu.dispatchEvent('pointerdown');
    await menu.selectOption('gradient');
    for (const key of ['h', 'n']) await press(key);
    expect(await press('Space')).toMatchObject({
      settings: { strategy: 'gradient' },
      view: { noseOnly: true },
      paused: true,
    });
    await press('Space');
    await page.getByText('More', { exact: true }).click();
  });

  it('announces captions, notices and endings, in regions that were there before', async () => {
    await visitor.begin('scenario=stampede');
    const regions = await page.evaluateHandle(() =>
      Array.from(document.querySelectorAll<HTMLElement>('[aria-live=polite], [role=status]')).filter((region) =>
        region.checkVisibility(),
      ),
    );
    const announced = () => regions.evaluate((all) => all.map(({ innerText }) => innerText).join());
    await visitor.button('Next ›').press('Enter');
    expect(await announced()).toContain('The fox is long gone');
    await press('+');
    await press('-');
    expect(await announced()).toContain('Speed × 1');
    await visitor.frame(5);
    expect(await announced()).not.toContain('Speed');
    await visitor.step(30);
    expect(await announced()).toContain('The fox got away');
  });

  it('shows no score that contradicts an ending', async () => {
    const atEnding = async (link) => {
      await visitor.begin(link);
      await page.evaluate(() => window.navscent.seek(1000));
      return `${await visitor.text('header')} ${await visitor.text('#outcome')}`;
    };
    expect(await atEnding('scenario=rule-against-hound&hounds=1')).toMatch(/Got away 1[^]*still free/);
    const failedSearch = await atEnding('scenario=hidden-carcass&diffusion=false');
    expect(failedSearch).toContain('still hidden');
    expect(failedSearch).not.toContain('Got away');
  });

  it('keeps rarer tools and the timings away until they are asked for', async () => {
    const other = await site.open();
    onTestFinished(() => other.close());
    await other.step(0);
    const shown = () => Promise.all([other.button('Crate').isVisible(), other.page.locator('#readout').isVisible()]);
    expect(await shown()).toEqual([false, false]);
    await other.button('Tools').click();
    await other.openFolder('Playback and view');
    await other.control('Timings').getByRole('checkbox').check();
    await other.step(0);
    expect(await shown()).toEqual([true, true]);
    const [panel, timeline] = await Promise.all(
      ['#panel', '#timeline'].map((part) => other.page.locator(part).boundingBox()),
    );
    expect(panel.y + panel.height).toBeLessThan(timeline.y);
  });

  it('does not have the browser keep each frame', async () => {
    const attributes = () => document.querySelector('canvas').getContext('webgl2').getContextAttributes();
    expect(await page.evaluate(attributes)).toMatchObject({ preserveDrawingBuffer: false });
  });

  it('holds the hunt behind the help sheet, whose Esc leaves the hound selected', async () => {
    await press('h');
    const { time, view } = await press('?');
    for (const _ of [1, 2]) expect((await visitor.frame(0.2)).time).toBe(time);
    expect((await press('Escape')).view.selected).toBe(view.selected);
    // The browser tells of a closed dialog in a later task.
    await eventually(async () => (await visitor.frame(0.2)).time).toBeGreaterThan(time);
  });

  it('obeys AZERTY and Cyrillic layouts', async () => {
    const type = (key, code) => page.dispatchEvent('body', 'keydown', { key, code }).then(() => visitor.snapshot());
    expect((await type('е', 'KeyT')).view.camera).toBe('follow');
    await type("'", 'Digit4');
    expect(await visitor.button('Garlic').getAttribute('aria-pressed')).toBe('true');
  });

  it('starts each scenario with its own tool in hand', async () => {
    await press('2');
    expect(await visitor.button('Meat').getAttribute('aria-pressed')).toBe('true');
    await visitor.button('Next ›').click();
    await visitor.step(0);
    expect(await visitor.button('Decoy').getAttribute('aria-pressed')).toBe('true');
  });

  it("has a lesson's control in its caption, where one notch is enough", async () => {
    const caption = page.locator('#caption');
    await visitor.begin('scenario=stream');
    await caption.getByLabel('Surfaces').uncheck();
    expect((await visitor.step(60)).outcome.kind).toBe('caught');
    await visitor.begin('scenario=cold-trail');
    await caption.getByLabel('Decay rate').press('ArrowLeft');
    expect((await visitor.step(60)).outcome.kind).toBe('caught');
  });

  it('has a logarithmic Decay rate with an off end, which reads a decimal comma', async () => {
    const slider = visitor.control('Decay rate').locator('.lil-slider');
    const { width } = await slider.boundingBox();
    const rateAt = (share) =>
      slider
        .click({ position: { x: share * width, y: 8 } })
        .then(async () => (await visitor.snapshot()).settings.decayRate);
    expect([await rateAt(0.03), await rateAt(0.53), await rateAt(0.97)]).toEqual([
      0,
      expect.closeTo(0.045, 1.7),
      expect.closeTo(0.36, 1),
    ]);
    await visitor.type('Decay rate', '0,1');
    expect((await visitor.snapshot()).settings.decayRate).toBe(0.1);
  });

  it('takes a typed number only when it is whole', async () => {
    const box = visitor.control('Decay rate').locator('input');
    const rate = async () => (await visitor.snapshot()).settings.decayRate;
    await visitor.type('Decay rate', 0.125);
    await box.focus();
    for (const key of ['End', ...Array(5).fill('Backspace'), 'Enter']) await page.keyboard.press(key);
    expect([await rate(), await box.inputValue()]).toEqual([0.125, '0.125']);
    await box.fill('0.3');
    await box.press('Escape');
    expect([await rate(), await box.inputValue()]).toEqual([0.125, '0.125']);
    await visitor.openFolder('Playback and view');
    await visitor.type('Seed', '1,000');
    expect((await visitor.snapshot()).seed).toBe(1000);
    await page.getByText('More', { exact: true }).click();
  });

  it('shows the speed that the keys set, and never speeds up on "slower"', async () => {
    await visitor.openFolder('Playback and view');
    const speed = visitor.control('Speed').locator('input');
    await press('+');
    expect(await speed.inputValue()).toBe('2');
    const filled = (knob) => knob.offsetWidth / knob.parentElement.offsetWidth;
    expect(await visitor.control('Speed').locator('.lil-fill').evaluate(filled)).toBeCloseTo(0.7, 1);
    await visitor.type('Speed', 0.1);
    await press('-');
    expect(await speed.inputValue()).toBe('0.1');
    await visitor.type('Speed', 1);
    await page.getByText('More', { exact: true }).click();
  });

  it('shows all scents again when the chosen one is gone, and offers none that is too faint to see', async () => {
    expect(await page.locator('#legend').getByRole('button', { name: 'hound' }).count()).toBe(0);
    await visitor.button('hare').click();
    await visitor.tool('Erase');
    await visitor.clickOn((await visitor.snapshot()).prey[1]);
    expect((await visitor.step(0)).view.shownScents).toBeUndefined();
    expect(await visitor.text('#notices')).toContain('That scent is gone');
  });

  it('brings erased hounds back on Restart, and keeps them out of the address', async () => {
    await visitor.tool('Erase');
    const [hound] = (await visitor.snapshot()).hounds;
    expect((await visitor.clickOn({ ...hound, y: hound.y + 0.7 })).hounds).toHaveLength(2);
    await visitor.type('Decay rate', 0.07);
    await eventually(() => page.url()).toContain('decayRate=0.07');
    expect(page.url()).not.toContain('hounds');
    await page.locator('#stage').focus();
    expect((await press('r')).hounds).toHaveLength(3);
  });

  it('neither swings a gate with Erase, nor hides a crate in the barn', async () => {
    const { gates } = await visitor.begin('scenario=anywhere');
    await visitor.tool('Erase');
    expect((await visitor.clickOn(gates[0])).gates).toEqual(gates);
    await visitor.tool('Crate');
    expect((await visitor.clickOn({ ...country().level.places.barn, y: 5 })).crates).toEqual([]);
    expect(await visitor.text('#notices')).toContain('open ground');
  });

  it('offers the way back after a pan, which Restart also takes', async () => {
    await visitor.begin('', 'follow');
    const pan = async () => {
      await page.mouse.move(20, 380);
      await page.mouse.down({ button: 'right' });
      await page.mouse.move(950, 380, { steps: 2 });
      await page.mouse.up({ button: 'right' });
      expect(await visitor.sees((await visitor.step(2)).hounds[0])).toBe(false);
    };
    for (const comeBack of [() => visitor.button('Back to the hunt').click(), () => visitor.tool('Restart')]) {
      await pan();
      await comeBack();
      expect(await visitor.sees((await visitor.step(2)).hounds[0])).toBe(true);
    }
  });

  it('says that it must be served when it is opened as a file', async () => {
    const other = await site.newVisitor();
    onTestFinished(() => other.close());
    await other.page.goto(pathToFileURL(`${site.folder}/index.html`).href);
    await eventually(() => other.text('#loading')).toContain('must be served');
  });
});
