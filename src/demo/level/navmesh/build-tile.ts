import type { Point } from 'navscent';
import * as rc from 'recast-navigation';
import { lengthOf, triangleNormal, type Vector } from '../vector.js';
import { Area, PolygonFlag, type AreaId, type AreaVolume, type Level, type Obstacle } from '../level.js';
import type { BuildPlan } from './build-plan.js';
import { footingAt, surfaceOfTriangle } from './footing.js';
import { placeOfTile } from './tile-grid.js';

/** A tile in Detour's format, in WebAssembly memory that its holder must free or hand to a navmesh. */
export interface BuiltTile {
  readonly data: rc.UnsignedCharArray;
  readonly polygons: number;
}

/** In voxels: how far an outline may stray from the voxels' edge, and the regions too small to keep or to keep apart. */
const OUTLINE_ERROR = 1.3;
const SMALLEST_ISLAND = 16;
const SMALLEST_REGION = 400;
/** In voxels: the spacing of the detail mesh's height samples, and how far it may stray from them. */
const DETAIL_SPACING = 3;
const DETAIL_ERROR = 1.5;
const VERTICES_PER_POLYGON = 6;
const NO_VERTEX = 0xffff;
/**
 * Plus its surface, the id of a user's triangle while a tile is built, so that polygons end where surfaces do. Recast
 * keeps the highest id within a step of the top and not the topmost, so a ray has the last word.
 */
const UNSETTLED = 32;

/** Runs Recast on one tile at a time. It holds WebAssembly memory until `destroy`. */
export class TileBuilder {
  private readonly context = new rc.RecastBuildContext(false);
  /** Frees what the tile in hand has allocated. */
  private readonly cleanups: (() => void)[] = [];

  constructor(
    private readonly level: Level,
    private readonly plan: BuildPlan,
  ) {}

  /** Returns nothing for a tile without walkable ground. */
  build(tile: number, triangles: readonly number[], obstacles: readonly Obstacle[] = []): BuiltTile | undefined {
    const { grid, minY, maxY } = this.plan;
    const { column, row } = placeOfTile(grid, tile);
    const side = grid.tileSize + 2 * grid.margin;
    const min: Vector = [
      grid.originX + column * grid.tileSize - grid.margin,
      minY,
      grid.originZ + row * grid.tileSize - grid.margin,
    ];
    const max: Vector = [min[0] + side, maxY, min[2] + side];
    try {
      const floor = this.findFloor(this.rasterize(triangles, min, max));
      for (const volume of this.level.volumes) if (overlaps(volume, min, max)) this.markVolume(floor, volume);
      for (const obstacle of obstacles) this.cutOut(floor, obstacle);
      const polygons = this.tracePolygons(floor);
      return polygons.npolys() > 0 ? this.pack(polygons, floor, column, row) : undefined;
    } finally {
      for (const cleanup of this.cleanups.splice(0)) cleanup();
    }
  }

  destroy(): void {
    this.context.destroy();
  }

