import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector2, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ScentField } from '../navscent.js';
import { ATTRIBUTES, FLOATS_PER_VERTEX, Overlay, type Gpu, type ScentOverlayOptions } from '../overlay/index.js';
import { glsl } from './glsl.js';
import { wgsl } from './wgsl.js';

const NAME = 'scent overlay';

/** Draws a scent field on its navmesh in one draw call, and keeps up with it before every render of the scene. */
export class ScentOverlay extends Overlay {
  /** For setting its parent, rendering group, `alphaIndex` or visibility. */
  readonly mesh: Mesh;

  private readonly material: ShaderMaterial;
  private readonly stopUpdating: () => void;

  constructor(
    private readonly scene: Scene,
    field: ScentField,
    options: ScentOverlayOptions = {},
  ) {
    super(field, options);
    const { isWebGPU } = scene.getEngine();
    this.material = new ShaderMaterial(NAME, scene, isWebGPU ? wgsl : glsl, {
      shaderLanguage: isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
      attributes: Object.keys(ATTRIBUTES),
      uniforms: [
        'world',
        'view',
        'projection',
        'exponents',
        'ramp',
        'marks',
        'cut',
        'grounds',
        'flatness',
        'visibility',
      ],
      samplers: ['scentTexels'],
      needAlphaBlending: true,
      useClipPlane: true,
    });
    this.material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    // Winding then does not matter, so neither does the scene's handedness.
    this.material.backFaceCulling = false;
    this.material.onBindObservable.add(() => this.bindMesh());
    this.mesh = new Mesh(NAME, scene);
    this.mesh.material = this.material;
    this.mesh.isPickable = false;
    // Plumes and new tiles may lie outside its bounds.
    this.mesh.alwaysSelectAsActiveMesh = true;

    const gpu = gpuOf(this.mesh, this.material);
    const observer = scene.onBeforeRenderObservable.add(() => {
      this.sendChanges(gpu);
      this.matchScene();
    });
    this.stopUpdating = () => scene.onBeforeRenderObservable.remove(observer);
  }

  override dispose(): void {
    super.dispose();
    this.stopUpdating();
    this.mesh.dispose();
    this.material.dispose(false, true);
  }

  /** `ShaderMaterial` sees to fog and clip planes, but not to these. */
  private matchScene(): void {
    const { scene, material } = this;
    // Babylon sets this on each material, but depths only compare if all agree.
    const isLogarithmic = scene.materials.some((other) => other.useLogarithmicDepth && other.name !== NAME);
    if (material.useLogarithmicDepth !== isLogarithmic) material.useLogarithmicDepth = isLogarithmic;
    material.options.defines = scene.imageProcessingConfiguration.applyByPostProcess
      ? ['IMAGEPROCESSINGPOSTPROCESS']
      : [];
  }

  /** At the draw itself, when the mesh's place for this frame is final. */
  private bindMesh(): void {
    const { mesh, material } = this;
    material
      .getEffect()
      .setFloat4('cut', ...this.cutFor(mesh.getWorldMatrix().m))
      .setFloat('visibility', mesh.visibility);
  }
}

/** Babylon keeps the arrays that buffers and raw textures were made from, and restores a lost context from them. */
function gpuOf(mesh: Mesh, material: ShaderMaterial): Gpu {
  const engine = mesh.getEngine();
  let shape: { vertices: Float32Array; buffer: Buffer } | undefined;
  let subMesh: SubMesh | undefined;
  let scent: { texels: Float32Array; width: number; texture: RawTexture } | undefined;
  mesh.onDisposeObservable.add(() => shape?.buffer.dispose());
  return {
    setVertices(vertices, indices): void {
      // An optimised scene goes on drawing the submeshes that it first found, so there is one for life, even with no tiles.
      if (indices.length === 0) return this.setVertices(new Float32Array(FLOATS_PER_VERTEX), new Uint32Array(3));
      mesh.subMeshes = [];
      mesh.geometry?.dispose();
      shape?.buffer.dispose();
      shape = { vertices, buffer: new Buffer(engine, vertices, true, FLOATS_PER_VERTEX) };
      let offset = 0;
      for (const [name, size] of Object.entries(ATTRIBUTES)) {
        mesh.setVerticesBuffer(
          shape.buffer.createVertexBuffer(name, offset, size),
          true,
          vertices.length / FLOATS_PER_VERTEX,
        );
        offset += size;
      }
      mesh.setIndices(indices);
      subMesh ??= mesh.subMeshes[0];
      [subMesh.verticesCount, subMesh.indexCount] = [mesh.getTotalVertices(), indices.length];
      mesh.subMeshes = [subMesh];
    },
    updateVertices(first, count): void {
      const target = shape?.buffer.getBuffer();
      if (shape && target)
        engine.updateDynamicVertexBuffer(target, shape.vertices.subarray(first, first + count), first * 4);
    },
    setTexels(texels, width, height): void {
      const { TEXTURE_NEAREST_SAMPLINGMODE: nearest, TEXTURETYPE_FLOAT: float } = Constants;
      const texture = RawTexture.CreateRGBATexture(
        texels,
        width,
        height,
        mesh.getScene(),
        false,
        false,
        nearest,
        float,
      );
      material.setTexture('scentTexels', texture);
      scent?.texture.dispose();
      scent = { texels, width, texture };
    },
    updateTexels(first, count): void {
      const target = scent?.texture.getInternalTexture();
      if (!scent || !target) return;
      const [column, row] = [(first / 4) % scent.width, Math.floor(first / 4 / scent.width)];
      (engine as ThinEngine).updateTextureData(
        target,
        scent.texels.subarray(first, first + count),
        column,
        row,
        count / 4,
        1,
      );
    },
    setUniforms({ exponents, grounds, ramp, marks }): void {
      material.setArray4('exponents', exponents).setFloat('flatness', grounds ? 1 : 0);
      material.setVector3('ramp', Vector3.FromArray(ramp)).setVector2('marks', Vector2.FromArray(marks));
      if (grounds) material.setArray4('grounds', grounds);
    },
  };
}
