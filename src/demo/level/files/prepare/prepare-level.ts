import { boundsOf, sizeOf } from '../../bounds.js';
import { Misfit } from '../level-error.js';
import type { LevelSettings, SettingsInForce, UpAxis } from '../level-settings.js';
import { fitsExtent, levelLimits } from '../limits.js';
import type { Soup, StatedFrame } from '../soup.js';
import type { Unit } from '../units.js';
import { describeScale, describeSize, roughly } from '../wording.js';
import { looksBaked } from './baked.js';
import { cropPlain } from './crop-plain.js';
import { guessScale, ODD_WALL, type ScaleGuess } from './guess-scale.js';
import { findParts } from './parts.js';
import { trimScenery } from './trim-scenery.js';
import { standUp, weighUpAxis } from './up-axis.js';
import { turnRightSideOut } from './winding.js';

export interface PreparedLevel {
  /** Y up, wound the right way, and still in the file's units. */
  readonly soup: Soup;
  readonly settings: SettingsInForce;
  readonly guess: ScaleGuess;
  readonly statedUnit?: Unit;
  /** The other axis, if the level looks more as if that were up. */
  readonly likelierUp?: UpAxis;
  readonly notes: string[];
}

/** Metres. Few levels are wider, and a room in centimetres soon is. */
const ODD_WIDTH = 500;
/** Metres. Nobody could stand in a room with lower walls. */
const LOW_WALL = 1.5;
/** Metres across. There is no hunt on less, and on more the voxels grow wider than the walker. */
const HUNTABLE_WIDTH = { min: 5, max: 1000 };

/**
 * Settles what a file leaves open or gets wrong, with a note for each decision. Changes its soups as it goes. The unit
 * and the up axis are the file's, so they are guessed from `whole`, which still has what the user chose to leave out.
 */
export function prepareLevel(raw: Soup, whole: Soup, settings: LevelSettings, stated: StatedFrame): PreparedLevel {
  const kept = trimScenery(raw);
  const witness = whole === raw ? kept : trimScenery(whole);
  const { soup: trimmed, notes } = kept;

  const { likely, isOneSheet } = weighUpAxis(witness.soup);
  const guessed = likely === 'z' && (!isOneSheet || looksBaked(witness.soup, 'z')) ? 'z' : 'y';
  const up = settings.up === 'auto' ? (stated.statedUp ?? guessed) : settings.up;
  if (up !== likely) notes.push(`It looks ${likely.toUpperCase()} up. If it is, set the up axis to ${likely}.`);
  else if (up === 'z' && settings.up === 'auto' && !stated.statedUp)
    notes.push('Assumed that Z is up. If it is not, set the up axis to y.');

  const [wasTurned] = [...new Set([kept, witness])].map(({ soup, parts }) => {
    if (up === 'z') standUp(soup);
    return turnRightSideOut(soup, up === 'z' ? findParts(soup) : parts);
  });
  if (wasTurned) notes.push('Its faces were wound the wrong way, and have been turned over.');

  const baked = settings.baked === 'auto' ? looksBaked(witness.soup, 'y') : settings.baked;
  if (baked)
    notes.push(
      settings.baked === 'auto'
        ? 'It looks like a baked navmesh, so it is used as it is. If it is not one, set baked to false.'
        : 'It is used as it is, as a baked navmesh.',
    );

  // A plain that runs to the horizon says nothing about the unit.
  const builtOn = cropPlain(witness.soup, 1) ?? witness.soup;
  const size = sizeOf(boundsOf(builtOn));
  const guess = guessScale(builtOn);
  const statedUnit = believedUnit(stated, Math.max(...sizeOf(boundsOf(witness.soup))), settings, notes);
  const staysMetres = stated.shouldBeMetres && Math.max(...size) <= HUNTABLE_WIDTH.max;
  const scale =
    statedUnit && settings.scale === 'auto'
      ? statedUnit.scale
      : chooseScale({ ...guess, sure: guess.sure && !staysMetres }, settings.scale, notes);
  if (scale === statedUnit?.scale) notes.push(`The file says that it is in ${statedUnit.name}.`);
  const cropped = baked ? undefined : cropPlain(trimmed, scale);
  if (cropped) {
    const [width, , depth] = sizeOf(boundsOf(trimmed)).map((side) => roughly(side * scale));
    notes.push(`Cropped an empty plain of ${width} × ${depth} m to the part that is built on.`);
  }
  const soup = cropped ?? trimmed;
  checkExtent(soup, scale, scale === statedUnit?.scale ? [] : notes);
  return {
    soup,
    settings: { ...settings, scale, up, baked },
    guess,
    statedUnit,
    likelierUp: up === likely ? undefined : likely,
    notes,
  };
}

/** Maya and FBX say centimetres of every scene that was left at its default, whatever a unit meant to the artist. */
function believedUnit(
  { statedUnit: unit }: StatedFrame,
  width: number,
  { scale }: LevelSettings,
  notes: string[],
): Unit | undefined {
  if (unit?.label !== 'cm' || width * unit.scale >= HUNTABLE_WIDTH.min) return unit;
  const metres = roughly(width * unit.scale);
  if (scale === 'auto')
    notes.push(`The file says centimetres, but would then be ${metres} m across, so the scale is guessed.`);
  return undefined;
}

function chooseScale({ wallHeight, unit, sure }: ScaleGuess, given: LevelSettings['scale'], notes: string[]): number {
  if (given === 'auto' && unit && sure) {
    const walls = `its walls are about ${roughly(wallHeight)} units high`;
    notes.push(
      `Assumed ${unit.name} (scale ${describeScale(unit.scale)}), since ${walls}. If that is wrong, set the scale.`,
    );
    return unit.scale;
  }
  const scale = given === 'auto' ? 1 : given;
  const metres = wallHeight * scale;
  if (metres >= ODD_WALL || (unit && metres < LOW_WALL)) {
    const advice = unit ? `If it is in ${unit.name}, set the scale to ${describeScale(unit.scale)}` : 'Check the scale';
    notes.push(`At scale ${describeScale(scale)} its walls are about ${roughly(metres)} m high. ${advice}.`);
  }
  return scale;
}

function checkExtent(soup: Soup, scale: number, notes: string[]): void {
  const size = sizeOf(boundsOf(soup));
  const advice = 'If it is in centimetres or engine units, set the scale (0.01 for centimetres)';
  if (!fitsExtent(size, scale)) {
    const limit = `${roughly(levelLimits.width)} m across and ${roughly(levelLimits.height)} m high`;
    throw new Misfit(
      `at scale ${describeScale(scale)} it is ${describeSize(size, scale)}, over the limit of ${limit}. ${advice}`,
    );
  }
  if (Math.max(...size) * scale > ODD_WIDTH) notes.push(`It is very large for a level. ${advice}.`);
}
