import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { objText } from '../level/fixtures/files.js';
import { yard } from '../level/fixtures/shapes.js';
import { describePage } from './site.js';
import { eventually } from './visitor.js';

/** Runs in the page. A worker is handed a chase only when the test allows one, so that it knows which have been played. */
function rationChases() {
  const page: any = Object.assign(window, { held: [], allowed: 0, working: new Set() });
  const { postMessage, terminate } = Worker.prototype;
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 });
  page.allow = (count) => {
    for (page.allowed += count; page.allowed > 0 && page.held.length > 0; page.allowed--) {
      const { worker, message } = page.held.shift();
      postMessage.call(worker, message);
    }
  };
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.path?.[0] !== 'play' || message.argumentList[0].value.keeps)
      return postMessage.call(this, message, ...rest);
    page.working.add(this);
    page.held.push({ worker: this, message });
    page.allow(0);
  };
  Worker.prototype.terminate = function () {
    page.held = page.held.filter(({ worker }) => worker !== this);
    page.working.delete(this);
    terminate.call(this);
  };
}

/** Runs in the page: what the card covers or cuts off, and its targets that are too small for a finger. */
function cardFaults() {
  const card = document.querySelector('#odds');
  const box = card.getBoundingClientRect();
  const covered = ['header', '#panel', '#timeline', '#tools', '#views', '#controls'].filter((name) => {
    const other = document.querySelector(name).getBoundingClientRect();
    return box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
  });
  const isCut = box.left < 0 || box.top < 0 || box.right > innerWidth || card.scrollWidth > card.clientWidth;
  const small = [...card.querySelectorAll<HTMLElement>('button, select, .plot')]
    .filter(({ offsetWidth, offsetHeight }) => offsetWidth > 0 && Math.min(offsetWidth, offsetHeight) < 44)
    .map(({ textContent }) => textContent);
  return [...covered, ...(isCut ? ['cut'] : []), ...small];
}

