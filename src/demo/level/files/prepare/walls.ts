import { boundsOf, sizeOf } from '../../bounds.js';
import type { Triangles } from '../../level.js';
import { spreadEvenly } from '../../sampling.js';
import type { Hit, TriangleIndex } from '../../triangle-index.js';
import { lengthOf, triangleNormal, unit, type Vec3 } from '../../vector.js';

const SAMPLES = 400;
/** A face whose normal rises by less than this is upright. */
const UPRIGHT = 0.1;
/** If fewer of the upright faces stand on a floor, they are the sides of an object and not the walls of a place. */
const MIN_STANDING_SHARE = 0.1;
const HALVINGS = 20;
/** In heights of a wall, along it; close enough together to find the street between two towers. */
const STRIDES = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2];

export interface Wall {
  /** From the floor to the top or the ceiling. */
  readonly height: number;
  /** Whether it runs on for twice its height, as the side of a tower does not. */
  readonly isLong: boolean;
}

/** At spots spread evenly over their area. Rays measure them, so it does not matter how they are cut into triangles. */
export function measureWalls(triangles: Triangles, rays: TriangleIndex): Wall[] {
  const size = sizeOf(boundsOf(triangles));
  const clearance = Math.max(...size) * 1e-5;
  const isFlat = ({ flatness }: Hit): boolean => flatness > 0.5;
  const walls = spotsOnWalls(triangles).flatMap(({ point, normal: [nx, , nz] }) => {
    const [x, y, z] = [point[0] + nx * clearance, point[1], point[2] + nz * clearance];
    const floor = rays.cast([x, y, z], [0, -1, 0]).find(isFlat);
    if (!floor || floor.back) return [];
    const goesOn = (rise: number, along = 0): boolean =>
      rays.cast([x + nz * along, y + rise, z - nx * along], [-nx, 0, -nz], 2 * clearance + UPRIGHT * rise).length > 0;
    let [wall, air] = [0, rays.cast([x, y, z], [0, 1, 0]).find(isFlat)?.distance ?? size[1]];
    for (let halving = 0; halving < HALVINGS; halving++) {
      const rise = (wall + air) / 2;
      if (goesOn(rise)) wall = rise;
      else air = rise;
    }
    const height = floor.distance + wall;
    return { height, isLong: [1, -1].some((way) => STRIDES.every((stride) => goesOn(0, way * stride * height))) };
  });
  return walls.length < MIN_STANDING_SHARE * SAMPLES ? [] : walls;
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
