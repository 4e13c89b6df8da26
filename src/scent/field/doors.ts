import { cornersOf } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { overlapsOf, twinOf } from '../graph/overlap.js';
import type { Point } from '../point.js';

export type Outline = readonly Point[];

/** Ground that was closed as one polygon, which a rebuild has since cut up, merged or covered. */
interface Door {
  readonly outline: Outline;
  /** The polygons that lie on it now, each with the share of itself that does. */
  readonly overlaps: readonly { polygon: number; share: number }[];
}

/** Which ground is closed. It stays so through any rebuilds, even while an obstacle covers it. */
export class Doors {
  /** By polygon: 1 where neither scent nor walkers pass. */
  readonly closed: Uint8Array;
  private doors: readonly Door[];

  /** `old` is the graph that the outlines were last laid on. */
  constructor(
    private readonly graph: ScentGraph,
    outlines: readonly Outline[] = [],
    old = graph,
  ) {
    this.closed = new Uint8Array(graph.size);
    this.doors = outlines.map((outline) => ({ outline, overlaps: overlapsOf(outline, old, graph) }));
  }

  get outlines(): Outline[] {
    return this.doors.map(({ outline }) => outline);
  }

  set(polygon: number, closed: boolean): void {
    this.closed[polygon] = closed ? 1 : 0;
    if (!closed) this.doors = this.doors.filter(({ overlaps }) => !overlaps.some((part) => part.polygon === polygon));
  }

  /** The same closed ground on another graph. */
  remapped(graph: ScentGraph): Doors {
    const { outlines, closed, graph: old } = this;
    const covered = this.covered();
    const twins: number[] = [];
    for (let polygon = closed.indexOf(1); polygon >= 0; polygon = closed.indexOf(1, polygon + 1)) {
      const twin = twinOf(old, polygon, graph);
      if (twin >= 0) twins.push(twin);
      else if ((covered.get(polygon) ?? 0) <= 0.5) outlines.push(cornersOf(old.mesh, polygon));
    }
    const next = new Doors(graph, outlines, old);
    for (const twin of twins) next.closed[twin] = 1;
    for (const [polygon, share] of next.covered()) {
      // Ground that an obstacle has only now uncovered was neither open nor closed, so it gets no vote.
      const outline = cornersOf(graph.mesh, polygon);
      const known = overlapsOf(outline, graph, old).reduce(
        (sum, part) => sum + part.share * old.mesh.areas[part.polygon],
        0,
      );
      if (share > known / graph.mesh.areas[polygon] / 2) next.closed[polygon] = 1;
    }
    return next;
  }

  /** By polygon: the share of it that lies on doors. */
  private covered(): Map<number, number> {
    const shares = new Map<number, number>();
    for (const { polygon, share } of this.doors.flatMap(({ overlaps }) => overlaps)) {
      shares.set(polygon, (shares.get(polygon) ?? 0) + share);
    }
    return shares;
  }
}