  private rasterize(triangles: readonly number[], min: Vector, max: Vector): rc.RecastHeightfield {
    const { cellSize, cellHeight, tileCells, borderCells, stepCells, settings, source } = this.plan;
    const { positions, indices } = this.level.triangles;
    const count = triangles.length;
    const vertices = this.own(new rc.FloatArray(), destroy);
    const corners = this.own(new rc.IntArray(), destroy);
    const areas = this.own(new rc.UnsignedCharArray(), destroy);
    vertices.resize(count * 9);
    corners.resize(count * 3);
    areas.resize(count);

    // Views come after the last allocation, since growing the memory detaches them.
    const vertexView = vertices.getHeapView();
    const cornerView = corners.getHeapView();
    const areaView = areas.getHeapView();
    const minNormalY = Math.cos((settings.agentSlope * Math.PI) / 180);
    const normal: Vector = [0, 0, 0];
    triangles.forEach((triangle, slot) => {
      for (let corner = 0; corner < 3; corner++) {
        const from = indices[triangle * 3 + corner] * 3;
        const to = slot * 3 + corner;
        cornerView[to] = to;
        for (let axis = 0; axis < 3; axis++) vertexView[to * 3 + axis] = positions[from + axis];
      }
      triangleNormal(this.level.triangles, triangle, normal);
      const upright = (source === 'model' ? Math.abs(normal[1]) : normal[1]) / lengthOf(normal);
      const area = this.level.pieces ? UNSETTLED + surfaceOfTriangle(this.level, triangle) : rc.Recast.RC_WALKABLE_AREA;
      areaView[slot] = source === 'navmesh' || upright > minNormalY ? area : rc.Recast.RC_NULL_AREA;
    });

    const solid = this.own(rc.allocHeightfield(), rc.freeHeightfield);
    const cells = tileCells + 2 * borderCells;
    check(rc.createHeightfield(this.context, solid, cells, cells, min, max, cellSize, cellHeight), 'allocate voxels');
    check(
      rc.rasterizeTriangles(this.context, vertices, count * 3, corners, areas, count, solid, stepCells),
      'voxelise',
    );
    return solid;
  }

  private findFloor(solid: rc.RecastHeightfield): rc.RecastCompactHeightfield {
    const { heightCells, stepCells, radiusCells, source } = this.plan;
    rc.filterLowHangingWalkableObstacles(this.context, stepCells, solid);
    if (source !== 'navmesh') rc.filterLedgeSpans(this.context, heightCells, stepCells, solid);
    rc.filterWalkableLowHeightSpans(this.context, heightCells, solid);
    const floor = this.own(rc.allocCompactHeightfield(), rc.freeCompactHeightfield);
    check(rc.buildCompactHeightfield(this.context, heightCells, stepCells, solid, floor), 'find the floor');
    check(rc.erodeWalkableArea(this.context, radiusCells, floor), 'keep clear of walls');
    return floor;
  }

  private markVolume(floor: rc.RecastCompactHeightfield, { area, outline, minY, maxY }: AreaVolume): void {
    const vertices = this.own(new rc.FloatArray(), destroy);
    vertices.copy(outline.flatMap(([x, z]) => [x, minY, z]));
    // To Recast, area 0 is a hole; grass gets its id back in `pack`.
    const id = area === Area.grass ? rc.Recast.RC_WALKABLE_AREA : area;
    rc.markConvexPolyArea(this.context, vertices, outline.length, minY, maxY, id, floor);
  }

  private cutOut(floor: rc.RecastCompactHeightfield, obstacle: Obstacle): void {
    const { agentHeight, agentStep } = this.plan.settings;
    const { x, y, z } = obstacle.position;
    const reach = reachOf(obstacle, this.plan);
    // Ground downhill of the box is blocked too; a storey below lies at least a whole walker's height down.
    const min: Vector = [x - reach, y - agentHeight * 0.75, z - reach];
    const max: Vector = [x + reach, y + Math.max(obstacle.size, agentStep), z + reach];
    rc.markBoxArea(this.context, min, max, rc.Recast.RC_NULL_AREA, floor);
  }

  private tracePolygons(floor: rc.RecastCompactHeightfield): rc.RecastPolyMesh {
    const { borderCells, tileCells } = this.plan;
    check(rc.buildDistanceField(this.context, floor), 'measure the floor');
    check(rc.buildRegions(this.context, floor, borderCells, SMALLEST_ISLAND, SMALLEST_REGION), 'divide the floor');
    const outlines = this.own(rc.allocContourSet(), rc.freeContourSet);
    check(rc.buildContours(this.context, floor, OUTLINE_ERROR, tileCells * 2, outlines), 'trace outlines');
    const polygons = this.own(rc.allocPolyMesh(), rc.freePolyMesh);
    check(rc.buildPolyMesh(this.context, outlines, VERTICES_PER_POLYGON, polygons), 'make polygons');
    return polygons;
  }

