import { beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import { phone } from '../support/browser.js';
import { foxTrail, isGrass, isOrange } from './meadow.js';
import { describePage } from './site.js';
import { eventually, gap } from './visitor.js';

describePage('chases', (site) => {
  let visitor;
  let page;
  beforeAll(async () => void ({ page } = visitor = await site.open()));
  beforeEach(async () => void (await visitor.begin()));

  const seek = (time, who = visitor) =>
    who.page.evaluate((to) => window.navscent.seek(to), time).then(() => who.snapshot());
  const link = () => page.evaluate(() => window.navscent.link());
  const timeOf = async (who = visitor) => (await who.snapshot()).time;
  const ghostsAreReady = () => eventually(async () => (await visitor.snapshot()).ghosts).toHaveLength(3);
  const verdictOf = async (who) => {
    await eventually(async () => (await who.snapshot()).verdict).not.toBeNull();
    return (await who.snapshot()).verdict;
  };
  const playToEnding = async () => {
    const { outcome } = await seek(1000);
    return seek(outcome.time + 3);
  };

  it('ends with a sentence, the route with its pins and a lit trail, and then the next quarry breaks cover', async () => {
    const { prey, hounds } = await playToEnding();
    expect(await visitor.text('#outcome')).toMatch(/Caught the fox.* after \d+ s: the pack/);
    expect(await visitor.text('#pins')).toMatch(/lost here: no scent in water/);
    for (const point of [foxTrail, prey[0], ...hounds]) expect(await visitor.sees(point)).toBe(true);
    await visitor.step(5);
    expect(await visitor.text('#timeline')).toMatch(/breaks cover/);
    expect([await visitor.text('#outcome'), await visitor.text('#pins')]).toEqual(['', '']);
  });

  it('seeks back and forth with the scent and the commands of that moment', async () => {
    await visitor.step(1);
    await visitor.tool('Erase');
    await visitor.clickOn(foxTrail);
    const { hounds, time } = await visitor.step(2);
    await seek(1);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isOrange);
    await seek(2);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isGrass);
    expect(await seek(time)).toMatchObject({ hounds, time });
    await expect(seek(NaN)).rejects.toThrow(/finite/);
  });

  it('has a timeline that marks what happened, for the mouse and the keys', async () => {
    await visitor.clickOn(foxTrail);
    await visitor.step(9);
    for (const kind of ['action', 'lost']) expect(await page.locator(`#timeline .${kind}`).count()).toBeGreaterThan(0);
    const slider = page.getByRole('slider', { name: 'Timeline' });
    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.move(x + width * 0.4, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.2, y + height / 2, { steps: 3 });
    await eventually(async () => Math.abs((await timeOf()) - 8)).toBeLessThan(1);
    await page.mouse.up();
    await slider.press('Home');
    await eventually(() => visitor.snapshot()).toMatchObject({ time: 0, decoys: [] });
    await slider.press('ArrowRight');
    await eventually(() => visitor.text('#timeline')).toContain('you: placed a decoy');
  });

  it('has a timeline that a finger can drag', async () => {
    const other = await site.open({ device: phone });
    onTestFinished(() => other.close());
    await other.step(20);
    await other.button('Pause').tap();
    const { x, y, width, height } = await other.page.getByRole('slider', { name: 'Timeline' }).boundingBox();
    await other.touch('Start', { x: x + width / 2, y: y + height * 0.7 });
    await other.touch('Move', { x: x + width / 4, y: y + height * 0.7 });
    await other.touch('End');
    await eventually(async () => Math.abs((await timeOf(other)) - 10)).toBeLessThan(1.5);
    expect((await other.snapshot()).decoys).toEqual([]);
  });

  it('runs ghosts that equal the untouched chase, and can switch them off', async () => {
    const untouched = await visitor.step(9);
    expect(untouched.ghosts).toEqual([]);
    await visitor.begin();
    await visitor.clickOn(foxTrail);
    await ghostsAreReady();
    const { ghosts, hounds } = await visitor.step(9);
    expect(ghosts).toEqual(untouched.hounds.map(({ x, y, z }) => ({ x, y, z })));
    expect(gap(ghosts[0], hounds[0])).toBeGreaterThan(3);
    await visitor.button('Ghosts').click();
    expect((await visitor.step(0)).ghosts).toEqual([]);
    await visitor.button('Ghosts').click();
  });

  it('gives a verdict while paused, lets any future be watched, and goes back to the chase', async () => {
    expect((await visitor.snapshot()).verdict).toBeNull();
    await page.keyboard.press('Space');
    await page.keyboard.press('d');
    const own = await link();
    const verdict = await verdictOf(visitor);
    expect(verdict).toMatchObject({ futures: 16, isLuck: false, text: await visitor.text('#comparison') });
    expect(verdict.text).toContain(`With your decoy the fox gets away ${verdict.escapesWith} times in 16; without it,`);
    expect(await page.locator('#verdict .free').count()).toBe(verdict.escapesWith + verdict.escapesWithout);

    const menu = page.getByLabel('Watch a future');
    const [, told, seconds] = (await menu.locator('option[value="7"]').innerText()).match(
      /^Without 4: (.*) after (\d+) s/,
    );
    await menu.selectOption('7');
    const { outcome, decoys, verdict: kept } = await playToEnding();
    expect([outcome.kind, Math.round(outcome.time), decoys, kept]).toEqual([told, Number(seconds), [], verdict]);
    expect(await visitor.text('#detour')).toContain('Watching');
    await visitor.button('‹ Back to your chase').click();
    await eventually(link).toBe(own);
    await menu.selectOption('6');
    await playToEnding();
    await visitor.step(20);
    await eventually(link).toBe(own);
    expect(await visitor.text('#detour')).toBe('');
    await page.keyboard.press('r');
    expect((await visitor.step(0)).verdict).toBeNull();
  });

  it('says what a switch changes for the hounds, and judges a lesson against how it was', async () => {
    await visitor.begin('scenario=red-herring');
    await visitor.control('Masking').getByRole('checkbox').uncheck();
    expect(await visitor.text('#notices')).toContain('Masking off: hounds smell the trail through any stink.');
    expect((await verdictOf(visitor)).text).toBe(
      'With Masking off the fox gets away in none of 16; with Masking on, 16 times.',
    );
  });

  it('labels a trick, a loss and a find where they happen, as they happen', async () => {
    const labels = await page.evaluate(() =>
      Array.from({ length: 14 }, () => (window.navscent.step(2.2), document.querySelector('#pins').textContent)).join(),
    );
    expect(labels).toMatch(/waded here.*no scent in water.*a whiff from.*has it again/);
  });

  it('gives a link that opens on the same moment of a later chase, and owns up if it plays differently', async () => {
    await visitor.step(Math.ceil((await playToEnding()).time) + 10 - (await timeOf()));
    await visitor.clickOn((await visitor.step(2)).prey[0]);
    await visitor.step(4);
    const { time, hounds, decoys, catches } = await seek((await timeOf()) - 2);
    expect([decoys.length, catches]).toEqual([1, 1]);
    const { hash } = new URL(await link());
    const friend = await site.open({ link: hash });
    onTestFinished(() => friend.close());
    expect(await friend.snapshot()).toMatchObject({ time, hounds, decoys, catches, paused: true });
    expect(await friend.page.getByRole('alert').count()).toBe(0);
    expect(await verdictOf(friend)).toEqual(await verdictOf(visitor));
    await friend.page.goto(site.url + hash.replace('seed=1', 'seed=2'));
    expect(await friend.page.getByRole('alert').innerText()).toMatch(/plays out differently.*cut short/);
  });

  it("ends the fox's game with a verdict and no more steering, and can replay it", async () => {
    await page.getByLabel('Scenario').selectOption('fox');
    await page.keyboard.down('ArrowLeft');
    await visitor.step(1);
    await page.keyboard.up('ArrowLeft');
    const { outcome } = await playToEnding();
    expect(await visitor.text('#outcome')).toMatch(/You lose\s+Caught after \d+ s, \d+ m from the den/);
    expect(await page.locator('#player-controls').isVisible()).toBe(false);
    await visitor.button('Replay').click();
    await eventually(() => visitor.snapshot()).toMatchObject({ time: 0, outcome: null });
    expect((await visitor.step(outcome.time + 1)).outcome).toEqual(outcome);
    await visitor.button('Play again').click();
    expect(await visitor.frame(1)).toMatchObject({ time: 0, outcome: null });
  });
});
