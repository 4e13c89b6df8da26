import { readNumber } from '../../level/read-number.js';
import type { Notices } from '../notices.js';

const BOXES = 'input[inputmode=decimal]';

/**
 * Half a typed number is no number. So every number box gets one `input` event, with a plain number, when the typing has
 * ended, and none if it ends with Escape, an empty box or something else.
 */
export function guardNumberBoxes(notices: Notices): void {
  let before = '';
  let isFinished = false;
  const on = <Type extends keyof WindowEventMap>(
    type: Type,
    act: (box: HTMLInputElement, event: WindowEventMap[Type]) => void,
  ): void =>
    addEventListener(
      type,
      (event) => event.target instanceof HTMLInputElement && event.target.matches(BOXES) && act(event.target, event),
      true,
    );
  on('focusin', (box) => (before = box.value));
  on('input', (_, event) => isFinished || event.stopPropagation());
  on('keydown', (box, { key }) => key === 'Escape' && ((box.value = before), box.blur()));
  on('change', (box) => {
    const value = readNumber(box.value);
    if (value === undefined && box.value.trim() !== '') notices.tell(`"${box.value}" is not a number.`);
    if (value === undefined || box.value === before) return void (box.value = before);
    [box.value, before, isFinished] = [String(value), String(value), true];
    box.dispatchEvent(new Event('input'));
    isFinished = false;
  });
}
