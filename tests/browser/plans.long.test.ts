import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, beforeAll } from 'vitest';
import { pointsOf } from '../../src/demo/sim/plans/plan.js';
import { fromLink } from '../../src/demo/stored/link.js';
import solutions from '../fixtures/puzzle-solutions.json';
import { objText } from '../level/fixtures/files.js';
import { yard } from '../level/fixtures/shapes.js';
import { phone } from '../support/browser.js';
import { tryOf } from '../support/puzzles.js';
import { describePage } from './site.js';
import { eventually, gap, type Visitor } from './visitor.js';

const at = (x, z, y = 0.5) => ({ x, y, z });

describePage('plans and puzzles', (site) => {
  let visitor: Visitor;
  const link = () => visitor.page.evaluate(() => window.navscent.link());
  const scenario = async () => fromLink(new URL(await link()).hash).setUp.scenario;
  const plan = async () => (await scenario()).plan;
  const tool = (name) => visitor.page.locator('#tools').getByRole('button', { name }).click();
  const score = async () => {
    await eventually(() => visitor.text('#plan h2')).toMatch(/ in 50$/);
    return visitor.text('#plan h2');
  };
  /** Lets the camera arrive over the plan. */
  const arrive = async () => {
    await visitor.page.locator('#plan').waitFor();
    for (const seconds of [0.1, 9]) await visitor.frame(seconds);
  };
  const drag = async (...points) => {
    const { mouse } = visitor.page;
    for (const [index, point] of points.entries()) {
      const { x, y } = await visitor.project(point);
      await mouse.move(x, y, { steps: 3 });
      if (index === 0) await mouse.down();
    }
    await mouse.up();
  };

  describe('on a desktop', () => {
    beforeAll(async () => {
      visitor = await site.open();
      return () => visitor.close();
    });

    it('opens on a hunt, within 750 kB and without the editor, and has a menu in four groups', async () => {
      const files = [...new Set(visitor.requests.filter((url) => url.startsWith('http')))];
      const sizes = await Promise.all(
        files.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
      );
      expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(750_000);
      expect(files.filter((url) => url.includes('editor'))).toEqual([]);
      const groups = await visitor.page.locator('header optgroup').evaluateAll((all) => all.map((one) => one['label']));
      expect(groups).toEqual(['Watch', 'Learn', 'Play', 'Puzzles']);
    });

    it('draws, moves and removes points, and undoes and redoes each', async () => {
      await visitor.button('Plan an escape').click();
      await arrive();
      await drag(at(-12, 22), at(10, 22));
      await visitor.clickOn(at(26, 30));
      const drawn = await plan();
      expect([drawn.route.length, gap(drawn.route.at(-1), at(26, 30)) < 1]).toEqual([4, true]);
      await drag(at(10, 22), at(10, 12));
      expect(gap((await plan()).route[2], at(10, 12))).toBeLessThan(1);
      await tool('Erase');
      await visitor.clickOn(at(10, 12));
      expect((await plan()).route).toHaveLength(3);
      for (const _ of [1, 2]) await visitor.page.keyboard.press('Control+z');
      expect(await plan()).toEqual(drawn);
      await tool('Redo');
      expect(gap((await plan()).route[2], at(10, 12))).toBeLessThan(1);
      await tool('Undo');
    });

    it('places things, a patrol, a door and paint, and shows them', async () => {
      const bare = await visitor.colourAt(at(0, 35, 1));
      await tool('Water');
      await drag(at(-2, 35, 1), at(4, 35, 1));
      await tool('Decoy');
      await visitor.clickOn(at(30, 10));
      await tool('Hound');
      await visitor.clickOn(at(30, -10));
      await tool('Patrol');
      await visitor.clickOn(at(42, -10));
      await tool('Door');
      await visitor.clickOn(at(4, -17));
      await visitor.frame(0.1);
      const { hounds, decoys, gates, time } = await visitor.snapshot();
      expect([hounds.length, decoys.length, gates.filter(({ open }) => !open).length, time]).toEqual([4, 1, 1, 0]);
      expect((await plan()).hounds[3].patrol).toHaveLength(2);
      expect((await visitor.colourAt(at(0, 36.5, 1))).blue).toBeGreaterThan(bare.blue + 40);
    });

    it("gives the command's numbers, colours the route, and plays a chase of each kind that it counted", async () => {
      await visitor.type('Decay rate', 0.03);
      // The pack is about this far behind, so some chases go each way.
      await visitor.page.getByLabel('Head start').fill('12.1');
      await visitor.page.keyboard.press('Enter');
      const file = join(site.folder, 'plan.json');
      writeFileSync(file, (await visitor.download('Save file')).bytes);
      const trial = (...flags) =>
        execFileSync(process.execPath, ['dist/cli/navscent.js', 'trial', '--settings', file, ...flags], {
          encoding: 'utf8',
        });
      const printed = trial();
      const said = await score();
      expect(printed).toContain(`${said}\n`);
      const commonest = Math.max(...Object.values<number>(JSON.parse(trial('--json')).escapes));
      expect(await visitor.text('#plan')).toContain(`In ${commonest} escapes `);
      await visitor.frame(0.1);
      expect(await visitor.page.locator('#sketch .caught[d^=M]').count()).toBeGreaterThan(0);
      const before = await link();
      for (const [name, kind] of [
        ['Watch an escape', 'reached the den'],
        ['Watch a catch', 'caught'],
      ]) {
        await visitor.button(name).click();
        expect((await visitor.step(45)).outcome.kind).toBe(kind);
        const { seed } = fromLink(new URL(visitor.page.url()).hash).setUp;
        expect([seed, fromLink(new URL(await link()).hash).setUp.seed]).toEqual([1, 1]);
        await visitor.button('‹ Back to the plan').click();
        expect([await link(), await score()]).toEqual([before, said]);
      }
    });

    it('outlasts a reload and another scenario, and can be played', async () => {
      const before = await plan();
      await eventually(async () => fromLink(new URL(visitor.page.url()).hash).setUp.scenario.plan).toEqual(before);
      await visitor.page.reload();
      await visitor.ready();
      expect(await plan()).toEqual(before);
      await visitor.page.getByLabel('Scenario').selectOption('hunt');
      await visitor.button('Plan an escape').click();
      await visitor.button('Be the fox').click();
      expect([(await visitor.snapshot()).scenario, await plan()]).toEqual(['fox', before]);
      await visitor.button('‹ Back to the plan').click();
      expect(await scenario()).toMatchObject({ id: 'plan', plan: before });
    });

    it('starts from the chase on screen, which can be undone, and warns of a long link', async () => {
      const before = await plan();
      await visitor.begin('scenario=red-herring');
      await visitor.page.keyboard.press('e');
      await arrive();
      expect(await plan()).toMatchObject({ headStart: 24, things: [{ kind: 'decoy' }] });
      await tool('Hound');
      await visitor.clickOn(at(30, 20));
      expect(await visitor.text('#plan')).toContain('Your saved plan is another');
      const saved = await visitor.page.evaluate(() => localStorage.getItem('navscent.plan.Countryside'));
      expect(fromLink(saved).setUp.scenario.plan).toEqual(before);
      for (const _ of [1, 2]) await tool('Undo');
      expect(await plan()).toEqual(before);
      await tool('Stone');
      await drag(...[10, 16, 22, 28, 34].flatMap((z) => [at(-25, z), at(25, z)]).slice(0, 7));
      await visitor.button('Copy link').click();
      await eventually(() => visitor.text('#notices')).toMatch(/chat apps cut those over 2,000.*Save the file/s);
    });

    it('makes a door of two clicks, and of two Enters', async () => {
      // The last notice goes.
      await visitor.frame(30);
      const { length } = (await plan()).doors;
      await tool('Door');
      for (const x of [-20, -14]) await visitor.clickOn(at(x, 8));
      await visitor.page.locator('#stage').focus();
      for (const key of ['ArrowDown', 'Enter', 'ArrowRight', 'Enter']) await visitor.page.keyboard.press(key);
      expect((await plan()).doors).toHaveLength(length + 2);
    });

    it("is drawn by keys on a user's level, and outlasts a rebuild at another scale", async () => {
      await visitor.drop([{ name: 'yard.obj', bytes: Buffer.from(objText(yard())) }]);
      await eventually(() => visitor.text('header')).toContain('yard.obj');
      await visitor.button('Plan an escape').click();
      await arrive();
      for (const key of ['1', 'Enter', 'ArrowUp', 'ArrowUp', 'Enter', '[', '[', '[', 'Enter'])
        await visitor.page.keyboard.press(key);
      const drawn = await plan();
      expect([drawn.route.length, drawn.surfaces, drawn.level]).toMatchObject([3, [{ kind: 'water' }], 'yard.obj']);
      await visitor.type('Scale, m per unit', 2);
      await visitor.page.getByRole('button', { name: 'Rebuild' }).click();
      await eventually(async () => (await visitor.snapshot()).prey[0].x).toBeCloseTo(2 * drawn.route[0].x, 0);
      expect([await score(), await visitor.text('#plan .faults')]).toEqual([expect.stringContaining('Gets away'), '']);
    });
  });

  describe('on a phone', () => {
    beforeAll(async () => {
      visitor = await site.open({ link: '#scenario=one-decoy', device: phone });
      return () => visitor.close();
    });
    const best = (id) => visitor.page.evaluate((key) => localStorage.getItem(`navscent.best.${key}`), id);

    it("opens each puzzle with its known solution's ground in sight", async () => {
      const hidden = [];
      for (const [id, solution] of Object.entries(solutions)) {
        await visitor.page.getByLabel('Scenario').selectOption(id);
        await arrive();
        for (const point of pointsOf(tryOf(solution))) if (!(await visitor.sees(point))) hidden.push(id);
      }
      expect(hidden).toEqual([]);
    });

    it('keeps to the budget, and remembers a puzzle that was solved by a drag', async () => {
      await visitor.page.getByLabel('Scenario').selectOption('wet-feet');
      await arrive();
      const points = await Promise.all(solutions['wet-feet'].route.map(([x, , z]) => visitor.project(at(x, z, -0.5))));
      await visitor.touch('Start', points[0]);
      for (const point of points.slice(1)) await visitor.touch('Move', point);
      await visitor.touch('End');
      await eventually(() => visitor.text('#plan')).toContain('Solved!');
      expect(await visitor.text('header select')).toContain('Wet feet ✓');
      await visitor.frame(0.1);
      expect(await visitor.page.locator('#sketch .lost[d^=M]').count()).toBeGreaterThan(0);
      const solved = await link();
      const { x, y } = await visitor.project(at(10, 20));
      await visitor.page.touchscreen.tap(x, y);
      await eventually(() => visitor.text('#notices')).toContain('the budget is 85 m of route');
      expect(await link()).toBe(solved);
    });

    it("scores a friend's try without taking it for the viewer's", async () => {
      await visitor.begin('v=3&scenario=guard-dog&plan=route*meat_21_0_-13*end');
      await score();
      expect([await visitor.text('#plan'), await best('guard-dog')]).toEqual([
        expect.stringMatching(/Solved!.*can you beat it/),
        null,
      ]);
      await tool('Erase');
      await visitor.clickOn(at(21, -13));
      for (const name of ['Undo', 'Redo', 'Undo']) await tool(name);
      await score();
      expect([await visitor.text('#plan'), await best('guard-dog')]).toEqual([
        expect.stringContaining('can you beat it'),
        null,
      ]);
    });

    it('draws a stroke as far as the budget goes, and says what a try got wrong', async () => {
      await visitor.page.getByLabel('Scenario').selectOption('wet-feet');
      await arrive();
      await visitor.button('Options').click();
      await visitor.button('Clear').click();
      await visitor.button('Options').click();
      const points = await Promise.all(
        [at(15, 20), at(35, 20), at(10, 0), at(35, 0)].map((one) => visitor.project(one)),
      );
      await visitor.touch('Start', points[0]);
      for (const point of points.slice(1)) await visitor.touch('Move', point);
      await visitor.touch('End');
      await eventually(() => visitor.text('#notices')).toContain('drawn only as far as it fits: the budget is 85 m');
      expect((await scenario()).own.route.length).toBeGreaterThan(0);
      await score();
      expect(await visitor.text('#plan')).toMatch(/met the trail|lost the trail|No hound met/);
    });
  });
});
