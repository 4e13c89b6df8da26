import { boundsOf, sizeOf } from '../../bounds.js';
import type { Triangles } from '../../level.js';
import { quantile, spreadEvenly } from '../../sampling.js';
import { TriangleIndex } from '../../triangle-index.js';
import { fitsExtent } from '../limits.js';
import type { Soup } from '../soup.js';
import { units, type Unit } from '../units.js';
import { toTriangles } from './recentre.js';
import { measureWalls } from './walls.js';

export interface ScaleGuess {
  /** The height of a usual wall, in the file's units; 0 if there are no walls. */
  readonly wallHeight: number;
  /** The units besides metres in which the walls would make sense, the likeliest first. */
  readonly plausible: readonly Unit[];
  /** The likeliest unit, if the walls are too tall for metres. Size alone is no evidence. */
  readonly unit?: Unit;
  /** False where metres would make sense too, as for a city of plain towers. */
  readonly sure?: boolean;
}

/** In metres: a storey, more than any room, more than any long wall, and more than the usual tower. */
export const USUAL_WALL = 3;
export const ODD_WALL = 15;
const ABSURD_WALL = 60;
const ABSURD_TOWER = 250;
/** Metres: the walls of a place, from a fence to a hall. */
const LIKELY_WALLS = [1.8, 10];
/** Units between the lines that the editors of Quake and its heirs start with. */
const EDITOR_GRID = 16;
const COLUMNS_ACROSS = 24;

/** For a Y-up level. */
export function guessScale(soup: Soup): ScaleGuess {
  const { triangles } = toTriangles(soup);
  const rays = TriangleIndex.of(triangles);
  const walls = measureWalls(triangles, rays);
  const byArea = walls.map(({ height }) => height);
  const byLength = spreadEvenly(byArea, (height) => 1 / height, byArea.length);
  // Most of the area may be cliffs, and most of the length steps and furniture.
  const wallHeight = Math.max(quantile(byArea, 0.25), quantile(byLength, 0.75));
  const onGrid = soup.positions.filter((value) => value % EDITOR_GRID === 0).length > 0.9 * soup.positions.length;
  const misfit = (unit: Unit): number => {
    const excess = Math.log((wallHeight * unit.scale) / USUAL_WALL);
    const roundShare = byLength.filter((height) => isRound(height, unit)).length / byLength.length;
    const fitsGrid = onGrid && (unit.grid ?? 0) > 1;
    // Halls are often taller than a storey, but rooms are never much lower.
    return Math.max(0.7 * excess, -2 * excess) + (unit.rarity ?? 0) - roundShare - Number(fitsGrid);
  };
  const size = sizeOf(boundsOf(soup));
  const ranked = units
    .filter(({ scale }) => scale < 1 && fitsExtent(size, scale))
    .sort((a, b) => misfit(a) - misfit(b));
  const plausible = ranked.filter(
    ({ scale }) => wallHeight * scale > LIKELY_WALLS[0] && wallHeight * scale < LIKELY_WALLS[1],
  );
  if (wallHeight < ODD_WALL) return { wallHeight, plausible };

  const unit = ranked.find((one) => one.rarity !== undefined && misfit(one) < 2);
  const absurd = walls.filter(({ isLong }) => isLong).length > walls.length / 3 ? ABSURD_WALL : ABSURD_TOWER;
  const sure = wallHeight >= absurd || !fitsExtent(size, 1) || hasLoftyRooms(triangles, rays);
  return { wallHeight, plausible, unit, sure };
}

/** Whether a designer who worked in this unit would choose such a height: a multiple of 5 cm, or of the editor's grid. */
function isRound(height: number, { scale, grid }: Unit): boolean {
  const isMultiple = (steps: number): boolean => steps > 0.5 && Math.abs(steps - Math.round(steps)) < 0.01;
  return isMultiple((height * scale) / 0.05) || (grid !== undefined && isMultiple(height / grid));
}

/** Whether a good share of the level has a ceiling, and even the lower ceilings are oddly high. */
function hasLoftyRooms(triangles: Triangles, rays: TriangleIndex): boolean {
  const { min, max } = boundsOf(triangles);
  const across = (axis: number, step: number): number =>
    min[axis] + ((max[axis] - min[axis]) * (step + 0.5)) / COLUMNS_ACROSS;
  const headrooms: number[] = [];
  let columns = 0;
  for (let column = 0; column < COLUMNS_ACROSS; column++) {
    for (let row = 0; row < COLUMNS_ACROSS; row++) {
      const hits = rays.cast([across(0, column), max[1] + 1, across(2, row)], [0, -1, 0]);
      if (hits.length > 0) columns++;
      hits.forEach((floor, index) => {
        const ceiling = hits[index - 1];
        if (ceiling?.back && !floor.back) headrooms.push(floor.distance - ceiling.distance);
      });
    }
  }
  return headrooms.length > 0.15 * columns && quantile(headrooms, 0.25) > ODD_WALL;
}
