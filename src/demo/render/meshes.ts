import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';

export interface Geometry {
  readonly positions: Float32Array;
  /** Without them, every three vertices are a triangle. */
  readonly indices?: Uint32Array;
  /** Four numbers a vertex each. */
  readonly attributes?: Readonly<Record<string, Float32Array>>;
}

export const quad: Geometry = {
  positions: new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]),
  indices: new Uint32Array([0, 1, 2, 0, 2, 3]),
};

/** A mesh that its shader places, so Babylon never culls it. */
export function makeMesh(material: ShaderMaterial, layer: number, { positions, indices, attributes }: Geometry): Mesh {
  const mesh = new Mesh(material.name, material.getScene());
  mesh.setVerticesData('position', positions, false, 3);
  for (const [name, data] of Object.entries(attributes ?? {})) mesh.setVerticesData(name, data, false, 4);
  mesh.setIndices(indices ?? Uint32Array.from({ length: positions.length / 3 }, (_, i) => i));
  mesh.material = material;
  mesh.alphaIndex = layer;
  mesh.alwaysSelectAsActiveMesh = true;
  return mesh;
}

/** From bytes, which Babylon keeps to restore a lost context. */
export function makeTexture(scene: Scene, rgba: Uint8Array, width: number, mipmaps = false): RawTexture {
  const sampling = mipmaps ? Constants.TEXTURE_TRILINEAR_SAMPLINGMODE : Constants.TEXTURE_BILINEAR_SAMPLINGMODE;
  const texture = RawTexture.CreateRGBATexture(rgba, width, rgba.length / 4 / width, scene, mipmaps, false, sampling);
  // Towards the horizon, anisotropic filtering takes a software renderer over a minute a frame.
  texture.anisotropicFilteringLevel = 1;
  return texture;
}

/** Thin instances of one mesh, listed afresh every frame and drawn in one call. Each attribute is four numbers. */
export class Instances {
  private data = new Float32Array(0);
  private buffer: Buffer | undefined;
  private length = 0;

  constructor(
    private readonly mesh: Mesh,
    private readonly attributes: readonly string[],
  ) {}

  /** Adds the next attribute of the instance being listed. */
  put(x: number, y: number, z: number, w: number): this {
    if (this.length === this.data.length) this.grow();
    this.data[this.length++] = x;
    this.data[this.length++] = y;
    this.data[this.length++] = z;
    this.data[this.length++] = w;
    return this;
  }

  /** Sends what was listed since the last flush to the GPU. */
  flush(): void {
    const count = this.length / (this.attributes.length * 4);
    this.mesh.isVisible = count > 0;
    this.mesh.forcedInstanceCount = count;
    this.buffer?.updateDirectly(this.data, 0, count);
    this.length = 0;
  }

  private grow(): void {
    const stride = this.attributes.length * 4;
    const data = new Float32Array(Math.max(32 * stride, 2 * this.length));
    data.set(this.data);
    const buffer = new Buffer(this.mesh.getEngine(), data, true, stride, false, true);
    this.attributes.forEach((name, i) => this.mesh.setVerticesBuffer(buffer.createVertexBuffer(name, i * 4, 4)));
    this.buffer?.dispose();
    this.buffer = buffer;
    this.data = data;
  }
}
