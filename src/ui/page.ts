import { buildGroundAsync } from '../level/build-ground.js';
import { countryside } from '../level/countryside/index.js';
import { Stage } from '../render/stage.js';
import { Session } from '../sim/session.js';
import type { App, Card } from './app.js';
import { Header } from './cards/header.js';
import { HelpSheet } from './cards/help-sheet.js';
import { Hint } from './cards/hint.js';
import { Inspector } from './cards/inspector.js';
import { Legend } from './cards/legend.js';
import { NoseCard } from './cards/nose-card.js';
import { Readout } from './cards/readout.js';
import { Director } from './director.js';
import { el, smallScreen } from './dom.js';
import { watchFileDrops } from './levels/file-drop.js';
import { Levels } from './levels/levels.js';
import { OtherAreas } from './levels/other-areas.js';
import { fromLink } from './links/link.js';
import { Sharing } from './links/sharing.js';
import { describeIgnored } from './links/stored-set-up.js';
import { Notices } from './notices.js';
import { pageApi } from './page-api.js';
import { Panel } from './panel.js';
import { FoxControls } from './tools/fox-controls.js';
import { watchPointer, type ScreenPoint } from './tools/pointer.js';
import { shortcutsFor, watchShortcuts } from './tools/shortcuts.js';
import { Toolbar } from './tools/toolbar.js';

/** Milliseconds between refreshes of the cards. */
const REFRESH_EVERY = 80;
/** Pixels of height under which even the folded folders reach past the middle of the window. */
const LOW_WINDOW = 720;
const CONTEXT_LOST =
  'The browser has reset its graphics. The hunt waits until the picture is back; if it stays blank, reload the page.';
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Builds the level, starts the hunt and puts the controls round it. Recast must be initialised. */
export async function openPage(onProgress: (share: number) => void): Promise<void> {
  const ground = await buildGroundAsync(countryside(), {}, onProgress);
  const { setUp, ignored } = fromLink(location.hash);
  const canvas = document.querySelector('#stage') as HTMLCanvasElement;
  const session = new Session(ground, setUp, () => performance.now());
  const stage = new Stage(canvas);
  stage.view.reducedMotion = reducedMotion.matches;
  const app: App = { session, stage, canvas, notices: new Notices() };
  session.on(['ground'], () => stage.setGround(session.ground, session.view));
  session.onRefusal = (reason) => app.notices.tell(reason);
  if (ignored.length > 0) app.notices.warn(describeIgnored('the link', ignored));
  explainLostContext(app);

  const readout = new Readout(app);
  const refresh = addControls(app, readout);
  let drawnAt = performance.now();
  let refreshedAt = -Infinity;
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, now - drawnAt) / 1000;
    drawnAt = now;
    const started = performance.now();
    if (!stage.contextLost) session.play(seconds);
    const stepped = performance.now();
    stage.draw(session.view, session.blend, seconds);
    readout.record(stepped - started, performance.now() - stepped);
    if (now - refreshedAt < REFRESH_EVERY) return;
    refreshedAt = now;
    refresh();
  };
  const redraw = (): void => {
    refresh();
    stage.draw(session.view, 1, 0);
  };
  redraw();
  requestAnimationFrame(frame);
  window.navscent = pageApi(session, stage, redraw);
}

function explainLostContext({ stage, notices }: App): void {
  let warning: HTMLElement | undefined;
  stage.onContextChange = () => {
    warning?.remove();
    if (stage.contextLost) warning = notices.warn(CONTEXT_LOST);
  };
}

/** Returns a function that brings them up to date. */
function addControls(app: App, readout: Readout): () => void {
  const { stage, session } = app;
  const levels = new Levels(app);
  const sharing = new Sharing(app, levels);
  const otherAreas = new OtherAreas(app, levels);
  const help = new HelpSheet();
  const toolbar = new Toolbar(app, () => help.toggle());
  const director = new Director(app);
  const [header, panel, legend] = [new Header(app, levels), new Panel(app, levels, sharing), new Legend(app)];
  const [nose, inspector, hint, fox] = [new NoseCard(app), new Inspector(app), new Hint(app), new FoxControls(app)];
  const cards: Card[] = [header, panel, legend, nose, inspector, hint, fox, toolbar, readout, otherAreas];
  const corner = el('div', { id: 'corner' }, nose.element, legend.element);
  const middle = el('div', { id: 'middle' }, app.notices.element, hint.element);
  app.canvas.after(otherAreas.element);
  document.body.append(header.element, panel.element, corner, middle, toolbar.element, fox.element);
  document.body.append(readout.element, inspector.element, help.element);

  const refresh = (): void => {
    const small = smallScreen.matches;
    // The hunt may run on beneath a short panel, but must fit beside a tall one.
    const isPanelTall = levels.own !== undefined || innerHeight < LOW_WINDOW;
    stage.view.reducedMotion = reducedMotion.matches;
    stage.view.inset = {
      top: small && innerHeight > innerWidth ? header.element.offsetHeight : 0,
      right: small ? 0 : panel.element.offsetWidth * (isPanelTall ? 1 : 0.5),
      bottom: 70,
    };
    for (const part of [levels.cut, ...cards, director]) part.refresh();
  };
  const tap = ({ x, y }: ScreenPoint): void => {
    const pick = stage.pick(x, y);
    const isErasing = toolbar.tool.name === 'Erase';
    const hound = session.view.hounds.find(({ id }) => id === pick.animal);
    const gate = pick.gate === undefined ? undefined : session.view.gates[pick.gate];
    if (hound && !isErasing) stage.view.selected = hound.id === stage.view.selected ? undefined : hound.id;
    else if (fox.isPlaying) return;
    else if (gate && pick.gate !== undefined) session.send({ type: 'gate', index: pick.gate, open: !gate.open });
    else if (!otherAreas.chooseAt(pick.surface)) toolbar.tool.use(pick, app);
    hint.dismiss();
    refresh();
  };
  watchPointer(app.canvas, {
    tap,
    inspect: (at, byTouch) => inspector.point(at, byTouch),
    steerCamera: () => director.yieldCamera(),
  });
  const shortcuts = shortcutsFor(app, toolbar, () => help.toggle());
  help.write(shortcuts);
  watchShortcuts(shortcuts, refresh);
  levels.onPick = (files) => void sharing.takeFiles(files);
  watchFileDrops(levels.onPick);
  return refresh;
}
