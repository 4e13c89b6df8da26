import { Shapes, type Paint } from '../../level/shapes.js';
import type { Vec3 } from '../../level/vector.js';
import type { Geometry } from '../meshes.js';

/** In the order in which the shader numbers them. */
const partNames = ['body', 'neck', 'head', 'tail', 'frontLeft', 'frontRight', 'hindLeft', 'hindRight'] as const;
export type Parts = Readonly<Record<(typeof partNames)[number], Shapes>>;

/** A joint on the model's middle plane. */
export type Joint = readonly [z: number, y: number];

export interface Skeleton {
  readonly neck: Joint;
  readonly head: Joint;
  readonly tail: Joint;
  readonly shoulder: Joint;
  readonly hip: Joint;
}

/** Metres; it stands on the origin and faces +z. */
export interface Model {
  readonly geometry: Geometry;
  readonly skeleton?: Skeleton;
}

/** A cross-section of a limb that runs along z. */
export type Section = readonly [z: number, y: number, halfWidth: number, halfHeight: number];
export type Facing = 'back' | 'flank' | 'belly';

const facings: readonly Facing[] = ['flank', 'back', 'flank', 'flank', 'belly', 'flank'];

/** A six-sided limb through sections listed from rear to front. */
export function tube(
  shapes: Shapes,
  sections: readonly Section[],
  coat: (band: number, facing: Facing) => Paint,
): void {
  const hexagon = [
    [1, 0],
    [0.62, 1],
    [-0.62, 1],
    [-1, 0],
    [-0.55, -1],
    [0.55, -1],
  ];
  const outlines = sections.map(([z, y, width, height]) =>
    hexagon.map(([u, v]): Vec3 => [u * width, y + v * height, z]),
  );
  shapes.loft(outlines, (band, side) => coat(band, facings[side]));
}

/** A flat shape seen from both sides, such as an ear. */
export function flap(shapes: Shapes, corners: readonly Vec3[], colour: Paint, reverse = colour): void {
  shapes.face(corners, colour);
  shapes.face(corners.toReversed(), reverse);
}

/** Vertices are shared wherever they can be, since a thousand copies may be drawn. */
export function buildModel(sculpt: (parts: Parts) => void, skeleton?: Skeleton): Model {
  const parts = Object.fromEntries(partNames.map((name) => [name, new Shapes()])) as Parts;
  sculpt(parts);
  const vertexOf = new Map<string, number>();
  const [positions, coats, indices]: number[][] = [[], [], []];
  partNames.forEach((name, part) => {
    const shapes = parts[name];
    for (let at = 0; at < shapes.positions.length; at += 3) {
      const position = shapes.positions.slice(at, at + 3);
      const [red, green, blue, glow] = shapes.paints[Math.floor(at / 9)];
      const coat = [red, green, blue, part + glow / 2];
      const key = [position, coat].join();
      if (!vertexOf.has(key)) {
        vertexOf.set(key, positions.length / 3);
        positions.push(...position);
        coats.push(...coat);
      }
      indices.push(vertexOf.get(key) ?? 0);
    }
  });
  const attributes = { coat: new Float32Array(coats) };
  return {
    geometry: { positions: new Float32Array(positions), indices: new Uint32Array(indices), attributes },
    skeleton,
  };
}
