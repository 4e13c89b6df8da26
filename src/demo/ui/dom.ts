import { effect, signal, type ReadonlySignal } from '@preact/signals-core';

type Child = Node | string | undefined | false;
type Attributes = Record<string, string | undefined>;

/** Strings become text nodes, so nothing that a user supplies is ever read as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  { style, ...attributes }: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(name, value);
  // A content security policy may forbid the attribute, but not this.
  if (style) element.style.cssText = style;
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== undefined && child !== false));
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', (event) => {
    // After a mouse click, Space should pause the hunt and not press this button again.
    if (event.detail > 0) element.blur();
    onClick();
  });
  return element;
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/** A line drawing from SVG path data in a 24-unit square. */
export const icon = (d: string): SVGElement =>
  svg('svg', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d }));

/** Leaves unchanged text alone, which spares layout and screen readers. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** These three keep an element in step with whatever signals their function reads, and return it. */
export function showing<E extends Element>(text: () => string, element: E): E {
  return (effect(() => setText(element, text())), element);
}

export function shownIf<E extends HTMLElement>(isShown: () => unknown, element: E): E {
  return (effect(() => void (element.hidden = !isShown())), element);
}

export function pressedIf<E extends Element>(isPressed: () => boolean, element: E): E {
  return (effect(() => element.setAttribute('aria-pressed', String(isPressed()))), element);
}

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A hidden file input, which can be given the same file twice. */
export function filePicker(attributes: Attributes, onPick: (files: File[]) => void): HTMLInputElement {
  const input = el('input', { type: 'file', hidden: '', ...attributes });
  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])];
    input.value = '';
    if (files.length > 0) onPick(files);
  });
  return document.body.appendChild(input);
}

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener('change', () => (matches.value = list.matches));
  return matches;
}

/** Too narrow or too low for the panel to stay open beside the hunt. Matches the style sheets. */
export const smallScreen = media('(max-width: 860px), (max-height: 480px)');
export const uprightPhone = media('(max-width: 700px) and (min-height: 481px)');
export const touchScreen = media('(pointer: coarse)');
export const reducedMotion = media('(prefers-reduced-motion: reduce)');
