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
  'whole map': { keys: ['t'] },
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
    const isMarked = document.querySelector('#quarry-mark').checkVisibility();
    if (isMarked || [prey.at(0), carcasses.at(0)].filter(Boolean).every(isClear)) counts.subject++;
  }
  return counts;
}

/**
 * The shares of a scenario for which what matters is in sight on the real page: `hound` for the selected hound, or else
 * one on the trail if there is any, and `subject` for a lesson's quarry or the player's fox, in the picture or marked at its edge. A player who is the hound is not shown the fox.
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
  const title = page.locator('.lil-title').getByText('More', { exact: true });
  if (panel) await title.dispatchEvent('click');
  for (const key of [...keys, ...(kind === 'played' ? ['ArrowUp'] : [])]) await page.keyboard.down(key);
  const { looks, hound, subject } = await page.evaluate(watch, { seconds, interval, endsAtFirst, ending: ENDING });
  for (const key of [...keys, 'ArrowUp']) await page.keyboard.up(key);
  if (panel) await title.dispatchEvent('click');
  return {
    hound: kind === 'played' ? undefined : hound / looks,
    subject: endsAtFirst && kind !== 'scented' ? subject / looks : undefined,
  };
}

/** Runs in the page before it loads. It counts triangles in place of drawing them, which a software renderer is slow at. */
export function countTriangles() {
  const gl = WebGL2RenderingContext.prototype;
  gl.clear = () => void (window['triangles'] = 0);
  gl.drawElements = gl.drawElementsInstanced = (_mode, count, _type, _offset, copies = 1) =>
    void (window['triangles'] += (count / 3) * copies);
}

/** Runs in the page. What the picture is like every `interval` seconds. */
function lookAtPicture({ seconds, interval }) {
  const { navscent } = window;
  const boxes = (selector) => Array.from(document.querySelectorAll(selector), (part) => part.getBoundingClientRect());
  const within = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  /** A metre square to the line of sight, which is the least that the lens stretches any length there. */
  const pixelsToMetre = (at) => {
    const from = navscent.project(at);
    const moves = ['x', 'y', 'z'].map((axis) => navscent.project({ ...at, [axis]: at[axis] + 0.01 }));
    const sum = (a, b) => 1e4 * moves.reduce((all, to) => all + (to[a] - from[a]) * (to[b] - from[b]), 0);
    const [xx, yy, xy] = [sum('x', 'x'), sum('y', 'y'), sum('x', 'y')];
    return Math.sqrt((xx + yy) / 2 - Math.hypot((xx - yy) / 2, xy));
  };
  return Array.from({ length: seconds / interval }, () => {
    navscent.step(interval);
    window['runFrame'](0);
    const { hounds, drawing } = navscent.snapshot();
    const cards = boxes('#dock .card, #hint, #readout, #quarry-mark');
    const isInView = (point) => {
      const at = navscent.project(point);
      return at !== undefined && within(boxes('#stage')[0], at) && !cards.some((card) => within(card, at));
    };
    // The land reaches 600 m out. Hills rise above that line, so this overstates the sky.
    const rim = Array.from({ length: 72 }, (_, at) =>
      navscent.project({ x: 600 * Math.sin(at), y: 0, z: 600 * Math.cos(at) }),
    );
    const horizon = Math.max(0, ...rim.flatMap((at) => (at && at.x > 0 && at.x < innerWidth ? at.y : [])));
    // A folded panel may sit inside the header.
    const apart = cards.filter(
      (card) => !cards.some((other) => other.width > card.width && within(other, { x: card.x + 9, y: card.y + 9 })),
    );
    return {
      pixels: Math.max(0, ...hounds.filter(isInView).map(pixelsToMetre)),
      scale: drawing.scale,
      sky: horizon / innerHeight,
      cards: apart.reduce((sum, { width, height }) => sum + width * height, 0) / (innerWidth * innerHeight),
      drawCalls: drawing.drawCalls,
      triangles: window['triangles'],
      isLeadInView: isInView(hounds.find(({ id }) => id === drawing.star)),
    };
  });
}

/** The medians of the picture over the hunt on the page, and the share of the time that the lead hound is in view. */
export async function pictureFigures(page, { seconds, interval }) {
  const looks = await page.evaluate(lookAtPicture, { seconds, interval });
  const median = (key) => looks.map((look) => look[key]).sort((a, b) => a - b)[looks.length >> 1];
  const keys = ['pixels', 'scale', 'sky', 'cards', 'drawCalls', 'triangles'];
  const leadInView = looks.filter(({ isLeadInView }) => isLeadInView).length / looks.length;
  return { ...Object.fromEntries(keys.map((key) => [key, median(key)])), leadInView } as Record<string, number>;
}
