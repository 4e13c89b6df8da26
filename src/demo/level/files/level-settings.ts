import { defaultBuildSettings, resolveBuildSettings, type BuildSettings } from '../build-settings.js';
import { readNumber } from '../read-number.js';

export type UpAxis = 'y' | 'z';

export const surfaceKinds = ['grass', 'stone', 'water'] as const;
export type SurfaceKind = (typeof surfaceKinds)[number];

/** Objects or materials to leave out, those to keep all the same, and the materials of each surface. */
export const nameLists = ['leaveOut', 'keep', ...surfaceKinds] as const;
/** In a name, `*` stands for any text. */
export type NameChoices = Readonly<Record<(typeof nameLists)[number], readonly string[]>>;

export interface LevelSettings extends BuildSettings, NameChoices {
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
  leaveOut: [],
  keep: [],
  grass: [],
  stone: [],
  water: [],
};

/** Fills in the defaults, and throws a RangeError that names any value out of range. */
export function resolveLevelSettings(given: Partial<LevelSettings>): LevelSettings {
  const { scale = 'auto', up = 'auto', baked = 'auto' } = given;
  if (scale !== 'auto' && !(Number.isFinite(scale) && scale > 0)) {
    throw new RangeError(`scale must be a number above 0, not ${scale}`);
  }
  if (!['auto', 'y', 'z'].includes(up)) throw new RangeError(`the up axis must be y or z, not ${up}`);
  if (!['auto', true, false].includes(baked)) throw new RangeError(`baked must be true or false, not ${baked}`);
  const settings = { ...defaultLevelSettings, ...resolveBuildSettings(given, defaultLevelSettings), scale, up, baked };
  for (const list of nameLists) {
    const names = (settings[list] = given[list] ?? []);
    if (!Array.isArray(names) || names.some((name) => typeof name !== 'string' || name === '')) {
      throw new RangeError(`${list} must be a list of names, not ${JSON.stringify(names)}`);
    }
  }
  return settings;
}

/** The settings that describe the walker, and so hold for any level. The rest describe one file. */
export function walkerIn(settings: Partial<LevelSettings>): Partial<LevelSettings> {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => key in defaultBuildSettings));
}

/** From "auto", a number or a fraction. */
export function scaleFromText(text: string): LevelSettings['scale'] | undefined {
  if (/^\s*(auto)?\s*$/i.test(text)) return 'auto';
  const [above, below = 1] = text.split('/').map((part) => readNumber(part) ?? NaN);
  return Number.isFinite(above / below) && above / below > 0 ? above / below : undefined;
}
