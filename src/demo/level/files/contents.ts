import { quoted } from './level-error.js';
import { nameLists, surfaceKinds, type NameChoices, type SurfaceKind } from './level-settings.js';
import type { Piece } from './soup.js';
import { guessSurface, namesNotSolid } from './usual-names.js';

/** What becomes of each of a file's pieces. */
export interface Contents {
  readonly isOut: readonly boolean[];
  readonly surfaces: readonly SurfaceKind[];
  /** The names for which pieces are left out. */
  readonly leftOut: readonly string[];
  readonly notes: readonly string[];
}

/** Names that a note spells out. */
const MOST_QUOTED = 4;

export const namesOf = ({ objects, material }: Piece): string[] => objects.concat(material ?? []);

/** Applies the user's choices, and guesses from the names where there are none. */
export function sortContents(pieces: readonly Piece[], choices: NameChoices): Contents {
  const unknown: string[] = [];
  const [leaveOut, keep, ...bySurface] = nameLists.map((list) => {
    const among =
      list === 'leaveOut' || list === 'keep' ? pieces : pieces.map(({ material }) => ({ objects: [], material }));
    const found = choices[list].map((pattern) => findNames(among, pattern));
    unknown.push(...choices[list].filter((_, index) => found[index].length === 0));
    return new Set(found.flat());
  });

  const guesses = pieces.map(namesNotSolid);
  // A file with nothing solid in it was only named that way.
  const trustsNames = guesses.some((names, piece) => names.length === 0 && !pieces[piece].isSkinned);
  const reasons = pieces.map((piece, index) => {
    const names = namesOf(piece);
    const isKept = names.some((name) => keep.has(name));
    return {
      skinned: piece.isSkinned && !isKept ? piece.objects.slice(-1) : [],
      given: names.filter((name) => leaveOut.has(name) && !keep.has(name)),
      guessed: trustsNames && !isKept && !piece.isSkinned ? guesses[index] : [],
    };
  });
  const [skinned, given, guessed] = (['skinned', 'given', 'guessed'] as const).map((why) =>
    reasons.flatMap((reason) => reason[why]),
  );
  const unasked = (names: string[]): string[] => names.filter((name) => !leaveOut.has(name));
  const notes: [names: string[], sentence: (names: string) => string][] = [
    [unasked(skinned), (names) => `Left out ${names}: a skinned mesh is taken for a character, unless you keep it.`],
    [unasked(guessed), (names) => `Left out ${names}, as not solid by name.`],
    [given, (names) => `Left out ${names}, as you asked.`],
    [unknown, (names) => `Found nothing called ${names}.`],
  ];
  return {
    isOut: reasons.map((reason) => Object.values(reason).flat().length > 0),
    surfaces: pieces.map(
      ({ material = '' }) =>
        surfaceKinds.findLast((_, kind) => bySurface[kind].has(material)) ?? guessSurface(material),
    ),
    leftOut: [...new Set([...skinned, ...guessed, ...given])],
    notes: notes.flatMap(([names, sentence]) => (names.length > 0 ? sentence(listed([...new Set(names)])) : [])),
  };
}

/** The names that a pattern stands for. If none fits as it is written, its case is free and it may name one OBJ group. */
function findNames(pieces: readonly Piece[], pattern: string): string[] {
  const names = pieces.flatMap(namesOf);
  if (names.includes(pattern)) return [pattern];
  const exact = names.filter((name) => fits(name, pattern));
  if (exact.length > 0) return exact;
  const loose = (text: string): string => text.normalize().toLowerCase();
  const fitsLoosely = (name: string): boolean => fits(loose(name), loose(pattern));
  const grouped = pieces.flatMap(({ objects, groups }) => (groups?.some(fitsLoosely) ? objects.slice(-1) : []));
  return [...names.filter(fitsLoosely), ...grouped];
}

/** `*` stands for any text. A regular expression could take for ever over several of them. */
function fits(name: string, pattern: string): boolean {
  if (!pattern.includes('*')) return name === pattern;
  const parts = pattern.split('*');
  const last = parts.pop()!;
  let at = 0;
  const inOrder = parts.every((part) => (at = name.indexOf(part, at) + part.length) >= part.length);
  return name.startsWith(parts[0]) && inOrder && name.slice(at).endsWith(last);
}

function listed(names: readonly string[]): string {
  const more = names.length > MOST_QUOTED ? [`${names.length - MOST_QUOTED} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, MOST_QUOTED).map(quoted), ...more]);
}
