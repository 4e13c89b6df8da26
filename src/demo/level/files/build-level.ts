import { init } from 'recast-navigation';
import { boundsOf, sizeOf } from '../bounds.js';
import { Area } from '../level.js';
import { usualCellSize } from '../navmesh/build-plan.js';
import { bestAttempt, type Attempt } from './attempts.js';
import type { BuiltLevel } from './built-level.js';
import { sortContents } from './contents.js';
import { asLevelError, Misfit, Refusal } from './level-error.js';
import { chooseLevelFile, type LevelFile } from './level-file.js';
import { resolveLevelSettings, type LevelSettings } from './level-settings.js';
import { checkBytes } from './limits.js';
import { prepareLevel, type PreparedLevel } from './prepare/prepare-level.js';
import { placed } from './prepare/recentre.js';
import { standUp } from './prepare/up-axis.js';
import { readSoup } from './read-soup.js';
import { keepPieces } from './soup.js';
import { describeScale, describeSize, roughly } from './wording.js';

/** How far along the progress bar each stage ends. */
const PROGRESS = { read: 0.1, prepared: 0.2, built: 0.95 };

/** All the heavy work of loading, from bytes to plain data. The worker and the command both run exactly this. */
export async function buildLevel(
  files: readonly LevelFile[],
  given: Partial<LevelSettings> = {},
  onProgress: (share: number) => void = () => {},
): Promise<BuiltLevel> {
  const file = chooseLevelFile(files);
  try {
    const settings = resolveLevelSettings(given);
    checkBytes(files.reduce((sum, { bytes }) => sum + bytes.length, 0));
    const raw = await readSoup(file, files);
    onProgress(PROGRESS.read);
    const { pieces } = raw;
    const { isOut, surfaces, leftOut, notes } = sortContents(pieces, settings);
    const solid = keepPieces(raw, (piece) => !isOut[piece]);
    if (solid.indices.length === 0) throw new Refusal(`nothing is left to walk on. ${notes.join(' ')}`);
    const usual = sortContents(pieces, { ...settings, leaveOut: [] });
    const whole = settings.leaveOut.length > 0 ? keepPieces(raw, (piece) => !usual.isOut[piece]) : solid;
    const prepared = prepareLevel(solid, whole, settings, raw);
    onProgress(PROGRESS.prepared);

    await init();
    const finishes = pieces.map(({ colour }, piece) => ({ colour, area: Area[surfaces[piece]] }));
    const attempt = bestAttempt({ name: file.name, finishes }, prepared, given, (share) =>
      onProgress(PROGRESS.prepared + share * (PROGRESS.built - PROGRESS.prepared)),
    );
    if (attempt.areas.length === 0) throw new Misfit(whyNoGround(prepared));
    onProgress(1);
    const aside = keepPieces(raw, (piece) => isOut[piece]);
    if (attempt.settings.up === 'z') standUp(aside);
    return {
      ...attempt,
      triangles: raw.indices.length / 3,
      pieces,
      leftOut,
      aside: { triangles: placed(aside, attempt.settings.scale, attempt.offset), pieceOfVertex: aside.pieceOfVertex },
      guess: prepared.guess,
      statedUnit: prepared.statedUnit,
      notes: [...notes, ...prepared.notes, ...notesOnBuild(attempt)],
    };
  } catch (error) {
    throw asLevelError(file.name, error);
  }
}

function whyNoGround({ soup, settings: { scale, agentRadius }, likelierUp }: PreparedLevel): string {
  const size = sizeOf(boundsOf(soup));
  const remedies = [];
  if (likelierUp) remedies.push(`If it is ${likelierUp.toUpperCase()} up, set the up axis to ${likelierUp}`);
  if (Math.max(...size) * scale < 50 * agentRadius) {
    remedies.push('If it is a small model, set a larger scale or a smaller agent radius');
  }
  if (remedies.length === 0) remedies.push("Check the scale, the up axis and the agent's slope, radius and height");
  return `it has no walkable ground; at scale ${describeScale(scale)} it is ${describeSize(size, scale)}. ${remedies.join('. ')}`;
}

function notesOnBuild({ plan, offset: { x, y, z } }: Attempt): string[] {
  const notes = [];
  if (x !== 0 || y !== 0 || z !== 0) {
    notes.push(`It lies far from the origin, so it was recentred; add (${x}, ${y}, ${z}) m to get back to its frame.`);
  }
  if (plan.grid.tileSize > plan.settings.polygonSize * 1.2) {
    notes.push(`It is large, so its polygons are about ${roughly(plan.grid.tileSize)} m across.`);
  }
  if (plan.cellSize > usualCellSize(plan.settings) * 1.2) {
    const step = roughly(plan.stepCells * plan.cellHeight);
    notes.push(`Its voxels are ${roughly(plan.cellSize)} m wide: narrow doors may close, and ${step} m is a step.`);
  }
  return notes;
}
