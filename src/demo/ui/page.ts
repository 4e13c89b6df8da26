import { signal } from '@preact/signals-core';
import { buildGroundAsync } from '../level/build-ground.js';
import { countryside } from '../level/countryside/index.js';
import { Stage } from '../render/stage.js';
import { whatChanged } from '../sim/story/sentences.js';
import { Playback } from '../sim/session/playback.js';
import { Session } from '../sim/session/session.js';
import type { App } from './app.js';
import { Readout } from './cards/readout.js';
import { Futures } from './chases/futures.js';
import { Ghosts } from './chases/ghosts.js';
import { Rival } from './chases/rival.js';
import { keepClearOfCards } from './clear-area.js';
import { addControls } from './layout.js';
import { Levels } from './levels/levels.js';
import { fromLink } from '../stored/link.js';
import { Sharing } from './sharing.js';
import { describeIgnored } from '../stored/stored-set-up.js';
import { Notices } from './notices.js';
import { pageApi } from './page-api.js';
import { ViewState } from './view-state.js';
import { poolFor } from './workers.js';

/** Milliseconds between measurements of where the cards lie, each of which makes the browser lay the page out. */
const MEASURE_EVERY = 80;
const CONTEXT_LOST =
  'The browser has reset its graphics. The hunt waits until the picture is back; if it stays blank, reload the page.';

/** Builds the level, starts the hunt and puts the controls round it. Recast must be initialised. */
export async function openPage(onProgress: (share: number) => void): Promise<void> {
  const ground = await buildGroundAsync(countryside(), {}, onProgress);
  const { setUp, ignored, moment, level } = fromLink(location.hash);
  const canvas = document.querySelector('#stage') as HTMLCanvasElement;
  const session = new Session(ground, setUp, () => performance.now());
  const [playback, view, pool] = [new Playback(session), new ViewState(session), poolFor(session)];
  const [stage, notices, frames] = [
    new Stage(canvas, view.now, session.ground, session.view),
    new Notices(),
    signal(0),
  ];
  const [futures, ghosts] = [new Futures(session, pool, notices), new Ghosts(session, pool, notices)];
  const rival = new Rival(session, pool);
  const app: App = { session, playback, view, stage, frames, canvas, notices, pool, ghosts, futures, rival };
  session.restarts.subscribe(() => {
    stage.setGround(session.ground, session.view);
    // Each edit of a plan is a restart, which must not move the view.
    if (!view.now.framed) stage.director.open();
  });
  session.onRefusal = (reason) => notices.tell(reason);
  let told: HTMLElement | undefined;
  session.onTune = (changes) => {
    const line = whatChanged(changes, session.view.settings);
    told?.remove();
    if (line) told = notices.tell(line);
  };
  let warning: HTMLElement | undefined;
  stage.onContextChange = () => {
    playback.isBlank.value = stage.contextLost;
    warning?.remove();
    if (stage.contextLost) warning = notices.warn(CONTEXT_LOST);
  };

  const [readout, levels] = [new Readout(app), new Levels(app)];
  // Until the controls are there, a build shows its progress and its Cancel on the loading screen.
  document.querySelector('#loading')?.append(notices.element);
  if (location.hash === '') await levels.resume();
  const hasItsLevel = level === undefined || (await levels.reopen(level, setUp));
  if (ignored.length > 0) notices.warn(describeIgnored('the link', ignored));
  const sharing = new Sharing(app, levels, hasItsLevel && moment !== undefined);
  addControls(app, readout, levels, sharing);
  const draw = (blend: number, seconds: number): void => {
    const fan = ghosts.isOn.value && futures.haveBranched ? futures.played.value : rival.results;
    stage.draw(session.view, blend, seconds, {
      ghosts: ghosts.animals,
      futures: fan,
      litFuture: futures.pointedAt.value,
    });
    frames.value++;
  };
  let drawnAt = performance.now();
  let measuredAt = -Infinity;
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, now - drawnAt) / 1000;
    drawnAt = now;
    // The last picture stays until a seek arrives.
    if (session.isSeeking) return;
    const started = performance.now();
    playback.play(seconds);
    const stepped = performance.now();
    draw(playback.blend, seconds);
    readout.record(stepped - started, performance.now() - stepped);
    if (now - measuredAt < MEASURE_EVERY) return;
    measuredAt = now;
    keepClearOfCards(view);
  };
  const redraw = (): void => (keepClearOfCards(view), draw(1, 0));
  session.arrivals.subscribe(redraw);
  if (hasItsLevel) await sharing.goTo(moment);
  requestAnimationFrame(frame);
  window.navscent = pageApi(app, () => sharing.link().link, redraw);
}
