import { mapSigns } from '../../render/effects/map-signs.js';
import { mapOf, type MapSpot } from '../../sim/odds/chase-map.js';
import { huntsOf, type OddsPoint } from '../../sim/odds/odds.js';
import { button, el, setPressed, setText } from '../dom.js';

const MEANINGS = { lost: 'lost for good', caught: 'caught', regained: 'lost for a while' };

/** The map's legend, which counts its signs, and its choice between one value's chases and all. */
export class MapKey {
  readonly element: HTMLElement;
  private showsAll = false;
  private readonly all = button(
    { class: 'plain', title: 'Map the chases of every value together' },
    () => (this.showsAll = !this.showsAll),
    'All values',
  );
  private readonly entries = (Object.keys(MEANINGS) as MapSpot['kind'][]).map((kind) => ({ kind, words: el('span') }));

  constructor() {
    const items = this.entries.map(({ kind, words }) =>
      el('li', {}, el('i', { class: kind, style: `background:${mapSigns[kind].colour}` }), words),
    );
    this.element = el('div', { class: 'row key' }, el('ul', { 'aria-label': 'Key to the map' }, ...items), this.all);
  }

  /** Returns the spots that it counted. */
  show(points: readonly OddsPoint[], inHand: number): MapSpot[] {
    const spots = mapOf((this.showsAll ? points : [points[inHand]]).flatMap(huntsOf));
    for (const { kind, words } of this.entries) {
      const total = spots.reduce((sum, spot) => sum + (spot.kind === kind ? spot.count : 0), 0);
      setText(words, `${total} ${MEANINGS[kind]}`);
    }
    setPressed(this.all, this.showsAll);
    return spots;
  }
}
