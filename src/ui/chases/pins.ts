import { routeShown, sceneShown } from '../../render/frame.js';
import type { Mark } from '../../sim/view.js';
import type { App } from '../app.js';
import { el, fill, smallScreen } from '../dom.js';

const MOST_PINS = { large: 6, small: 3 };

/** Labels on the quarry's route while an ending shows it: where the pack lost it first, and then its tricks. */
export class Pins {
  readonly element = el('div', { id: 'pins', 'aria-hidden': 'true' });
  private pins: { mark: Mark; label: HTMLElement; width: number; height: number }[] = [];
  private shown: unknown;

  constructor(private readonly app: App) {}

  /** Call after each frame is drawn, so that they keep their places as the camera moves. */
  place(): void {
    const { session, stage } = this.app;
    const { view } = session;
    const outcome = view.score.phase === 'ending' ? view.score.outcome : undefined;
    if (outcome !== this.shown) this.write(outcome ? view.story.marks : []);
    this.shown = outcome;
    this.element.style.opacity = String(routeShown(view) ** 4 * sceneShown(view));
    const taken: DOMRect[] = [];
    for (const { mark, label, width, height } of this.pins) {
      const at = stage.project(mark.position) ?? { x: -width, y: -height };
      const { inset } = stage.view;
      const left = Math.max(
        Math.min(at.x, inset.left + 4),
        Math.min(at.x - width / 2, Math.max(at.x, innerWidth - inset.right - 4) - width),
      );
      const box = new DOMRect(left, Math.max(at.y - height - 12, Math.min(at.y, inset.top)), width, height);
      const isCovered = taken.some(
        (other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom,
      );
      const isShown = !isCovered && at.x > 0 && at.x < innerWidth && mark.position.y <= stage.view.cutHeight;
      if (isShown) taken.push(box);
      label.style.cssText = `translate:${box.x}px ${box.y}px;--stem:${at.x - left}px;visibility:${isShown ? 'visible' : 'hidden'}`;
    }
  }

  private write(marks: readonly Mark[]): void {
    const chosen = ['lost', 'trick']
      .flatMap((kind) => marks.filter((mark) => mark.kind === kind).toReversed())
      .slice(0, smallScreen.matches ? MOST_PINS.small : MOST_PINS.large);
    const labels = chosen.map(({ kind, text }) => el('span', { class: kind }, text));
    // The first lies on top, so that no stem crosses it.
    fill(this.element, ...labels.toReversed());
    this.pins = labels.map((label, index) => {
      return { mark: chosen[index], label, width: label.offsetWidth, height: label.offsetHeight };
    });
  }
}
