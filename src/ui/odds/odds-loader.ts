import type { App, Card } from '../app.js';
import { el } from '../dom.js';
import type { OddsCard } from './odds-card.js';

/** Holds the place of the odds' card, whose code is fetched when it is first asked for. */
export class OddsLoader implements Card {
  readonly element = el('div', { hidden: '' });
  private card: OddsCard | undefined;

  constructor(private readonly app: App) {}

  async toggle(onlyOpens?: boolean): Promise<void> {
    const code = await import('./odds-card.js').catch(() => undefined);
    if (!code) return void this.app.notices.warn('The odds failed to load. Check the connection and reload.');
    if (!this.card) this.element.replaceWith((this.card = new code.OddsCard(this.app)).element);
    this.card.toggle(onlyOpens);
  }

  refresh(): void {
    this.card?.refresh();
  }
}
