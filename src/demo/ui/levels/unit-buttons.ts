import type { LevelSettings } from '../../level/files/level-settings.js';
import { units } from '../../level/files/units.js';
import { button, el } from '../dom.js';

type Choose = (changes: Partial<LevelSettings>) => void;

/** The usual units, each one click away. `onPoint` gets the scale of the one that is pointed at. */
export function unitButtons(
  choose: Choose,
  scaleInForce?: number,
  onPoint?: (scale: number | undefined) => void,
): HTMLElement {
  const buttons = units.map(({ name, label, scale }) =>
    button(
      { class: 'plain', title: `The file is in ${name}`, 'aria-pressed': String(scale === scaleInForce) },
      () => choose({ scale }),
      label,
    ),
  );
  for (const [index, element] of buttons.entries()) {
    for (const type of ['pointerenter', 'focus']) element.addEventListener(type, () => onPoint?.(units[index].scale));
    for (const type of ['pointerleave', 'blur']) element.addEventListener(type, () => onPoint?.(undefined));
  }
  return el('p', { class: 'choices', role: 'group', 'aria-label': "The file's unit" }, ...buttons);
}

/** For a file that was refused, and so has no panel of its own. */
export function retryButtons(choose: Choose): HTMLElement {
  const others: [label: string, changes: Partial<LevelSettings>][] = [
    ['10 m', { scale: 10 }],
    ['100 m', { scale: 100 }],
    ['Y up', { up: 'y' }],
    ['Z up', { up: 'z' }],
  ];
  const row = unitButtons(choose);
  row.prepend('Try again with');
  row.append(...others.map(([label, changes]) => button({ class: 'plain' }, () => choose(changes), label)));
  return row;
}
