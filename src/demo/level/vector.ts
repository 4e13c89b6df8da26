export type Vec3 = readonly [x: number, y: number, z: number];
/** One that is written to. */
export type Vector = [x: number, y: number, z: number];

export interface Mesh {
  readonly positions: ArrayLike<number>;
  readonly indices: Uint32Array;
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function unit([x, y, z]: Vec3): Vec3 {
  const length = Math.hypot(x, y, z) || 1;
  return [x / length, y / length, z / length];
}

/** Writes a triangle's normal into `out`; its length is twice the triangle's area. */
export function triangleNormal({ positions, indices }: Mesh, triangle: number, out: Vector): Vector {
  const a = indices[triangle * 3] * 3;
  const b = indices[triangle * 3 + 1] * 3;
  const c = indices[triangle * 3 + 2] * 3;
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  out[0] = uy * vz - uz * vy;
  out[1] = uz * vx - ux * vz;
  out[2] = ux * vy - uy * vx;
  return out;
}

export function heightsOf({ positions, indices }: Mesh, triangle: number): [lowest: number, highest: number] {
  const [a, b, c] = [0, 1, 2].map((corner) => positions[indices[triangle * 3 + corner] * 3 + 1]);
  return [Math.min(a, b, c), Math.max(a, b, c)];
}

export function lengthOf([x, y, z]: Vec3): number {
  return Math.sqrt(x * x + y * y + z * z);
}
