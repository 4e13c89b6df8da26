// A chase as text that needs no escaping in an address: rows parted by `*`, cells by `_`.
import { wholeFrom } from '../sim/basics/schemas.js';
import { BEFOREHAND, commandFields, type Command, type Stamped } from '../sim/plans/command.js';
import { fromText } from '../sim/settings/settings.js';
import * as v from 'valibot';

export const MOST_COMMANDS = 1000;
export const UNSOUND = 'is not sound, and may have been cut short';

export const joinRows = (rows: readonly (readonly unknown[])[]): string => rows.map((row) => row.join('_')).join('*');

export function writeCommand(command: Stamped): string {
  const cells = Object.keys(commandFields[command.type]).flatMap((name) => {
    const value = Reflect.get(command, name);
    if (name === 'at') return [value.x, value.y, value.z];
    return name === 'changes' ? Object.entries(value).flat() : (value ?? 'none');
  });
  return joinRows([[command.type, command.step, ...cells]]);
}

function readCommand(row: string): Stamped | undefined {
  const [type, ...texts] = row.split('_');
  if (!Object.hasOwn(commandFields, type)) return undefined;
  const fields = { step: wholeFrom(type === 'set' ? BEFOREHAND : 0, 1e9), ...commandFields[type as Command['type']] };
  const cells = texts.map(fromText);
  const take = (name: string): unknown => {
    if (name === 'at') return cells.splice(0, 3);
    if (name !== 'changes') return cells[0] === 'none' ? void cells.shift() : (cells.shift() ?? null);
    return Object.fromEntries(Array.from({ length: Math.ceil(cells.length / 2) }, () => cells.splice(0, 2)));
  };
  const read = v.safeParse(v.object(fields), Object.fromEntries(Object.keys(fields).map((name) => [name, take(name)])));
  return read.success && cells.length === 0 ? ({ type, ...read.output } as Stamped) : undefined;
}

/** Rows that are of no use are named in `ignored`. */
export function readCommands(text: string, ignored: string[]): Stamped[] {
  const rows = text.split('*');
  if (rows.length > MOST_COMMANDS)
    ignored.push(`${rows.length - MOST_COMMANDS} actions beyond the limit of ${MOST_COMMANDS}`);
  const commands: Stamped[] = [];
  for (const row of rows.slice(0, MOST_COMMANDS)) {
    const command = readCommand(row);
    if (command && command.step >= (commands.at(-1)?.step ?? BEFOREHAND)) commands.push(command);
    else ignored.push(`the action ${JSON.stringify(row)}, which ${command ? 'is out of order' : UNSOUND}`);
  }
  return commands;
}

/** A name may hold anything, so what is not a plain letter, digit or dot goes by its code. */
export const writeName = (name: string): string => name.replace(/[^a-z\d.]/gi, (other) => `-${other.charCodeAt(0)}-`);
export const readName = (cell: string): string =>
  cell.replace(/-(\d+)-/g, (_, code) => String.fromCharCode(Number(code)));
