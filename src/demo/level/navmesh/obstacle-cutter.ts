import type { NavMesh } from 'recast-navigation';
import type { AreaVolume, Level, Obstacle } from '../level.js';
import { addTile } from './build-navmesh.js';
import type { BuildPlan } from './build-plan.js';
import { reachOf, TileBuilder } from './build-tile.js';
import { placeOfTile, sortIntoTiles, tilesUnderSquare, type TileContents } from './tile-grid.js';

/** Every chase with a crate needs these again. */
const sorted = new WeakMap<BuildPlan, TileContents>();

/** Keeps a navmesh in step with a set of obstacles. */
export class ObstacleCutter {
  private obstaclesByTile = new Map<number, Obstacle[]>();
  private readonly contents: TileContents;

  constructor(
    private readonly level: Level,
    private readonly plan: BuildPlan,
    private readonly navMesh: NavMesh,
  ) {
    this.contents = sorted.get(plan) ?? sortIntoTiles(level.triangles, plan.grid);
    sorted.set(plan, this.contents);
  }

  set(obstacles: readonly Obstacle[]): void {
    const before = this.obstaclesByTile;
    const after = this.sortByTile(obstacles);
    const tiles = [...before.keys(), ...after.keys()];
    this.rebuildAll(
      tiles.filter((tile) => signature(before.get(tile)) !== signature(after.get(tile))),
      after,
    );
    this.obstaclesByTile = after;
  }

  /** For volumes that the level has, and that the navmesh was built without. */
  rebuildUnder(volumes: readonly AreaVolume[]): void {
    const tiles = volumes.flatMap(({ outline }) => {
      const [xs, zs] = [0, 1].map((axis) => outline.map((corner) => corner[axis]));
      const [x, z] = [xs, zs].map((all) => (Math.min(...all) + Math.max(...all)) / 2);
      return tilesUnderSquare(this.plan.grid, x, z, Math.max(Math.max(...xs) - x, Math.max(...zs) - z));
    });
    this.rebuildAll(tiles, this.obstaclesByTile);
  }

  private rebuildAll(tiles: readonly number[], obstacles: ReadonlyMap<number, Obstacle[]>): void {
    const builder = new TileBuilder(this.level, this.plan);
    try {
      for (const tile of new Set(tiles)) {
        const triangles = this.contents.get(tile);
        const built = triangles && builder.build(tile, triangles, obstacles.get(tile));
        const { column, row } = placeOfTile(this.plan.grid, tile);
        const old = this.navMesh.getTileRefAt(column, row, 0);
        if (old) this.navMesh.removeTile(old);
        if (built) addTile(this.navMesh, built.data);
      }
    } finally {
      builder.destroy();
    }
  }

  private sortByTile(obstacles: readonly Obstacle[]): Map<number, Obstacle[]> {
    const byTile = new Map<number, Obstacle[]>();
    for (const { position, size } of obstacles) {
      const { x, y, z } = position;
      if (!Number.isFinite(x + y + z + size) || size <= 0) {
        throw new RangeError(`An obstacle needs a finite position and a size above 0, not ${size} at ${x}, ${y}, ${z}`);
      }
      // A copy, so that the caller moving its own object counts as a change.
      const obstacle = { position: { x, y, z }, size };
      // A cut that ends on a tile's edge closes the neighbour's side of that edge too.
      const reach = reachOf(obstacle, this.plan) + this.plan.cellSize;
      for (const tile of tilesUnderSquare(this.plan.grid, x, z, reach)) {
        byTile.set(tile, [...(byTile.get(tile) ?? []), obstacle]);
      }
    }
    return byTile;
  }
}

function signature(obstacles: readonly Obstacle[] = []): string {
  return obstacles
    .map((obstacle) => JSON.stringify(obstacle))
    .sort()
    .join();
}
