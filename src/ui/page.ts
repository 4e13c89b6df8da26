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
import { NavmeshCard } from './cards/navmesh-card.js';
import { NoseCard } from './cards/nose-card.js';
import { Readout } from './cards/readout.js';
import { EndingCard } from './chases/ending-card.js';
import { Ghosts } from './chases/ghosts.js';
import { Pins } from './chases/pins.js';
import { Timeline } from './chases/timeline.js';
import { el, smallScreen } from './dom.js';
import { freeArea } from './free-area.js';
import { watchFileDrops } from './levels/file-drop.js';
import { Levels } from './levels/levels.js';
import { OtherAreas } from './levels/other-areas.js';
import { fromLink } from './links/link.js';
import { Sharing } from './links/sharing.js';
import { describeIgnored } from './links/stored-set-up.js';
import { Notices } from './notices.js';
import { OddsLoader } from './odds/odds-loader.js';
import { pageApi } from './page-api.js';
import { Panel } from './panel.js';
import { FoxControls } from './tools/fox-controls.js';
import { watchPointer, type ScreenPoint } from './tools/pointer.js';
import { shortcutsFor, watchShortcuts } from './tools/shortcuts.js';
import { Toolbar } from './tools/toolbar.js';

/** Milliseconds between refreshes of the cards. */
const REFRESH_EVERY = 80;
/** What the camera keeps the hunt clear of. Notices soon pass, and the hint is in the way only on a small screen. */
const COVERS = 'header, #panel, #timeline, #odds, #readout, :is(#corner, #toolbar, #outcome) .card, #fox-controls > *';
const CONTEXT_LOST =
  'The browser has reset its graphics. The hunt waits until the picture is back; if it stays blank, reload the page.';
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Builds the level, starts the hunt and puts the controls round it. Recast must be initialised. */
export async function openPage(onProgress: (share: number) => void): Promise<void> {
  const ground = await buildGroundAsync(countryside(), {}, onProgress);
  const { setUp, ignored, moment } = fromLink(location.hash);
  const canvas = document.querySelector('#stage') as HTMLCanvasElement;
  const session = new Session(ground, setUp, () => performance.now());
  const stage = new Stage(canvas);
  stage.view.reducedMotion = reducedMotion.matches;
  const notices = new Notices();
  const app: App = { session, stage, canvas, notices, ghosts: new Ghosts(session, notices) };
  session.on(['ground'], () => stage.setGround(session.ground, session.view));
  session.on(['scenario'], () => (stage.view.camera = 'orbit'));
  session.on(['world'], () => stage.open(session.view));
  session.onRefusal = (reason) => notices.tell(reason);
  if (ignored.length > 0) notices.warn(describeIgnored('the link', ignored));
  explainLostContext(app);

  const readout = new Readout(app);
  const levels = new Levels(app);
  const sharing = new Sharing(app, levels);
  const pins = new Pins(app);
  document.body.append(pins.element);
  const refresh = addControls(app, readout, levels, sharing);
  const draw = (blend: number, seconds: number): void => {
    stage.draw(session.view, blend, seconds, app.ghosts.animals);
    pins.place();
  };
  let drawnAt = performance.now();
  let refreshedAt = -Infinity;
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, now - drawnAt) / 1000;
    drawnAt = now;
    // The last picture stays until a seek arrives.
    if (session.isSeeking) return;
    const started = performance.now();
    if (!stage.contextLost && !document.querySelector('dialog[open]')) session.play(seconds);
    const stepped = performance.now();
    draw(session.blend, seconds);
    readout.record(stepped - started, performance.now() - stepped);
    if (now - refreshedAt < REFRESH_EVERY) return;
    refreshedAt = now;
    refresh();
  };
  const redraw = (): void => {
    refresh();
    draw(1, 0);
  };
  session.on(['moment'], redraw);
  await sharing.goTo(moment);
  requestAnimationFrame(frame);
  window.navscent = pageApi(app, stage, () => sharing.link().link, redraw);
}

function explainLostContext({ stage, notices }: App): void {
  let warning: HTMLElement | undefined;
  stage.onContextChange = () => {
    warning?.remove();
    if (stage.contextLost) warning = notices.warn(CONTEXT_LOST);
  };
}

/** Returns a function that brings them up to date. */
function addControls(app: App, readout: Readout, levels: Levels, sharing: Sharing): () => void {
  const { stage, session } = app;
  const otherAreas = new OtherAreas(app, levels);
  const help = new HelpSheet();
  const toolbar = new Toolbar(app, () => help.toggle());
  const odds = new OddsLoader(app);
  const panel = new Panel(app, levels, sharing, readout, () => void odds.toggle(true));
  const [header, legend] = [new Header(app, levels), new Legend(app)];
  const [nose, inspector, hint, fox] = [new NoseCard(app), new Inspector(app), new Hint(app), new FoxControls(app)];
  const [timeline, ending] = [new Timeline(app), new EndingCard(app, () => void sharing.copyLink())];
  const navmesh = new NavmeshCard(app);
  const cards: Card[] = [
    navmesh,
    header,
    panel,
    legend,
    nose,
    inspector,
    hint,
    fox,
    toolbar,
    readout,
    timeline,
    ending,
    otherAreas,
    odds,
  ];
  const corner = el('div', { id: 'corner' }, navmesh.element, nose.element, legend.element);
  const middle = el(
    'div',
    { id: 'middle' },
    toolbar.recentre,
    ...[app.notices, hint, ending, readout, fox].map(({ element }) => element),
  );
  const dock = el('div', { id: 'dock' }, corner, middle, odds.element, timeline.element, toolbar.element);
  document.body.append(panel.element, header.element, dock, inspector.element, help.element);
  app.canvas.after(otherAreas.element);

  const refresh = (): void => {
    stage.view.reducedMotion = reducedMotion.matches;
    for (const part of [levels.cut, ...cards]) part.refresh();
    const covers = [...document.querySelectorAll(COVERS), ...(smallScreen.matches ? [hint.element] : [])];
    const boxes = covers.map((card) => card.getBoundingClientRect());
    stage.view.inset = freeArea(
      innerWidth,
      innerHeight,
      boxes.filter(({ width }) => width > 0),
    );
  };
  const tap = ({ x, y }: ScreenPoint): void => {
    const pick = stage.pick(x, y);
    const isErasing = toolbar.tool.name === 'Erase';
    const hound = session.view.hounds.find(({ id }) => id === pick.animal);
    const gate = pick.gate === undefined ? undefined : session.view.gates[pick.gate];
    if (hound && !isErasing) stage.view.selected = hound.id === stage.view.selected ? undefined : hound.id;
    else if (fox.isPlaying) return;
    else if (gate && pick.gate !== undefined && !isErasing)
      session.send({ type: 'gate', index: pick.gate, open: !gate.open });
    else if (!otherAreas.chooseAt(pick.surface)) toolbar.tool.use(pick, app);
    hint.dismiss();
    refresh();
  };
  watchPointer(app.canvas, {
    tap,
    inspect: (at, byTouch) => inspector.point(at, byTouch),
  });
  const shortcuts = shortcutsFor(
    app,
    toolbar,
    () => help.toggle(),
    () => void odds.toggle(),
  );
  help.write(shortcuts);
  watchShortcuts(shortcuts, refresh);
  levels.onPick = (files) => void sharing.takeFiles(files);
  watchFileDrops(levels.onPick);
  return refresh;
}
