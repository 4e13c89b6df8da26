import { beforeAll, beforeEach, expect, it } from 'vitest';
import { STEP } from '../../src/demo/sim/basics/clock.js';
import { menuScenarios } from '../../src/demo/sim/plans/scenarios.js';
import { snapshotOf } from '../../src/demo/sim/world/snapshot.js';
import { withWorld } from '../support/world.js';
import { foxTrail, hareTrail, isGrass, isOrange, isYellow, nearFoxTrail } from './meadow.js';
import { describePage } from './site.js';
import { eventually, gap } from './visitor.js';

describePage('the panel', (site) => {
  let visitor;
  beforeAll(async () => void (visitor = await site.open()));
  beforeEach(async () => void (await visitor.begin()));

  const checkbox = (label) => visitor.control(label).getByRole('checkbox');
  const playOut = async () => (await visitor.step(60)).outcome.kind;

  it('opens with the three main controls showing, each the first with its words, and the rest folded away', async () => {
    const labels = await visitor.page.locator('.lil-name').allTextContents();
    for (const label of ['Diffusion', 'Decay rate', 'Masking']) {
      expect(labels.find((other) => other.toLowerCase().includes(label.toLowerCase()))).toBe(label);
      expect(await visitor.control(label).isVisible()).toBe(true);
    }
    expect(await visitor.page.locator('.lil-gui:not(.lil-closed)').count()).toBe(1);
    expect(await visitor.control('Decay rate').getAttribute('title')).toContain('per second');
  });

  it('Diffusion decides whether the hidden carcass is found', async () => {
    await visitor.begin('scenario=hidden-carcass');
    expect(await playOut()).toBe('found');
    await checkbox('Diffusion').uncheck();
    expect((await visitor.snapshot()).field.diffusion).toBe(0);
    expect(await playOut()).toBe('got away');
  });

  it('Masking decides whether the red herring works', async () => {
    await visitor.begin('scenario=red-herring');
    expect(await playOut()).toBe('got away');
    await checkbox('Masking').uncheck();
    expect((await visitor.snapshot()).field.maskingRatio).toBe(0);
    expect(await playOut()).toBe('caught');
  });

  it('Decay rate decides whether the cold trail is kept', async () => {
    const { field } = await visitor.begin('scenario=cold-trail');
    expect(await playOut()).toBe('got away');
    await visitor
      .control('Decay rate')
      .locator('.lil-slider')
      .click({ position: { x: 4, y: 8 } });
    expect((await visitor.snapshot()).field.halfLife).toBeGreaterThan(3 * field.halfLife);
    expect(await playOut()).toBe('caught');
  });

  it('Decay rate fades the trail on screen, without a restart', async () => {
    // Too slow to get to that part of it.
    await visitor.begin('houndSpeed=0.5');
    await visitor.step(6);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isOrange);
    await visitor.type('Decay rate', 0.4);
    expect((await visitor.step(8)).time).toBeCloseTo(15);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isGrass);
  });

  it('Strategy changes how the running pack decides', async () => {
    const reasons = async () => (await visitor.step(1.5)).hounds.map(({ reason }) => reason);
    expect(await reasons()).not.toContain('strongest neighbour');
    await visitor.openFolder();
    await visitor.control('Strategy').locator('select').selectOption('gradient');
    expect(await reasons()).toContain('strongest neighbour');
  });

  it('leaves the shortcuts working after a click on a checkbox', async () => {
    await checkbox('Masking').uncheck();
    await eventually(() => visitor.page.locator('#controls :focus').count()).toBe(0);
    await visitor.page.keyboard.press('r');
    expect((await visitor.snapshot()).time).toBe(0);
  });

  it('has a wind vane that is dragged the way that the wind should blow on screen, or turned by keys', async () => {
    await visitor.openFolder();
    const vane = visitor.page.getByRole('slider', { name: 'Wind', exact: true });
    expect((await visitor.snapshot()).field).toMatchObject({ air: false, wind: { x: 0, z: 0 } });
    const { x, y, width } = await vane.boundingBox();
    await visitor.touch('Start', { x: x + width / 2, y: y + width / 2 });
    await visitor.touch('Move', { x: x + width / 2 - 30, y: y + width / 2 });
    await visitor.touch('End');
    await eventually(() => visitor.snapshot()).toMatchObject({ field: { air: true }, settings: { windSpeed: 3 } });
    const { field, settings } = await visitor.snapshot();
    const [from, to] = await Promise.all(
      [0, 3].map((seconds) => visitor.project({ x: seconds * field.wind.x, y: 0, z: 17 + seconds * field.wind.z })),
    );
    expect(from.x - to.x).toBeGreaterThan(5 * Math.abs(from.y - to.y));
    for (const key of ['ArrowRight', 'ArrowUp']) await vane.press(key);
    await eventually(() => visitor.snapshot()).toMatchObject({
      settings: { windSpeed: 3.5, windDirection: settings.windDirection + 15 },
    });
  });

  it("draws a plume in its scent's colour, and none with Air off", async () => {
    const redness = async (link) => {
      await visitor.begin(`scenario=plume&hounds=0${link}`);
      const { red, green } = await visitor.colourAt({ x: -15, y: 1, z: -1 });
      return red - green;
    };
    expect((await redness('')) - (await redness('&air=false&diffusion=false'))).toBeGreaterThan(20);
  });

  it('pauses, steps once, and changes speed', async () => {
    await visitor.openFolder('Playback and view');
    await checkbox('Pause').check();
    expect((await visitor.frame(0.2)).time).toBeCloseTo(1);
    await visitor.button('Single step').click();
    expect((await visitor.frame(0.2)).time).toBeCloseTo(1 + STEP);
    await checkbox('Pause').uncheck();
    // One step a frame, which the page takes however slow the machine is.
    const stepsIn = async (frames) => {
      const { time } = await visitor.snapshot();
      for (let frame = 0; frame < frames; frame++) await visitor.frame(STEP * 1.01);
      return Math.round(((await visitor.snapshot()).time - time) / STEP);
    };
    expect(await stepsIn(4)).toBe(4);
    await visitor.type('Speed', 0.5);
    expect(await stepsIn(4)).toBe(2);
    await visitor.type('Speed', 1);
  });

  it('makes up for no more than a moment of a long stall', async () => {
    const { time } = await visitor.frame(600);
    expect(time).toBeGreaterThan(1);
    expect(time).toBeLessThan(1.5);
  });

  it('replays the same hunt on Reset, and another with a new seed', async () => {
    await visitor.openFolder('Playback and view');
    const { bystanders, hounds } = await visitor.step(14);
    await visitor.button('Reset').click();
    expect(await visitor.step(15)).toMatchObject({ bystanders, hounds });
    await visitor.type('Seed', 7);
    const other = await visitor.step(15);
    expect(other).toMatchObject({ seed: 7, time: 15 });
    expect(other.bystanders).not.toEqual(bystanders);
  });

  it('shows one scent, chosen in the panel or in the legend', async () => {
    await visitor.begin('decayRate=0.025');
    await visitor.openFolder('Playback and view');
    const [fox] = (await visitor.snapshot()).prey;
    await visitor.control('Show').locator('select').selectOption(fox.scent);
    await visitor.step(0);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isOrange);
    expect(await visitor.colourAt(hareTrail)).toSatisfy(isGrass);
    await visitor.button('hare').click();
    await visitor.step(0);
    expect(await visitor.colourAt(foxTrail)).toSatisfy(isGrass);
    expect(await visitor.colourAt(hareTrail)).toSatisfy(isYellow);
  });

  it('stripes a masked trail, and draws it plain with Masking off', async () => {
    await visitor.clickOn(foxTrail);
    await visitor.step(0.5);
    const roughness = async () => {
      const reds = (await visitor.pixelsAt(nearFoxTrail, 16)).map(([red]) => red);
      const jumps = reds.slice(1).map((red, pixel) => Math.abs(red - reds[pixel]));
      return jumps.sort((a, b) => a - b)[jumps.length >> 1];
    };
    const masked = await roughness();
    await checkbox('Masking').uncheck();
    await visitor.step(0.5);
    expect(masked).toBeGreaterThan(4 + 2 * (await roughness()));
  });

  it('steps through every scenario with Next, each with its caption', async () => {
    for (const { id, caption } of [...menuScenarios.slice(1), menuScenarios[0]]) {
      await visitor.button('Next ›').click();
      await eventually(async () => (await visitor.snapshot()).scenario).toBe(id);
      for (const words of caption.split(/{\w+}/)) expect(await visitor.text('#caption')).toContain(words.trim());
    }
  });

  it('plays the same hunt as Node for the same seed and commands', async () => {
    await visitor.begin('seed=5');
    const { decoys } = await visitor.clickOn(foxTrail);
    await visitor.step(4);
    await checkbox('Diffusion').uncheck();
    const onPage = await visitor.step(15);
    const inNode = withWorld({ seed: 5 }, (world) => {
      world.run(1);
      world.send({ type: 'place', what: 'decoy', at: decoys[0] });
      world.run(4);
      world.send({ type: 'set', changes: { diffusion: false } });
      world.run(15);
      return snapshotOf(world);
    });
    expect(onPage).toMatchObject({ polygons: inNode.polygons, catches: inNode.catches, field: inNode.field });
    for (const kind of ['hounds', 'prey', 'bystanders']) {
      expect(onPage[kind].map(({ state }) => state)).toEqual(inNode[kind].map(({ state }) => state));
      // Engines may round sines and exponentials differently in the last bit.
      for (const [index, animal] of inNode[kind].entries()) expect(gap(animal, onPage[kind][index])).toBeLessThan(0.01);
    }
  });
});
