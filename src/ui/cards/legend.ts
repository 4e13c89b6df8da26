import { rampGradient, rampPosition, scentColour } from '../../render/palette.js';
import type { WorldView } from '../../sim/view.js';
import type { App, Card } from '../app.js';
import { button, el, fill, setPressed } from '../dom.js';

const TICKS = [0.1, 1];
/** Below this, what hounds leave is too faint to be worth showing alone. */
const FAINT = 0.3;
const kindOf = (scent: string): string => scent.split(' ')[0];

export function visibleScents({ animals, sources, settings }: WorldView): string[] {
  const leavers = animals.filter(({ species }) => species !== 'hound' || settings.houndStrength >= FAINT);
  return [...new Set([...leavers, ...sources].map(({ scent }) => scent))];
}

/** The scents' colours, the logarithmic ramp and the look of masked ground. A click on a scent shows it alone. */
export class Legend implements Card {
  readonly element: HTMLElement;
  private readonly chips = el('div', { class: 'chips' });
  private readonly ramp = el('div', { class: 'ramp' });
  /** The kind chosen here, and the list that the stage was given for it. */
  private only: { kind: string; scents: readonly string[] } | undefined;
  private kinds = '';

  constructor(private readonly app: App) {
    const ticks = TICKS.map((strength) =>
      el('span', { style: `left:${rampPosition(strength) * 100}%` }, String(strength)),
    );
    this.element = el(
      'section',
      { id: 'legend', class: 'card', 'aria-label': 'Legend' },
      this.chips,
      el(
        'div',
        { class: 'row' },
        el(
          'div',
          { class: 'scale', title: 'Scent strength, on a logarithmic scale' },
          this.ramp,
          el('span', { class: 'first' }, 'strength'),
          ...ticks,
        ),
        el(
          'div',
          { class: 'scale masked', title: 'A scent lies here under a much stronger one' },
          el('div', { class: 'ramp' }),
          el('span', { class: 'first' }, 'masked'),
        ),
      ),
    );
    app.session.on(['scenario'], () => (app.stage.view.shownScents = undefined));
  }

  refresh(): void {
    const { view } = this.app.stage;
    const scents = visibleScents(this.app.session.view);
    // The panel can choose a scent too.
    if (this.only && view.shownScents !== this.only.scents) this.only = undefined;
    if (this.only) {
      const { kind } = this.only;
      view.shownScents = this.only.scents = scents.filter((scent) => kindOf(scent) === kind);
    }
    if (view.shownScents?.every((scent) => !scents.includes(scent))) {
      view.shownScents = this.only = undefined;
      this.app.notices.tell('That scent is gone, so all are shown again.');
    }
    const kinds = [...new Set(scents.map(kindOf))].sort();
    if (kinds.join() !== this.kinds) fill(this.chips, ...kinds.map((kind) => this.chip(kind)));
    this.kinds = kinds.join();
    for (const chip of this.chips.children) setPressed(chip, chip.textContent === this.only?.kind);
    this.ramp.style.backgroundImage = rampGradient(view.shownScents?.[0] ?? 'fox');
  }

  private chip(kind: string): HTMLElement {
    const choose = (): void => {
      this.only = this.only?.kind === kind ? undefined : { kind, scents: [] };
      this.app.stage.view.shownScents = this.only?.scents;
      this.refresh();
    };
    return button({ title: `Show only ${kind} scent, or all again` }, choose, swatch(kind), kind);
  }
}

export function swatch(scent: string): HTMLElement {
  return el('i', { class: 'swatch', style: `background:${scentColour(scent)}` });
}
