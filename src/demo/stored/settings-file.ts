import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { defaultLevelSettings, resolveLevelSettings, type LevelSettings } from '../level/files/level-settings.js';
import { anyObject, record, salvage, wholeFrom } from '../sim/basics/schemas.js';
import type { SetUp } from '../sim/plans/chase.js';
import { writePlan } from '../sim/plans/plan-schema.js';
import { defaultSettings, type Settings } from '../sim/settings/parameters.js';
import { gameOptionsOf } from '../sim/settings/settings.js';
import { VERSION } from './migrate.js';
import { anyVersion, open, type Opened } from './stored-set-up.js';
import * as v from 'valibot';

const FORMAT = 'navscent-settings';
const MOST_FILE_BYTES = 1e6;

const isRecord = (value: unknown): value is Record<string, unknown> => v.is(anyObject, value);
const anything = v.optional(v.unknown());
const fileSchema = record({
  format: anything,
  version: anyVersion,
  scenario: anything,
  seed: anything,
  plan: anything,
  settings: v.optional(anyObject),
  forGames: v.optional(anyObject, {}),
});

export interface OpenedFile extends Opened {
  /** How the user's level was built, if the file was exported on one. */
  readonly level?: { readonly name: unknown; readonly settings: Partial<LevelSettings>; readonly area?: number };
}

export function toSettingsFile({ scenario, seed, settings: given }: Required<SetUp>, level?: object): string {
  const settings = { ...defaultSettings, ...given };
  const forGames = { ...gameOptionsOf(settings), level };
  const file = {
    format: FORMAT,
    version: VERSION,
    scenario: scenario.id,
    seed,
    settings,
    plan: scenario.own && writePlan(scenario.own),
    forGames,
  };
  // A point goes on one line.
  return `${JSON.stringify(file, null, 2).replace(/\[\n\s*([-\d.]+),\s*([-\d.]+),\s*([-\d.]+)\s*\]/g, '[$1, $2, $3]')}\n`;
}

/** Call it before the file is read. */
export function checkSettingsSize({ size }: { size: number }): void {
  if (size > MOST_FILE_BYTES) throw new Error('it is far too large to be a settings file');
}

/** Throws the cause if the file as a whole is of no use. A file without `settings` leaves the `tuning` as it is, unless it has a plan. */
export function fromSettingsFile(bytes: Uint8Array, tuning: Partial<Settings> = {}): OpenedFile {
  const file = parse(bytes);
  if (!isRecord(file) || file.format !== FORMAT) throw new Error('it is not a Navscent settings file');
  if (typeof file.version === 'number' && file.version > VERSION) {
    throw new Error(`its version, ${file.version}, is newer than this page's ${VERSION}`);
  }
  if (!v.is(anyVersion, file.version)) throw new Error(`its version must be a number from 1 to ${VERSION}`);
  if (!v.is(v.optional(anyObject), file.settings)) throw new Error('its "settings" must be an object');
  const faults: string[] = [];
  const read = salvage(fileSchema, file, '', faults) ?? v.parse(fileSchema, { version: file.version });
  const { version, scenario, seed, plan, settings = plan === undefined ? tuning : {}, forGames } = read;
  const opened = open({ version, scenario, seed, plan, settings: Object.entries(settings) });
  const { ignored } = opened;
  ignored.unshift(...faults);

  // Where the two copies of the tuning differ, nothing tells which was edited.
  const { level, ...options } = forGames;
  const unused = differingPaths(
    options,
    gameOptionsOf({ ...defaultSettings, ...opened.setUp.settings }),
    'forGames',
    // Older files' `air` may have been migrated.
  ).filter((path) => version === VERSION || path !== 'forGames.field.air');
  if (unused.length > 0) ignored.push(`the tuning is read from "settings", which does not match ${unused.join(', ')}`);
  return { ...opened, level: level === undefined ? undefined : readLevel(level, ignored) };
}

/** JSON writes "no decay" as `null`, and engines round a wind's sine differently. */
function differingPaths(given: unknown, expected: unknown, path: string): string[] {
  if (isRecord(given) && isRecord(expected)) {
    return Object.keys(given).flatMap((key) => differingPaths(given[key], expected[key], `${path}.${key}`));
  }
  const isNear = typeof given === 'number' && typeof expected === 'number' && Math.abs(given - expected) < 1e-9;
  return isNear || JSON.stringify(given) === JSON.stringify(expected) ? [] : [path];
}

function readLevel(level: unknown, ignored: string[]): OpenedFile['level'] {
  if (!isRecord(level)) return void ignored.push('"forGames.level" must be an object');
  // The offset is a result of the build, and not a setting.
  const { name, offset: _, area, ...given } = level;
  const isArea = v.is(wholeFrom(0, Infinity), area);
  if (!isArea && area !== undefined) ignored.push(`area must be a whole number from 0, not ${JSON.stringify(area)}`);
  const sound = Object.entries(given).filter(([key, value]) => {
    try {
      if (!Object.hasOwn(defaultLevelSettings, key))
        throw new Error(`a level has no setting called ${JSON.stringify(key)}`);
      return resolveLevelSettings({ [key]: value });
    } catch (error) {
      return void ignored.push((error as Error).message);
    }
  });
  return { name, settings: Object.fromEntries(sound), ...(isArea && { area: Number(area) }) };
}

function parse(bytes: Uint8Array): unknown {
  const text = legacyHookDecode(bytes);
  if (text.trim() === '') throw new Error('it is empty');
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is not valid JSON (${(cause as Error).message})`, { cause });
  }
}
