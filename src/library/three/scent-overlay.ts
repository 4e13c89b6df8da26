import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DoubleSide,
  DynamicDrawUsage,
  FloatType,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  REVISION,
  RGBAFormat,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  type Object3D,
} from 'three';
import type { ScentField } from '../navscent.js';
import {
  ATTRIBUTES,
  FLOATS_PER_VERTEX,
  GROUND_CLASSES,
  Overlay,
  type Gpu,
  type ScentOverlayOptions,
} from '../overlay/index.js';
import { glsl } from './glsl.js';

/** Changes pile up in three until the mesh is drawn, so after so many frames without that they wait here. */
const MOST_UNDRAWN = 8;
/** The first that can send part of a texture. */
const OLDEST_REVISION = 177;

/** Draws a scent field on its navmesh in one draw call of a `WebGLRenderer`, and keeps up with it at every render. */
export class ScentOverlay extends Overlay {
  /** For setting its parent, layers, `renderOrder` or `visible`. */
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;

  private readonly life = new AbortController();

  constructor(scene: Object3D, field: ScentField, options: ScentOverlayOptions = {}) {
    if (Number.parseInt(REVISION) < OLDEST_REVISION) {
      throw new Error(`ScentOverlay needs three.js r${OLDEST_REVISION} or later, and this is r${REVISION}`);
    }
    super(field, options);
    const material = new ShaderMaterial({
      ...glsl,
      uniforms: {
        ...UniformsUtils.clone(UniformsLib.fog),
        ...Object.fromEntries(
          ['scentTexels', 'exponents', 'ramp', 'marks', 'cut', 'flatness'].map((name) => [name, { value: null }]),
        ),
        grounds: { value: new Float32Array(GROUND_CLASSES) },
      },
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      fog: true,
      clipping: true,
    });
    const mesh = (this.mesh = new Mesh(new BufferGeometry(), material));
    mesh.name = 'scent overlay';
    // Plumes and new tiles may lie outside its bounds.
    mesh.frustumCulled = false;
    mesh.raycast = (): void => {};

    const gpu = gpuOf(mesh);
    let undrawn = 0;
    // This is the mesh's only call before three uploads its vertices. A scene may have it turned off.
    mesh.updateMatrixWorld = (force): void => {
      if (mesh.parent && undrawn++ < MOST_UNDRAWN) this.sendChanges(gpu);
      Mesh.prototype.updateMatrixWorld.call(mesh, force);
    };
    mesh.onBeforeRender = (renderer): void => {
      if ('isWebGPURenderer' in renderer) {
        // An error thrown from here would break off the game's own frame.
        console.error('ScentOverlay needs a WebGLRenderer, so it is hidden: WebGPURenderer runs no ShaderMaterial.');
        material.visible = material.colorWrite = false;
      }
      // Adding the same listener again does nothing.
      renderer.domElement.addEventListener('webglcontextrestored', gpu.sendAllTexels, { signal: this.life.signal });
      if (undrawn !== 1) this.sendChanges(gpu);
      undrawn = 0;
      material.uniforms.cut.value = this.cutFor(mesh.matrixWorld.elements);
    };
    this.sendChanges(gpu);
    scene.add(mesh);
  }

  override dispose(): void {
    const { mesh } = this;
    super.dispose();
    this.life.abort();
    mesh.removeFromParent();
    mesh.geometry.dispose();
    mesh.material.uniforms.scentTexels.value.dispose();
    mesh.material.dispose();
  }
}

function gpuOf(mesh: Mesh<BufferGeometry, ShaderMaterial>): Gpu & { sendAllTexels(): void } {
  const { uniforms } = mesh.material;
  let buffer = new InterleavedBuffer(new Float32Array(0), FLOATS_PER_VERTEX);
  let texture = new DataTexture();
  /** three.js fills a texture that is new to the GPU from its ranges alone, if it has any. */
  let isOnGpu = false;
  const sendAllTexels = (): void => {
    isOnGpu = false;
    texture.clearUpdateRanges();
    texture.needsUpdate = true;
  };
  return {
    sendAllTexels,
    setVertices(vertices, indices): void {
      buffer = new InterleavedBuffer(vertices, FLOATS_PER_VERTEX).setUsage(DynamicDrawUsage);
      mesh.geometry.dispose();
      mesh.geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
      let offset = 0;
      for (const [name, size] of Object.entries(ATTRIBUTES)) {
        mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
        offset += size;
      }
    },
    updateVertices(first, count): void {
      buffer.addUpdateRange(first, count);
      buffer.needsUpdate = true;
    },
    setTexels(texels, width, height): void {
      texture.dispose();
      texture = uniforms.scentTexels.value = new DataTexture(texels, width, height, RGBAFormat, FloatType);
      texture.onUpdate = (): void => void (isOnGpu = true);
      sendAllTexels();
    },
    updateTexels(first, count): void {
      if (isOnGpu) texture.addUpdateRange(first, count);
      texture.needsUpdate = true;
    },
    setUniforms({ exponents, grounds, ramp, marks }): void {
      [uniforms.exponents.value, uniforms.ramp.value, uniforms.marks.value] = [exponents, ramp, marks];
      uniforms.flatness.value = grounds ? 1 : 0;
      if (grounds) uniforms.grounds.value = grounds;
    },
  };
}
