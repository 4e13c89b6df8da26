import { grown, type Box } from '../scent/graph/box-tree.js';
import { cornersOf } from '../scent/graph/geometry.js';
import type { ScentGraph } from '../scent/graph/graph.js';
import { Runs, withRoom } from '../scent/graph/runs.js';
import type { GroundHeights } from './ground-heights.js';
import { FLOATS_PER_QUAD, FLOATS_PER_VERTEX, quadsOf, type Outline } from './overlay-geometry.js';

/** Metres from a tile within which a polygon may blend with one on it. */
const BESIDE = 0.05;
/** The share by which the quads of several tiles can grow before all must be uploaded again. */
const SPARE = 1 / 16;

/**
 * The overlay's vertices, four to a quad: those of the ground, and then any for plumes. Quads all have the same indices, so
 * any that is free will do for any polygon. One that is not in use has no size.
 */
export class OverlayQuads {
  vertices = new Float32Array(0);
  /** How many of the quads, at the end, are for plumes. */
  private puffs = 0;
  private readonly taken = new Runs();
  private readonly quadsOn = new Map<number, number[]>();
  /** The tiles that it has drawn. A tile has the same list of polygons in every copy of its graph. */
  private tiles = new Map<Uint32Array, Box>();
  private readonly stale = new Set<number>();

  constructor(private readonly heights: GroundHeights | undefined) {}

  get indices(): Uint32Array {
    const corners = [0, 1, 2, 0, 2, 3];
    const indices = new Uint32Array((this.vertices.length / FLOATS_PER_QUAD) * 6);
    return indices.map((_, at) => Math.floor(at / 6) * 4 + corners[at % 6]);
  }

  /** The first float of the plumes' quads. */
  get puffsAt(): number {
    return this.vertices.length - this.puffs * FLOATS_PER_QUAD;
  }

  sharesTileWith({ tiles }: ScentGraph): boolean {
    return [...tiles.values()].some(({ tree }) => this.tiles.has(tree.items));
  }

  /** Draws the tiles that have changed, and the polygons that touch them. Returns the polygons that it drew. */
  follow(graph: ScentGraph): number[] {
    const { mesh } = graph;
    const [before, now] = [this.tiles, new Map(Array.from(graph.tiles.values(), ({ tree }) => [tree.items, tree.box]))];
    this.tiles = now;
    const gone = [...before].filter(([polygons]) => !now.has(polygons));
    const changed = [...gone, ...[...now].filter(([polygons]) => !before.has(polygons))];
    const near = new Set(changed.flatMap(([, box]) => graph.tree.touching(grown(box, BESIDE))));
    for (const polygon of [...gone.flatMap(([polygons]) => [...polygons]), ...near]) this.erase(polygon);

    const outlines = new Map<number, Outline>();
    const outlineOf = (polygon: number): Outline => {
      const outline = outlines.get(polygon) ?? {
        corners: cornersOf(mesh, polygon),
        neighbours: mesh.linksOf(polygon).map(({ target }) => target),
      };
      outlines.set(polygon, outline);
      return outline;
    };
    for (const polygon of near) this.draw(polygon, quadsOf(polygon, outlineOf, this.heights));
    if (before.size === 0) {
      const fitted = new Float32Array(
        (Math.ceil(this.taken.top * (now.size > 1 ? 1 + SPARE : 1)) + this.puffs) * FLOATS_PER_QUAD,
      );
      fitted.set(this.vertices.subarray(0, this.taken.top * FLOATS_PER_QUAD));
      this.vertices = fitted;
    }
    return [...near];
  }

  makeRoomForPuffs(count: number): void {
    if (count <= this.puffs) return;
    const vertices = new Float32Array(this.puffsAt + count * FLOATS_PER_QUAD);
    vertices.set(this.vertices.subarray(0, this.puffsAt));
    [this.vertices, this.puffs] = [vertices, count];
  }

  /** Reports, in floats, the runs of the ground's quads that have changed since the last call. */
  flush(onRun?: (first: number, count: number) => void): void {
    const quads = Uint32Array.from(this.stale).sort();
    this.stale.clear();
    let first = quads[0];
    quads.forEach((quad, at) => {
      if (quads[at + 1] === quad + 1) return;
      onRun?.(first * FLOATS_PER_QUAD, (quad - first + 1) * FLOATS_PER_QUAD);
      first = quads[at + 1];
    });
  }

  private erase(polygon: number): void {
    for (const quad of this.quadsOn.get(polygon) ?? []) {
      this.vertices.fill(0, quad * FLOATS_PER_QUAD, (quad + 1) * FLOATS_PER_QUAD);
      this.taken.giveBack(quad, 1);
      this.stale.add(quad);
    }
    this.quadsOn.delete(polygon);
  }

  private draw(polygon: number, vertices: readonly (readonly number[])[]): void {
    const quads = Array.from({ length: vertices.length / 4 }, () => this.taken.take(1));
    const needed = (this.taken.top + this.puffs) * FLOATS_PER_QUAD;
    if (needed > this.vertices.length) {
      const longer = withRoom(this.vertices.fill(0, this.puffsAt), needed);
      this.vertices = longer.subarray(0, longer.length - (longer.length % FLOATS_PER_QUAD));
    }
    vertices.forEach((vertex, at) =>
      this.vertices.set(vertex, quads[at >> 2] * FLOATS_PER_QUAD + (at & 3) * FLOATS_PER_VERTEX),
    );
    for (const quad of quads) this.stale.add(quad);
    this.quadsOn.set(polygon, quads);
  }
}
