import { signal } from '@preact/signals-core';

const writes = signal(0);

/** What this browser has kept. Where it forbids storage, nothing. An effect that reads it runs again after a write. */
export function remembered(key: string): string | undefined {
  void writes.value;
  try {
    return localStorage.getItem(`navscent.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`navscent.${key}`, value);
    writes.value = writes.peek() + 1;
  } catch {
    // The page works without it.
  }
}

/** The most escapes that the viewer has had in a puzzle. */
export const bestIn = (puzzle: string): number => Number(remembered(`best.${puzzle}`) ?? 0);
