import { boundsOf, sizeOf } from '../../bounds.js';
import { lengthOf, triangleNormal, type Vector } from '../../vector.js';
import { TriangleIndex } from '../../triangle-index.js';
import { fitsExtent } from '../limits.js';
import type { Soup } from '../soup.js';
import { toTriangles } from './recentre.js';

export interface UnitGuess {
  readonly name: string;
  /** Metres per unit. */
  readonly scale: number;
  /** The height of a tall wall, in the file's units. */
  readonly wallHeight: number;
  /** False where metres would make sense too, as for a city of plain towers. */
  readonly sure: boolean;
}

/** `rarity` is a handicap, as the logarithm of a ratio of heights. */
const UNITS = [
  { name: 'centimetres', scale: 0.01, rarity: 0 },
  { name: 'millimetres', scale: 0.001, rarity: 0.3 },
  { name: 'engine units of 8 to the metre', scale: 0.125, rarity: 0.3 },
  { name: 'inches, as in Quake and Source', scale: 0.0254, rarity: 0.5 },
] as const;

/** In metres: a storey, more than any room, and more than nearly any building. */
const USUAL_WALL = 3;
const ODD_HEIGHT = 15;
const ABSURD_HEIGHT = 150;
const COLUMNS_ACROSS = 24;

/** A unit smaller than the metre, if a Y-up level's walls are too tall for metres. Size alone is no evidence. */
export function guessUnit(soup: Soup): UnitGuess | undefined {
  const wallHeight = tallWallHeight(soup);
  if (wallHeight < ODD_HEIGHT) return undefined;
  const size = sizeOf(boundsOf(soup));
  const misfit = ({ scale, rarity }: (typeof UNITS)[number]): number =>
    Math.abs(Math.log((wallHeight * scale) / USUAL_WALL)) + rarity;
  const [unit] = UNITS.filter(({ scale }) => fitsExtent(size, scale)).sort((a, b) => misfit(a) - misfit(b));
  // A unit that makes the walls fit badly explains nothing.
  if (!unit || misfit(unit) > 2) return undefined;
  const sure = wallHeight >= ABSURD_HEIGHT || !fitsExtent(size, 1) || hasLoftyRooms(soup);
  return { name: unit.name, scale: unit.scale, wallHeight, sure };
}

/** The upper quartile of the upright triangles' heights: above steps and trim, below towers. */
function tallWallHeight(soup: Soup): number {
  const heights: number[] = [];
  const normal: Vector = [0, 0, 0];
  for (let triangle = 0; triangle < soup.indices.length / 3; triangle++) {
    triangleNormal(soup, triangle, normal);
    if (Math.abs(normal[1]) > 0.05 * lengthOf(normal)) continue;
    const [a, b, c] = [0, 1, 2].map((corner) => soup.positions[soup.indices[triangle * 3 + corner] * 3 + 1]);
    heights.push(Math.max(a, b, c) - Math.min(a, b, c));
  }
  return quantile(heights, 0.75);
}

/** Whether a good share of the level has a ceiling, and even the lower ceilings are oddly high. */
function hasLoftyRooms(soup: Soup): boolean {
  const { triangles } = toTriangles(soup);
  const rays = new TriangleIndex(triangles);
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
  return headrooms.length > 0.15 * columns && quantile(headrooms, 0.25) > ODD_HEIGHT;
}

function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(values.length * share)] ?? 0;
}
