import { boundsOf, sizeOf } from '../../bounds.js';
import type { Triangles } from '../../level.js';
import { spreadEvenly } from '../../sampling.js';
import type { Hit, TriangleIndex } from '../../triangle-index.js';
import { lengthOf, triangleNormal, unit, type Vec3 } from '../../vector.js';

const SAMPLES = 400;
/** A face whose normal rises by less than this is upright. */
const UPRIGHT = 0.1;
/** If fewer of the upright faces stand on a floor, they are the sides of an object and not the walls of a place. */
const LEAST_STANDING = 0.1;
const HALVINGS = 20;

/**
 * The heights of a level's walls, from the floor to the top or the ceiling, at spots spread evenly over their area.
 * Rays measure them, so it does not matter how they are cut into triangles.
 */
export function wallHeights(triangles: Triangles, rays: TriangleIndex): number[] {
  const size = sizeOf(boundsOf(triangles));
  const clearance = Math.max(...size) * 1e-5;
  const isFlat = ({ flatness }: Hit): boolean => flatness > 0.5;
  const heights = spotsOnWalls(triangles).flatMap(({ point, normal: [nx, , nz] }) => {
    const [x, y, z] = [point[0] + nx * clearance, point[1], point[2] + nz * clearance];
    const floor = rays.cast([x, y, z], [0, -1, 0]).find(isFlat);
    if (!floor || floor.back) return [];
    let [wall, air] = [0, rays.cast([x, y, z], [0, 1, 0]).find(isFlat)?.distance ?? size[1]];
    for (let halving = 0; halving < HALVINGS; halving++) {
      const rise = (wall + air) / 2;
      if (rays.cast([x, y + rise, z], [-nx, 0, -nz], 2 * clearance + UPRIGHT * rise).length > 0) wall = rise;
      else air = rise;
    }
    return floor.distance + wall;
  });
  return heights.length < LEAST_STANDING * SAMPLES ? [] : heights;
}

function spotsOnWalls(triangles: Triangles): { point: Vec3; normal: Vec3 }[] {
  const { positions, indices } = triangles;
  const normalOf = (triangle: number): Vec3 => triangleNormal(triangles, triangle, [0, 0, 0]);
  const areas = new Float64Array(indices.length / 3).map((_, triangle) => {
    const normal = normalOf(triangle);
    return Math.abs(normal[1]) < UPRIGHT * lengthOf(normal) ? lengthOf(normal) : 0;
  });
  return spreadEvenly([...areas.keys()], (triangle) => areas[triangle], SAMPLES).map((triangle, count) => {
    // Steps of an irrational length scatter the spots that share a triangle.
    const [along, across] = [Math.sqrt((0.5 + count * 0.7549) % 1), (0.5 + count * 0.5698) % 1];
    const at = (axis: number): number =>
      [1 - along, along * across, along * (1 - across)].reduce(
        (sum, weight, corner) => sum + weight * positions[indices[triangle * 3 + corner] * 3 + axis],
        0,
      );
    return { point: [at(0), at(1), at(2)], normal: unit(normalOf(triangle)) };
  });
}
