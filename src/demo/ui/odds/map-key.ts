import { signal } from '@preact/signals-core';
import { mapSigns } from '../../render/effects/map-signs.js';
import { mapOf, type MapSpot } from '../../sim/trials/chase-map.js';
import { huntsOf, type OddsPoint } from '../../sim/trials/odds.js';
import { button, el, pressedIf, setText } from '../dom.js';
import type { Words } from './odds-words.js';

/** The map's legend, which counts its signs, and its choice between one value's chases and all. */
export class MapKey {
  readonly element: HTMLElement;
  private readonly showsAll = signal(false);
  private readonly all = button(
    { class: 'plain', title: 'Map the chases of every value together' },
    () => (this.showsAll.value = !this.showsAll.value),
    'All values',
  );
  private readonly entries = (Object.keys(mapSigns) as MapSpot['kind'][])
    .toReversed()
    .map((kind) => ({ kind, words: el('span') }));

  constructor() {
    const items = this.entries.map(({ kind, words }) =>
      el('li', {}, el('i', { class: kind, style: `background:${mapSigns[kind].colour}` }), words),
    );
    this.element = el(
      'div',
      { class: 'row key' },
      el('ul', { 'aria-label': 'Key to the map' }, ...items),
      pressedIf(() => this.showsAll.value, this.all),
    );
  }

  /** Returns the spots that it counted. */
  show(points: readonly OddsPoint[], selected: number, { won }: Words): MapSpot[] {
    const meanings = { lost: 'lost for good', caught: won, unfound: 'never found', regained: 'lost for a while' };
    const spots = mapOf((this.showsAll.value ? points : [points[selected]]).flatMap(huntsOf));
    for (const { kind, words } of this.entries) {
      const total = spots.reduce((sum, spot) => sum + (spot.kind === kind ? spot.count : 0), 0);
      setText(words, `${total} ${meanings[kind]}`);
    }
    return spots;
  }
}
