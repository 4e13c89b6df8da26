import { batch, effect, untracked } from '@preact/signals-core';
import { STEP, stepsIn } from '../sim/basics/clock.js';
import type { Stamped } from '../sim/plans/command.js';
import { fromLink, toChaseLink, toLink, type Moment } from '../stored/link.js';
import { toSettingsFile } from '../stored/settings-file.js';
import { describeIgnored } from '../stored/stored-set-up.js';
import type { App } from './app.js';
import { button, download, el, filePicker } from './dom.js';
import { importSettings } from './levels/import-settings.js';
import type { Levels } from './levels/levels.js';

const DIFFERS =
  'This chase plays out differently here than where the link was made. The link may have been cut short, or be from another release, browser or level.';
/** Milliseconds between rewrites of the address, after the first few. Safari throws after 100 in 30 s. */
const REWRITES = { pause: 400, atOnce: 5 };
/** Characters beyond which chat apps cut a link. */
const CHAT_LINK = 2000;

/** Keeps the address in step with the set-up, and reads and writes settings files. */
export class Sharing {
  private readonly picker = filePicker(
    { id: 'settings-file', accept: '.json' },
    ([file]) => void importSettings(this.app, this.levels, file),
  );
  /** When the address may next be rewritten, and the rewrite that waits for that. */
  private freeAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The chase whose link was opened or copied. While it lasts the address holds it, so that a reload keeps it. */
  private shared: { chases: number; commands: readonly Stamped[]; hash: string } | undefined;

  constructor(
    private readonly app: App,
    private readonly levels: Levels,
    opensOnChase: boolean,
  ) {
    const { session } = app;
    if (opensOnChase) this.holdChase(location.hash);
    const parts = [
      session.chases,
      session.watch(() => toLink(session.setUp)),
      session.watch(() => session.chase.commands),
    ];
    effect(() => (parts.forEach((part) => void part.value), untracked(() => this.writeAddress())));
    addEventListener('hashchange', () => void this.adopt(location.hash));
  }

  /** The whole address of the present chase, and what it has no room for. */
  link(): { link: string; leftOut?: string } {
    const { chase, setUp, view, progress } = this.app.session;
    // Stepped by hand, a world can run on past its end, where a replay stops.
    const isPastEnd = progress.steps > stepsIn(view.score.overAt);
    const moment = { step: stepsIn(view.time), end: isPastEnd ? undefined : progress };
    const isChase = view.kind.hasChases && !this.app.playback.isEditing.value;
    const made = isChase ? toChaseLink(chase, moment, this.levels.name) : { link: toLink(setUp, this.levels.name) };
    return { ...made, link: new URL(made.link, location.href).href };
  }

  async copyLink(): Promise<void> {
    const { link, leftOut } = this.link();
    const lacks = [leftOut, this.levels.own && 'your level'].filter(Boolean).join(', and ');
    const remark = lacks && ` It leaves out ${lacks}.`;
    if (!this.app.session.detour.value) {
      this.holdChase(new URL(link).hash);
      this.writeAddress();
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
      // In another site's frame the address bar does not hold it either.
      const box = el('input', { type: 'text', readonly: '', 'aria-label': 'The link', value: link });
      this.app.notices
        .warn(`The browser would not copy the link, so copy it from here.${remark}`)
        .firstElementChild?.append(box);
      box.addEventListener('focus', () => box.select());
      box.focus();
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

  private async adopt(hash: string): Promise<void> {
    const [{ notices }, { levels }] = [this.app, this];
    const { setUp, ignored, moment, level } = fromLink(hash);
    notices.clear();
    const hasItsLevel = level === undefined || levels.own !== undefined || (await levels.reopen(level, setUp));
    if (hasItsLevel) batch(() => (levels.play(setUp), moment && this.holdChase(hash)));
    if (ignored.length > 0) notices.warn(describeIgnored('the link', ignored));
    if (hasItsLevel) await this.goTo(moment);
  }

  private holdChase(hash: string): void {
    const { chases, chase } = this.app.session;
    this.shared = { chases: chases.value, commands: chase.commands, hash };
  }

  private currentAddress(): string {
    const { chases, chase, setUp } = this.app.session;
    if (this.shared?.chases !== chases.value) return toLink(setUp, this.levels.name);
    if (this.shared.commands !== chase.commands) this.holdChase(new URL(this.link().link).hash);
    return this.shared.hash;
  }

  private writeAddress(): void {
    const [now, before] = [performance.now(), location.hash];
    clearTimeout(this.timer);
    if (now < this.freeAt) {
      // An address that someone has changed meanwhile is about to be opened, and must not be overwritten.
      this.timer = setTimeout(() => location.hash === before && this.writeAddress(), this.freeAt - now);
      return;
    }
    const address = this.currentAddress();
    if (address === before) return;
    history.replaceState(null, '', address);
    this.freeAt = Math.max(this.freeAt, now - REWRITES.atOnce * REWRITES.pause) + REWRITES.pause;
  }
}
