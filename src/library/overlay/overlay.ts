import { checkField, type ScentField } from '../scent/field/field.js';
import type { Ref, ScentGraph } from '../scent/graph/graph.js';
import { GroundHeights } from './ground-heights.js';
import { FLOATS_PER_QUAD } from './overlay-geometry.js';
import { changeStyle, defaultStyle, type ScentOverlayOptions, type ScentOverlayStyle } from './overlay-options.js';
import { OverlayQuads } from './overlay-quads.js';
import { MOST_BILLOWS, Smoke } from './plumes.js';
import { FLOATS_PER_POLYGON, ScentTexels } from './scent-texels.js';

/** Metres that stand for infinity in the shader. */
const FAR = 1e6;

/** All that an engine must do with the overlay's data. It keeps the arrays that it is given, which change in place. */
export interface Gpu {
  setVertices(vertices: Float32Array, indices: Uint32Array): void;
  /** In floats. */
  updateVertices(first: number, count: number): void;
  /** RGBA, not filtered. */
  setTexels(texels: Float32Array, width: number, height: number): void;
  /** A run within one row, in floats. */
  updateTexels(first: number, count: number): void;
  setUniforms(uniforms: Uniforms): void;
}

/** The shaders say what each is. */
export interface Uniforms {
  readonly exponents: number[];
  readonly grounds: number[] | undefined;
  readonly ramp: number[];
  readonly marks: number[];
}

function sameList<T>(a: readonly T[] | undefined, b: readonly T[] | undefined): boolean {
  return a && b ? a.length === b.length && a.every((item, i) => item === b[i]) : a === b;
}

/** The part of the overlay that knows no engine: what to draw, and what has changed since it was last drawn. */
export abstract class Overlay {
  private currentField: ScentField;
  private currentStyle: ScentOverlayStyle;
  private stopWatching: () => void;
  private readonly heights: GroundHeights | undefined;
  private quads: OverlayQuads;
  private texels: ScentTexels | undefined = undefined;
  private smoke: Smoke;
  private uploaded = 0;
  /** What the GPU has. */
  private sent: {
    graph?: ScentGraph;
    edition?: number;
    vertices?: Float32Array;
    maskingRatio?: number;
    puffs: number;
  } = { puffs: 0 };

  constructor(field: ScentField, options: ScentOverlayOptions) {
    this.currentStyle = changeStyle(defaultStyle, options);
    this.heights = options.ground && new GroundHeights(options.ground);
    this.quads = new OverlayQuads(this.heights);
    this.currentField = checkField(field);
    this.smoke = new Smoke(field);
    this.stopWatching = field.watch((ref) => this.mark(ref));
  }

  get field(): ScentField {
    return this.currentField;
  }

  /** Shows another field, such as one just loaded from a save. */
  set field(field: ScentField) {
    if (checkField(field) === this.currentField) return;
    this.stopWatching();
    this.currentField = field;
    this.smoke = new Smoke(field);
    this.stopWatching = field.watch((ref) => this.mark(ref));
    this.texels = undefined;
  }

  /** The style in force; its `range` is what a legend should show. */
  get style(): Readonly<ScentOverlayStyle> {
    return this.currentStyle;
  }

  /** Bytes of scent on the ground that have been sent to the GPU so far. */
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
    if (!sameLook || !sameScents) this.texels?.markAll();
    else if (sameList(before.polygons, after.polygons)) return;
    else if (!before.polygons || !after.polygons) this.texels?.markAll();
    else for (const ref of [...before.polygons, ...after.polygons]) this.mark(ref);
  }

  dispose(): void {
    this.stopWatching();
  }

  /** @internal Call before each render. */
  protected sendChanges(gpu: Gpu): void {
    this.sendVertices(gpu);
    const { field, style } = this;
    const texels = this.sendTexels(gpu);
    const { faintest, strongest } = style.range;
    gpu.setUniforms({
      exponents: texels.exponents,
      grounds: style.flat && texels.groundColours(style.flat),
      ramp: [faintest, strongest / faintest, field.options.faintest].map(Math.log),
      marks: [field.graph.polygonOf(style.outlined), style.edgeOpacity],
    });
  }

  /** @internal `maxHeight` as a plane in the mesh's own space, from the mesh's world matrix. */
  protected cutFor(world: ArrayLike<number>): [number, number, number, number] {
    return [world[1], world[5], world[9], Math.max(world[13] - this.style.maxHeight, -FAR)];
  }

  private mark(ref: Ref): void {
    const polygon = this.field.graph.polygonOf(ref);
    if (polygon >= 0) this.texels?.mark(polygon);
  }

  private sendVertices(gpu: Gpu): void {
    const { field, sent } = this;
    const { graph } = field;
    if (sent.graph !== graph || sent.edition !== graph.edition) {
      if (!this.quads.sharesTileWith(graph)) [this.quads, this.texels] = [new OverlayQuads(this.heights), undefined];
      const drawn = this.quads.follow(graph);
      // Another graph comes of `remap`, which moves scent without a word, or of a field's first `syncTiles`.
      if (sent.graph !== graph) this.texels?.markAll();
      for (const polygon of drawn) this.texels?.mark(polygon);
      [sent.graph, sent.edition] = [graph, graph.edition];
    }
    const { quads } = this;
    if (!field.view.air.isEmpty) quads.makeRoomForPuffs(MOST_BILLOWS);
    const smoke = quads.vertices.subarray(quads.puffsAt).fill(0, 0, sent.puffs * FLOATS_PER_QUAD);
    const puffs = this.smoke.write(this.style, smoke);
    if (sent.vertices === quads.vertices) {
      quads.flush((first, count) => gpu.updateVertices(first, count));
      if (puffs + sent.puffs > 0) gpu.updateVertices(quads.puffsAt, Math.max(puffs, sent.puffs) * FLOATS_PER_QUAD);
    } else {
      quads.flush();
      gpu.setVertices(quads.vertices, quads.indices);
    }
    [sent.vertices, sent.puffs] = [quads.vertices, puffs];
  }

  private sendTexels(gpu: Gpu): ScentTexels {
    const { field, sent } = this;
    if (!this.texels?.fits) {
      this.texels = new ScentTexels(field);
      gpu.setTexels(this.texels.data, this.texels.polygonsPerRow * 2, this.texels.rows);
    }
    if (field.options.maskingRatio !== sent.maskingRatio) this.texels.markAll();
    sent.maskingRatio = field.options.maskingRatio;
    this.texels.refresh(this.style, (first, count) => {
      gpu.updateTexels(first * FLOATS_PER_POLYGON, count * FLOATS_PER_POLYGON);
      this.uploaded += count * FLOATS_PER_POLYGON * Float32Array.BYTES_PER_ELEMENT;
    });
    return this.texels;
  }
}
