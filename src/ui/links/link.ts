import { parameterKeys } from '../../sim/settings/parameters.js';
import { fromText } from '../../sim/settings/settings.js';
import type { SetUp } from '../../sim/world.js';
import { defaultsOf, open, VERSION, type Opened } from './stored-set-up.js';

/** The address's fragment: the version, the scenario, the seed, and the settings that differ from the scenario's. */
export function toLink({ scenario, seed, settings }: Required<SetUp>): string {
  const defaults = defaultsOf(scenario);
  const query = new URLSearchParams({ v: String(VERSION), scenario: scenario.id, seed: String(seed) });
  for (const key of parameterKeys) if (settings[key] !== defaults[key]) query.set(key, String(settings[key]));
  return `#${query}`;
}

export function fromLink(fragment: string): Opened {
  const values = new Map(
    Array.from(new URLSearchParams(fragment.replace(/^#/, '')), ([key, text]) => [key, fromText(text)]),
  );
  const take = (key: string): unknown => {
    const value = values.get(key);
    values.delete(key);
    return value;
  };
  return open({ version: take('v'), scenario: take('scenario'), seed: take('seed'), settings: values });
}
