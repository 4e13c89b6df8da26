import { batch, signal } from '@preact/signals-core';
import { LevelError } from '../../level/files/level-error.js';
import { isLevelFile } from '../../level/files/level-file.js';
import type { LevelSettings } from '../../level/files/level-settings.js';
import type { Ground } from '../../level/ground.js';
import type { SetUp } from '../../sim/plans/chase.js';
import { isForAnotherLevel } from '../../sim/plans/plan.js';
import { fitsAnyLevel } from '../../sim/plans/scenario.js';
import { anyLevelScenario, withPlan } from '../../sim/plans/scenarios.js';
import type { Session } from '../../sim/session/session.js';
import type { App } from '../app.js';
import { button, download, el, filePicker } from '../dom.js';
import { CutAway } from './cut-away.js';
import { forgetLevel, keepLevel, keptLevel, type KeptLevel } from './kept-level.js';
import { sameArea, type LevelSource, type OwnLevel } from './own-level.js';
import { retryButtons } from './unit-buttons.js';

/** Which ground the hunt is on: the countryside, or a level that the user brought. */
export class Levels {
  /** While it is, the other areas are marked and labelled. */
  readonly isChoosingArea = signal(false);
  readonly cut: CutAway;
  /** Called with the files that the user picks. */
  onPick: (files: File[]) => void = () => {};
  /** Called when a build has ended, well or not. */
  onSettled: () => void = () => {};
  private readonly inUse = signal<OwnLevel | undefined>(undefined);
  private readonly countryside: Ground;
  private readonly picker = filePicker({ id: 'level-file', multiple: '' }, (files) => this.onPick(files));
  private building: AbortController | undefined;
  /** How the level was set up that the page is waiting for. */
  private awaited: KeptLevel | undefined;

  constructor(private readonly app: App) {
    this.countryside = app.session.ground;
    this.cut = new CutAway(app, () => this.own);
  }

  /** The user's level in use. An attempt to load another changes nothing until it succeeds. */
  get own(): OwnLevel | undefined {
    return this.inUse.value;
  }

  get name(): string | undefined {
    return this.own?.loaded.ground.level.name;
  }

  pickFiles(): void {
    this.picker.click();
  }

  /** Starts a set-up on the level in use. If it is laid out for the countryside, only its tuning can be used. */
  play(setUp: SetUp): void {
    const { session, notices } = this.app;
    if (!this.own || fitsAnyLevel(setUp.scenario)) return session.restart(setUp);
    session.restart(forAnyLevel(setUp));
    const notice = notices.warn(
      `The tuning now holds on your level, but "${setUp.scenario.title}" needs the countryside.`,
    );
    notice.firstElementChild?.append(
      el(
        'p',
        { class: 'choices' },
        button({ class: 'plain' }, () => this.leave(setUp), 'Close my level and play it'),
      ),
    );
  }

  /** Starts a set-up on the countryside, which closes the user's level. */
  leave(setUp: SetUp): void {
    if (!this.own) return this.play(setUp);
    this.building?.abort();
    this.app.notices.clear();
    this.moveTo(this.countryside, undefined, setUp);
  }

  /** A new file starts afresh, unless the page was waiting for it. Resolves to whether it is now in use. */
  open(originals: readonly File[], given: Partial<LevelSettings> = {}, setUp?: SetUp): Promise<boolean> {
    const name = this.own ? undefined : originals.find(isLevelFile)?.name.split('/').at(-1);
    const kept = this.awaited?.name === name ? this.awaited : undefined;
    // A plan knows at least the unit that it was drawn in.
    const { level, scale } = (setUp ?? this.app.session.setUp).scenario.own ?? {};
    const known = kept?.given ?? (scale !== undefined && level === name ? { scale } : {});
    return this.build({ originals }, { ...known, ...given }, setUp, kept?.area);
  }

  /** Opens whichever level the browser has kept. */
  async resume(): Promise<void> {
    const kept = await keptLevel();
    if (kept?.files) await this.reopen(kept.name, forAnyLevel(this.app.session.setUp));
  }

  /** Plays a set-up on the browser's copy of a level, or else says which file to drop. Resolves to whether it had one. */
  async reopen(name: string, setUp: SetUp): Promise<boolean> {
    const kept = await keptLevel();
    if (kept?.name === name) {
      this.awaited = { ...kept, files: undefined };
      if (kept.files && (await this.open(kept.files, {}, setUp))) return true;
      // A copy that fails, or is cancelled, must not hold up every visit.
      void keepLevel(this.awaited);
    }
    const { scenario, seed, settings } = setUp;
    this.app.session.restart({ scenario, seed, settings });
    // A plan's own card says so.
    if (scenario.kind !== 'planned')
      this.app.notices.warn(`This hunt was on ${name}, which is not in this browser. Drop it on the page to go on.`);
    return false;
  }

