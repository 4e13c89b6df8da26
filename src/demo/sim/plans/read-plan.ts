import type { Point } from 'navscent';
import { roundedPoint } from '../chases/chase.js';
import { gap } from '../space.js';
import { emptyPlan, LONGEST, MOST, paintKinds, thingKinds, type Plan } from './plan.js';

/** Metres from the origin: enough for a level in the Earth's own coordinates. */
const FURTHEST = 1e8;
/** Metres. */
const SMALLEST = 0.3;

/** Throws what is wrong with a value, which lies at `path` in the plan. */
type Reader<T> = (value: unknown, path: string) => T;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function refuse(path: string, expected: string, value: unknown): never {
  throw new RangeError(`${path} must be ${expected}, not ${JSON.stringify(value) ?? 'missing'}`);
}

const point: Reader<Point> = (value, path) => {
  const isSound =
    Array.isArray(value) &&
    value.length === 3 &&
    value.every((axis) => typeof axis === 'number' && Math.abs(axis) <= FURTHEST);
  return isSound ? roundedPoint({ x: value[0], y: value[1], z: value[2] }) : refuse(path, 'a point [x, y, z]', value);
};

function number(low: number, high: number): Reader<number> {
  return (value, path) =>
    typeof value === 'number' && value >= low && value <= high
      ? value
      : refuse(path, `a number from ${low} to ${high}`, value);
}

function oneOf<const T>(choices: readonly T[]): Reader<T> {
  return (value, path) => (choices.includes(value as T) ? (value as T) : refuse(path, choices.join(' or '), value));
}

const text: Reader<string> = (value, path) =>
  typeof value === 'string' ? value.slice(0, 255) : refuse(path, 'text', value);

/** Takes what is sound of a plan as a file has it, and names the rest in `ignored`. */
export function readPlan(given: unknown, ignored: string[]): Plan {
  const orElse =
    <T>(fallback: T, read: Reader<T>): Reader<T> =>
    (value, path) => {
      try {
        return value === undefined ? fallback : read(value, path);
      } catch (error) {
        ignored.push((error as Error).message);
        return fallback;
      }
    };
  const list = <T>(most: number, read: Reader<T>): Reader<T[]> =>
    orElse<T[]>([], (items, path) => {
      if (!Array.isArray(items)) refuse(path, 'a list', items);
      if (items.length > most) ignored.push(`the last ${items.length - most} of ${path}, which may have ${most}`);
      const one = orElse<T[]>([], (item, at) => [read(item, at)]);
      return items.slice(0, most).flatMap((item, index) => one(item, `${path}[${index}]`));
    });
  const record =
    <T>(readers: { [Key in keyof T]: Reader<T[Key]> }): Reader<T> =>
    (value, path) => {
      if (!isRecord(value)) refuse(path, 'an object', value);
      const unknown = Object.keys(value).find((key) => !Object.hasOwn(readers, key));
      if (unknown !== undefined) ignored.push(`${path} has no key called ${JSON.stringify(unknown)}`);
      const entries = Object.entries<Reader<unknown>>(readers).map(([key, read]) => [
        key,
        read(value[key], `${path}.${key}`),
      ]);
      return Object.fromEntries(entries.filter(([, read]) => read !== undefined));
    };

  const room = { ...MOST };
  const thing: Reader<Plan['things'][number]> = (value, path) => {
    const read = record({ kind: oneOf(thingKinds), at: point })(value, path);
    if (room[read.kind]-- > 0) return read;
    throw new RangeError(`${path}, since a plan may have ${MOST[read.kind]} of the kind ${read.kind}`);
  };
  const door: Reader<Plan['doors'][number]> = (value, path) => {
    const read = record({ from: point, to: point, closed: orElse(false, oneOf([true, false])) })(value, path);
    number(SMALLEST, LONGEST.door)(+gap(read.from, { ...read.to, y: read.from.y }).toFixed(2), `the width of ${path}`);
    return read;
  };
  if (isRecord(given) && given.route === undefined) ignored.push('the plan has no route');
  const plan = record<Plan>({
    route: list(MOST.route, point),
    species: orElse(emptyPlan.species, oneOf(['fox', 'hare'])),
    headStart: orElse(emptyPlan.headStart, number(0, LONGEST.wait)),
    stay: orElse(emptyPlan.stay, number(0, LONGEST.wait)),
    hounds: list(MOST.hounds, record({ at: point, patrol: list(MOST.patrol, point) })),
    things: list(
      thingKinds.reduce((sum, kind) => sum + MOST[kind], 0),
      thing,
    ),
    doors: list(MOST.doors, door),
    surfaces: list(
      MOST.surfaces,
      record({ kind: oneOf(paintKinds), at: point, radius: number(SMALLEST, LONGEST.radius) }),
    ),
    level: orElse<string | undefined>(undefined, text),
  });
  return orElse(emptyPlan, plan)(given, 'plan');
}

/** The plan as a file has it. */
export function writePlan(plan: Plan): object {
  return JSON.parse(
    JSON.stringify(plan, (_, value) => (isRecord(value) && 'x' in value ? [value.x, value.y, value.z] : value)),
  );
}
