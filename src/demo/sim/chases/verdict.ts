// What the viewer's changes did, told from pairs of futures. One run with and one without would show only luck.
import { chanceOfSplit } from '../odds/statistics.js';
import type { ParameterKey, Settings } from '../settings/parameters.js';
import { differences } from '../settings/settings.js';
import type { Stamped } from './chase.js';
import { isChange, type Future } from './futures.js';
import { settingsText, times } from './sentences.js';

/** Seconds by which two catches must differ to count, and how seldom luck alone may pass for an effect. */
const NOTICEABLE = 1;
const SIGNIFICANT = 0.02;
/** What a miss is called where nothing runs. */
const MISSES: Record<string, string> = { carcass: 'the carcass stays hidden', clover: 'the hares go hungry' };

export interface Verdict {
  /** How many lucks were played, each both ways. */
  readonly futures: number;
  readonly escapesWith: number;
  readonly escapesWithout: number;
  /** Whether it claims no effect, be it that both sides end alike or that the pairs cannot tell. */
  readonly isLuck: boolean;
  readonly text: string;
}

/** One luck, played with the changes and without. */
export type Pair = readonly [changed: Future, unchanged: Future];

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

  const lasts = ({ fate, seconds }: Future): number => (fate === 'free' ? Infinity : seconds);
  const outlasting = (by: number): number[] =>
    [0, 1].map((side) => pairs.filter((pair) => lasts(pair[side]) - lasts(pair[1 - side]) >= by).length);
  const [[longer, shorter], [saved, doomed]] = [outlasting(NOTICEABLE), outlasting(Infinity)];
  const { name, without } = nameOf(commands.filter(isChange), before);
  const hasCompany = commands.some((one) => one.type === 'place' && one.what === 'prey');
  const escapes = `${MISSES[subject] ?? `the ${hasCompany ? 'first ' : ''}${subject} gets away`} ${times(escapesWith)} in ${futures}`;
  const counts = `With ${name} ${escapes}; ${without}, ${escapesWithout > 0 ? times(escapesWithout) : 'never'}.`;

  if (chanceOfSplit(longer, shorter) <= SIGNIFICANT) {
    if (chanceOfSplit(saved, doomed) <= SIGNIFICANT) return verdict(false, counts);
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

function nameOf(changes: readonly Stamped[], before: Settings): { name: string; without: string } {
  const set = changes.flatMap((command) => (command.type === 'set' ? command.changes : []));
  const changed = differences(before, Object.assign({}, ...set));
  const keys = Object.keys(changed) as ParameterKey[];
  if (set.length === changes.length && keys.length === 1) {
    return { name: settingsText(changed), without: `with ${settingsText({ [keys[0]]: before[keys[0]] })}` };
  }
  const things = new Set(changes.map((command) => (command.type === 'place' ? command.what : 'change')));
  const [thing] = things.size === 1 ? things : ['change'];
  const areMany = changes.length > 1 && thing !== 'meat' && thing !== 'prey';
  return {
    name: `your ${thing}${areMany ? (thing === 'carcass' ? 'es' : 's') : ''}`,
    without: `without ${areMany ? 'them' : 'it'}`,
  };
}