  /** Builds the level in use again, with some of its settings changed. */
  async rebuild(changes: Partial<LevelSettings>, setUp?: SetUp): Promise<boolean> {
    if (!this.own) return false;
    const { source, given, loaded } = this.own;
    // The browser refuses to read a file that has changed since it was chosen.
    Promise.all(source.originals.map((file) => file.slice(0, 1).arrayBuffer())).catch(() =>
      this.app.notices.warn(`${loaded.ground.level.name} has changed on disk. Open it again to see the new version.`),
    );
    return this.build(source, { ...given, ...changes }, setUp);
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
    return { name: ground.level.name, ...settings, offset, area: this.own.area };
  }

  /** The running hunt goes on until the new level is ready, and is untouched if it never is. */
  private async build(
    source: LevelSource,
    given: Partial<LevelSettings>,
    setUp?: SetUp,
    keptArea = 0,
  ): Promise<boolean> {
    const { notices } = this.app;
    this.building?.abort();
    const building = (this.building = new AbortController());
    const bar = el('progress', { 'aria-label': 'Building the navmesh' });
    const { name } = source.originals.find(isLevelFile) ?? source.originals[0];
    const cancel = button({ class: 'plain' }, () => building.abort(), 'Cancel');
    const card = el('div', { class: 'card building' }, el('span', {}, `Building ${name}…`), bar, cancel);
    notices.clear();
    notices.element.append(card);
    try {
      const { keepLevelFiles, loadLevelInWorker } = await import('../../level/files/load-level-in-worker.js');
      source.copies ??= await keepLevelFiles(source.originals);
      const onProgress = (share: number): void => void (bar.value = share);
      const loaded = await loadLevelInWorker(source.copies, given, onProgress, building.signal);
      const area = this.own?.source === source ? sameArea(this.own, loaded) : keptArea in loaded.areas ? keptArea : 0;
      if (area > 0) loaded.ground.destroy();
      const ground = area > 0 ? loaded.groundFor(area) : loaded.ground;
      this.moveTo(ground, { source, given, loaded, area }, carriedTo(ground, this.app.session));
      if (setUp) this.play(setUp);
      return true;
    } catch (error) {
      if (building.signal.aborted) return false;
      const { message } = error as Error;
      const notice = notices.warn(error instanceof LevelError ? message : `Cannot load ${name}: ${message}`);
      if (error instanceof LevelError && error.isMisfit) {
        const retry = (changes: Partial<LevelSettings>): void =>
          void this.build(source, { ...given, ...changes }, setUp);
        notice.firstElementChild?.append(retryButtons(retry));
      }
      return false;
    } finally {
      card.remove();
      if (this.building === building) {
        // Its signal's listeners hold the worker and the files, which would outlive the level.
        this.building = undefined;
        this.onSettled();
      }
    }
  }

  private moveTo(ground: Ground, own: OwnLevel | undefined, setUp = forAnyLevel(this.app.session.setUp)): void {
    const { session } = this.app;
    const [old, closed] = [session.ground, this.name];
    try {
      batch(() => (session.restart(setUp, ground), (this.inUse.value = own), (this.isChoosingArea.value = false)));
    } finally {
      const unused = session.ground === ground ? old : ground;
      if (unused !== this.countryside) unused.destroy();
    }
    this.awaited = undefined;
    if (own) void this.keep(own);
    else if (closed) void forgetLevel(closed);
  }

  private async keep({ source, given, area, loaded }: OwnLevel): Promise<void> {
    const { name } = loaded.ground.level;
    if (await keepLevel({ name, given, area, files: source.copies })) return;
    this.app.notices.tell(`The browser will not keep ${name}, so drop it again after a reload.`);
  }
}

/** A plan goes on to the level that it was made for. */
function carriedTo({ level }: Ground, { setUp, ground }: Session): SetUp {
  const { scenario, seed } = setUp;
  if (!scenario.own || scenario.puzzle) return forAnyLevel(setUp);
  if (isForAnotherLevel(scenario.own, level)) return { scenario: anyLevelScenario, seed, settings: {} };
  // One that names no scale has that of the level as it was.
  return {
    ...setUp,
    scenario: withPlan(scenario, { ...scenario.own, scale: scenario.own.scale ?? ground.level.scale }),
  };
}

/** A scenario's own settings make no sense without it; what the user has tuned is kept. */
function forAnyLevel(setUp: SetUp): SetUp {
  const { scenario, seed, settings = {} } = setUp;
  if (fitsAnyLevel(scenario)) return setUp;
  const tuned = Object.entries(settings).filter(([key, value]) => value !== Reflect.get(scenario.settings, key));
  return { scenario: anyLevelScenario, seed, settings: Object.fromEntries(tuned) };
}
