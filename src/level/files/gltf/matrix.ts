import { MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';

/** 4 × 4, column by column as in glTF, in 64 bits. */
export type Matrix = readonly number[];

export function compose(
  translation: readonly number[] = [0, 0, 0],
  rotation: readonly number[] = [0, 0, 0, 1],
  scale: readonly number[] = [1, 1, 1],
): Matrix {
  return MathUtils.compose(translation as vec3, rotation as vec4, scale as vec3, [] as unknown as mat4);
}

export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const product: number[] = [];
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 4; row++) {
      let sum = 0;
      for (let term = 0; term < 4; term++) sum += outer[term * 4 + row] * inner[column + term];
      product.push(sum);
    }
  }
  return product;
}

/** A mirror turns every triangle over. */
export function isMirror(m: Matrix): boolean {
  return (
    m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]) < 0
  );
}

export function transformPoints(m: Matrix, points: ArrayLike<number>, out: Float64Array): void {
  for (let at = 0; at < points.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      out[at + row] = m[row] * points[at] + m[4 + row] * points[at + 1] + m[8 + row] * points[at + 2] + m[12 + row];
    }
  }
}
