import { routeShown, sceneShown } from '../../render/frame.js';
import { lastingLoss } from '../../sim/chases/story.js';
import type { Mark, WorldView } from '../../sim/view.js';
import type { App } from '../app.js';
import { el, fill, smallScreen } from '../dom.js';

const MOST_PINS = { large: 6, small: 3, live: 3 };
/** Pixels, as in the style sheet: enough to clear the animal that a label is about. */
const STEM = 30;
/** Seconds for which a label stays during the hunt; a loss stays until it is made good. */
const LIVE_FOR = 4;

/** At an ending, where the pack lost the trail and then the quarry's tricks. Before that, whatever has just happened. */
function marksToPin({ story, score, time }: WorldView): Mark[] {
  const { marks } = story;
  if (score.phase !== 'ending') {
    const recent = marks.filter(
      (mark) => mark === lastingLoss(story) || (mark.notedAt > 0 && time - mark.notedAt < LIVE_FOR),
    );
    return recent
      .slice(-MOST_PINS.live)
      .toReversed()
      .map((mark) => ({ ...mark, text: mark.cause ?? mark.text }));
  }
  return ['lost', 'trick']
    .flatMap((kind) => marks.filter((mark) => score.outcome && mark.kind === kind).toReversed())
    .slice(0, smallScreen.value ? MOST_PINS.small : MOST_PINS.large);
}

/** Short labels that say why, where it happened. */
export function pins({ session, stage, view: { now }, frames }: App): HTMLElement {
  const element = el('div', { id: 'pins', 'aria-hidden': 'true' });
  let pinned: { mark: Mark; label: HTMLElement; width: number; height: number }[] = [];
  session
    .watch(() => JSON.stringify(marksToPin(session.view)))
    .subscribe(() => {
      const chosen = marksToPin(session.view);
      const labels = chosen.map(({ kind, text }) => el('span', { class: kind }, text));
      // The first lies on top, so that no stem crosses it.
      fill(element, ...labels.toReversed());
      pinned = labels.map((label, at) => ({
        mark: chosen[at],
        label,
        width: label.offsetWidth,
        height: label.offsetHeight,
      }));
    });
  frames.subscribe(() => {
    const { view } = session;
    const shown = view.score.phase === 'ending' ? routeShown(view) ** 4 : 1;
    element.style.opacity = String(now.map ? 0 : shown * sceneShown(view));
    const taken: DOMRect[] = [];
    for (const { mark, label, width, height } of pinned) {
      const at = stage.project(mark.position) ?? { x: -width, y: -height };
      const { inset } = now;
      const left = Math.max(
        Math.min(at.x, inset.left + 4),
        Math.min(at.x - width / 2, Math.max(at.x, innerWidth - inset.right - 4) - width),
      );
      const box = new DOMRect(left, Math.max(at.y - height - STEM, Math.min(at.y, inset.top)), width, height);
      const isCovered = taken.some(
        (other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom,
      );
      const isShown = !isCovered && at.x > 0 && at.x < innerWidth && mark.position.y <= now.cutHeight;
      if (isShown) taken.push(box);
      label.style.cssText = `translate:${box.x}px ${box.y}px;--stem:${at.x - left}px;visibility:${isShown ? 'visible' : 'hidden'}`;
    }
  });
  return element;
}
