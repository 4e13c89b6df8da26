import { parseArgs } from 'node:util';
import { wholeFrom } from '../sim/basics/schemas.js';
import { fromText } from '../sim/settings/settings.js';
import * as v from 'valibot';

/** A fault in what the user asked for. It is shown without a stack trace. */
export class Refusal extends Error {}

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** In camel and kebab case. */
export const spellingsOf = (key: string): string[] => [key, flagOf(key).slice(2)];

export interface Flags {
  readonly values: ReadonlyMap<string, unknown>;
  /** Every value of each flag, as it was typed. */
  readonly texts: ReadonlyMap<string, readonly string[]>;
  readonly words: readonly string[];
}

/** Reads `--name value` and `--name=value`. A name may be in kebab or camel case; `bare` ones take no value. */
export function readFlags(args: readonly string[], valued: readonly string[], bare: readonly string[] = []): Flags {
  const options = Object.fromEntries(valued.flatMap(spellingsOf).map((name) => [name, { type: 'string' as const }]));
  // Strict parsing would refuse a negative number as a value, and `--json=false`.
  const { tokens, positionals } = parseArgs({ args: [...args], options, strict: false, tokens: true });
  const values = new Map<string, unknown>();
  const texts = new Map<string, string[]>();
  for (const { name, rawName, value, index } of tokens.filter((token) => token.kind === 'option')) {
    const key = [...valued, ...bare].find((known) => spellingsOf(known).includes(name));
    if (key === undefined) throw new Refusal(`Unknown flag ${args[index].split('=')[0]}. See navscent --help.`);
    if (value?.startsWith('--') ?? name in options) throw new Refusal(`${rawName} needs a value. See navscent --help.`);
    values.set(key, fromText(value ?? 'true'));
    texts.set(key, [...(texts.get(key) ?? []), value ?? 'true']);
  }
  return { values, texts, words: positionals };
}

export function wholeNumber({ values }: Flags, key: string, fallback: number, min: number, max: number): number {
  const value = values.get(key) ?? fallback;
  if (v.is(wholeFrom(min, max), value)) return Number(value);
  throw new Refusal(`${flagOf(key)} must be a whole number from ${min} to ${max}, not ${String(value)}.`);
}
