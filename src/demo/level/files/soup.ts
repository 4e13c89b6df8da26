import type { Vec3 } from '../vector.js';
import type { UpAxis } from './level-settings.js';
import type { Unit } from './units.js';

/** Triangles as a file gives them: in 64 bits, since a level may lie far from the origin. */
export interface Soup {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
  /** An index into the model's pieces. The corners of a triangle agree. */
  readonly pieceOfVertex: Uint32Array;
}

/** What one object has in one material. */
export interface Piece {
  /** The object's name, after those of the objects and groups that hold it. */
  readonly objects: readonly string[];
  /** The words of an OBJ's `g`, which may be one name or several. */
  readonly groups?: readonly string[];
  readonly material?: string;
  /** sRGB from 0 to 1. */
  readonly colour?: Vec3;
  readonly isSkinned?: boolean;
}

/** What a file says of its own frame. */
export interface StatedFrame {
  readonly statedUnit?: Unit;
  readonly statedUp?: UpAxis;
  /** Its format prescribes metres, which not every exporter obeys. */
  readonly shouldBeMetres?: boolean;
}

/** All that is read from a level's files. */
export interface Model extends Soup, StatedFrame {
  readonly pieces: readonly Piece[];
}

/** The chosen triangles, with only the vertices that they use. */
export function keepTriangles({ positions, indices, pieceOfVertex }: Soup, keep: (triangle: number) => boolean): Soup {
  const renumbered = new Int32Array(positions.length / 3).fill(-1);
  const keptPositions = new Float64Array(positions.length);
  const keptIndices = new Uint32Array(indices.length);
  const keptPieces = new Uint32Array(pieceOfVertex.length);
  let vertices = 0;
  let corners = 0;
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    if (!keep(triangle)) continue;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const vertex = indices[corner];
      if (renumbered[vertex] < 0) {
        for (let axis = 0; axis < 3; axis++) keptPositions[vertices * 3 + axis] = positions[vertex * 3 + axis];
        keptPieces[vertices] = pieceOfVertex[vertex];
        renumbered[vertex] = vertices++;
      }
      keptIndices[corners++] = renumbered[vertex];
    }
  }
  return {
    positions: keptPositions.subarray(0, vertices * 3),
    indices: keptIndices.subarray(0, corners),
    pieceOfVertex: keptPieces.subarray(0, vertices),
  };
}

export function keepPieces(soup: Soup, keep: (piece: number) => boolean): Soup {
  return keepTriangles(soup, (triangle) => keep(soup.pieceOfVertex[soup.indices[triangle * 3]]));
}

/** Turns every triangle over, in place. */
export function reverseWinding(indices: Uint32Array): void {
  for (let corner = 0; corner < indices.length; corner += 3) {
    const second = indices[corner + 1];
    indices[corner + 1] = indices[corner + 2];
    indices[corner + 2] = second;
  }
}
