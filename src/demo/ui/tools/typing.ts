import { fromText } from '../../sim/settings/settings.js';
import type { Notices } from '../notices.js';

const BOXES = 'input[inputmode=decimal]';

/** Much of the world writes 0,1 for a tenth, and the rest 1,000 for a thousand. No setting takes 1.000 to three places. */
export function readNumber(typed: string): number | undefined {
  const text = typed.replaceAll(/\s/g, '');
  const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  const value = fromText(isGrouped ? text.replaceAll(',', '') : text.replace(',', '.'));
  return typeof value === 'number' ? value : undefined;
}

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
