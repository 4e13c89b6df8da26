// What the viewer's changes did, told from pairs of futures. One run with and one without would show only luck.
import { isChange, type Stamped } from '../plans/command.js';
import type { ParameterKey, Settings } from '../settings/parameters.js';
import { differences } from '../settings/settings.js';
import { settingsText, times } from '../story/sentences.js';
import type { Result } from './play.js';
import { chanceOfSplit } from './statistics.js';

/** Seconds by which two catches must differ to count, and how seldom luck alone may pass for an effect. */
const NOTICEABLE = 1;
const SIGNIFICANT = 0.02;
/** What a miss is called where nothing runs. */
const MISSES: Record<string, string> = { carcass: 'the carcass stays hidden', clover: 'the hares go hungry' };

const DEEDS: Partial<Record<Stamped['type'], string>> = {
  remove: 'erasing',
  'clear-decoys': 'erasing',
  wipe: 'wipe',
  gate: 'gate',
};
const UNCOUNTED = ['meat', 'prey', 'garlic', 'clover', 'erasing'];

export interface Verdict {
  /** How many lucks were played, each both ways. */
  readonly futures: number;
  readonly escapesWith: number;
  readonly escapesWithout: number;
  /** Whether it claims no effect, be it that both sides end alike or that the pairs cannot tell. */
  readonly isLuck: boolean;
  readonly text: string;
}

type Ending = Pick<Result, 'fate' | 'seconds'>;
/** One luck, played with the changes and without. */
export type Pair = readonly [changed: Ending, unchanged: Ending];

/** `before` are the settings that the chase began with, and `subject` is its quarry's kind. */
export function verdictOn(
  pairs: readonly Pair[],
  commands: readonly Stamped[],
  before: Settings,
  subject: string,
): Verdict {
  const futures = pairs.length;
  const [escapesWith, escapesWithout] = [0, 1].map((side) => pairs.filter((pair) => pair[side].fate === 'free').length);
  const verdict = (isLuck: boolean, text: string): Verdict => ({ futures, escapesWith, escapesWithout, isLuck, text });
  if (pairs.flat().some(({ fate }) => fate === 'taken away')) {
    return verdict(true, `With no ${subject} to hunt there is nothing to compare.`);
  }

  const lasts = ({ fate, seconds }: Ending): number => (fate === 'caught' ? seconds : Infinity);
  const outlasting = (by: number): number[] =>
    [0, 1].map((side) => pairs.filter((pair) => lasts(pair[side]) - lasts(pair[1 - side]) >= by).length);
  const [[longer, shorter], [saved, doomed]] = [outlasting(NOTICEABLE), outlasting(Infinity)];
  const { name, without } = nameOfChanges(commands, before);
  const hasCompany = commands.some((one) => one.type === 'place' && one.what === 'prey');
  const miss = MISSES[subject] ?? `the ${hasCompany ? 'first ' : ''}${subject} gets away`;
  const escapes = `${miss} ${escapesWith > 0 ? `${times(escapesWith)} in` : 'in none of'} ${futures}`;
  const otherwise = `${without}, ${escapesWithout > 0 ? times(escapesWithout) : 'never'}`;
  const counts = `With ${name} ${escapes}${escapesWith === escapesWithout ? `, just as ${without}` : `; ${otherwise}`}.`;

  if (chanceOfSplit(saved, doomed) <= SIGNIFICANT) return verdict(false, counts);
  if (chanceOfSplit(longer, shorter) <= SIGNIFICANT) {
    const change = longer > shorter ? `longer in ${longer}` : `less time in ${shorter}`;
    return verdict(
      false,
      `${counts} The ${subject in MISSES ? 'search takes' : `${subject} holds out for`} ${change} of the ${futures} pairs.`,
    );
  }
  if (saved + doomed > 1) return verdict(true, `This chase turned on luck. ${counts} That is too close to call.`);
  if (saved + doomed > 0) return verdict(true, `${counts} That is no difference beyond luck.`);
  const alike = `made no difference${longer + shorter > 0 ? ' to how it ends' : ''}`;
  return verdict(true, `${name[0].toUpperCase()}${name.slice(1)} ${alike}: ${escapes} either way.`);
}

/** Changes that are named one by one. */
const MOST_NAMED = 3;

/** All of them are judged together, so the name takes them all in. */
export function nameOfChanges(commands: readonly Stamped[], before: Settings): { name: string; without: string } {
  const changes = commands.filter(isChange);
  const changed = differences(
    before,
    Object.assign({}, ...changes.map((one) => (one.type === 'set' ? one.changes : {}))),
  );
  const keys = Object.keys(changed) as ParameterKey[];
  const deeds = changes.flatMap((one) =>
    one.type === 'set' ? [] : one.type === 'place' ? one.what : (DEEDS[one.type] ?? []),
  );
  const areMany = (deed: string): boolean =>
    deeds.indexOf(deed) !== deeds.lastIndexOf(deed) && !UNCOUNTED.includes(deed);
  const names = [
    ...keys.map((key) => settingsText({ [key]: changed[key] })),
    ...[...new Set(deeds)].map((deed) => `your ${deed}${areMany(deed) ? (deed.endsWith('s') ? 'es' : 's') : ''}`),
  ];
  if (names.length === 0) return { name: 'your switching to and fro', without: 'without it' };
  if (names.length > 1) {
    const all = names.length > MOST_NAMED ? `your ${names.length} changes` : new Intl.ListFormat('en-GB').format(names);
    return { name: `${all} together`, without: 'without them' };
  }
  const without = keys.length > 0 ? `with ${settingsText({ [keys[0]]: before[keys[0]] })}` : undefined;
  return { name: names[0], without: without ?? `without ${areMany(deeds[0]) ? 'them' : 'it'}` };
}
