import { batch, effect, untracked } from '@preact/signals-core';
import { STEP, stepsIn } from '../sim/basics/clock.js';
import type { Stamped } from '../sim/plans/command.js';
import { fromLink, toChaseLink, toLink, type Moment, type OpenedLink } from '../stored/link.js';
import { toSettingsFile } from '../stored/settings-file.js';
import { describeIgnored } from '../stored/stored-set-up.js';
import type { App } from './app.js';
import { button, download, filePicker } from './dom.js';
import { importSettings } from './levels/import-settings.js';
import type { Levels } from './levels/levels.js';

const DIFFERS =
  'This chase plays out differently here than where the link was made. The link may have been cut short, or be from another release, browser or level.';
/** Milliseconds between rewrites of the address; Safari refuses more than a few a second. */
const ADDRESS_PAUSE = 350;
/** Characters beyond which chat apps cut a link. */
const CHAT_LINK = 2000;

/** Keeps the address in step with the set-up, and reads and writes settings files. */
export class Sharing {
  private readonly picker = filePicker(
    { id: 'settings-file', accept: '.json' },
    ([file]) => void importSettings(this.app, this.levels, file),
  );
  private isResting = false;
  /** The chase whose link was opened or copied. While it lasts the address holds it, so that a reload keeps it. */
  private shared: { chases: number; commands: readonly Stamped[] } | undefined;

  constructor(
    private readonly app: App,
    private readonly levels: Levels,
  ) {
    const { session } = app;
    if (fromLink(location.hash).moment) this.holdChase();
    const parts = [
      session.chases,
      session.watch(() => toLink(session.setUp)),
      session.watch(() => session.chase.commands),
    ];
    effect(() => (parts.forEach((part) => void part.value), untracked(() => this.writeAddress())));
    addEventListener('hashchange', () => this.adopt(fromLink(location.hash), 'the link'));
  }

  /** The whole address of the present chase, and what it has no room for. */
  link(): { link: string; leftOut?: string } {
    const { chase, setUp, view, progress } = this.app.session;
    // Stepped by hand, a world can run on past its end, where a replay stops.
    const isPastEnd = progress.steps > stepsIn(view.score.overAt);
    const moment = { step: stepsIn(view.time), end: isPastEnd ? undefined : progress };
    const made =
      view.kind.hasChases && !this.app.playback.isEditing.value ? toChaseLink(chase, moment) : { link: toLink(setUp) };
    return { ...made, link: new URL(made.link, location.href).href };
  }

  async copyLink(): Promise<void> {
    const { link, leftOut } = this.link();
    const lacks = [leftOut, this.levels.own && 'your level'].filter(Boolean).join(', and ');
    const remark = lacks && ` It leaves out ${lacks}.`;
    if (!this.app.session.detour.value) {
      history.replaceState(null, '', link);
      this.holdChase();
    }
    if (link.length > CHAT_LINK) {
      const notice = this.app.notices.warn(
        `This link has ${link.length.toLocaleString('en')} characters, and chat apps cut those over 2,000.`,
      );
      // A file holds a plan, but not what was done in a chase.
      if (this.app.session.view.scenario.own)
        notice.firstElementChild?.after(button({ class: 'plain' }, () => this.export(), 'Save the file'));
    }
    try {
      await navigator.clipboard.writeText(link);
      this.app.notices.tell(`Link copied.${remark}`);
    } catch {
      this.app.notices.tell(`The browser would not copy it, but the address bar holds the link.${remark}`);
    }
  }

  /** Plays a link's chase as far as its maker did, to see that it comes out the same, and pauses at its moment. */
  async goTo(moment: Moment | undefined): Promise<void> {
    const { session, playback, notices } = this.app;
    if (!moment) return;
    playback.isEditing.value = false;
    const { step, end } = moment;
    playback.paused.value = step * STEP > session.view.time;
    if (end && !(await session.seek(end.steps * STEP))) return;
    if (end && (session.progress.hash !== end.hash || session.progress.steps !== end.steps)) notices.warn(DIFFERS);
    if ((await session.seek(step * STEP)) && playback.paused.value)
      notices.tell('Paused at the moment that was shared. Play on, or drag the timeline.');
  }

  export(): void {
    const text = toSettingsFile(this.app.session.setUp, this.levels.describe());
    download('navscent-settings.json', text, 'application/json');
  }

  pickFile(): void {
    this.picker.click();
  }

  /** Opens a level, a settings file, or the two together. */
  async takeFiles(files: readonly File[]): Promise<void> {
    const json = files.filter(({ name }) => /\.json$/i.test(name));
    const settingsFile = json.find(({ name }) => /settings/i.test(name)) ?? json.at(0);
    const levelFiles = files.filter((file) => !json.includes(file));
    if (settingsFile) await importSettings(this.app, this.levels, settingsFile, levelFiles);
    else await this.levels.open(levelFiles);
  }

  private adopt({ setUp, ignored, moment }: OpenedLink, source: string): void {
    this.app.notices.clear();
    batch(() => (this.levels.play(setUp), moment && this.holdChase()));
    if (ignored.length > 0) this.app.notices.warn(describeIgnored(source, ignored));
    void this.goTo(moment);
  }

  private holdChase(): void {
    const { chases, chase } = this.app.session;
    this.shared = { chases: chases.value, commands: chase.commands };
  }

  private get address(): string {
    const { chases, chase, setUp } = this.app.session;
    if (this.shared?.chases !== chases.value) return toLink(setUp);
    return this.shared.commands === chase.commands ? location.hash : new URL(this.link().link).hash;
  }

  private writeAddress(): void {
    const link = this.address;
    if (this.isResting || link === location.hash) return;
    history.replaceState(null, '', link);
    if (this.shared?.chases === this.app.session.chases.value) this.holdChase();
    this.isResting = true;
    setTimeout(() => {
      this.isResting = false;
      // An address that someone has changed meanwhile is about to be opened, and must not be overwritten.
      if (location.hash === link) this.writeAddress();
    }, ADDRESS_PAUSE);
  }
}
