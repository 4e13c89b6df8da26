import { Accessor, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { quoted, Refusal } from '../level-error.js';
import type { LevelFile } from '../level-file.js';
import { checkBytes } from '../limits.js';
import { bufferBytes } from './buffers.js';
import { lookUp, type Container } from './container.js';
import type { Placement } from './scene.js';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
/** The same layout under a newer name, which the decoder reads and glTF Transform does not know. */
const KHRONOS_MESHOPT = 'KHR_meshopt_compression';

interface ByteRange {
  readonly buffer: number;
  readonly byteOffset?: number;
  readonly byteLength: number;
}
type MeshoptView = ByteRange & { readonly count: number; readonly byteStride: number };
type DracoPrimitive = { readonly bufferView: number; readonly attributes: Record<string, number> };

/**
 * A copy of a glTF with just the positions, indices and instances of its scene, each checked to lie within its buffer.
 * Textures and materials can then neither cost time nor fail a load.
 */
export class GeometryOnly {
  /** From the file's accessor numbers to the copy's. */
  readonly accessorNumbers = new Map<number, number>();
  private readonly viewNumbers = new Map<number, number>();
  private readonly accessors: GLTF.IAccessor[] = [];
  private readonly bufferViews: GLTF.IBufferView[] = [];
  private readonly dracoPrimitives: GLTF.IMeshPrimitive[] = [];
  private readonly resources: Record<string, Uint8Array> = {};
  private readonly extensions = new Set<string>();
  private unpackedBytes = 0;

  constructor(
    private readonly source: Container,
    private readonly files: readonly LevelFile[],
    placements: readonly Placement[],
  ) {
    for (const primitive of new Set(placements.flatMap(({ primitives }) => primitives))) this.keepPrimitive(primitive);
    for (const { instancing, inverseBind } of placements) {
      if (inverseBind !== undefined) this.keepAccessor(inverseBind, 'MAT4');
      if (instancing.TRANSLATION !== undefined) this.keepAccessor(instancing.TRANSLATION, 'VEC3');
      if (instancing.ROTATION !== undefined) this.keepAccessor(instancing.ROTATION, 'VEC4');
      if (instancing.SCALE !== undefined) this.keepAccessor(instancing.SCALE, 'VEC3');
    }
  }

  uses(extension: string): boolean {
    return this.extensions.has(extension);
  }

  toDocument(): JSONDocument {
    const json: GLTF.IGLTF = {
      asset: { version: '2.0' },
      extensionsUsed: [...this.extensions],
      buffers: this.source.json.buffers?.map(({ byteLength }, index) => ({ byteLength, uri: String(index) })),
      bufferViews: this.bufferViews,
      accessors: this.accessors,
      meshes: [{ primitives: this.dracoPrimitives }],
    };
    return { json, resources: this.resources as JSONDocument['resources'] };
  }

  private keepPrimitive(primitive: GLTF.IMeshPrimitive): void {
    this.refuseUnknownPacking(primitive);
    const POSITION = this.keepAccessor(primitive.attributes.POSITION, 'VEC3');
    const indices = primitive.indices === undefined ? undefined : this.keepAccessor(primitive.indices, 'SCALAR');
    const draco = primitive.extensions?.[DRACO] as DracoPrimitive | undefined;
    if (!draco) return;
    this.extensions.add(DRACO);
    const kept = { bufferView: this.keepView(draco.bufferView), attributes: { POSITION: draco.attributes.POSITION } };
    this.dracoPrimitives.push({ attributes: { POSITION }, indices, extensions: { [DRACO]: kept } });
  }

  private keepAccessor(index: number, type: GLTF.AccessorType): number {
    const known = this.accessorNumbers.get(index);
    if (known !== undefined) return known;
    const accessor = structuredClone(lookUp(this.source.json.accessors, index, 'accessor'));
    if (accessor.type !== type) throw new Refusal(`it is damaged: accessor ${index} should hold ${type}`);
    if (accessor.bufferView !== undefined) {
      accessor.bufferView = this.keepView(accessor.bufferView);
      const size = Accessor.getElementSize(type) * Accessor.getComponentSize(accessor.componentType);
      const { byteLength, byteStride = size } = this.bufferViews[accessor.bufferView];
      const end = (accessor.byteOffset ?? 0) + (accessor.count - 1) * byteStride + size;
      if (!(end <= byteLength)) throw new Refusal(`it is damaged: accessor ${index} runs past the end of its data`);
    }
    for (const part of accessor.sparse ? [accessor.sparse.indices, accessor.sparse.values] : []) {
      part.bufferView = this.keepView(part.bufferView);
      // glTF Transform would otherwise take the offset of the accessor itself.
      part.byteOffset ??= 0;
    }
    this.accessorNumbers.set(index, this.accessors.length);
    return this.accessors.push(accessor) - 1;
  }

  private keepView(index: number): number {
    const known = this.viewNumbers.get(index);
    if (known !== undefined) return known;
    const view = lookUp(this.source.json.bufferViews, index, 'buffer view');
    this.refuseUnknownPacking(view);
    const packed = (view.extensions?.[MESHOPT] ?? view.extensions?.[KHRONOS_MESHOPT]) as MeshoptView | undefined;
    this.keepBytes(packed ?? view);
    if (packed) {
      this.extensions.add(MESHOPT);
      checkBytes((this.unpackedBytes += packed.count * packed.byteStride));
    }
    this.viewNumbers.set(index, this.bufferViews.length);
    // A stride of 0 is how glTF 1 said "tightly packed", and converters leave it in.
    const kept = { ...view, byteStride: view.byteStride || undefined, extensions: packed && { [MESHOPT]: packed } };
    return this.bufferViews.push(kept) - 1;
  }

  private keepBytes({ buffer, byteOffset = 0, byteLength }: ByteRange): void {
    const bytes = (this.resources[buffer] ??= bufferBytes(this.source, buffer, this.files));
    if (!(byteOffset >= 0 && byteOffset + byteLength <= bytes.length)) {
      throw new Refusal(`it is damaged: its geometry runs past the end of buffer ${buffer}`);
    }
  }

  private refuseUnknownPacking({ extensions = {} }: GLTF.IProperty): void {
    const understood = [DRACO, MESHOPT, KHRONOS_MESHOPT, 'KHR_materials_variants'];
    const unknown = this.source.json.extensionsRequired?.find(
      (name) => name in extensions && !understood.includes(name),
    );
    if (unknown) throw new Refusal(`its geometry needs the extension ${quoted(unknown)}; export it without`);
  }
}
