import {
  Detour,
  NavMesh,
  NavMeshParams,
  Raw,
  statusFailed,
  type NavMeshParamsType,
  type UnsignedCharArray,
} from 'recast-navigation';
import type { Level } from '../level.js';
import type { BuildPlan } from './build-plan.js';
import { TileBuilder, type BuiltTile } from './build-tile.js';
import { sortIntoTiles } from './tile-grid.js';

/** Work that yields the share done so far, so that its caller chooses when to pause. */
export type Steps<Result> = Generator<number, Result, void>;

/** The bits of a polygon reference that the tile and the polygon share. */
const REFERENCE_BITS = 22;
const PROGRESS_STEPS = 50;

/** Builds every tile. The navmesh may turn out to have no polygons. */
export function* buildNavMesh(level: Level, plan: BuildPlan): Steps<NavMesh> {
  const contents = sortIntoTiles(level.triangles, plan.grid);
  const batch = Math.ceil(contents.size / PROGRESS_STEPS);
  const builder = new TileBuilder(level, plan);
  const built: BuiltTile[] = [];
  try {
    let done = 0;
    for (const [tile, triangles] of contents) {
      const result = builder.build(tile, triangles);
      if (result) built.push(result);
      if (++done % batch === 0 || done === contents.size) yield done / contents.size;
    }
    // Made last, when the number of tiles is known, so that all spare bits go to polygons.
    const navMesh = createNavMesh(plan, built);
    for (const { data } of built.splice(0)) addTile(navMesh, data);
    return navMesh;
  } finally {
    for (const { data } of built) data.destroy();
    builder.destroy();
  }
}

export function finish<Result>(steps: Steps<Result>, onProgress?: (share: number) => void): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    onProgress?.(step.value);
  }
}

/** Hands the tile's memory to the navmesh. */
export function addTile(navMesh: NavMesh, data: UnsignedCharArray): void {
  const failed = statusFailed(navMesh.addTile(data, Detour.DT_TILE_FREE_DATA, 0).status);
  // A view frees only its own handle.
  if (!failed) data.raw.isView = true;
  data.destroy();
  if (failed) throw new Error('Detour has no room for one of its tiles');
}

function createNavMesh({ grid, minY }: BuildPlan, tiles: readonly BuiltTile[]): NavMesh {
  const tileBits = Math.max(6, Math.ceil(Math.log2(tiles.length)));
  const maxPolys = 2 ** (REFERENCE_BITS - tileBits);
  const fullest = tiles.reduce((most, tile) => Math.max(most, tile.polygons), 0);
  if (fullest > maxPolys) {
    throw new Error(
      `one tile needs ${fullest} polygons and Detour has room for ${maxPolys}; try a larger agent radius or polygon size`,
    );
  }
  return emptyNavMesh({
    orig: { x: grid.originX, y: minY, z: grid.originZ },
    tileWidth: grid.tileSize,
    tileHeight: grid.tileSize,
    maxTiles: 2 ** tileBits,
    maxPolys,
  });
}

export function emptyNavMesh(layout: NavMeshParamsType): NavMesh {
  const params = NavMeshParams.create(layout);
  const navMesh = new NavMesh();
  const ready = navMesh.initTiled(params);
  Raw.destroy(params.raw);
  if (ready) return navMesh;
  navMesh.destroy();
  throw new Error('Detour could not allocate the navmesh');
}
