import { boundsOf, sizeOf } from '../../bounds.js';
import { Refusal } from '../level-error.js';
import type { LevelSettings, UpAxis } from '../level-settings.js';
import { fitsExtent, levelLimits } from '../limits.js';
import { reverseWinding, type Soup } from '../soup.js';
import { describeSize, roughly } from '../wording.js';
import { cropPlain } from './crop-plain.js';
import { trimScenery } from './trim-scenery.js';
import { guessUnit } from './units.js';
import { isOneSheet, looksZUp, standUp } from './up-axis.js';
import { looksInsideOut } from './winding.js';

export interface PreparedLevel {
  /** Y up, wound the right way, and still in the file's units. */
  readonly soup: Soup;
  readonly scale: number;
  readonly up: UpAxis;
  /** The other axis, if the level looks more as if that were up. */
  readonly likelierUp?: UpAxis;
  readonly notes: readonly string[];
}

/** Settles what a file leaves open or gets wrong, with a note for each decision. Changes `raw` as it goes. */
export function prepareLevel(raw: Soup, settings: LevelSettings): PreparedLevel {
  const { soup: trimmed, parts, notes } = trimScenery(raw);

  const likely = looksZUp(trimmed) ? 'z' : 'y';
  const guessed = likely === 'z' && !isOneSheet(trimmed) ? 'z' : 'y';
  const up = settings.up === 'auto' ? guessed : settings.up;
  if (up === 'z') standUp(trimmed);
  if (up !== likely) notes.push(`It looks ${likely.toUpperCase()} up. If it is, set the up axis to ${likely}.`);
  else if (up === 'z' && settings.up === 'auto')
    notes.push('Assumed that Z is up. If it is not, set the up axis to y.');

  if (looksInsideOut(trimmed, parts)) {
    reverseWinding(trimmed.indices);
    notes.push('Its faces were wound the wrong way, and have been turned over.');
  }

  const scale = chooseScale(trimmed, settings.scale, notes);
  const cropped = cropPlain(trimmed, scale);
  if (cropped) {
    const [width, , depth] = sizeOf(boundsOf(trimmed)).map((side) => roughly(side * scale));
    notes.push(`Cropped an empty plain of ${width} × ${depth} m to the part that is built on.`);
  }
  const soup = cropped ?? trimmed;
  checkExtent(soup, scale, notes);
  return { soup, scale, up, likelierUp: up === likely ? undefined : likely, notes };
}

function chooseScale(soup: Soup, given: LevelSettings['scale'], notes: string[]): number {
  if (given !== 'auto' && given !== 1) return given;
  const unit = guessUnit(soup);
  if (!unit) return 1;
  const walls = `its walls are about ${roughly(unit.wallHeight)} units high`;
  if (given === 'auto' && unit.sure) {
    notes.push(`Assumed ${unit.name} (scale ${unit.scale}), since ${walls}. If that is wrong, set the scale.`);
    return unit.scale;
  }
  notes.push(`Read as metres, but ${walls}. If it is in ${unit.name}, set the scale to ${unit.scale}.`);
  return 1;
}

/** Metres. Few levels are wider, and a room in centimetres soon is. */
const ODD_WIDTH = 1500;

function checkExtent(soup: Soup, scale: number, notes: string[]): void {
  const size = sizeOf(boundsOf(soup));
  const advice = 'If it is in centimetres or engine units, set the scale (0.01 for centimetres)';
  if (!fitsExtent(size, scale)) {
    const limit = `${roughly(levelLimits.width)} m across and ${roughly(levelLimits.height)} m high`;
    throw new Refusal(`at scale ${scale} it is ${describeSize(size, scale)}, over the limit of ${limit}. ${advice}`);
  }
  if (scale === 1 && Math.max(...size) > ODD_WIDTH) notes.push(`It is ${describeSize(size, scale)}. ${advice}.`);
}
