import { routeShown, sceneShown } from '../../render/frame.js';
import type { Mark } from '../../sim/view.js';
import type { App } from '../app.js';
import { el, fill, smallScreen } from '../dom.js';

const MOST_PINS = { large: 6, small: 3 };

/** Labels on the quarry's route while an ending shows it: where the pack lost it first, and then its tricks. */
export function pins({ session, stage, view: { now }, frames }: App): HTMLElement {
  const element = el('div', { id: 'pins', 'aria-hidden': 'true' });
  let pinned: { mark: Mark; label: HTMLElement; width: number; height: number }[] = [];
  const ended = session.watch(() => session.view.score.phase === 'ending' && session.view.score.outcome);
  ended.subscribe((outcome) => {
    const chosen = ['lost', 'trick']
      .flatMap((kind) => session.view.story.marks.filter((mark) => outcome && mark.kind === kind).toReversed())
      .slice(0, smallScreen.value ? MOST_PINS.small : MOST_PINS.large);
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
    element.style.opacity = String(routeShown(session.view) ** 4 * sceneShown(session.view));
    const taken: DOMRect[] = [];
    for (const { mark, label, width, height } of pinned) {
      const at = stage.project(mark.position) ?? { x: -width, y: -height };
      const { inset } = now;
      const left = Math.max(
        Math.min(at.x, inset.left + 4),
        Math.min(at.x - width / 2, Math.max(at.x, innerWidth - inset.right - 4) - width),
      );
      const box = new DOMRect(left, Math.max(at.y - height - 12, Math.min(at.y, inset.top)), width, height);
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
