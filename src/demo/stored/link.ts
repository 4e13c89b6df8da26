import { plan as countryside } from '../level/countryside/plan.js';
import type { Chase, SetUp } from '../sim/plans/chase.js';
import { isFixedBy } from '../sim/plans/plan.js';
import { kindOf } from '../sim/plans/scenario.js';
import { parameterKeys } from '../sim/settings/parameters.js';
import { fromText } from '../sim/settings/settings.js';
import type { Progress } from '../sim/world/progress.js';
import { defaultsOf, migrateLink, VERSION } from './migrate.js';
import { readPlanRows, writePlanRows } from './plan-rows.js';
import { MOST_COMMANDS, readCommands, readName, UNSOUND, writeCommand, writeName } from './rows.js';
import { readStart, writeStart } from './start-rows.js';
import { open, type Opened } from './stored-set-up.js';

/** Characters of a link's fragment. */
export const LONGEST_LINK = 64_000;

/** The step that a link shows, and how far its chase had been played. */
export interface Moment {
  readonly step: number;
  readonly end: Pick<Progress, 'steps' | 'hash'> | undefined;
}

export interface OpenedLink extends Opened {
  readonly setUp: Required<SetUp> & Chase;
  readonly moment?: Moment;
  /** The name of the user's level that it was made on. */
  readonly level?: string;
}

/** The address's fragment: the version, the scenario, the seed, the settings that differ from the scenario's, and any level's name and plan. */
export function toLink({ scenario, seed, settings }: Required<SetUp>, level?: string): string {
  const defaults = defaultsOf(scenario);
  const query = new URLSearchParams({ v: String(VERSION), scenario: scenario.id, seed: String(seed) });
  const { own } = scenario;
  const keys = parameterKeys.filter((key) => !isFixedBy(scenario.plan, key));
  for (const key of keys) if (settings[key] !== defaults[key]) query.set(key, String(settings[key]));
  if (level !== undefined && level !== own?.level) query.set('level', writeName(level));
  if (own) query.set('plan', writePlanRows(own));
  return `#${query}`;
}

/** That, with the chase itself. One that is over the limits keeps its first actions, and `leftOut` says what it lacks. */
export function toChaseLink(
  chase: Required<SetUp> & Chase,
  moment: Moment,
  level?: string,
): { link: string; leftOut?: string } {
  const { start, run, commands = [] } = chase;
  const from = `${run === undefined ? '' : `&run=${run}`}${start ? `&from=${writeStart(start)}` : ''}`;
  const linkTo = ({ step, end }: Moment, rows: string[]): string =>
    `${toLink(chase, level)}${step > 0 ? `&at=${step}` : ''}${end?.steps ? `&end=${end.steps}_${end.hash}` : ''}${from}${rows.length > 0 ? `&did=${rows.join('*')}` : ''}`;
  let room = LONGEST_LINK - linkTo(moment, ['']).length;
  if (room < 0) return { link: toLink(chase, level), leftOut: 'this chase, which has too many animals for a link' };
  const rows = commands
    .slice(0, MOST_COMMANDS)
    .map(writeCommand)
    .filter((row) => (room -= row.length + 1) >= 0);
  if (rows.length === commands.length) return { link: linkTo(moment, rows) };
  const cut = { step: Math.min(moment.step, commands[rows.length].step), end: undefined };
  return {
    link: linkTo(cut, rows),
    leftOut: `the last ${commands.length - rows.length} of your actions, which are too many for a link`,
  };
}

/** Undoes what chat apps and mail do to a link. Nothing in a link needs escaping, so no escape is its own. */
function asWritten(fragment: string): string {
  const decoded = new URLSearchParams(`text=${fragment.replaceAll('&', '%26')}`).get('text') ?? '';
  const plain = decoded.replaceAll('\\', '').replaceAll(/&(amp;)+/g, '&');
  return plain.slice(0, plain.split('').findLastIndex((character) => /[^\s.,;:!?)\]>'"*_]/.test(character)) + 1);
}

export function fromLink(received: string): OpenedLink {
  const fragment = asWritten(received);
  const excess = fragment.length - LONGEST_LINK;
  const kept = excess > 0 ? fragment.slice(0, LONGEST_LINK + 1).replace(/[*&][^*&]*$/, '') : fragment;
  const texts = new Map(new URLSearchParams(kept.replace(/^#/, '')));
  migrateLink(texts, Number(texts.get('v') ?? VERSION));
  const take = (key: string): string | undefined => {
    const text = texts.get(key);
    texts.delete(key);
    return text;
  };
  const [version, scenario, seed] = ['v', 'scenario', 'seed'].map(take).map((text) => text && fromText(text));
  const [at, end, run, from, did, rows, named] = ['at', 'end', 'run', 'from', 'did', 'plan', 'level'].map(take);
  const cut: string[] = [];
  const { setUp, ignored } = open({
    version,
    scenario,
    seed,
    plan: rows === undefined ? undefined : readPlanRows(rows.split('*'), cut),
    settings: Array.from(texts, ([key, text]) => [key, fromText(text)]),
  });
  const madeOn = named ? readName(named) : setUp.scenario.own?.level;
  const opened = { setUp, ignored, level: madeOn === countryside.name ? undefined : madeOn };
  ignored.unshift(...cut);
  if (excess > 0) ignored.unshift(`${excess} characters beyond the limit of ${LONGEST_LINK}`);
  if ((at ?? end ?? run ?? from ?? did) === undefined) return opened;
  const { hasChases, follows } = kindOf(setUp.scenario);
  if (!hasChases || (from && follows !== 'the next chase')) {
    return { ...opened, ignored: [...ignored, 'the chase, which cannot be one of this scenario'] };
  }

  const numbersIn = (name: string, text: string | undefined, pattern: RegExp): number[] | undefined => {
    const found = text?.match(pattern);
    if (text !== undefined && !found) ignored.push(`${name} ${JSON.stringify(text)}, which ${UNSOUND}`);
    return found?.slice(1).map(Number);
  };
  const [step = 0] = numbersIn('the moment', at, /^(\d{1,10})$/) ?? [];
  const [nth] = numbersIn('the run', run, /^(\d{1,9})$/) ?? [];
  const reached = numbersIn('the check', end, /^(\d{1,10})_(\d{1,10})$/);
  const start = from === undefined ? undefined : readStart(from, ignored);
  // Without its start, the steps of a later chase mean nothing.
  if (from !== undefined && !start) return opened;
  const commands = did === undefined ? [] : readCommands(did, ignored);
  return {
    ...opened,
    setUp: { ...setUp, run: nth, start, commands },
    moment: { step, end: reached && { steps: reached[0], hash: reached[1] } },
  };
}
