// The browser keeps one level, the last that was in use.
import { createStore, del, get, set } from 'idb-keyval';
import type { LevelSettings } from '../../level/files/level-settings.js';
import { VERSION } from '../../stored/migrate.js';

export interface KeptLevel {
  readonly name: string;
  readonly given: Partial<LevelSettings>;
  readonly area: number;
  /** Missing if the browser had no room for them, or they would not build again. */
  readonly files?: readonly File[];
}

const KEY = 'last';
const store = createStore('navscent', 'levels');

export async function keptLevel(): Promise<KeptLevel | undefined> {
  try {
    return await get(KEY, store);
  } catch {
    return undefined;
  }
}

/** Resolves to whether its files are kept. Without room for them, its settings still are. */
export async function keepLevel(level: KeptLevel): Promise<boolean> {
  try {
    await set(KEY, { version: VERSION, ...level }, store);
    return level.files !== undefined;
  } catch {
    return level.files !== undefined && keepLevel({ ...level, files: undefined });
  }
}

/** Another tab may have kept another level since, which stays. */
export async function forgetLevel(name: string): Promise<void> {
  if ((await keptLevel())?.name === name) await del(KEY, store);
}
