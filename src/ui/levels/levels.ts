import { defaultLevelSettings, type LevelSettings } from '../../level/files/level-settings.js';
import type { LoadedLevel } from '../../level/files/loaded-level.js';
import type { Ground } from '../../level/ground.js';
import { fitsAnyLevel } from '../../sim/scenarios/scenario.js';
import { anyLevelScenario } from '../../sim/scenarios/scenarios.js';
import type { SetUp } from '../../sim/world.js';
import type { App } from '../app.js';
import { button, download, el, filePicker } from '../dom.js';

export interface OwnLevel {
  readonly files: readonly File[];
  readonly loaded: LoadedLevel;
  readonly settings: LevelSettings;
  readonly area: number;
}

/** Which ground the hunt is on: the countryside, or a level that the user brought. */
export class Levels {
  own: OwnLevel | undefined;
  /** For the next build. The panel edits these. */
  readonly settings: { -readonly [Key in keyof LevelSettings]: LevelSettings[Key] } = { ...defaultLevelSettings };
  private readonly countryside: Ground;
  private readonly picker = filePicker({ id: 'level-file', multiple: '' }, (files) => void this.load(files));
  /** The files last tried, even if they were refused: a setting and a rebuild may mend that. */
  private lastFiles: readonly File[] = [];
  private building: AbortController | undefined;

  constructor(private readonly app: App) {
    this.countryside = app.session.ground;
  }

  pickFiles(): void {
    this.picker.click();
  }

  /** Starts a set-up, on the countryside if it is laid out for that. */
  play(setUp: SetUp): void {
    if (!this.own || fitsAnyLevel(setUp.scenario)) this.app.session.restart(setUp);
    else this.moveTo(this.countryside, undefined, setUp);
  }

  rebuild(): void {
    if (this.lastFiles.length > 0) void this.load(this.lastFiles);
    else this.app.notices.tell('These settings are for your own level. Open one first, or drop it on the page.');
  }

  /** The running hunt goes on until the new level is ready, and is untouched if it never is. */
  async load(files: readonly File[]): Promise<void> {
    const { notices } = this.app;
    this.building?.abort();
    const building = (this.building = new AbortController());
    const bar = el('progress', { 'aria-label': 'Building the navmesh' });
    const name = (files.find((file) => /\.(glb|gltf|obj)$/i.test(file.name)) ?? files[0]).name;
    const cancel = button({ class: 'plain' }, () => building.abort(), 'Cancel');
    const card = el('div', { class: 'card building' }, el('span', {}, `Building ${name}…`), bar, cancel);
    notices.clearWarnings();
    notices.element.append(card);
    this.lastFiles = files;
    try {
      const settings = { ...this.settings };
      const { loadLevelInWorker } = await import('../../level/files/load-level-in-worker.js');
      const onProgress = (share: number): void => void (bar.value = share);
      const loaded = await loadLevelInWorker(files, settings, { onProgress, signal: building.signal });
      this.moveTo(loaded.ground, { files, loaded, settings, area: 0 });
    } catch (error) {
      const { message } = error as Error;
      if (!building.signal.aborted) notices.warn(message.includes(name) ? message : `Cannot load ${name}: ${message}`);
    } finally {
      card.remove();
    }
  }

  chooseArea(area: number): void {
    if (this.own) this.moveTo(this.own.loaded.groundFor(area), { ...this.own, area });
  }

  exportNavMesh(): void {
    const { level, navMeshBytes } = this.app.session.ground;
    download(`${level.name.replace(/\.\w+$/, '')}.navmesh`, new Uint8Array(navMeshBytes), 'application/octet-stream');
  }

  /** What a game needs to know about the exported navmesh. */
  describe(): object | undefined {
    if (!this.own) return undefined;
    const { ground, settings, offset } = this.own.loaded;
    return { name: ground.level.name, ...settings, offset };
  }

  private moveTo(ground: Ground, own: OwnLevel | undefined, setUp?: SetUp): void {
    const { session } = this.app;
    const old = { ground: session.ground, own: this.own };
    const { scenario, settings } = session.setUp;
    // A scenario's own settings make no sense without it; what the user has tuned is kept.
    const tuned = Object.entries(settings).filter(([key, value]) => value !== Reflect.get(scenario.settings, key));
    const carriedOver = fitsAnyLevel(scenario)
      ? {}
      : { scenario: anyLevelScenario, settings: Object.fromEntries(tuned) };
    this.own = own;
    try {
      session.restart(setUp ?? carriedOver, ground);
    } finally {
      const unused = session.ground === ground ? old.ground : ground;
      if (unused === ground) this.own = old.own;
      if (unused !== this.countryside) unused.destroy();
    }
  }
}
