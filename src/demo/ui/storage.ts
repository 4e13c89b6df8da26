import { signal } from '@preact/signals-core';

/** What has been stored during this visit. Where the browser refuses storage, it is all that there is. */
const written = signal<Readonly<Record<string, string>>>({});

/** An effect that reads it runs again after a write. */
export function remembered(key: string): string | undefined {
  try {
    return written.value[key] ?? localStorage.getItem(`navscent.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  written.value = { ...written.peek(), [key]: value };
  try {
    localStorage.setItem(`navscent.${key}`, value);
  } catch {
    // The page works without it.
  }
}

/** The most escapes that the viewer has had in a puzzle. */
export const bestIn = (puzzle: string): number => Number(remembered(`best.${puzzle}`) ?? 0);
