import GUI, { type Controller } from 'lil-gui';
import { STEP } from '../sim/habitat.js';
import {
  parameterKeys,
  parameters,
  type Parameter,
  type ParameterGroup,
  type ParameterKey,
} from '../sim/settings/parameters.js';
import type { App, Card } from './app.js';
import { visibleScents } from './cards/legend.js';
import type { Readout } from './cards/readout.js';
import { el, smallScreen } from './dom.js';
import { addLevelFolder } from './levels/level-folder.js';
import type { Levels } from './levels/levels.js';
import type { Sharing } from './links/sharing.js';
import { MOST_SEED } from './links/stored-set-up.js';
import { isLogarithmic, type Range } from './slider-scale.js';
import { addAction, explain, rescale } from './panel-controls.js';

const ALL_SCENTS = 'all scents';
/** Entries in the list of scents; a stampede has hundreds. */
const MOST_LISTED = 40;
export const SPEED: Range = { default: 1, min: 0.1, max: 8, step: 0.1 };

/** The lil-gui panel: the four controls that matter on top, and the rest under More. */
export class Panel implements Card {
  readonly element = el('aside', { id: 'panel', 'aria-label': 'Settings' });
  readonly gui = new GUI({ container: this.element, title: 'Tune' });
  private readonly more: GUI;
  private readonly view = { scent: ALL_SCENTS };
  private readonly scentList: Controller;
  private listed = '';

  constructor(
    private readonly app: App,
    private readonly levels: Levels,
    sharing: Sharing,
    private readonly readout: Readout,
    openOdds: () => void,
  ) {
    const { gui } = this;
    this.addParameters(gui, 'Main');
    addAction(gui, 'What are the odds?', 'What a setting does over many chases, and where they end (O)', () => {
      if (smallScreen.matches) gui.close();
      openOdds();
    });
    this.more = gui.addFolder('More').close();
    for (const group of new Set(parameterKeys.map((key) => parameters[key].group))) {
      if (group !== 'Main') this.addParameters(this.more.addFolder(group).close(), group);
    }
    this.scentList = this.addPlayback(this.more.addFolder('Playback and view').close());
    addLevelFolder(gui, app, levels);
    const share = this.more.addFolder('Share').close();
    addAction(
      share,
      'Copy link',
      'The link plays this chase again, with what you did in it, and opens at this moment',
      () => void sharing.copyLink(),
    );
    addAction(share, 'Export settings', 'As JSON, with the same tuning as library options', () => sharing.export());
    addAction(share, 'Import settings…', 'A file that was exported here', () => sharing.pickFile());
    app.session.on(['settings', 'playback'], () => {
      for (const control of gui.controllersRecursive()) control.updateDisplay();
    });
    // Folders open at once: the slide drags a tall strip over a phone's header, and is motion that some turn off.
    for (const folder of [gui, ...gui.foldersRecursive()]) folder.openAnimated = folder.open;
    gui.onOpenClose(() => this.refresh());
    this.element.addEventListener('input', readCommaAsPoint, { capture: true });
    if (smallScreen.matches) gui.close();
  }

  refresh(): void {
    const { session, stage } = this.app;
    // The level's folder stands outside More, so that it can be open by itself while a level of the user's is in use.
    this.gui.folders.at(-1)?.show(this.levels.own !== undefined || !this.more._closed);
    const shown = stage.view.shownScents;
    const chosen = shown?.length === 1 ? shown : [];
    const scents = [...new Set([...chosen, ...visibleScents(session.view)])].slice(0, MOST_LISTED).sort();
    const listed = [chosen, scents].join();
    if (listed === this.listed) return;
    this.listed = listed;
    this.view.scent = chosen[0] ?? ALL_SCENTS;
    this.scentList.options([ALL_SCENTS, ...scents]);
  }

  private addParameters(folder: GUI, group: ParameterGroup): void {
    const { session } = this.app;
    // What a lesson shows was laid before the hounds set off, so it is laid again.
    const onFinish = (): void => void (session.replays && session.restart());
    for (const key of parameterKeys.filter((one) => parameters[one].group === group)) {
      const parameter: Parameter = parameters[key];
      const control = this.addParameter(folder, key).onFinishChange(onFinish);
      if (parameter.kind === 'number' && isLogarithmic(parameter)) rescale(control, parameter, onFinish);
    }
    if (group !== 'Decoys') return;
    addAction(folder, 'Remove all decoys', 'And their scent', () => session.send({ type: 'clear-decoys' }));
  }

  private addParameter(folder: GUI, key: ParameterKey): Controller {
    const { session } = this.app;
    const parameter: Parameter = parameters[key];
    const { label, effect } = parameter;
    const bound = {
      get value(): unknown {
        return session.view.settings[key];
      },
      set value(value: unknown) {
        session.send({ type: 'set', changes: { [key]: value } });
      },
    };
    if (parameter.kind === 'switch') return explain(folder.add(bound, 'value'), label, effect);
    if (parameter.kind === 'choice') return explain(folder.add(bound, 'value', [...parameter.choices]), label, effect);
    const { min, max, step, unit } = parameter;
    return explain(folder.add(bound, 'value', min, max, step), label, `${effect} (${unit}, ${min} to ${max})`);
  }

  /** Returns the list of scents. */
  private addPlayback(folder: GUI): Controller {
    const { session, stage } = this.app;
    const seed = {
      get value(): number {
        return session.seed;
      },
      set value(value: number) {
        session.restart({ seed: Math.min(MOST_SEED, Math.max(0, Math.round(value))) });
      },
    };
    explain(folder.add(session, 'paused'), 'Pause', 'Stops the world; the camera and tools still work');
    addAction(folder, 'Single step', `Pauses, and moves on by ${Math.round(STEP * 1000)} ms`, () => stepOnce(this.app));
    const { min, max, step } = SPEED;
    const speed = folder.add(session, 'speed', min, max, step);
    rescale(explain(speed, 'Speed', `Seconds of the hunt per second (${min} to ${max})`), SPEED);
    explain(folder.add(seed, 'value').step(1), 'Seed', 'The same seed and settings give the same hunt');
    addAction(folder, 'Reset', 'Starts the hunt again with these settings', () => session.restart());
    addAction(folder, 'Restore defaults', "Starts again with the scenario's own settings", () =>
      session.restart({ settings: {} }),
    );
    explain(folder.add(this.readout, 'isRequested'), 'Timings', 'Show what a frame costs');
    const list = folder.add(this.view, 'scent', [ALL_SCENTS]).onChange((scent: string) => {
      stage.view.shownScents = scent === ALL_SCENTS ? undefined : [scent];
    });
    return explain(list, 'Show', 'Draw one scent, or all');
  }
}

/** Much of the world writes 0,1 for a tenth, which lil-gui would read as 0. */
function readCommaAsPoint({ target }: Event): void {
  if (target instanceof HTMLInputElement && target.value.includes(',')) target.value = target.value.replace(',', '.');
}

export function stepOnce({ session }: App): void {
  session.paused = true;
  session.run(STEP);
}