describePage('the odds', (site) => {
  /** A visitor, with the card's own verbs. */
  async function visit(link, device = {}) {
    const visitor = await site.open({ link, device, prepare: rationChases });
    const { page } = visitor;
    const card = page.locator('#odds');
    const read = (selector) => visitor.text(`#odds ${selector}`);
    return Object.assign(visitor, {
      card,
      plot: card.getByRole('slider'),
      state: () => read('.state'),
      finding: () => read('.finding'),
      workers: () => page.evaluate('working.size'),
      /** A worker that is on a cancelled chase is ended a little later. */
      settles: (...expected) =>
        eventually(async () => [await read('.state'), await page.evaluate('held.length')]).toEqual(expected),
      async openCard() {
        await page.keyboard.press('o');
        await card.waitFor();
      },
      /** A watched chase gives way to the viewer's own once its ending has been shown. */
      async stepToEnd() {
        await page.evaluate(
          'for (let left = 45; left > 0 && !navscent.snapshot().outcome; left -= 3) navscent.step(3)',
        );
        return visitor.snapshot();
      },
      async play(count) {
        const [done] = (await read('.state')).match(/\d+/);
        await page.evaluate(`allow(${count})`);
        await eventually(() => read('.state')).toMatch(new RegExp(`^${Number(done) + count} `));
      },
    });
  }
  const sweep = (...args) =>
    JSON.parse(
      execFileSync(process.execPath, ['dist/cli/navscent.js', 'trial', '--json', ...args], { encoding: 'utf8' }),
    ).sweep;

  it('is fetched on demand, fills in from one run of each value, stops and goes on, and is outdated by a change', async () => {
    const visitor = await visit('#scenario=red-herring');
    onTestFinished(() => visitor.close());
    const { page, card, plot } = visitor;
    const fetched = () => visitor.requests.filter((url) => /odds|pool-worker/.test(url));
    expect([fetched(), await card.count()]).toEqual([[], 0]);
    await visitor.openFolder();
    await visitor.button('What are the odds?').click();
    await card.waitFor();
    expect(await card.getByRole('combobox').inputValue()).toBe('masking');
    await visitor.settles('0 of 180 chases', 2);
    const cancelled = await page.evaluateHandle('held[1]');
    await card.getByRole('combobox').selectOption('Decay rate');
    await eventually(() => cancelled.evaluate((chase) => (window as any).held.includes(chase))).toBe(false);
    await visitor.settles('0 of 200 chases', 2);

    await visitor.play(9);
    expect(await card.locator('circle.rate').count()).toBe(9);
    expect((await card.locator('.band').getAttribute('points')).split(' ')).toHaveLength(18);
    expect(await card.locator('.present').textContent()).toBe('0.05');
    expect(await card.getByRole('progressbar').evaluate((bar: HTMLProgressElement) => bar.value)).toBe(9 / 200);
    // Both workers are waiting on a chase, and the live hunt is not.
    const { time } = await visitor.frame(0);
    expect((await visitor.frame(0.21)).time).toBeGreaterThan(time + 0.15);

    await visitor.button('Stop').click();
    await visitor.settles('Stopped at 9 of 200 chases', 0);
    await page.route('**/pool-worker-*', (route) => route.abort());
    await visitor.button('Go on').click();
    await eventually(() => visitor.state()).toBe('A worker failed after 9 of 200 chases');
    await page.unrouteAll();
    await visitor.button('Try again').click();
    await visitor.play(1);

    const { x, y, width } = await plot.boundingBox();
    await page.mouse.click(x + width - 14, y + 40);
    expect(await visitor.control('Decay rate').locator('input').inputValue()).toBe('0.4');
    await plot.press('ArrowLeft');
    expect(await visitor.control('Decay rate').locator('input').inputValue()).toBe('0.35');
    expect([await visitor.state(), await card.locator('.present').textContent()]).toEqual(['10 of 200 chases', '0.35']);

    // A value that came in the middle of a chase would get a verdict at odds with the curve.
    expect([(await visitor.snapshot()).time, await page.locator('#verdict .card').isVisible()]).toEqual([0, false]);

    await visitor.button('Map').click();
    await visitor.control('Diffusion').getByRole('checkbox').click();
    await visitor.settles('Outdated: Diffusion has changed', 0);
    await plot.press('Home');
    expect(await visitor.snapshot()).toMatchObject({ settings: { decayRate: 0.35 }, view: { map: undefined } });
    expect(await visitor.button('Watch an escape').isDisabled()).toBe(true);
    await card.getByRole('combobox').selectOption('Decoy life');
    expect(await visitor.state()).toMatch(/^Decoy life cannot matter here/);
    await card.getByRole('combobox').selectOption('Decay rate');
    await visitor.control('Diffusion').getByRole('checkbox').click();
    await visitor.button('Run again').click();
    expect(await visitor.state()).toBe('0 of 200 chases');
    await page.getByLabel('Scenario').selectOption('stampede');
    expect(await visitor.state()).toMatch(/no chases to count/);
    await page.getByLabel('Scenario').selectOption('stream');
    expect(await visitor.state()).toBe('Outdated: the scenario has changed');
    await visitor.button('Run again').click();
    await plot.press('Escape');
    expect(await card.isVisible()).toBe(false);
    await eventually(() => visitor.workers()).toBe(0);
  });

  it('shows on a phone a catch and an escape to watch, and the map, clear of the other controls', async () => {
    const visitor = await visit('#scenario=stream', {
      viewport: { width: 390, height: 664 },
      hasTouch: true,
      isMobile: true,
    });
    onTestFinished(() => visitor.close());
    const { page, plot } = visitor;
    await page.getByText('More', { exact: true }).tap();
    await visitor.button('What are the odds?').tap();
    await visitor.card.waitFor();
    await visitor.play(4);
    // The panel takes the card's place for as long as it is open.
    await page.getByText('More', { exact: true }).tap();
    expect(await visitor.card.isVisible()).toBe(false);
    await visitor.button('What are the odds?').tap();
    expect([await visitor.card.isVisible(), await visitor.workers()]).toEqual([true, 2]);
    expect(await visitor.finding()).toBe('On: 0 of 2 caught (0–66%)');
    expect(await visitor.button('Watch a catch').isDisabled()).toBe(true);

    await visitor.button('Map').tap();
    expect(await page.getByLabel('Key to the map').innerText()).toMatch(/2 lost for good\s+0 caught\s+0 never found/);
    for (const [width, height] of [
      [667, 331],
      [390, 664],
    ]) {
      await page.setViewportSize({ width, height });
      await visitor.step(2);
      const { map } = (await visitor.step(2)).view;
      expect(await page.evaluate(cardFaults)).toEqual([]);
      for (const { at } of map) expect(await visitor.sees(at)).toBe(true);
    }
    const { at } = (await visitor.snapshot()).view.map.find(({ kind }) => kind === 'lost');
    const isYellow = ([red, green, blue]) => red > 240 && green > 200 && blue < 130;
    expect((await visitor.pixelsAt(at)).some(isYellow)).toBe(true);

    await visitor.button('Watch an escape').tap();
    expect((await visitor.step(1)).view.map).toBeUndefined();
    expect(await page.evaluate(cardFaults)).toEqual([]);
    expect(await visitor.sees((await visitor.step(2)).hounds[0])).toBe(true);
    const { outcome } = await visitor.stepToEnd();
    await page.evaluate(`navscent.seek(${outcome.time + 2})`);
    expect(await visitor.snapshot()).toMatchObject({ outcome: { kind: 'got away' } });
    expect(await visitor.text('#detour')).toContain('chase 1 of the odds, with Surfaces on');
    expect([await plot.isVisible(), await page.locator('#outcome .card').isVisible()]).toEqual([false, true]);
    await page.setViewportSize({ width: 667, height: 331 });
    expect(await page.evaluate(cardFaults)).toEqual([]);
    await visitor.button('Odds').tap();
    expect(await page.evaluate(cardFaults)).toEqual([]);
    await plot.tap({ position: { x: 100, y: 40 } });
    expect(await visitor.finding()).toMatch(/^Off: 2 of 2 caught/);
    await visitor.button('Watch a catch').tap();
    expect(await visitor.stepToEnd()).toMatchObject({ outcome: { kind: 'caught' } });
    expect(await visitor.text('#detour')).toContain('chase 1 of the odds, with Surfaces off');
  });

  it('names even odds at a value that was played and can be adopted, over a noseless baseline', async () => {
    const visitor = await visit('#scenario=cold-trail');
    onTestFinished(() => visitor.close());
    await visitor.openCard();
    await visitor.page.evaluate('allow(Infinity)');
    await eventually(() => visitor.state()).toMatch(/^\d+ chases · /);
    const named = (await visitor.state()).match(/\d\.\d+/g).map(Number);
    const adopted = [];
    await visitor.plot.press('Home');
    for (let press = 0; press < 6; press++) {
      await visitor.plot.press('ArrowRight');
      adopted.push((await visitor.snapshot()).settings.decayRate);
    }
    expect(adopted).toEqual(expect.arrayContaining(named));
    expect(await visitor.card.locator('polyline.baseline').count()).toBe(1);
  });

  it('speaks of finds where nothing is chased', async () => {
    const visitor = await visit('#scenario=hidden-carcass');
    onTestFinished(() => visitor.close());
    await visitor.openCard();
    await visitor.play(2);
    await visitor.button('Map').click();
    expect(await visitor.finding()).toMatch(/^On: 1 of 1 found/);
    expect(await visitor.text('#odds .results')).not.toMatch(/catch|caught|escape/i);
  });

  it("gives the command's numbers, on a user's level", async () => {
    const visitor = await visit('#scenario=anywhere&bystanders=0');
    onTestFinished(() => visitor.close());
    await visitor.openCard();
    await visitor.drop([{ name: 'yard.obj', bytes: Buffer.from(objText(yard())) }]);
    await eventually(() => visitor.state()).toBe('Outdated: the level has changed');
    expect(await visitor.button('Map').isDisabled()).toBe(true);
    await visitor.card.getByRole('combobox').selectOption('Diffusion');
    await visitor.play(6);
    const folder = mkdtempSync(join(tmpdir(), 'navscent-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'yard.obj'), objText(yard()));
    const { points } = sweep(join(folder, 'yard.obj'), '--bystanders=0', '--runs=3', '--sweep=diffusion=off,on');
    for (const { value, caught, medianSeconds } of points) {
      await visitor.plot.press(value ? 'End' : 'Home');
      expect(await visitor.finding()).toMatch(new RegExp(`: ${caught} of 3 caught .* in ${medianSeconds} s$`));
    }
  });
});
