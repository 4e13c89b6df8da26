import { randomSequence } from '../noise.js';
import { distanceToRectangle, distanceToTrack, plan } from './plan.js';
import { paint, type Shapes } from '../shapes.js';
import type { Vec3 } from '../vector.js';
import { streamZ, landHeight } from './landform.js';

export interface Tree {
  readonly foot: Vec3;
  readonly conifer: boolean;
  /** About 1. */
  readonly size: number;
}

/** Metres between trunks, wide enough for a pack to pass. */
const spacing = 4.1;

function hasRoom(x: number, z: number, trees: readonly Tree[]): boolean {
  return (
    Math.abs(x) < plan.width / 2 - 2 &&
    Math.abs(z) < plan.depth / 2 - 2 &&
    Math.abs(z - streamZ(x)) > 4.5 &&
    distanceToTrack(x, z) > 2 &&
    distanceToRectangle(plan.yard, x, z) > 4 &&
    Object.values(plan.places).every(([px, pz]) => Math.hypot(x - px, z - pz) > 4.5) &&
    trees.every(({ foot }) => Math.hypot(x - foot[0], z - foot[2]) > spacing)
  );
}

export function plantTrees(): Tree[] {
  const random = randomSequence(plan.seed);
  const trees: Tree[] = [];
  const plant = (x: number, z: number, conifer: boolean): void => {
    trees.push({ foot: [x, landHeight(x, z), z], conifer, size: 0.8 + 0.45 * random() });
  };
  for (const [x, z] of plan.loneTrees) plant(x, z, false);
  for (const wood of plan.woods) {
    const wanted = trees.length + wood.trees;
    for (let tries = 0; tries < 2000 && trees.length < wanted; tries++) {
      const [u, v] = [random() * 2 - 1, random() * 2 - 1];
      const [x, z] = [wood.x + u * wood.radiusX, wood.z + v * wood.radiusZ];
      if (u * u + v * v < 1 && hasRoom(x, z, trees)) plant(x, z, random() < wood.conifers);
    }
  }
  return trees;
}

export function addTrunksAndRocks(shapes: Shapes, trees: readonly Tree[]): void {
  const random = randomSequence(plan.seed + 1);
  for (const { foot, size } of trees) {
    shapes.turned(
      foot,
      [
        [-0.3, 0.46 * size],
        [0.6, 0.28 * size],
        [3.2 * size, 0.18 * size],
      ],
      5,
      paint('#5e4536'),
      random,
    );
  }
  for (const [x, z, radius] of plan.rocks) {
    shapes.lump([x, landHeight(x, z) + radius * 0.3, z], radius, radius * 0.85, paint('#8e8f94'), random);
  }
}
