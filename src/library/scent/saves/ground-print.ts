// Tells one level from another, whatever its refs, its obstacles and the tiles that are loaded.
import { boxRound } from '../graph/box-tree.js';
import { centreOf } from '../graph/geometry.js';
import type { ScentGraph, Tile } from '../graph/graph.js';

export interface GroundPrint {
  /** Its tiles' grid, or without a navmesh its own extent. */
  grid: [x: number, z: number, width: number, depth: number];
  /** Some squares of that grid: the area of each one's ground, and points that are spread evenly over it. */
  squares: [square: number, area: number, points: [x: number, y: number, z: number][]][];
}

const MOST_SQUARES = 32;
const POINTS = 64;
/** Metres within which two grids, and two floors, are the same. */
const SAME = { grid: 0.05, floor: { above: 0.45, below: 0.45 } };

export function printOf(graph: ScentGraph): GroundPrint {
  const { mesh } = graph;
  const all = [...tilesBySquare(graph)].sort(([a], [b]) => a - b);
  const chosen = all.filter((_, at) => at % Math.ceil(all.length / MOST_SQUARES) === 0);
  const squares = chosen.map(([square, tiles]): GroundPrint['squares'][number] => {
    const area = areaOf(graph, tiles);
    const each = area / Math.ceil(POINTS / chosen.length);
    const points: [number, number, number][] = [];
    let covered = 0;
    for (const polygon of tiles.flatMap(({ tree }) => [...tree.items])) {
      covered += mesh.areas[polygon];
      while ((points.length + 0.5) * each < covered) {
        const { x, y, z } = centreOf(mesh, polygon);
        points.push([toCentimetres(x), toCentimetres(y), toCentimetres(z)]);
      }
    }
    return [square, area, points];
  });
  return { grid: gridOf(graph), squares };
}

/** Why a graph is not the level of a print, if it is not. */
export function differenceFrom({ grid, squares }: GroundPrint, graph: ScentGraph): string | undefined {
  const own = gridOf(graph);
  if (grid.some((metres, at) => Math.abs(metres - own[at]) > SAME.grid)) {
    const [saved, given] = [grid, own].map((numbers) => numbers.map(toCentimetres));
    const words = ([x, z, width, depth]: number[]): string => `${width} by ${depth} m from ${x}, ${z}`;
    return `its ${graph.grid?.isTiled ? 'tiles were' : 'extent was'} ${words(saved)}; this one has ${words(given)}`;
  }
  const loaded = tilesBySquare(graph);
  let [common, whole] = [0, 0];
  for (const [square, area, points] of squares) {
    const tiles = loaded.get(square);
    if (!tiles) continue;
    const found = points.filter(([x, y, z]) => graph.polygonsUnder({ x, y, z }, SAME.floor).length > 0);
    common += (area * found.length) / points.length;
    whole += Math.max(area, areaOf(graph, tiles));
  }
  return common < whole / 2 ? `only ${Math.round((100 * common) / whole)}% of the ground is the same` : undefined;
}

/** A number that changes when a tile's polygons do, and not when their order does. */
export function shapeOf({ mesh }: ScentGraph, { tree }: Tile): number {
  return tree.items.reduce((sum, polygon) => {
    const { x, y, z } = centreOf(mesh, polygon);
    const numbers = [x, y, z, mesh.areas[polygon], mesh.areaIds[polygon]];
    const hash = numbers.reduce(
      (mixed, one) => Math.imul(mixed ^ (mixed >>> 15) ^ Math.round(one * 1024), 0x9e3779b1),
      1,
    );
    return (sum + hash) >>> 0;
  }, 0);
}

function toCentimetres(metres: number): number {
  return Math.round(metres * 100) / 100;
}

function gridOf({ grid, tiles }: ScentGraph): GroundPrint['grid'] {
  if (grid) return [grid.x, grid.z, grid.width, grid.depth];
  const corners = [...tiles.values()].flatMap(({ tree: { box } }) => [
    { x: box.minX, z: box.minZ },
    { x: box.maxX, z: box.maxZ },
  ]);
  const { minX, minZ, maxX, maxZ } = boxRound(corners.length > 0 ? corners : [{ x: 0, z: 0 }]);
  return [minX, minZ, maxX - minX, maxZ - minZ];
}

function tilesBySquare({ tiles }: ScentGraph): Map<number, Tile[]> {
  const squares = new Map<number, Tile[]>();
  for (const tile of tiles.values()) squares.set(tile.square, [...(squares.get(tile.square) ?? []), tile]);
  return squares;
}

function areaOf({ mesh }: ScentGraph, tiles: readonly Tile[]): number {
  return tiles.reduce((sum, { tree }) => tree.items.reduce((area, polygon) => area + mesh.areas[polygon], sum), 0);
}
