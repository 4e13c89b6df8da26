// The one place that knows of older versions of links and settings files. What comes out of it is of the present one.
import { FIRST_SEED } from '../sim/plans/chase.js';
import type { Scenario } from '../sim/plans/scenario.js';
import { findScenario } from '../sim/plans/scenarios.js';
import { defaultSettings, type Settings } from '../sim/settings/parameters.js';
import defaultsByVersion from '../../../assets/defaults.json';

/** What differs from the version before. */
interface Version {
  readonly settings?: object;
  readonly scenarios?: Record<string, object>;
  /** What the settings that it brought in must be for older versions, if not their defaults. */
  readonly before?: object;
}

/** Each version fixes the defaults, the scenarios' included, so that retuning one changes no stored link or file. */
const versions: readonly Version[] = Object.values(defaultsByVersion);
export const VERSION = versions.length;

export function defaultsOf(scenario: Scenario, version = VERSION): Settings {
  const [known, later] = [versions.slice(0, version), versions.slice(version)];
  const own = known.findLast(({ scenarios }) => scenarios?.[scenario.id])?.scenarios?.[scenario.id];
  const layers = [...later.map(({ before }) => before), ...known.map(({ settings }) => settings)];
  return Object.assign({}, defaultSettings, ...layers, own ?? scenario.settings);
}

/** Rewrites the texts of a link, by key. */
export function migrateLink(texts: Map<string, string>, version: number): void {
  if (version >= 4) return;
  const [from, seed] = [texts.get('from'), Number(texts.get('seed'))];
  if (from) texts.set('from', asPlanRows(from));
  const did = texts.get('did');
  // With Air off, a wind used to blow along the ground. So a chase that has any wind keeps its air.
  if (did?.includes('_windSpeed_')) texts.set('air', 'true');
  if (did) texts.set('did', did.replaceAll('_air_false', '_air_true'));
  // One chase of a puzzle was told from the others by its seed.
  const isPuzzleChase = findScenario(texts.get('scenario') ?? '')?.puzzle && (texts.has('at') || texts.has('end'));
  if (isPuzzleChase && seed >= FIRST_SEED) texts.set('run', `${seed - FIRST_SEED}`);
}

/** A wind with Air off used to blow along the ground, and now has only the air to carry scent in. */
export function migrateSettings(settings: Settings, version: number): Settings {
  return version < 4 && settings.windSpeed > 0 ? { ...settings, air: true } : settings;
}

/** What one chase left to the next had rows of its own. */
function asPlanRows(from: string): string {
  const rows = from.split('*');
  const shut = rows.flatMap((row) => /^shut_(.*)/.exec(row)?.[1] ?? []);
  const rest = rows
    .filter((row) => !row.startsWith('shut_'))
    .map((row) =>
      row
        .replace(/^animal_(.*)_(.*)$/, '$1_heading_$2')
        .replace(/^source_(.*)_(.*)_(.*)_(.*)$/, '$1_radius_$2_age_$3_lasts_$4')
        .replace('_lasts_Infinity', ''),
    );
  return [...rest, ['shut', ...shut].join('_'), 'end'].join('*');
}
