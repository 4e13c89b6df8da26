import type { Inset } from '../render/camera/lens.js';

type Box = Pick<DOMRect, 'left' | 'top' | 'right' | 'bottom'>;

/** How many times wider or taller than square is still of use; ground seen at a slant needs more width than height. */
const WIDEST = 4;
const TALLEST = 1.6;

/** The roomiest rectangle of a screen that none of the boxes reaches into, as its distances from the edges. */
export function freeArea(width: number, height: number, boxes: readonly Box[]): Inset {
  let best = { room: 0, inset: { top: 0, right: 0, bottom: 0, left: 0 } };
  for (const left of [0, ...boxes.map((box) => box.right)]) {
    for (const right of [width, ...boxes.map((box) => box.left)]) {
      const between = boxes.filter((box) => box.left < right && box.right > left);
      for (const top of [0, ...between.map((box) => box.bottom)]) {
        const bottom = Math.min(height, ...between.filter((box) => box.bottom > top).map((box) => box.top));
        const [across, down] = [Math.max(0, right - left), Math.max(0, bottom - top)];
        const room = Math.min(across, WIDEST * down) * Math.min(down, TALLEST * across) + (across * down) / 10;
        if (room > best.room) best = { room, inset: { top, right: width - right, bottom: height - bottom, left } };
      }
    }
  }
  return best.inset;
}
