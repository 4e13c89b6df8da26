import { boundsOf, sizeOf, type Bounds } from '../bounds.js';
import type { BuildSettings } from '../build-settings.js';
import type { Triangles } from '../level.js';
import { forEachOverlap, gridOver, type TileGrid } from './tile-grid.js';

/**
 * Where the triangles come from. In a user's `model` a floor counts even if it is wound face down, and doors must stay
 * open. A user's `navmesh` is all walkable, right up to its edges.
 */
export type Source = 'built-in' | 'model' | 'navmesh';

/** Build settings fitted to one level, in Recast's terms. Plain data, so it can cross from a worker. */
export interface BuildPlan {
  readonly settings: BuildSettings;
  readonly grid: TileGrid;
  readonly source: Source;
  /** A voxel's width and height, and the heights that the voxels span, in metres. */
  readonly cellSize: number;
  readonly cellHeight: number;
  readonly minY: number;
  readonly maxY: number;
  /** The rest are in whole voxels. */
  readonly tileCells: number;
  readonly borderCells: number;
  readonly radiusCells: number;
  readonly heightCells: number;
  readonly stepCells: number;
}

/** Half of Detour's most, which leaves 9 bits of a reference for a tile's polygons. */
const MAX_TILES = 8192;
/** Voxel columns in the whole level; a build takes a few seconds at the first, and a moment at the second. */
const MAX_COLUMNS = 6e6;
const QUICK_COLUMNS = 3e5;
/** Recast keeps a voxel's height in 13 bits. */
const MAX_HEIGHT_CELLS = 8000;
/** With fewer, a tile's border would be most of the work. */
const MIN_TILE_CELLS = 4;

/** Chooses the finest voxels and tiles that the settings call for and the level's size allows. */
export function planBuild(triangles: Triangles, settings: BuildSettings, source: Source = 'built-in'): BuildPlan {
  const bounds = boundsOf(triangles);
  const footprint = footprintOf(triangles, bounds);
  const usual = usualCellSize(settings);
  // Finer voxels follow a door's posts and a navmesh's edges more closely.
  const isFine = source === 'navmesh' || (source === 'model' && footprint / (usual / 2) ** 2 <= QUICK_COLUMNS);
  const cellSize = Math.max(isFine ? usual / 2 : usual, Math.sqrt(footprint / MAX_COLUMNS));
  // A wall fills every voxel that it touches, so a model counts one of them towards the radius.
  const wholeRadius = Math.round(settings.agentRadius / cellSize);
  const radiusCells = { 'built-in': Math.max(1, wholeRadius), model: Math.max(1, wholeRadius - 1), navmesh: 0 }[source];
  const borderCells = radiusCells + 3;

  const gridWith = (tileCells: number): TileGrid => gridOver(bounds, tileCells * cellSize, borderCells * cellSize);
  const tileSize = Math.max(settings.polygonSize, Math.sqrt(footprint / MAX_TILES));
  let tileCells = Math.max(MIN_TILE_CELLS, Math.round(tileSize / cellSize));
  while (!fitsDetour(triangles, gridWith(tileCells))) tileCells = Math.ceil(tileCells * 1.1);

  const cellHeight = Math.max(Math.min(usual / 4, settings.agentHeight / 8), sizeOf(bounds)[1] / MAX_HEIGHT_CELLS);
  // Recast takes ground for a ledge if it rises by more than a step across two voxels, so coarse ones need a higher step.
  const riseOfSlope = 2 * cellSize * Math.tan((settings.agentSlope * Math.PI) / 180) + cellHeight;
  const step = Math.max(settings.agentStep, Math.min(riseOfSlope, (settings.agentStep * cellSize) / usual));
  return {
    settings,
    grid: gridWith(tileCells),
    source,
    cellSize,
    cellHeight,
    // Half a voxel keeps floors at round heights clear of the boundaries, where rounding would split them.
    minY: bounds.min[1] - cellHeight / 2,
    maxY: bounds.max[1] + cellHeight,
    tileCells,
    borderCells,
    radiusCells,
    heightCells: Math.max(3, Math.round(settings.agentHeight / cellHeight)),
    stepCells: Math.max(1, Math.round(step / cellHeight)),
  };
}

/** The voxel width that a level gets unless it is very small or large. */
export function usualCellSize(settings: BuildSettings): number {
  return Math.min(settings.agentRadius / 2, settings.polygonSize / MIN_TILE_CELLS);
}

/** Roughly the m² that have any geometry over them, so that a sparse level keeps fine voxels. */
function footprintOf(triangles: Triangles, bounds: Bounds): number {
  const [width, , depth] = sizeOf(bounds);
  const grid = gridOver(bounds, Math.max(width, depth, 1) / 64, 0);
  return countUsedTiles(triangles, grid) * grid.tileSize ** 2;
}

function fitsDetour(triangles: Triangles, grid: TileGrid): boolean {
  return grid.columns * grid.rows <= MAX_TILES || countUsedTiles(triangles, grid) <= MAX_TILES;
}

function countUsedTiles(triangles: Triangles, grid: TileGrid): number {
  const used = new Set<number>();
  forEachOverlap(triangles, grid, (tile) => used.add(tile));
  return used.size;
}
