import { units, type Unit } from './units.js';

/** Characters at the start of a file that count as its header. */
const HEADER = 4096;

/** As Maya writes it, and as SketchUp and CAD programs do. */
const STATEMENT = /^\s*#\s*(?:this file uses\s+|(?:(?:file|model)\s+)?units?(?:\s+(?:are|is|in))*[ \t=:]+)(\w+)/im;
/** Roblox Studio has no other unit. */
const STUDS: Unit = { name: 'studs', label: 'studs', scale: 0.28 };

/** The unit that a comment at the top of an OBJ states. */
export function statedUnit(text: string): Unit | undefined {
  const header = text.slice(0, HEADER);
  if (/^\s*#.*\b(by|from|with) Roblox\b/im.test(header)) return STUDS;
  return units.find(({ spelling }) => spelling?.test(STATEMENT.exec(header)?.[1] ?? ''));
}
