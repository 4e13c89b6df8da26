import { units, type Unit } from './units.js';

/** Characters at the start of a file that count as its header. */
const HEADER = 4096;

/** As Maya writes it, as SketchUp and CAD programs do, and by the name of an editor that has only one unit. */
const STATEMENTS = [
  /^\s*#\s*this file uses\s+(\w+)\s+as units/im,
  /^\s*#\s*(?:(?:file|model)\s+)?units?(?:\s+(?:are|is|in))*[ \t=:]+(\w+)/im,
  /^\s*#.*\b(?:by|from|with) (Roblox)\b/im,
];

/** The unit that a comment at the top of an OBJ states. */
export function statedUnit(text: string): Unit | undefined {
  const words = STATEMENTS.map((pattern) => pattern.exec(text.slice(0, HEADER))?.[1] ?? '');
  return words.flatMap((word) => units.filter(({ spelling }) => spelling?.test(word))).at(0);
}
