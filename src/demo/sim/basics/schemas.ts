// The parts that schemas of outside data are made of. Each one's message says what it expects, as in "must be …".
import type { Point } from 'navscent';
import { roundedPoint } from './space.js';
import * as v from 'valibot';

/** Metres from the origin: enough for a level in the Earth's own coordinates. */
const FURTHEST = 1e8;

export function numberFrom(low: number, high: number, isWhole = false): v.GenericSchema<unknown, number> {
  const expected = `a ${isWhole ? 'whole ' : ''}number from ${low} to ${high}`;
  const fits = (value: number): boolean => value >= low && value <= high && (!isWhole || Number.isInteger(value));
  return v.pipe(v.number(expected), v.check(fits, expected));
}

export const wholeFrom = (low: number, high: number): v.GenericSchema<unknown, number> => numberFrom(low, high, true);
export const yesOrNo: v.GenericSchema<unknown, boolean> = v.boolean('true or false');
export const oneOf = <const T extends string>(choices: readonly T[]): v.GenericSchema<unknown, T> =>
  v.picklist(choices, choices.join(' or '));

const metres = numberFrom(-FURTHEST, FURTHEST);
export const point: v.GenericSchema<unknown, Point> = v.pipe(
  v.custom<number[]>((given) => v.is(v.strictTuple([metres, metres, metres]), given), 'a point [x, y, z]'),
  v.transform(([x, y, z]) => roundedPoint({ x, y, z })),
);

export const anyObject = v.custom<Record<string, unknown>>(
  (given) => typeof given === 'object' && given !== null && !Array.isArray(given),
  'an object',
);

/** Unlike `strictObject`, it finds every unknown key. */
export function record<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, Readonly<v.InferOutput<v.ObjectSchema<Entries, undefined>>>> {
  return v.pipe(anyObject, v.objectWithRest(entries, v.never()) as never);
}

/** One that is left out is empty. `salvage` leaves holes in a list, so that the places that it names stay right. */
export function listOf<T>(
  item: v.GenericSchema<unknown, T>,
  most: number,
): v.OptionalSchema<v.GenericSchema<unknown, readonly T[]>, readonly []> {
  // Unlike `array`, `custom` makes no copy, so that `salvage` can cut the list that it was given.
  const items = v.pipe(v.custom<unknown[]>(Array.isArray, 'a list'), v.maxLength(most), v.array(v.optional(item)));
  return v.optional(
    v.pipe(
      items,
      v.transform((all) => all.filter((one) => one !== undefined)),
    ),
    [] as const,
  );
}

/** What is wrong, in words. `name` is that of the whole. */
export function describeIssue(issue: v.BaseIssue<unknown>, name: string): string {
  const steps = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  const [where, within] = [steps, steps.slice(0, -1)].map((path) => `${name}${path.join('')}`.replace(/^\./, ''));
  const key = JSON.stringify(issue.path?.at(-1)?.key);
  if (issue.type === 'never') return `${within ? `${within} has` : 'there is'} no key called ${key}`;
  if (issue.type === 'max_length') {
    return `the last ${Number(issue.received) - Number(issue.requirement)} of ${where}, which may have ${issue.requirement}`;
  }
  if (issue.input === undefined) return `${within} must have the key ${key}`;
  return `${where} must be ${issue.message}, not ${JSON.stringify(issue.input)}`;
}

/** Takes what is sound of some data, and names the rest in `ignored`. A part that lacks what it needs goes whole. */
export function salvage<T>(
  schema: v.GenericSchema<unknown, T>,
  given: unknown,
  name: string,
  ignored: string[],
): T | undefined {
  const data = structuredClone(given);
  /** Objects that have lost a key, which has been named already. */
  const pruned = new Set<unknown>();
  for (;;) {
    const result = v.safeParse(schema, data);
    if (result.success) return result.output;
    const cuts = result.issues.map((issue) => {
      const isMissing = issue.input === undefined;
      const path = issue.path ?? [];
      if (!isMissing || !pruned.has(path.at(-1)?.input)) ignored.push(describeIssue(issue, name));
      return { issue, holder: path.at(isMissing ? -2 : -1) };
    });
    for (const { issue, holder } of cuts) {
      if (!holder) return undefined;
      if (issue.type === 'max_length') (holder.value as unknown[]).length = Number(issue.requirement);
      else Reflect.deleteProperty(holder.input as object, holder.key as string);
      pruned.add(holder.input);
    }
  }
}
