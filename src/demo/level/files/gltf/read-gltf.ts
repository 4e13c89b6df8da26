import type { GLTF } from '@gltf-transform/core';
import { Matrix4 } from 'three';
import { assemble, type PlacedShape, type Shape } from '../assemble.js';
import { colourOf } from '../colours.js';
import { messageOf, Refusal } from '../level-error.js';
import type { LevelFile } from '../level-file.js';
import type { Model, Piece } from '../soup.js';
import { openContainer } from './container.js';
import { decodeAccessors, type AccessorValues } from './decode-accessors.js';
import { GeometryOnly } from './geometry-only.js';
import { compose, Mode, nameOf, placeMeshes, type Placement } from './scene.js';

interface SpecularGlossiness {
  readonly diffuseFactor?: number[];
  readonly diffuseTexture?: object;
}

/** Reads a .glb or .gltf's default scene, with every transform and instance applied. */
export async function readGltf(bytes: Uint8Array, files: readonly LevelFile[]): Promise<Model> {
  try {
    const container = openContainer(bytes);
    const placements = placeMeshes(container.json);
    const values = await decodeAccessors(new GeometryOnly(container, files, placements));
    return { ...assemble(placeShapes(container.json, placements, values)), shouldBeMetres: true };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`it is damaged, or not valid glTF (${messageOf(error)})`);
  }
}

function placeShapes(json: GLTF.IGLTF, placements: readonly Placement[], values: AccessorValues): PlacedShape[] {
  const shapes = new Map<GLTF.IMeshPrimitive, Shape>();
  return placements.flatMap((placement) =>
    placement.primitives.map((primitive): PlacedShape => {
      if (!shapes.has(primitive)) shapes.set(primitive, shapeOf(primitive, values));
      const { names: objects, isSkinned, copies } = placement;
      const piece = { objects, isSkinned, ...looksOf(json, primitive.material) };
      return {
        shape: shapes.get(primitive)!,
        piece,
        copies,
        matrixOf: (copy) => matrixOfCopy(placement, copy, values),
      };
    }),
  );
}

/** A material that is missing or damaged costs only its looks. */
function looksOf({ materials }: GLTF.IGLTF, index = -1): Pick<Piece, 'material' | 'colour'> {
  const material = materials?.[index];
  if (!material) return {};
  const name = nameOf(material) ?? `Material ${index}`;
  const { baseColorFactor, baseColorTexture } = material.pbrMetallicRoughness ?? {};
  const older = material.extensions?.KHR_materials_pbrSpecularGlossiness as SpecularGlossiness | undefined;
  const factor = Array.from(older?.diffuseFactor ?? baseColorFactor ?? []);
  const isTextured = Boolean(older?.diffuseTexture ?? baseColorTexture);
  return { material: name, colour: colourOf(name, { factor, isLinear: true, isTextured }) };
}

function matrixOfCopy({ matrix, instancing, inverseBind }: Placement, copy: number, values: AccessorValues): Matrix4 {
  if (inverseBind !== undefined) return new Matrix4().fromArray(values(inverseBind)).premultiply(matrix);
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
