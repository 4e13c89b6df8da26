import { boundsOf, sizeOf } from '../bounds.js';
import type { Soup } from './soup.js';
import { units, type Unit } from './units.js';

/** Characters at the start of a file that count as its header. */
const HEADER = 4096;
/** Metres. */
const SMALLEST_MAYA_LEVEL = 5;

/** The unit that a comment at the top of an OBJ states, as SketchUp, Maya and CAD programs write it. */
export function statedUnit(text: string, soup: Soup): Unit | undefined {
  const header = text.slice(0, HEADER);
  const unitIn = (pattern: RegExp): Unit | undefined =>
    units.find(({ spelling }) => spelling?.test(pattern.exec(header)?.[1] ?? ''));
  const maya = unitIn(/^\s*#\s*this file uses\s+(\w+)\s+as units/im);
  // Maya says centimetres of every scene that was left at its default, whatever a unit meant to the artist.
  if (maya) return Math.max(...sizeOf(boundsOf(soup))) * maya.scale >= SMALLEST_MAYA_LEVEL ? maya : undefined;
  return unitIn(/^\s*#\s*(?:(?:file|model)\s+)?units?(?:\s+(?:are|is|in))*[ \t=:]+(\w+)/im);
}
