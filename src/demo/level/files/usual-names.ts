import type { SurfaceKind } from './level-settings.js';
import type { Piece } from './soup.js';

/** Triggers, zones and helpers of Unity, Unreal, Godot, Quake's and Source's editors, and IFC. */
const NEVER_SOLID = [
  /\b(trigger\w*|noimp|occonly|occluder|illusionary|area ?portal|area 3 d|no collision)\b/,
  /\bifc ?(space|opening|zone|annotation)/,
  /\b(room|space|process|bounds|importance|modifier|kill z|audio|physics|fog|light|probe) volume\b/,
  /^((tools|common) )*(hint|skip|hintskip|tools(hint|skip|trigger|areaportal))$/,
];
const DOOR = /(?<!\b(in|out) )\b(ifc)?door(s|leaf)?\b/;
/** A door's frame, or a wall with a doorway in it, is as solid as any other. */
const AROUND_DOOR = /\b(wall|floor|ground|roof|frame|arch|step|stair|sill|trap|way|room|house|level)s?\b/;

const STONE =
  /\b(\w*stone|rock|concrete|cement|asphalt|tarmac|road|pav(ed|ing|ement)|cobble|brick|marble|granite|tile|gravel|metal|steel)s?\b/;
const WATER = /\b(\w*water|river|stream|lake|pond|pool|canal|sea|ocean)s?\b/;
const BY_WATER = /\b(bed|bank|floor|sand|mud|grass|tank|tower|pipe)s?\b/;

/** "SM_FrontDoor.001" gives "sm front door 001". */
function wordsOf(name: string): string {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+/gu) ?? []).join(' ').toLowerCase();
}

/** Those of a piece's names which say that a walker passes through it. */
export function namesNotSolid({ objects, material }: Piece): string[] {
  const isDoor = (words: string): boolean =>
    DOOR.test(words) && !AROUND_DOOR.test(`${words} ${wordsOf(objects.at(-1) ?? '')}`);
  return objects.concat(material ?? []).filter((name) => {
    const words = wordsOf(name);
    return isDoor(words) || NEVER_SOLID.some((pattern) => pattern.test(words));
  });
}

export function guessSurface(material: string): SurfaceKind {
  const words = wordsOf(material);
  if (STONE.test(words)) return 'stone';
  return WATER.test(words) && !BY_WATER.test(words) ? 'water' : 'grass';
}
