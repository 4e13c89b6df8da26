import { scentColour } from '../../render/palette.js';
import { distance, nearest } from '../../sim/basics/space.js';
import { nameOf } from '../../sim/story/sentences.js';
import type { App } from '../app.js';
import { el, setText } from '../dom.js';

/** Points to a quarry that is out of the picture or under a card, from the edge, and says how far it is from the pack. */
export function quarryMark({ session, stage, view: { now }, frames, canvas }: App): HTMLElement {
  const [arrow, words] = [el('b', {}, '➤'), el('span')];
  const element = el('div', { id: 'quarry-mark', 'aria-hidden': 'true' }, arrow, words);
  frames.subscribe(() => {
    const { score, hounds, kind } = session.view;
    const { subject } = score;
    const hound = kind.hasChases && kind.steers !== 'quarry' && subject && nearest(hounds, subject.position);
    const at = hound && stage.project(subject.position);
    const isInView = at && document.elementFromPoint(at.x, at.y) === canvas;
    element.hidden = !hound || Boolean(isInView || now.noseOnly || now.map || now.framed);
    if (!hound || element.hidden) return;
    const edge = stage.lens.edgeTowards(subject.position);
    setText(words, `${nameOf(subject)} ${Math.round(distance(hound.position, subject.position))} m`);
    element.style.translate = `calc(${edge.x}px - 50%) calc(${edge.y}px - 50%)`;
    element.style.color = scentColour(subject.scent);
    arrow.style.rotate = `${edge.angle}rad`;
  });
  return element;
}
