import type { App } from '../app.js';
import { download, filePicker } from '../dom.js';
import { importSettings } from '../levels/import-settings.js';
import type { Levels } from '../levels/levels.js';
import { fromLink, toLink } from './link.js';
import { toSettingsFile } from './settings-file.js';
import { describeIgnored, type Opened } from './stored-set-up.js';

/** Milliseconds between rewrites of the address; Safari refuses more than a few a second. */
const ADDRESS_PAUSE = 350;

/** Keeps the address in step with the set-up, and reads and writes settings files. */
export class Sharing {
  private readonly picker = filePicker(
    { id: 'settings-file', accept: '.json' },
    ([file]) => void importSettings(this.app, this.levels, file),
  );
  private isResting = false;

  constructor(
    private readonly app: App,
    private readonly levels: Levels,
  ) {
    app.session.on(['settings'], () => this.writeAddress());
    addEventListener('hashchange', () => this.adopt(fromLink(location.hash), 'the link'));
  }

  async copyLink(): Promise<void> {
    const { session, notices } = this.app;
    const remark = this.levels.own ? ' It holds the settings, but not your level.' : '';
    try {
      await navigator.clipboard.writeText(new URL(toLink(session.setUp), location.href).href);
      notices.tell(`Link copied.${remark}`);
    } catch {
      notices.tell(`The browser would not copy it, but the address bar holds the same link.${remark}`);
    }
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

  private adopt({ setUp, ignored }: Opened, source: string): void {
    this.app.notices.clearWarnings();
    this.levels.play(setUp);
    if (ignored.length > 0) this.app.notices.warn(describeIgnored(source, ignored));
  }

  private writeAddress(): void {
    const link = toLink(this.app.session.setUp);
    if (this.isResting || link === location.hash) return;
    history.replaceState(null, '', link);
    this.isResting = true;
    setTimeout(() => {
      this.isResting = false;
      // An address that someone has changed meanwhile is about to be opened, and must not be overwritten.
      if (location.hash === link) this.writeAddress();
    }, ADDRESS_PAUSE);
  }
}
