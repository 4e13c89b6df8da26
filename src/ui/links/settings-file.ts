import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { defaultSettings } from '../../sim/settings/parameters.js';
import { fieldOptionsOf, trackerOptionsOf } from '../../sim/settings/settings.js';
import type { SetUp } from '../../sim/world.js';
import { isVersion, open, VERSION, type Opened } from './stored-set-up.js';

const FORMAT = 'navscent-settings';

/** `forGames` holds the same tuning as library options, and is not read back. JSON writes "no decay" there as `null`. */
export function toSettingsFile({ scenario, seed, settings: given }: Required<SetUp>, level?: object): string {
  const settings = { ...defaultSettings, ...given };
  const forGames = {
    field: fieldOptionsOf(settings),
    tracker: trackerOptionsOf(settings),
    pack: { earshot: settings.earshot },
    level,
  };
  return `${JSON.stringify({ format: FORMAT, version: VERSION, scenario: scenario.id, seed, settings, forGames }, null, 2)}\n`;
}

/** Throws the cause if the file as a whole is of no use. */
export function fromSettingsFile(bytes: Uint8Array): Opened {
  const file = parse(bytes);
  if (!isRecord(file) || file.format !== FORMAT) throw new Error('it is not a Navscent settings file');
  const { version, scenario, seed, settings = {} } = file;
  if (typeof version === 'number' && version > VERSION) {
    throw new Error(`its version, ${version}, is newer than this page's ${VERSION}`);
  }
  if (!isVersion(version)) throw new Error(`its version must be a number from 1 to ${VERSION}`);
  if (!isRecord(settings)) throw new Error('its "settings" must be an object');
  return open({ version, scenario, seed, settings: Object.entries(settings) });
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

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
