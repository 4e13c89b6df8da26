// A chase's leftovers and commands as text that needs no escaping in an address: rows parted by `*`, cells by `_`.
import type { Point } from 'navscent';
import { BEFOREHAND, type Leftover, type Stamped, type Start } from '../sim/chases/chase.js';
import { MOST_CRATES, MOST_SOURCES } from '../sim/cast.js';
import { parameters } from '../sim/settings/parameters.js';
import { faultIn, fromText } from '../sim/settings/settings.js';

export const MOST_COMMANDS = 1000;
export const UNSOUND = 'is not sound, and may have been cut short';

/** Takes its cells off the front of a row, and throws if they are not sound. */
type Reader<T = unknown> = (cells: string[]) => T;
/** By type, the fields in the order of their cells. */
type Layouts = Record<string, Record<string, Reader>>;

function cell<T>(isSound: (value: unknown) => boolean): Reader<T> {
  return (cells) => {
    const text = cells.shift() ?? '';
    const value = text === 'Infinity' ? Infinity : text === 'none' ? undefined : fromText(text);
    if (!isSound(value)) throw new RangeError();
    return value as T;
  };
}

const isBetween = (value: unknown, low: number, high: number): boolean =>
  typeof value === 'number' && value >= low && value <= high;
const number = (low: number, high: number): Reader<number> => cell((value) => isBetween(value, low, high));
const whole = (low: number): Reader<number> => cell((value) => Number.isInteger(value) && isBetween(value, low, 1e9));
const oneOf = (...choices: unknown[]): Reader<string> => cell((value) => choices.includes(value));
const metres = number(-1e6, 1e6);
const at: Reader<Point> = (cells) => ({ x: metres(cells), y: metres(cells), z: metres(cells) });
const changes: Reader = (cells) => {
  const entries = [];
  for (let key = cells.shift(); key !== undefined; key = cells.shift()) {
    entries.push([key, cell((value) => !faultIn(key, value))(cells)]);
  }
  return Object.fromEntries(entries);
};

const step = whole(0);
const COMMANDS: Record<Stamped['type'], Layouts[string]> = {
  set: { step: whole(BEFOREHAND), changes },
  place: { step, what: oneOf('decoy', 'meat', 'carcass', 'prey', 'hound', 'crate'), at },
  remove: { step, what: oneOf('source', 'animal', 'crate'), id: whole(0) },
  'clear-decoys': { step },
  wipe: { step, at },
  gate: { step, index: whole(0), open: oneOf(true, false) },
  steer: { step, course: cell((value) => value === undefined || isBetween(value, -1e3, 1e3)) },
  'drop-decoy': { step },
  luck: { step, seed: whole(0) },
};
const LEFTOVERS: Record<Leftover['type'], Layouts[string]> = {
  animal: { species: oneOf('hound', 'fox', 'hare', 'deer'), at, heading: number(-4, 4) },
  source: {
    kind: oneOf(...Object.keys(MOST_SOURCES)),
    at,
    radius: number(0, parameters.decoyRadius.max),
    age: number(0, 1e8),
    lasts: number(0, Infinity),
  },
  crate: { at },
  shut: { index: whole(0) },
};
const COUNTS = { chase: { chases: whole(1), steps: whole(0), catches: whole(0), escapes: whole(0) } };
/** Of each thing, as many as the page itself allows. */
const MOST_LEFT: Record<string, number> = {
  ...MOST_SOURCES,
  crate: MOST_CRATES,
  shut: 100,
  hound: parameters.hounds.max,
  prey: parameters.prey.max,
  deer: parameters.bystanders.max,
};

function write(layouts: Layouts, item: { readonly type: string }): string {
  const cells = Object.keys(layouts[item.type]).flatMap((name) => {
    const value = Reflect.get(item, name);
    if (name === 'at') return [value.x, value.y, value.z];
    return name === 'changes' ? Object.entries(value).flat() : (value ?? 'none');
  });
  return [item.type, ...cells].join('_');
}

function read<T>(layouts: Layouts, row: string): T | undefined {
  const [type, ...cells] = row.split('_');
  if (!Object.hasOwn(layouts, type)) return undefined;
  try {
    const fields = Object.entries(layouts[type]).map(([name, reader]) => [name, reader(cells)]);
    return cells.length === 0 ? { type, ...Object.fromEntries(fields) } : undefined;
  } catch {
    return undefined;
  }
}

export const writeCommand = (command: Stamped): string => write(COMMANDS, command);

export function writeStart(start: Start): string {
  return [write(COUNTS, { ...start, type: 'chase' }), ...start.leftovers.map((one) => write(LEFTOVERS, one))].join('*');
}

/** Rows that are of no use are named in `ignored`. */
export function readCommands(text: string, ignored: string[]): Stamped[] {
  const rows = text.split('*');
  if (rows.length > MOST_COMMANDS)
    ignored.push(`${rows.length - MOST_COMMANDS} actions beyond the limit of ${MOST_COMMANDS}`);
  const commands: Stamped[] = [];
  for (const row of rows.slice(0, MOST_COMMANDS)) {
    const command = read<Stamped>(COMMANDS, row);
    if (command && command.step >= (commands.at(-1)?.step ?? BEFOREHAND)) commands.push(command);
    else ignored.push(`the action ${JSON.stringify(row)}, which ${command ? 'is out of order' : UNSOUND}`);
  }
  return commands;
}

export function readStart(text: string, ignored: string[]): Start | undefined {
  const [head, ...rows] = text.split('*');
  const counts = read<Start>(COUNTS, head);
  if (!counts) return void ignored.push(`where the chase starts, ${JSON.stringify(head)}, which ${UNSOUND}`);
  const room = { ...MOST_LEFT };
  const leftovers = rows.flatMap((row) => {
    const one = read<Leftover>(LEFTOVERS, row);
    const kind = one?.type === 'animal' ? one.species : one?.type === 'source' ? one.kind : (one?.type ?? '');
    if (one && room[kind in room ? kind : 'prey']-- > 0) return one;
    ignored.push(`${JSON.stringify(row)} at the start, which ${one ? 'is one too many' : UNSOUND}`);
    return [];
  });
  const { chases, steps, catches, escapes } = counts;
  return { chases, steps, catches, escapes, leftovers };
}
