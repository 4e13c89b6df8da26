import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector2, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ScentField } from '../scent/field/field.js';
import type { Ref } from '../scent/graph/graph.js';
import { GroundHeights } from './ground-heights.js';
import { buildOverlayGeometry, type Outline } from './overlay-geometry.js';
import { changeStyle, defaultStyle } from './overlay-options.js';
import type { ScentOverlayOptions, ScentOverlayStyle } from './overlay-options.js';
import { overlayAttributes, overlayFragmentShader, overlayUniforms, overlayVertexShader } from './overlay-shader.js';
import { FLOATS_PER_POLYGON, ScentTexels } from './scent-texels.js';

const NAME = 'scent overlay';
/** Metres that stand for infinity in the shader. */
const FAR = 1e6;

/** What was made for one field's graph. */
interface Built {
  readonly graph: ScentField['graph'];
  readonly texels: ScentTexels;
  readonly texture: RawTexture;
}

function sameList<T>(a: readonly T[] | undefined, b: readonly T[] | undefined): boolean {
  return a && b ? a.length === b.length && a.every((item, i) => item === b[i]) : a === b;
}

/** Draws a scent field on its navmesh in one draw call, and keeps up with it before every render of the scene. */
export class ScentOverlay {
  /** For setting its parent, rendering group, `alphaIndex` or visibility. */
  readonly mesh: Mesh;

  private readonly material: ShaderMaterial;
  private readonly stopUpdating: () => void;
  private stopWatching: () => void;
  private currentField: ScentField;
  private currentStyle: ScentOverlayStyle;
  private built: Built | undefined;
  private readonly heights: GroundHeights | undefined;
  private maskingRatio: number;
  private uploaded = 0;

  constructor(
    private readonly scene: Scene,
    field: ScentField,
    options: ScentOverlayOptions = {},
  ) {
    if (scene.getEngine().isWebGPU) {
      // Babylon would fetch a compiler for the overlay's GLSL from its own host.
      throw new Error(
        "ScentOverlay needs WebGL2, but this scene runs on WebGPU. Use Babylon's Engine, not WebGPUEngine",
      );
    }
    this.currentStyle = changeStyle(defaultStyle, options);
    this.heights = options.ground && new GroundHeights(options.ground);
    this.currentField = field;
    this.maskingRatio = field.options.maskingRatio;
    this.stopWatching = this.watch(field);

    this.material = new ShaderMaterial(
      NAME,
      scene,
      { vertexSource: overlayVertexShader, fragmentSource: overlayFragmentShader },
      {
        attributes: [...overlayAttributes],
        uniforms: [...overlayUniforms],
        samplers: ['scentTexels'],
        needAlphaBlending: true,
        useClipPlane: true,
      },
    );
    this.material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    // Winding then does not matter, so neither does the scene's handedness.
    this.material.backFaceCulling = false;
    this.material.onBindObservable.add(() => this.bindMesh());
    this.mesh = new Mesh(NAME, scene);
    this.mesh.material = this.material;
    this.mesh.isPickable = false;

    const observer = scene.onBeforeRenderObservable.add(() => this.update());
    this.stopUpdating = () => scene.onBeforeRenderObservable.remove(observer);
  }

  get field(): ScentField {
    return this.currentField;
  }

  /** Shows another field, such as one just loaded from a save. */
  set field(field: ScentField) {
    if (field === this.currentField) return;
    this.stopWatching();
    this.currentField = field;
    this.stopWatching = this.watch(field);
    this.build();
  }

  /** The style in force; its `range` is what a legend should show. */
  get style(): Readonly<ScentOverlayStyle> {
    return this.currentStyle;
  }

  /** Bytes of scent sent to the GPU so far. */
  get uploadedBytes(): number {
    return this.uploaded;
  }

  /** Cheap when nothing differs, so it may be called every frame. Functions are compared by identity. */
  configure(changes: Partial<ScentOverlayStyle>): void {
    const before = this.currentStyle;
    const after = changeStyle(before, changes);
    this.currentStyle = after;
    const sameLook = before.colour === after.colour && before.prominence === after.prominence;
    const sameScents = sameList(before.scents, after.scents) && sameList(before.ignore, after.ignore);
    if (!sameLook || !sameScents) this.built?.texels.markAll();
    else if (sameList(before.polygons, after.polygons)) return;
    else if (!before.polygons || !after.polygons) this.built?.texels.markAll();
    else for (const ref of [...before.polygons, ...after.polygons]) this.mark(ref);
  }

