import { ENDING } from '../../src/demo/sim/referee/referee.js';

export const SIZES = [
  [667, 331],
  [375, 553],
  [390, 664],
  [1280, 800],
];

/** The ways of watching, each with the keys that start it. */
export const MODES = {
  usual: {},
  'top view': { keys: ['t'] },
  "hound's card": { keys: ['h'] },
  'reduced motion': { reducedMotion: true },
  'open panel': { panel: true },
};

/** Readies an open page. Without its WebGL context the camera and the cards carry on, at a fraction of the cost. */
export async function prepareToWatch(page) {
  await page.evaluate(() =>
    document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext(),
  );
  await page.getByRole('button', { name: 'Dismiss' }).click();
  // These let clicks through, which would hide them from `elementFromPoint`.
  await page.addStyleTag({ content: '#hint, #readout, #outcome .card, #compass { pointer-events: auto }' });
}

/** Runs in the page. Looks at the hunt every `interval` seconds, and counts what no card covers. */
function watch({ seconds, interval, endsAtFirst, ending }) {
  const { navscent } = window;
  const isClear = (point) => {
    const at = navscent.project(point);
    return at !== undefined && document.elementFromPoint(at.x, at.y)?.id === 'stage';
  };
  const counts = { looks: 0, hound: 0, subject: 0 };
  for (let look = 0; look < seconds / interval; look++) {
    navscent.step(interval);
    const { time, outcome, hounds, prey, carcasses, view } = navscent.snapshot();
    if (endsAtFirst && outcome && time > outcome.time + ending) break;
    const working = hounds.filter(({ state }) => ['tracking', 'deciding', 'chasing'].includes(state));
    const chosen = hounds.filter(({ id }) => id === view.selected);
    counts.looks++;
    if ([chosen, working, hounds].find(({ length }) => length > 0).some(isClear)) counts.hound++;
    if ([prey.at(0), carcasses.at(0)].filter(Boolean).every(isClear)) counts.subject++;
  }
  return counts;
}

/**
 * The shares of a scenario for which what matters is in sight on the real page: `hound` for the selected hound, or else
 * one on the trail if there is any, and `subject` for a lesson's quarry or the player's fox.
 */
export async function shareInSight(page, { id, kind }, mode, { seconds, interval }) {
  const endsAtFirst = !['endless', 'crowd'].includes(kind);
  const { keys = [], reducedMotion, panel } = MODES[mode];
  await page.emulateMedia({ reducedMotion: reducedMotion ? 'reduce' : 'no-preference' });
  await page.evaluate(
    (ids) => {
      for (const next of ids) {
        history.replaceState(null, '', `#scenario=${next}`);
        dispatchEvent(new HashChangeEvent('hashchange'));
      }
    },
    // A change of scenario resets the camera and the selection.
    [id === 'downwind' ? 'hunt' : 'downwind', id],
  );
  // A phone opens with the panel folded, and a desktop with More folded.
  const title = page
    .locator('.lil-title')
    .getByText(page.viewportSize().width < 860 ? 'Tune' : 'More', { exact: true });
  if (panel) await title.dispatchEvent('click');
  for (const key of [...keys, ...(kind === 'played' ? ['ArrowUp'] : [])]) await page.keyboard.down(key);
  const { looks, hound, subject } = await page.evaluate(watch, { seconds, interval, endsAtFirst, ending: ENDING });
  for (const key of [...keys, 'ArrowUp']) await page.keyboard.up(key);
  if (panel) await title.dispatchEvent('click');
  return { hound: kind === 'played' ? undefined : hound / looks, subject: endsAtFirst ? subject / looks : undefined };
}
