import { computed, effect, signal } from '@preact/signals-core';
import type { App } from './app.js';
import { header } from './cards/header.js';
import { HelpSheet } from './cards/help-sheet.js';
import { Hint } from './cards/hint.js';
import { Inspector } from './cards/inspector.js';
import { legend } from './cards/legend.js';
import { navmeshCard } from './cards/navmesh-card.js';
import { noseCard } from './cards/nose-card.js';
import type { Readout } from './cards/readout.js';
import { detourCard } from './chases/detour-card.js';
import { endingCard } from './chases/ending-card.js';
import { pins } from './chases/pins.js';
import { quarryMark } from './chases/quarry-mark.js';
import { timeline } from './chases/timeline.js';
import { verdictCard } from './chases/verdict-card.js';
import { el } from './dom.js';
import { watchFileDrops } from './levels/file-drop.js';
import type { Levels } from './levels/levels.js';
import { OtherAreas } from './levels/other-areas.js';
import type { OddsCard } from './odds/odds-card.js';
import { mainControls, panel } from './panel.js';
import type { Editor } from './plans/editor.js';
import { Planner } from './plans/planner.js';
import type { Sharing } from './sharing.js';
import { Crosshair } from './tools/crosshair.js';
import { PlayerControls } from './tools/player-controls.js';
import { watchPointer, type Gestures, type ScreenPoint } from './tools/pointer.js';
import { shortcutsFor, watchShortcuts } from './tools/shortcuts.js';
import { Toolbar } from './tools/toolbar.js';
import { doorTool, eraseTool } from './tools/tools.js';
import { guardNumberBoxes } from './tools/typing.js';

/** Puts the cards on the page, and connects the pointer and the keys. */
export function addControls(app: App, readout: Readout, levels: Levels, sharing: Sharing): void {
  const { stage, session, view, notices, playback } = app;
  const [help, otherAreas] = [new HelpSheet(playback.isCovered), new OtherAreas(app, levels)];
  const planner = new Planner(app, levels);
  const toolbar = new Toolbar(app, planner.history, () => help.toggle());
  const [inspector, hint, player] = [new Inspector(app), new Hint(app), new PlayerControls(app)];
  const oddsPlace = el('div', { hidden: '' });
  let odds: OddsCard | undefined;
  const toggleOdds = async (onlyOpens?: boolean): Promise<void> => {
    const code = await import('./odds/odds-card.js').catch(() => undefined);
    if (!code) return void notices.warn('The odds failed to load. Check the connection and reload.');
    if (!odds) oddsPlace.replaceWith((odds = new code.OddsCard(app)).element);
    odds.toggle(onlyOpens);
  };
  const [openOdds, copyLink] = [(): void => void toggleOdds(true), (): void => void sharing.copyLink()];
  const [editor, editorPlace] = [signal<Editor | undefined>(undefined), el('div', { hidden: '' })];
  const editChase = (): void => planner.editThisChase();
  const loadEditor = async (): Promise<void> => {
    const code = await import('./plans/editor.js').catch(() => undefined);
    if (!code) return void notices.warn('The editor failed to load. Check the connection and reload.');
    editor.value ??= new code.Editor(app, toolbar.tool, {
      planner,
      copyLink,
      openOdds,
      saveFile: () => sharing.export(),
    });
    if (editorPlace.isConnected) editorPlace.replaceWith(editor.value.element);
  };
  playback.isEditing.subscribe((isEditing) => {
    document.body.classList.toggle('editing', isEditing);
    if (isEditing) void loadEditor();
  });
  effect(() => void document.body.classList.toggle('puzzle', session.scenario.value.puzzle !== undefined));
  const ending = endingCard(app, copyLink, editChase);
  effect(() => void document.body.classList.toggle('paused', playback.paused.value));
  const middle = [
    toolbar.recentre,
    notices.element,
    hint.element,
    detourCard(app),
    ending,
    verdictCard(app),
    readout.element,
    player.element,
  ];
  document.body.append(
    pins(app),
    quarryMark(app),
    el(
      'div',
      { id: 'dock' },
      header(app, levels, planner),
      el('div', { id: 'bar' }, toolbar.tools, mainControls(session), timeline(app), toolbar.views),
      panel(app, levels, sharing, readout, { openOdds, editChase }),
      el('div', { id: 'cards' }, oddsPlace, editorPlace, navmeshCard(app), noseCard(app), legend(app)),
      el('div', { id: 'middle' }, ...middle),
    ),
    inspector.element,
    help.element,
  );
  app.canvas.after(otherAreas.element);

  const tap = ({ x, y }: ScreenPoint): void => {
    if (playback.isEditing.value) return editor.value?.pen.tap({ x, y });
    const [pick, tool] = [stage.pick(x, y), toolbar.tool.value];
    const isErasing = tool === eraseTool;
    const hound = session.view.hounds.find(({ id }) => id === pick.animal);
    if (hound && !isErasing) view.select(hound.id === view.now.selected ? undefined : hound.id);
    else if (session.view.kind.hasPlayer) return;
    else if (pick.gate !== undefined && !isErasing) doorTool.use?.(pick, app);
    else if (!otherAreas.chooseAt(pick.surface)) tool.use?.(pick, app);
    hint.dismiss();
  };
  const gestures: Gestures = {
    tap,
    inspect: (at, byTouch) => playback.isEditing.value || inspector.point(at, byTouch),
  };
  playback.isEditing.subscribe(() => inspector.point(undefined, false));
  const crosshair = new Crosshair(app, gestures);
  app.canvas.after(crosshair.element);
  watchPointer(app.canvas, gestures);
  const [toggleHelp, letGo] = [(): void => help.toggle(), (): void => editor.value?.pen.drop()];
  const usual = shortcutsFor(app, { toolbar, crosshair, toggleHelp, toggleOdds, editChase, letGo });
  const shortcuts = computed(() =>
    playback.isEditing.value
      ? [...(editor.value?.shortcuts ?? []), ...usual.filter(({ isAlways }) => isAlways)]
      : usual,
  );
  shortcuts.subscribe((inForce) => help.write(inForce));
  watchShortcuts(shortcuts);
  guardNumberBoxes(notices);
  levels.onPick = (files) => void sharing.takeFiles(files);
  watchFileDrops(levels.onPick);
}
