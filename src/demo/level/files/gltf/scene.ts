import type { GLTF } from '@gltf-transform/core';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { Refusal } from '../level-error.js';
import { checkCount } from '../limits.js';
import { lookUp } from './container.js';

export const Mode = { triangles: 4, strip: 5, fan: 6 } as const;

/** The accessors of EXT_mesh_gpu_instancing. */
export interface Instancing {
  readonly TRANSLATION?: number;
  readonly ROTATION?: number;
  readonly SCALE?: number;
}

/** A mesh at one node of the scene. */
export interface Placement {
  /** Without lines and points. */
  readonly primitives: readonly GLTF.IMeshPrimitive[];
  /** In 64 bits, unlike Babylon's, since a level may lie far from the origin. */
  readonly matrix: Matrix4;
  readonly instancing: Instancing;
  readonly copies: number;
  /** Of the node, after those of the nodes above it. */
  readonly names: readonly string[];
  readonly isSkinned: boolean;
  /** The accessor whose first matrix takes a skinned mesh to the frame of its first joint, which `matrix` then is. */
  readonly inverseBind?: number;
}

/** Names kept for a node; only a chain of bones or links is deeper. */
const MOST_NAMES = 32;

/** Walks the default scene. It needs no geometry, so a level over the limits is refused before any is decoded. */
export function placeMeshes(json: GLTF.IGLTF): Placement[] {
  const placements: (Omit<Placement, 'isSkinned'> & { skin?: number })[] = [];
  const countOf = (accessor: number): number => lookUp(json.accessors, accessor, 'accessor').count;
  const seen = new Set<number>();
  const matrices = new Map<number, Matrix4>();
  const queue = rootsOf(json).map((index) => ({ index, parent: new Matrix4(), above: [] as string[] }));
  let triangles = 0;
  let vertices = 0;
  for (const { index, parent, above } of queue) {
    if (seen.has(index)) throw new Refusal(`it is damaged: node ${index} is in its scene more than once`);
    seen.add(index);
    const node = lookUp(json.nodes, index, 'node');
    if ((node.extensions?.KHR_node_visibility as { visible?: boolean } | undefined)?.visible === false) continue;
    // A node's matrix is used whole: splitting it into parts would lose shear.
    const own = node.matrix
      ? new Matrix4().fromArray(node.matrix)
      : compose(node.translation, node.rotation, node.scale);
    const matrix = own.premultiply(parent);
    matrices.set(index, matrix);
    const name = nameOf(node) ?? (node.mesh === undefined ? [] : (nameOf(json.meshes?.[node.mesh]) ?? `Node ${index}`));
    const names = above.concat(name).slice(-MOST_NAMES);
    for (const child of node.children ?? []) queue.push({ index: child, parent: matrix, above: names });
    if (node.mesh === undefined) continue;

    const primitives = lookUp(json.meshes, node.mesh, 'mesh').primitives.filter(isSurface);
    if (primitives.length === 0) continue;
    const extension = node.extensions?.EXT_mesh_gpu_instancing as { attributes?: Instancing } | undefined;
    const instancing = extension?.attributes ?? {};
    const perCopy = instancing.TRANSLATION ?? instancing.ROTATION ?? instancing.SCALE;
    const copies = perCopy === undefined ? 1 : countOf(perCopy);
    for (const { mode = Mode.triangles, attributes, indices = attributes.POSITION } of primitives) {
      const each = mode === Mode.triangles ? countOf(indices) / 3 : countOf(indices) - 2;
      checkCount('triangles', (triangles += copies * Math.max(1, each)));
      checkCount('vertices', (vertices += copies * countOf(attributes.POSITION)));
    }
    placements.push({ primitives, matrix, instancing, copies, names, skin: node.skin });
  }
  // A skinned mesh goes where its joints are, whatever its own node says. In the bind pose they all agree.
  return placements.map(({ skin, ...placement }): Placement => {
    if (skin === undefined) return { ...placement, isSkinned: false };
    const { joints, inverseBindMatrices: inverseBind } = lookUp(json.skins, skin, 'skin');
    return { ...placement, isSkinned: true, matrix: matrices.get(joints[0]) ?? new Matrix4(), inverseBind };
  });
}

export function nameOf(item: { name?: unknown } | undefined): string | undefined {
  return String(item?.name ?? '').trim() || undefined;
}

export function compose(translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1]): Matrix4 {
  return new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));
}

function rootsOf({ scenes, scene = 0, nodes = [] }: GLTF.IGLTF): number[] {
  if (scenes?.length) return lookUp(scenes, scene, 'scene').nodes ?? [];
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

function isSurface({ mode = Mode.triangles, attributes }: GLTF.IMeshPrimitive): boolean {
  return mode >= Mode.triangles && mode <= Mode.fan && attributes.POSITION !== undefined;
}
