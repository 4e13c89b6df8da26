import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { defaultSettings } from '../../src/demo/sim/settings/parameters.js';
import { textFile } from '../level/fixtures/files.js';
import { describePage } from './site.js';
import { eventually } from './visitor.js';

describePage('links and settings files', (site) => {
  let visitor;
  beforeAll(async () => {
    visitor = await site.open({ device: { permissions: ['clipboard-read', 'clipboard-write'] } });
    await visitor.openFolder('Share');
  });

  it('keeps a link in the address that gives someone else the same hunt', async () => {
    const { page } = visitor;
    await page.getByLabel('Scenario').selectOption('stream');
    await visitor.control('Masking').getByRole('checkbox').uncheck();
    await visitor.type('Decay rate', 0);
    await visitor.openFolder('Playback and view');
    await visitor.type('Seed', 42);
    await eventually(() => page.url()).toContain('seed=42');
    await visitor.button('Copy link').click();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());

    const friend = await site.open({ link: new URL(page.url()).hash });
    onTestFinished(() => friend.close());
    const { settings, hounds } = await visitor.step(10);
    expect(await friend.step(10)).toMatchObject({
      scenario: 'stream',
      seed: 42,
      field: { halfLife: Infinity, maskingRatio: 0 },
      settings,
      hounds,
    });
    expect(await friend.control('Masking').getByRole('checkbox').isChecked()).toBe(false);
  });

  it('opens a mangled link with defaults, and says as text what it ignored', async () => {
    const link = `#scenario=${encodeURIComponent('<b id=made>x</b>')}&seed=-3&decayRate=fast&hounds=5`;
    const other = await site.open({ link });
    onTestFinished(() => other.close());
    expect(await other.snapshot()).toMatchObject({
      scenario: 'hunt',
      seed: 1,
      settings: { decayRate: defaultSettings.decayRate, hounds: 5 },
    });
    expect(await other.page.getByRole('alert').innerText()).toMatch(/<b id=made>x<\/b>.*-3.*decayRate.*fast/);
    expect(await other.page.locator('#made').count()).toBe(0);
  });

  it('opens a link that is pasted over the address', async () => {
    await visitor.page.goto(`${site.url}#scenario=downwind&seed=9`);
    await eventually(() => visitor.snapshot()).toMatchObject({ scenario: 'downwind', seed: 9 });
  });

  it('exports settings and imports them again, with no decay', async () => {
    const { settings } = await visitor.begin('scenario=crowd&seed=3&decayRate=0&rain=0.5');
    const file = await visitor.download('Export settings');
    expect((await visitor.begin()).field.halfLife).toBeLessThan(Infinity);
    await visitor.pick('Import settings…', [file]);
    await eventually(() => visitor.snapshot()).toMatchObject({
      scenario: 'crowd',
      seed: 3,
      settings,
      field: { halfLife: Infinity },
    });
  });

  it('refuses a broken settings file by name, and leaves the hunt alone', async () => {
    const { time, settings, hounds } = await visitor.begin('hounds=4');
    await visitor.drop([textFile('mine.json', '{"format": "navscent-settings", "vers')]);
    expect(await visitor.page.getByRole('alert').innerText()).toMatch(/mine\.json.*not valid JSON/);
    expect(await visitor.snapshot()).toMatchObject({ time, settings, hounds });
  });
});
