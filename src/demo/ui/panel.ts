import { computed } from '@preact/signals-core';
import { STEP } from '../sim/basics/clock.js';
import type { Session } from '../sim/session/session.js';
import {
  parameterKeys,
  parameters,
  type Parameter,
  type ParameterGroup,
  type ParameterKey,
} from '../sim/settings/parameters.js';
import { MOST_SEED } from '../stored/stored-set-up.js';
import type { App } from './app.js';
import { visibleScents } from './cards/legend.js';
import type { Readout } from './cards/readout.js';
import { el, smallScreen } from './dom.js';
import { Draft } from './draft.js';
import { addLevelFolder } from './levels/level-folder.js';
import type { Levels } from './levels/levels.js';
import { addAction, addDraft, explain, rescale } from './panel-controls.js';
import type { Sharing } from './sharing.js';
import { isLogarithmic, type Range } from './slider-scale.js';
import { windVane } from './wind-vane.js';
import GUI from 'lil-gui';

const ALL_SCENTS = 'all scents';
/** Entries in the list of scents; a stampede has hundreds. */
const MOST_LISTED = 40;
export const SPEED: Range = { default: 1, min: 0.1, max: 8, step: 0.1 };

const IN_REACH: readonly ParameterKey[] = ['diffusion', 'decayRate', 'masking'];

const keysIn = (group: ParameterGroup): ParameterKey[] =>
  parameterKeys.filter((key) => parameters[key].group === group && !IN_REACH.includes(key));

/** The three controls that are never folded away. */
export function mainControls(session: Session): HTMLElement {
  const element = el('div', { id: 'controls', class: 'card', role: 'group', 'aria-label': 'Scent' });
  addParameters(new GUI({ container: element, injectStyles: false }), IN_REACH, session);
  return element;
}

/** All the other settings, folded away under More. */
export function panel(
  app: App,
  levels: Levels,
  sharing: Sharing,
  readout: Readout,
  { openOdds, editChase }: Record<'openOdds' | 'editChase', () => void>,
): HTMLElement {
  const element = el('aside', { id: 'panel', class: 'card', 'aria-label': 'Settings' });
  const gui = new GUI({ container: element, title: 'More', injectStyles: false }).close();
  addParameters(gui, keysIn('Main'), app.session);
  gui.$children.append(windVane(app));
  addAction(gui, 'What are the odds?', 'What a setting does over many chases, and where they end (O)', () => {
    if (smallScreen.value) gui.close();
    openOdds();
  });
  addLevelFolder(gui, app, levels);
  for (const group of new Set(parameterKeys.map((key) => parameters[key].group))) {
    if (group !== 'Main') addParameters(gui.addFolder(group).close(), keysIn(group), app.session);
  }
  addPlayback(gui.addFolder('Playback and view').close(), app, readout);
  const share = gui.addFolder('Share').close();
  const linkHelp = 'The link plays this chase again, with what you did in it, and opens at this moment';
  addAction(share, 'Copy link', linkHelp, () => void sharing.copyLink());
  addAction(share, 'Edit this chase', 'Make a plan of it, to change and try (E)', editChase);
  addAction(share, 'Export settings', 'As JSON, with the same tuning as library options', () => sharing.export());
  addAction(share, 'Import settings…', 'A file that was exported here', () => sharing.pickFile());
  // Folders open at once: the slide drags a tall strip over a phone's header, and is motion that some turn off.
  for (const folder of [gui, ...gui.foldersRecursive()]) folder.openAnimated = folder.open;
  return element;
}

function addParameters(folder: GUI, keys: readonly ParameterKey[], session: Session): void {
  for (const key of keys) {
    const parameter: Parameter = parameters[key];
    const { label, effect: help } = parameter;
    const draft = Draft.ofSetting(key, session);
    if (parameter.kind === 'number') {
      const { min, max, step, unit } = parameter;
      const control = explain(addDraft(folder, draft, min, max, step), label, `${help} (${unit}, ${min} to ${max})`);
      if (isLogarithmic(parameter)) rescale(control, parameter, () => draft.finish());
    } else
      explain(addDraft(folder, draft, parameter.kind === 'choice' ? [...parameter.choices] : undefined), label, help);
  }
  if (parameters[keys[0]].group !== 'Decoys') return;
  addAction(folder, 'Remove all decoys', 'And their scent', () => session.send({ type: 'clear-decoys' }));
}

function addPlayback(folder: GUI, { session, playback, view }: App, readout: Readout): void {
  explain(folder.add(playback.paused, 'value'), 'Pause', 'Stops the world; the camera and tools still work');
  addAction(folder, 'Single step', `Pauses, and moves on by ${Math.round(STEP * 1000)} ms`, () => playback.stepOnce());
  const { min, max, step } = SPEED;
  const speed = new Draft(playback.speed, (value) => (playback.speed.value = value));
  const speedHelp = `Seconds of the hunt per second (${min} to ${max})`;
  rescale(explain(addDraft(folder, speed, min, max, step), 'Speed', speedHelp), SPEED, () => speed.finish());
  const seed = new Draft(
    session.watch(() => session.setUp.seed),
    (value) => session.restart({ seed: Math.min(MOST_SEED, Math.max(0, Math.round(value))) }),
  );
  explain(addDraft(folder, seed).step(1), 'Seed', 'The same seed and settings give the same hunt');
  addAction(folder, 'Reset', 'Starts the hunt again with these settings', () => session.restart());
  addAction(folder, 'Restore defaults', "Starts again with the scenario's own settings", () =>
    session.restart({ settings: {} }),
  );
  explain(folder.add(readout.isRequested, 'value'), 'Timings', 'Show what a frame costs');

  const chosen = computed(() => (view.now.shownScents?.length === 1 ? view.now.shownScents[0] : ALL_SCENTS));
  const shown = new Draft(chosen, (scent) => view.show({ shownScents: scent === ALL_SCENTS ? undefined : [scent] }));
  const list = explain(addDraft(folder, shown, [ALL_SCENTS]), 'Show', 'Draw one scent, or all');
  const listed = computed(() => {
    const scents = visibleScents(session.view).slice(0, MOST_LISTED).sort();
    return [...new Set([ALL_SCENTS, ...scents, chosen.value])].join();
  });
  listed.subscribe((scents) => list.options(scents.split(',')));
}
