import { Vector3, type Matrix4 } from 'three';
import { checkCount } from './limits.js';
import { reverseWinding, type Model, type Piece } from './soup.js';

/** Triangles in their own frame. */
export interface Shape {
  readonly positions: ArrayLike<number>;
  readonly indices: Uint32Array;
}

/** One piece of a scene, which may stand in it many times. */
export interface PlacedShape {
  readonly shape: Shape;
  readonly piece: Piece;
  readonly copies: number;
  readonly matrixOf: (copy: number) => Matrix4;
}

/** Puts every copy of every shape in its place. */
export function assemble(placed: readonly PlacedShape[]): Model {
  const total = (key: keyof Shape): number => placed.reduce((sum, one) => sum + one.copies * one.shape[key].length, 0);
  checkCount('triangles', total('indices') / 3);
  checkCount('vertices', total('positions') / 3);
  const positions = new Float64Array(total('positions'));
  const indices = new Uint32Array(total('indices'));
  const pieceOfVertex = new Uint32Array(positions.length / 3);
  const point = new Vector3();
  let [vertex, corner] = [0, 0];
  for (const [piece, { shape, copies, matrixOf }] of placed.entries()) {
    for (let copy = 0; copy < copies; copy++) {
      const matrix = matrixOf(copy);
      for (let at = 0; at < shape.positions.length; at += 3) {
        point.fromArray(shape.positions, at).applyMatrix4(matrix);
        point.toArray(positions, vertex * 3 + at);
      }
      const own = indices.subarray(corner, (corner += shape.indices.length));
      for (let at = 0; at < own.length; at++) own[at] = vertex + shape.indices[at];
      // A mirror turns every triangle over.
      if (matrix.determinant() < 0) reverseWinding(own);
      pieceOfVertex.fill(piece, vertex, (vertex += shape.positions.length / 3));
    }
  }
  return { positions, indices, pieceOfVertex, pieces: placed.map(({ piece }) => piece) };
}
