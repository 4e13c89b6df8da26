import { things } from '../../src/demo/sim/plans/things.js';
import { parameterKeys, parameters } from '../../src/demo/sim/settings/parameters.js';
import { rangeOf } from '../../src/demo/sim/settings/settings.js';

export const PARAMETERS_PAGE = new URL('../../docs/parameters.md', import.meta.url);

export function parametersPage() {
  const groups = new Set(parameterKeys.map((key) => parameters[key].group));
  const table = (group) =>
    parameterKeys
      .filter((key) => parameters[key].group === group)
      .map((key) => {
        const { label, kind, min, max, unit, effect, default: usual } = parameters[key];
        const range = kind === 'number' ? `${min} to ${max} (${unit})` : rangeOf(parameters[key]);
        return `| ${label} | \`${key}\` | ${usual} | ${range} | ${effect} |`;
      });
  const limits = Object.values(things).map(({ most, many }) => `${most} ${many}`);
  return [
    '# Parameters',
    "The demo's settings; a scenario may start from others. The key names one in a link, in a settings file and as a flag: `navscent trial --decay-rate 0.1`. The library's own options are in the [reference](reference.md).",
    `The world holds at most ${new Intl.ListFormat('en-GB').format(limits)}.`,
    ...[...groups].flatMap((group) => [
      `## ${group}`,
      ['| Label | Key | Default | Range | Effect |', '| --- | --- | --- | --- | --- |', ...table(group)].join('\n'),
    ]),
  ].join('\n\n');
}
