import type { GLTF } from '@gltf-transform/core';
import { Color, Vector3, type Matrix4 } from 'three';
import { messageOf, Refusal } from '../level-error.js';
import type { LevelFile } from '../level-file.js';
import { checkCount } from '../limits.js';
import { reverseWinding, type Model, type Piece } from '../soup.js';
import { openContainer } from './container.js';
import { decodeAccessors, type AccessorValues } from './decode-accessors.js';
import { GeometryOnly } from './geometry-only.js';
import { compose, Mode, nameOf, placeMeshes, type Placement } from './scene.js';

interface Shape {
  readonly positions: ArrayLike<number>;
  readonly indices: Uint32Array;
}

/** Reads a .glb or .gltf's default scene, with every transform and instance applied. */
export async function readGltf(bytes: Uint8Array, files: readonly LevelFile[]): Promise<Model> {
  try {
    const container = openContainer(bytes);
    const placements = placeMeshes(container.json);
    return flatten(container.json, placements, await decodeAccessors(new GeometryOnly(container, files, placements)));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`it is damaged, or not valid glTF (${messageOf(error)})`);
  }
}

function flatten(json: GLTF.IGLTF, placements: readonly Placement[], values: AccessorValues): Model {
  const shapes = new Map<GLTF.IMeshPrimitive, Shape>();
  let numbers = 0;
  let corners = 0;
  for (const { primitives, copies } of placements) {
    for (const primitive of primitives) {
      const shape = shapes.get(primitive) ?? shapeOf(primitive, values);
      shapes.set(primitive, shape);
      // Checked again, since Draco data can hold more than its accessors declare.
      checkCount('vertices', (numbers += copies * shape.positions.length) / 3);
      checkCount('triangles', (corners += copies * shape.indices.length) / 3);
    }
  }

  const soup = {
    positions: new Float64Array(numbers),
    indices: new Uint32Array(corners),
    pieceOfVertex: new Uint32Array(numbers / 3),
  };
  const pieces: Piece[] = [];
  const point = new Vector3();
  let vertex = 0;
  let corner = 0;
  for (const placement of placements) {
    for (let copy = 0; copy < placement.copies; copy++) {
      const matrix = matrixOfCopy(placement, copy, values);
      for (const [slot, primitive] of placement.primitives.entries()) {
        const { positions, indices } = shapes.get(primitive)!;
        for (let at = 0; at < positions.length; at += 3) {
          point
            .fromArray(positions, at)
            .applyMatrix4(matrix)
            .toArray(soup.positions, vertex * 3 + at);
        }
        const placed = soup.indices.subarray(corner, (corner += indices.length));
        for (let at = 0; at < indices.length; at++) placed[at] = vertex + indices[at];
        // A mirror turns every triangle over.
        if (matrix.determinant() < 0) reverseWinding(placed);
        soup.pieceOfVertex.fill(pieces.length + slot, vertex, (vertex += positions.length / 3));
      }
    }
    const { primitives, names: objects, isSkinned } = placement;
    for (const { material } of primitives) pieces.push({ objects, isSkinned, ...looksOf(json, material) });
  }
  return { ...soup, pieces };
}

/** A material that is missing or damaged costs only its looks. */
function looksOf({ materials }: GLTF.IGLTF, index = -1): Pick<Piece, 'material' | 'colour'> {
  const material = materials?.[index];
  if (!material) return {};
  const { baseColorFactor: factor, baseColorTexture: texture } = material.pbrMetallicRoughness ?? {};
  const { r, g, b } = new Color().fromArray(factor ?? [1, 1, 1]).convertLinearToSRGB();
  // White under a texture says nothing about the colour.
  const isKnown = Number.isFinite(r + g + b) && !(texture && Math.min(r, g, b) > 0.99);
  return { material: nameOf(material) ?? `Material ${index}`, colour: isKnown ? [r, g, b] : undefined };
}

function matrixOfCopy({ matrix, instancing }: Placement, copy: number, values: AccessorValues): Matrix4 {
  const element = (accessor: number | undefined, size: number): number[] | undefined =>
    accessor === undefined ? undefined : Array.from({ length: size }, (_, at) => values(accessor)[copy * size + at]);
  const { TRANSLATION, ROTATION, SCALE } = instancing;
  return compose(element(TRANSLATION, 3), element(ROTATION, 4), element(SCALE, 3)).premultiply(matrix);
}

function shapeOf(primitive: GLTF.IMeshPrimitive, values: AccessorValues): Shape {
  const positions = values(primitive.attributes.POSITION);
  const vertices = positions.length / 3;
  const order =
    primitive.indices === undefined ? new Uint32Array(vertices).map((_, at) => at) : values(primitive.indices);
  const indices = triangleList(order, primitive.mode);
  if (indices.some((index) => index >= vertices)) {
    throw new Refusal('it is damaged: a triangle uses a vertex that does not exist');
  }
  return { positions, indices };
}

function triangleList(order: ArrayLike<number>, mode: number = Mode.triangles): Uint32Array {
  if (mode === Mode.triangles) return Uint32Array.from(order).subarray(0, order.length - (order.length % 3));
  const list = new Uint32Array(Math.max(0, order.length - 2) * 3);
  for (let triangle = 0; triangle < order.length - 2; triangle++) {
    // Every other triangle of a strip runs the opposite way round.
    const odd = mode === Mode.strip ? triangle % 2 : 0;
    list[triangle * 3] = order[mode === Mode.fan ? 0 : triangle];
    list[triangle * 3 + 1] = order[triangle + 1 + odd];
    list[triangle * 3 + 2] = order[triangle + 2 - odd];
  }
  return list;
}
