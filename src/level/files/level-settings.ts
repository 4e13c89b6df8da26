import { defaultBuildSettings, resolveBuildSettings, type BuildSettings } from '../build-settings.js';

export type UpAxis = 'y' | 'z';

export interface LevelSettings extends BuildSettings {
  /** Metres per unit of the file. */
  readonly scale: number | 'auto';
  readonly up: UpAxis | 'auto';
  /** Whether the file is a navmesh already. */
  readonly baked: boolean | 'auto';
}

/** The settings that a level was built with, each guess filled in. */
export type SettingsInForce = { readonly [Key in keyof LevelSettings]: Exclude<LevelSettings[Key], 'auto'> };

/** The step is high because game maps count on a player who can jump. */
export const defaultLevelSettings: LevelSettings = {
  ...defaultBuildSettings,
  agentStep: 0.8,
  scale: 'auto',
  up: 'auto',
  baked: 'auto',
};

/** Fills in the defaults, and throws a RangeError that names any value out of range. */
export function resolveLevelSettings(given: Partial<LevelSettings>): LevelSettings {
  const { scale = 'auto', up = 'auto', baked = 'auto' } = given;
  if (scale !== 'auto' && !(Number.isFinite(scale) && scale > 0)) {
    throw new RangeError(`scale must be a number above 0, not ${scale}`);
  }
  if (!['auto', 'y', 'z'].includes(up)) throw new RangeError(`the up axis must be y or z, not ${up}`);
  if (!['auto', true, false].includes(baked)) throw new RangeError(`baked must be true or false, not ${baked}`);
  return { ...resolveBuildSettings(given, defaultLevelSettings), scale, up, baked };
}
