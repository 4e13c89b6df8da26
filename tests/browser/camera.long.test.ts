import { beforeAll, expect, it } from 'vitest';
import { findScenario, scenarios } from '../../src/demo/sim/plans/scenarios.js';
import { phone } from '../support/browser.js';
import { MODES, prepareToWatch, shareInSight, SIZES } from '../support/sight.js';
import { describePage } from './site.js';

/** Runs in the page: every pair of title and reason that the hound's card shows. */
function readCard(seconds) {
  const pairs = new Set();
  for (let look = 0; look < 4 * seconds; look++) {
    window.navscent.step(0.25);
    pairs.add(
      ['#nose h2', '#reason']
        .map((part) => document.querySelector(part).textContent)
        .join(': ')
        .replace(/^\w+ · /, ''),
    );
  }
  return [...pairs];
}

describePage('a hunt watched on the real page', (site) => {
  let visitor;
  let page;
  beforeAll(async () => {
    ({ page } = visitor = await site.open({ device: phone }));
    await prepareToWatch(page);
  });

  // A sample of `npm run bench:camera`: each scenario once, on the smallest screens and in each mode by turns.
  const modes = Object.keys(MODES);
  it.each([
    ...scenarios.map(({ id }, index) => [id, ...SIZES[index % 2], modes[index % modes.length]]),
    ['cold-trail', 375, 553, "hound's card"],
    ['downwind', 667, 331, "hound's card"],
  ])('keeps the action of %s clear of the cards at %i × %i (%s)', async (id, width, height, mode) => {
    await page.setViewportSize({ width, height });
    // The camera glides in from where it was, so that is made the same for each.
    await visitor.begin();
    await visitor.step(3);
    const scenario = findScenario(id);
    const shares = await shareInSight(page, scenario, mode, {
      seconds: scenario.kind === 'crowd' ? 5 : 40,
      interval: 0.25,
    });
    expect(Object.entries(shares).filter(([, share]) => share < 0.95)).toEqual([]);
  });

  it("gives reasons on the hound's card that fit its title", async () => {
    const fitting = [
      /^Held while the quarry runs: It saw the quarry break cover/,
      /^Found the source: It has found what it was after/,
      /^Prey in sight: It can see its prey/,
      /^(On the trail|Deciding which way): (Heads for|No footprints|Steps to|Nothing smells ahead)/,
      /^(Lost it, casting about|Deciding which way): (The trail ends|The trail is masked|The scent here is too faint)/,
      /^Searching for a trail: (Smells nothing yet|The trail is masked|The scent here is too faint)/,
      /^Answering a bay: A packmate bays/,
      /^Lost sight of it: It runs to where it last saw/,
      /^Gave up: Out of patience/,
      /: The chase is over/,
    ];
    const seen = [];
    for (const [link, seconds] of [
      ['', 60],
      ['scenario=hidden-carcass', 15],
      ['scenario=red-herring&sight=0&masking=false', 30],
    ] as const) {
      await visitor.begin(link);
      await page.keyboard.press('h');
      seen.push(...(await page.evaluate(readCard, seconds)));
    }
    expect(seen.filter((pair) => !fitting.some((pattern) => pattern.test(pair)))).toEqual([]);
    expect(seen).toContain('Prey in sight: It can see its prey, and needs no nose.');
  });
});
