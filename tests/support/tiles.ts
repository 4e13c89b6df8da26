import { generateTileCache } from 'recast-navigation/generators';

/** Ground in a tile cache, as a game with obstacles or streaming has it. Tiles are `tile` metres wide. */
export function tiledGround({ positions, indices }, tile = 8, cs = 0.25) {
  const { navMesh, tileCache, error } = generateTileCache(positions, indices, {
    cs,
    ch: 0.2,
    tileSize: tile / cs,
    walkableHeight: 6,
    walkableClimb: 2,
    walkableRadius: 1,
    expectedLayersPerTile: 2,
  }) as any;
  if (error) throw new Error(error);
  const settled = <T>(result: T) => {
    while (!tileCache.update(navMesh).upToDate);
    return result;
  };
  return {
    navMesh,
    addBarrel: (point, radius = 0.5) => settled(tileCache.addCylinderObstacle(point, radius, 2).obstacle),
    removeBarrel: (barrel) => void settled(tileCache.removeObstacle(barrel)),
    load: (column, row) => void tileCache.buildNavMeshTilesAt(column, row, navMesh),
    unload(column, row) {
      for (const layer of [0, 1, 2]) {
        const ref = navMesh.getTileRefAt(column, row, layer);
        if (ref) navMesh.removeTile(ref);
      }
    },
    destroy: () => void (tileCache.destroy(), navMesh.destroy()),
  };
}

/** Everything that a game can see of a graph, by place rather than by ref. */
export function shapeOf(graph) {
  const nameOf = (ref) => JSON.stringify(graph.corners(ref));
  return Array.from(graph.refs, (ref) =>
    [nameOf(ref), graph.areaId(ref), graph.area(ref), ...graph.neighbours(ref).map(nameOf).sort()].join(' '),
  ).sort();
}
