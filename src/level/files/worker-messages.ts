import type { BuiltLevel } from './built-level.js';
import type { LevelSettings } from './level-settings.js';

export interface WorkerRequest {
  readonly files: readonly File[];
  readonly settings: Partial<LevelSettings>;
}

export type WorkerReply =
  | { readonly type: 'progress'; readonly share: number }
  | { readonly type: 'built'; readonly built: BuiltLevel }
  | { readonly type: 'refused'; readonly reason: string; readonly isMisfit: boolean };
