import type { Inset } from '../render/camera/lens.js';
import { smallScreen, uprightPhone } from './dom.js';
import type { ViewState } from './view-state.js';

/** The share of the screen's height from which the cards down a side are kept clear of. Smaller ones cover only corners. */
const TALL = { large: 0.5, small: 0.25 };

const boxesOf = (cards: string): DOMRect[] =>
  Array.from(document.querySelectorAll(cards), (card) => card.getBoundingClientRect()).filter(
    ({ height }) => height > 0,
  );

/** How far the dock reaches into the screen from each edge. Notices soon pass, and do not count. */
function measure(isMap: boolean): Inset {
  const above = (cards: string): number => innerHeight - Math.min(innerHeight, ...boxesOf(cards).map(({ top }) => top));
  const low = `#bar, #readout, #compass, :is(#outcome, #verdict, #detour) .card${smallScreen.value ? ', #hint' : ''}`;
  if (uprightPhone.value) {
    const top = Math.max(0, ...boxesOf('header, #panel').map(({ bottom }) => bottom));
    return { top, right: 0, bottom: above(`${low}, #cards, #player-controls > *`), left: 0 };
  }
  const [left, right] = [boxesOf('header, #cards'), boxesOf('#panel:has(> :not(.lil-closed))')];
  const isTall =
    left.reduce((sum, { height }) => sum + height, 0) > TALL[smallScreen.value ? 'small' : 'large'] * innerHeight;
  return {
    top: 0,
    right: innerWidth - (right.at(0)?.left ?? innerWidth),
    bottom: above(low),
    left: isMap || isTall ? Math.max(0, ...left.map((box) => box.right)) : 0,
  };
}

/** What the cards were like when they were last measured for the editor. */
let measuredFor = '';

/** Tells the camera which part of the screen the cards leave to the hunt. */
export function keepClearOfCards(view: ViewState): void {
  const { framed, camera, map } = view.now;
  // The ground must hold still under a pen, though the editor's words change.
  const layout = JSON.stringify([
    innerWidth,
    innerHeight,
    framed,
    boxesOf('#dock .card:not(.notice)').length,
    boxesOf('#panel'),
  ]);
  if (framed && layout === measuredFor) return;
  measuredFor = layout;
  view.show({ inset: measure(camera === 'top' || map !== undefined) });
}
