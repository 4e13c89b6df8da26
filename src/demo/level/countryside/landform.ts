import { Area, type AreaVolume } from '../level.js';
import { hash, mix, noise, smoothstep } from '../noise.js';
import { distanceToRectangle, mazeBounds, plan } from './plan.js';
import { blend, paint, shade, type Paint, type Shapes } from '../shapes.js';
import type { Vec3 } from '../vector.js';

/** The stream's cross-section: metres from its middle, and height. The banks are gentle enough to walk. */
const channel = [
  [0, -0.85],
  [1.1, -0.8],
  [1.9, -0.42],
  [3.4, 0],
] as const;
const bankTop = channel[channel.length - 1][0];
const fordDepth = 0.14;
export const waterHalfWidth = 1.8;
const columns = 50;
const rowsPerSide = 21;

const grass = { lush: paint('#3c7856'), dry: paint('#588c55'), woodland: paint('#3a6450') };
const shore = paint('#8f8a66');
const bed = paint('#5b6357');

/** The z of the stream's middle: a smooth curve through its course. */
export function streamZ(x: number): number {
  const { course } = plan.stream;
  const last = course.length - 1;
  const i = Math.min(
    last - 1,
    Math.max(
      0,
      course.findLastIndex(([from]) => from <= x),
    ),
  );
  const slope = (k: number): number => {
    const [before, after] = [course[Math.max(0, k - 1)], course[Math.min(last, k + 1)]];
    return (after[1] - before[1]) / (after[0] - before[0]);
  };
  const span = course[i + 1][0] - course[i][0];
  const t = (x - course[i][0]) / span;
  const bend = span * t * (1 - t) * (slope(i) * (1 - t) - slope(i + 1) * t);
  return mix(course[i][1], course[i + 1][1], smoothstep(0, 1, t)) + bend;
}

/** The height that the ground's vertices take; between them it is flat-faced, within about 0.1 m of this. */
export function landHeight(x: number, z: number): number {
  const fromStream = Math.abs(z - streamZ(x));
  if (fromStream < bankTop) {
    const i = channel.findLastIndex(([from]) => from <= fromStream);
    const [[near, low], [far, high]] = [channel[i], channel[i + 1]];
    const height = mix(low, high, (fromStream - near) / (far - near));
    const ford = smoothstep(4, 2, Math.abs(x - plan.stream.fordX));
    return mix(height, Math.max(height, plan.stream.waterLevel - fordDepth), ford);
  }
  let height = noise(x / 7, z / 7) * 0.5 + noise(x / 2.5, z / 2.5) * 0.16;
  for (const hill of plan.hills) height += hill.height * smoothstep(hill.radius, 0, Math.hypot(x - hill.x, z - hill.z));
  const fromBridge = Math.hypot(x - plan.bridge.x, z - streamZ(plan.bridge.x)) - plan.bridge.length / 2;
  const fromBuilt = Math.min(distanceToRectangle(plan.yard, x, z), distanceToRectangle(mazeBounds, x, z), fromBridge);
  return height * smoothstep(bankTop, 12, fromStream) * smoothstep(2, 10, fromBuilt);
}

/** From 0 in the open to 1 deep among trees. */
export function woodedness(x: number, z: number): number {
  const depths = plan.woods.map((wood) => Math.hypot((x - wood.x) / wood.radiusX, (z - wood.z) / wood.radiusZ));
  return smoothstep(1.15, 0.7, Math.min(...depths));
}

/** Columns of vertices, west to east. Rows bend with the stream, so that its banks are clean lines. */
export function landGrid(): Vec3[][] {
  return Array.from({ length: columns + 1 }, (_, column) => {
    const x = (column / columns - 0.5) * plan.width;
    const middle = streamZ(x);
    const half = (side: number): Vec3[] => {
      const spots = channel.slice(1).map(([offset]) => [x, middle + side * offset]);
      for (let row = 1; row <= rowsPerSide; row++) {
        const z = mix(middle + side * bankTop, (side * plan.depth) / 2, row / rowsPerSide);
        const jitterX = column % columns === 0 ? 0 : hash(column, side * row) - 0.5;
        const jitterZ = row === rowsPerSide ? 0 : hash(side * row, column + 99) - 0.5;
        spots.push([x + jitterX * 0.9, z + jitterZ * 0.8]);
      }
      return spots.map(([px, pz]) => [px, landHeight(px, pz), pz]);
    };
    return [...half(-1).reverse(), [x, landHeight(x, middle), middle], ...half(1)];
  });
}

function groundPaint([a, b, c]: readonly Vec3[]): Paint {
  const x = (a[0] + b[0] + c[0]) / 3;
  const z = (a[2] + b[2] + c[2]) / 3;
  // By the outermost corner, so that both triangles of a strip along the bank match.
  const fromStream = Math.max(...[a, b, c].map((corner) => Math.abs(corner[2] - streamZ(corner[0]))));
  const facet = 0.975 + 0.05 * hash(Math.round(x * 9), Math.round(z * 9));
  if (fromStream < 2) return shade(blend(bed, shore, smoothstep(0.6, 1.9, fromStream)), facet);
  const open = blend(grass.lush, grass.dry, smoothstep(0.25, 0.85, noise(x / 13 + 5, z / 9)));
  const turf = blend(open, grass.woodland, woodedness(x, z));
  return shade(blend(turf, shore, fromStream < bankTop + 0.1 ? 0.3 : 0), facet);
}

export function addLand(shapes: Shapes): void {
  const grid = landGrid();
  for (let column = 0; column < columns; column++) {
    const [west, east] = [grid[column], grid[column + 1]];
    for (let row = 0; row < west.length - 1; row++) {
      const [a, b, c, d] = [west[row], west[row + 1], east[row + 1], east[row]];
      const halves =
        hash(column, row) < 0.5
          ? [
              [a, b, c],
              [a, c, d],
            ]
          : [
              [a, b, d],
              [b, c, d],
            ];
      for (const triangle of halves) shapes.face(triangle, groundPaint(triangle));
    }
  }
}

export function waterVolumes(): AreaVolume[] {
  const step = plan.width / columns;
  return Array.from({ length: columns }, (_, column) => {
    const west = column * step - plan.width / 2;
    const [from, to] = [streamZ(west), streamZ(west + step)];
    // Neighbours overlap a little, so that no voxel on a seam stays dry.
    const [x0, x1] = [west - 0.05, west + step + 0.05];
    return {
      area: Area.water,
      outline: [
        [x0, from - waterHalfWidth],
        [x0, from + waterHalfWidth],
        [x1, to + waterHalfWidth],
        [x1, to - waterHalfWidth],
      ],
      minY: -2,
      maxY: 0.3,
    };
  });
}
