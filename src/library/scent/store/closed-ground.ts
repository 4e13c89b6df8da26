import { cornersOf } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import { overlapsOf, twinOf } from '../graph/overlap.js';
import { resized } from '../graph/runs.js';
import type { Point } from '../point.js';

export type Outline = readonly Point[];

/** Ground that was closed as one polygon, which a rebuild has since cut up, merged or covered. */
interface Plot {
  readonly outline: Outline;
  /** The polygons that lie on it now, each with the share of itself that does. */
  readonly overlaps: readonly { polygon: number; share: number }[];
}

/** A closed polygon that is being replaced. */
export interface Leaver {
  readonly polygon: number;
  /** Whether it was closed for lying on a plot, which then still stands for it. */
  readonly isOnPlot: boolean;
}

/** The polygons that `setClosed` has shut. After a rebuild it goes by which new polygons lie mostly on that ground. */
export class ClosedGround {
  /** By polygon: 1 where neither scent nor walkers pass. */
  private closed: Uint8Array;
  private plots: readonly Plot[];

  constructor(graph: ScentGraph, outlines: readonly Outline[] = []) {
    this.closed = new Uint8Array(graph.mesh.room);
    this.plots = outlines.map((outline) => ({ outline, overlaps: overlapsOf(outline, graph, graph) }));
  }

  get outlines(): Outline[] {
    return this.plots.map(({ outline }) => outline);
  }

  has(polygon: number): boolean {
    return this.closed[polygon] === 1;
  }

  set(polygon: number, closed: boolean): void {
    this.closed[polygon] = closed ? 1 : 0;
    if (!closed) this.plots = this.plots.filter(({ overlaps }) => !overlaps.some((part) => part.polygon === polygon));
  }

  /** Call before polygons are replaced. `nameOf` gives the index of one of them in the graph that `carry` will get. */
  lift(polygons: Iterable<number>, nameOf = (polygon: number): number => polygon): Leaver[] {
    const covered = this.covered();
    const leavers: Leaver[] = [];
    for (const polygon of polygons) {
      if (this.has(polygon)) leavers.push({ polygon: nameOf(polygon), isOnPlot: (covered.get(polygon) ?? 0) > 0.5 });
      this.closed[polygon] = 0;
    }
    return leavers;
  }

  /** Closes the same ground among the new polygons of `graph`. `old` has the polygons that were replaced. */
  carry(leavers: readonly Leaver[], old: ScentGraph, graph: ScentGraph, isNew: (polygon: number) => boolean): void {
    const { outlines } = this;
    const closed = (this.closed = resized(this.closed, graph.mesh.room));
    for (const { polygon, isOnPlot } of leavers) {
      const twin = twinOf(old, polygon, graph);
      if (twin >= 0) closed[twin] = 1;
      else if (!isOnPlot) outlines.push(cornersOf(old.mesh, polygon));
    }
    this.plots = outlines.map((outline) => ({ outline, overlaps: overlapsOf(outline, old, graph) }));
    for (const [polygon, share] of this.covered()) {
      if (!isNew(polygon)) continue;
      // Ground that an obstacle has only now uncovered was neither open nor closed, so it gets no vote.
      const known = overlapsOf(cornersOf(graph.mesh, polygon), graph, old).reduce(
        (sum, part) => sum + part.share * old.mesh.areas[part.polygon],
        0,
      );
      if (share > known / graph.mesh.areas[polygon] / 2) closed[polygon] = 1;
    }
  }

  /** By polygon: the share of it that lies on plots. */
  private covered(): Map<number, number> {
    const shares = new Map<number, number>();
    for (const { polygon, share } of this.plots.flatMap(({ overlaps }) => overlaps)) {
      shares.set(polygon, (shares.get(polygon) ?? 0) + share);
    }
    return shares;
  }
}