  dispose(): void {
    this.stopUpdating();
    this.stopWatching();
    this.built?.texture.dispose();
    this.mesh.dispose();
    this.material.dispose();
  }

  private watch(field: ScentField): () => void {
    return field.watch((ref) => this.mark(ref));
  }

  private mark(ref: Ref): void {
    const polygon = this.built?.graph.polygonOf(ref) ?? -1;
    if (polygon >= 0) this.built?.texels.mark(polygon);
  }

  private update(): void {
    const { field, style, material } = this;
    const { texels, texture } = this.built?.graph === field.graph ? this.built : this.build();
    if (field.options.maskingRatio !== this.maskingRatio) texels.markAll();
    this.maskingRatio = field.options.maskingRatio;
    texels.refresh(style, (first, count) => this.upload(texels, texture, first, count));

    const { faintest, strongest } = style.range;
    const ramp = [faintest, strongest / faintest, field.options.faintest].map(Math.log);
    material.setArray4('exponents', texels.exponents);
    material.setFloat('flatness', style.flat ? 1 : 0);
    if (style.flat) material.setArray4('grounds', texels.groundColours(style.flat));
    material.setVector3('ramp', Vector3.FromArray(ramp));
    material.setVector2('marks', new Vector2(field.graph.polygonOf(style.outlined), style.edgeOpacity));
    this.matchScene();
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
    const { mesh, material, style } = this;
    const { m } = mesh.getWorldMatrix();
    const above = Math.max(m[13] - style.maxHeight, -FAR);
    material.getEffect().setFloat4('cut', m[1], m[5], m[9], above).setFloat('visibility', mesh.visibility);
  }

  private upload(texels: ScentTexels, texture: RawTexture, first: number, count: number): void {
    const target = texture.getInternalTexture();
    if (!target) return;
    const run = texels.data.subarray(first * FLOATS_PER_POLYGON, (first + count) * FLOATS_PER_POLYGON);
    const column = (first % texels.polygonsPerRow) * 2;
    const row = Math.floor(first / texels.polygonsPerRow);
    (this.scene.getEngine() as ThinEngine).updateTextureData(target, run, column, row, count * 2, 1);
    this.uploaded += run.byteLength;
  }

  private build(): Built {
    const { graph } = this.field;
    const refs = Array.from(graph.refs);
    if (this.built?.graph !== graph) {
      this.shape(
        refs.map((ref) => ({
          corners: graph.corners(ref),
          neighbours: graph.neighbours(ref).map((other) => graph.polygonOf(other)),
        })),
      );
    }

    // Babylon keeps the array that a raw texture was made from, and restores a lost context from it.
    const texels = new ScentTexels(this.field, refs);
    const texture = RawTexture.CreateRGBATexture(
      texels.data,
      texels.polygonsPerRow * 2,
      texels.rows,
      this.scene,
      false,
      false,
      Constants.TEXTURE_NEAREST_SAMPLINGMODE,
      Constants.TEXTURETYPE_FLOAT,
    );
    this.material.setTexture('scentTexels', texture);
    this.built?.texture.dispose();
    this.built = { graph, texels, texture };
    return this.built;
  }

  private shape(outlines: readonly Outline[]): void {
    const geometry = buildOverlayGeometry(outlines, this.heights);
    this.mesh.geometry?.dispose();
    if (geometry.indices.length === 0) return;
    this.mesh.setVerticesData('position', geometry.position, false, 3);
    this.mesh.setVerticesData('polygons', geometry.polygons, false, 4);
    this.mesh.setVerticesData('shares', geometry.shares, false, 4);
    this.mesh.setVerticesData('placement', geometry.placement, false, 2);
    this.mesh.setVerticesData('walled', geometry.walled, false, 1);
    this.mesh.setIndices(geometry.indices);
  }
}
