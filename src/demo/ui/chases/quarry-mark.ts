import { scentColour } from '../../render/palette.js';
import { distance, nearest } from '../../sim/basics/space.js';
import { nameOf } from '../../sim/story/sentences.js';
import type { App } from '../app.js';
import { el, setText } from '../dom.js';

/** Points to a quarry that is out of the picture, from its edge, and says how far it is from the pack. */
export function quarryMark({ session, stage, view: { now }, frames }: App): HTMLElement {
  const [arrow, words] = [el('b', {}, '➤'), el('span')];
  const element = el('div', { id: 'quarry-mark', 'aria-hidden': 'true' }, arrow, words);
  frames.subscribe(() => {
    const { score, hounds, kind } = session.view;
    const { subject } = score;
    const hound = kind.hasChases && subject && nearest(hounds, subject.position);
    const edge = hound && !now.noseOnly && !now.map && !now.framed && stage.edgeTowards(subject.position);
    element.hidden = !edge;
    if (!edge) return;
    setText(words, `${nameOf(subject)} ${Math.round(distance(hound.position, subject.position))} m`);
    element.style.translate = `calc(${edge.x}px - 50%) calc(${edge.y}px - 50%)`;
    element.style.color = scentColour(subject.scent);
    arrow.style.rotate = `${edge.angle}rad`;
  });
  return element;
}