  private pack(mesh: rc.RecastPolyMesh, floor: rc.RecastCompactHeightfield, column: number, row: number): BuiltTile {
    const { cellSize, cellHeight, heightCells, radiusCells, stepCells } = this.plan;
    const detail = this.own(rc.allocPolyMeshDetail(), rc.freePolyMeshDetail);
    const [spacing, error] = [DETAIL_SPACING * cellSize, DETAIL_ERROR * Math.max(cellHeight, cellSize / 4)];
    check(rc.buildPolyMeshDetail(this.context, mesh, floor, spacing, error, detail), 'sample heights');

    const polygons = mesh.npolys();
    for (let polygon = 0; polygon < polygons; polygon++) {
      if (mesh.areas(polygon) === rc.Recast.RC_WALKABLE_AREA) mesh.setAreas(polygon, Area.grass);
      if (this.level.pieces) {
        const painted = mesh.areas(polygon) < UNSETTLED ? (mesh.areas(polygon) as AreaId) : undefined;
        mesh.setAreas(polygon, footingAt(this.level, this.plan, this.middleOf(mesh, polygon), painted));
      }
      mesh.setFlags(polygon, PolygonFlag.open);
    }

    const params = this.own(new rc.NavMeshCreateParams(), destroy);
    params.setPolyMeshCreateParams(mesh);
    params.setPolyMeshDetailCreateParams(detail);
    params.setWalkableHeight(heightCells * cellHeight);
    params.setWalkableRadius(radiusCells * cellSize);
    // Detour joins tiles across twice this height, and must reach neither past a step nor to the storey above.
    params.setWalkableClimb((Math.min(stepCells, heightCells - 1) * cellHeight) / 2);
    params.setCellSize(cellSize);
    params.setCellHeight(cellHeight);
    params.setBuildBvTree(true);
    params.setTileX(column);
    params.setTileY(row);
    const { success, navMeshData } = rc.createNavMeshData(params);
    if (!success) navMeshData.destroy();
    check(success, 'pack a tile');
    return { data: navMeshData, polygons };
  }

  private middleOf(mesh: rc.RecastPolyMesh, polygon: number): Point {
    const { cellSize, cellHeight } = this.plan;
    // Each polygon lists its corners and then its neighbours.
    const slots = Array.from({ length: VERTICES_PER_POLYGON }, (_, at) =>
      mesh.polys(polygon * VERTICES_PER_POLYGON * 2 + at),
    );
    const corners = slots.filter((vertex) => vertex !== NO_VERTEX);
    const mean = (axis: number): number =>
      corners.reduce((sum, vertex) => sum + mesh.verts(vertex * 3 + axis), 0) / corners.length;
    const { x, y, z } = mesh.bmin();
    return { x: x + mean(0) * cellSize, y: y + mean(1) * cellHeight, z: z + mean(2) * cellSize };
  }

  private own<T>(resource: T, free: (resource: T) => void): T {
    this.cleanups.push(() => free(resource));
    return resource;
  }
}

/** Metres from an obstacle's middle that a walker's middle must keep. */
export function reachOf(obstacle: Obstacle, plan: BuildPlan): number {
  return obstacle.size / 2 + plan.settings.agentRadius;
}

function overlaps({ outline }: AreaVolume, min: Vector, max: Vector): boolean {
  return (
    outline.some(([x]) => x >= min[0]) &&
    outline.some(([x]) => x <= max[0]) &&
    outline.some(([, z]) => z >= min[2]) &&
    outline.some(([, z]) => z <= max[2])
  );
}

function destroy(resource: { destroy(): void }): void {
  resource.destroy();
}

function check(succeeded: boolean, step: string): void {
  if (!succeeded) throw new Error(`Recast failed to ${step}; try a smaller polygon size or a larger agent radius`);
}
