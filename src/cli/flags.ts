import { fromText } from '../sim/settings/settings.js';

/** A fault in what the user asked for. It is shown without a stack trace. */
export class Refusal extends Error {}

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export interface Flags {
  readonly values: ReadonlyMap<string, unknown>;
  readonly words: readonly string[];
}

/** Reads `--name value` and `--name=value`. A name may be in kebab or camel case; `bare` ones take no value. */
export function readFlags(args: readonly string[], valued: readonly string[], bare: readonly string[] = []): Flags {
  const values = new Map<string, unknown>();
  const words: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at];
    if (arg === '--') return { values, words: [...words, ...args.slice(at + 1)] };
    if (!arg.startsWith('-')) {
      words.push(arg);
      continue;
    }
    const [flag, ...inline] = arg.split('=');
    const key = [...valued, ...bare].find((known) => flag === flagOf(known) || flag === `--${known}`);
    if (key === undefined) throw new Refusal(`Unknown flag ${flag}. See navscent --help.`);
    const text = inline.length > 0 ? inline.join('=') : bare.includes(key) ? 'true' : args[++at];
    if (text === undefined || text.startsWith('--')) throw new Refusal(`${flag} needs a value. See navscent --help.`);
    values.set(key, fromText(text));
  }
  return { values, words };
}

export function wholeNumber({ values }: Flags, key: string, fallback: number, min: number, max: number): number {
  const value = values.get(key) ?? fallback;
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  throw new Refusal(`${flagOf(key)} must be a whole number from ${min} to ${max}, not ${String(value)}.`);
}
