import { button, el } from './dom.js';

/** Milliseconds that a passing notice stays. */
const PASSING = 4500;
const MOST_SHOWN = 3;

/** Messages that block nothing. */
export class Notices {
  readonly element = el('div', { id: 'notices', 'aria-live': 'polite' });

  tell(text: string): HTMLElement {
    const notice = this.add(text, 'status');
    setTimeout(() => notice.remove(), PASSING);
    return notice;
  }

  /** Stays until it is dismissed, or the element is removed. */
  warn(text: string): HTMLElement {
    const notice = this.add(text, 'alert');
    notice.append(button({ class: 'close', 'aria-label': 'Dismiss' }, () => notice.remove(), '×'));
    return notice;
  }

  /** For when what they speak of is gone. */
  clear(): void {
    for (const notice of this.element.querySelectorAll('.notice')) notice.remove();
  }

  private add(text: string, role: string): HTMLElement {
    const shown = [...this.element.querySelectorAll('.notice')];
    const stale = shown.find((notice) => notice.firstChild?.textContent === text) ?? shown.at(-MOST_SHOWN);
    stale?.remove();
    return this.element.appendChild(el('div', { class: 'card notice', role }, el('span', {}, text)));
  }
}
