import { routeShown, sceneShown } from '../../render/frame.js';
import { lastingLoss } from '../../sim/story/story.js';
import { minBy } from '../../sim/basics/space.js';
import type { Mark, WorldView } from '../../sim/view.js';
import type { App } from '../app.js';
import { el, fill, smallScreen } from '../dom.js';

const MOST_PINS = { large: 4, small: 2 };
/** Pixels from a spot up to the middle of its label, in order of preference. */
const LIFTS = [44, 90, -30, 120, -56, 150, -82];
/** Pixels round an animal's feet that hold its body. */
const ANIMAL = { side: 40, above: 70, below: 10 };
/** Square pixels of them that a label must uncover before it moves, so that it does not bob. */
const WORTH_A_MOVE = 400;
/** Seconds for which a label stays during the hunt; a loss stays until it is made good. */
const LIVE_FOR = 4;

/** At an ending, where the pack lost the trail and then the quarry's tricks, each said once. Before that, the pack's latest turn, or else the quarry's. */
function marksToPin({ story, score, time }: WorldView): Mark[] {
  const { marks } = story;
  if (score.phase !== 'ending') {
    const recent = marks.filter(
      (mark) => mark === lastingLoss(story) || (mark.notedAt > 0 && time - mark.notedAt < LIVE_FOR),
    );
    const latest = recent.findLast(({ kind }) => kind !== 'trick') ?? recent.at(-1);
    return latest ? [{ ...latest, text: latest.cause ?? latest.text }] : [];
  }
  return ['lost', 'trick']
    .flatMap((kind) => marks.filter((mark) => score.outcome && mark.kind === kind).toReversed())
    .filter(({ text }, at, all) => all.findIndex((other) => other.text === text) === at)
    .slice(0, smallScreen.value ? MOST_PINS.small : MOST_PINS.large);
}

/** Square pixels of `others` that a box covers. */
function covered(box: DOMRect, others: readonly DOMRect[]): number {
  let area = 0;
  for (const other of others) {
    const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
    const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
    area += Math.max(0, across) * Math.max(0, down);
  }
  return area;
}

/** Slides a label along one axis to lie between `from` and `to`, or as near as it can while it reaches its spot. */
const fitted = (start: number, size: number, spot: number, from: number, to: number): number =>
  Math.max(Math.min(spot, from), Math.min(start, Math.max(spot, to) - size));

/** Short labels that say why, where it happened. Each moves along its stem to clear the pack and the quarry. */
export function pins({ session, stage, view: { now }, frames }: App): HTMLElement {
  const element = el('div', { id: 'pins', 'aria-hidden': 'true' });
  let pinned: { mark: Mark; label: HTMLElement; width: number; height: number; lift?: number }[] = [];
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
        lift: pinned.find(({ mark }) => mark.kind === chosen[at].kind && mark.time === chosen[at].time)?.lift,
      }));
    });
  frames.subscribe(() => {
    const { view } = session;
    const shown = view.score.phase === 'ending' ? routeShown(view) ** 4 : 1;
    element.style.opacity = String(
      now.map || (now.noseOnly && view.score.phase !== 'ending') ? 0 : shown * sceneShown(view),
    );
    if (pinned.length === 0) return;
    const animals = [...view.hounds, ...view.animals.filter(({ scent }) => view.quarry.includes(scent))]
      .flatMap(({ position }) => stage.project(position) ?? [])
      .map(({ x, y }) => new DOMRect(x - ANIMAL.side, y - ANIMAL.above, 2 * ANIMAL.side, ANIMAL.above + ANIMAL.below));
    const taken = Array.from(document.querySelectorAll('#quarry-mark'), (mark) => mark.getBoundingClientRect());
    for (const pin of pinned) {
      const { mark, label, width, height } = pin;
      const at = stage.project(mark.position) ?? { x: -width, y: -height };
      const { inset } = now;
      const left = fitted(at.x - width / 2, width, at.x, inset.left + 4, innerWidth - inset.right - 4);
      const boxAt = (lift: number): DOMRect =>
        new DOMRect(
          left,
          fitted(at.y - lift - height / 2, height, at.y, inset.top, innerHeight - inset.bottom),
          width,
          height,
        );
      const costOf = (lift: number): number =>
        covered(boxAt(lift), taken) > 0
          ? Infinity
          : covered(boxAt(lift), animals) - (lift === pin.lift ? WORTH_A_MOVE : 0);
      pin.lift = minBy(LIFTS, costOf);
      const box = boxAt(pin.lift ?? 0);
      const isShown =
        pin.lift !== undefined &&
        at.x > 0 &&
        at.x < innerWidth &&
        at.y > inset.top &&
        at.y < innerHeight - inset.bottom &&
        mark.position.y <= now.cutHeight;
      if (isShown) taken.push(box);
      label.style.cssText = `translate:${box.x}px ${box.y}px;--spot-x:${at.x - box.x}px;--spot-y:${at.y - box.y}px;visibility:${isShown ? 'visible' : 'hidden'}`;
    }
  });
  return element;
}
