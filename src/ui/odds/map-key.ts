import { mapSigns } from '../../render/effects/map-signs.js';
import { mapOf, type MapSpot } from '../../sim/odds/chase-map.js';
import { huntsOf, type OddsPoint } from '../../sim/odds/odds.js';
import { button, el, setPressed, setText } from '../dom.js';
import type { Words } from './odds-words.js';

const KINDS: readonly MapSpot['kind'][] = ['lost', 'caught', 'regained'];

/** The map's legend, which counts its signs, and its choice between one value's chases and all. */
export class MapKey {
  readonly element: HTMLElement;
  private showsAll = false;
  private readonly all = button(
    { class: 'plain', title: 'Map the chases of every value together' },
    () => (this.showsAll = !this.showsAll),
    'All values',
  );
  private readonly entries = KINDS.map((kind) => ({ kind, words: el('span') }));

  constructor() {
    const items = this.entries.map(({ kind, words }) =>
      el('li', {}, el('i', { class: kind, style: `background:${mapSigns[kind].colour}` }), words),
    );
    this.element = el('div', { class: 'row key' }, el('ul', { 'aria-label': 'Key to the map' }, ...items), this.all);
  }

  /** Returns the spots that it counted. */
  show(points: readonly OddsPoint[], inHand: number, { won }: Words): MapSpot[] {
    const meanings = { lost: 'lost for good', caught: won, regained: 'lost for a while' };
    const spots = mapOf((this.showsAll ? points : [points[inHand]]).flatMap(huntsOf));
    for (const { kind, words } of this.entries) {
      const total = spots.reduce((sum, spot) => sum + (spot.kind === kind ? spot.count : 0), 0);
      setText(words, `${total} ${meanings[kind]}`);
    }
    setPressed(this.all, this.showsAll);
    return spots;
  }
}
