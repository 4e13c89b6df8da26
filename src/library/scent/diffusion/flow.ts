import { holdOf, type FieldSettings } from '../store/field-options.js';
import type { ScentStore } from '../store/store.js';
import type { ScentGraph } from '../graph/graph.js';
import type { Mesh } from '../graph/mesh.js';
import { resized } from '../graph/runs.js';
import { measureConductance } from './conductance.js';

const measured = new WeakMap<ScentGraph, { edition: number; conductance: Float32Array }>();

/** By link, with every door open. It is worked out once for all the fields on a graph. */
export function conductanceOf(graph: ScentGraph): Float32Array {
  const { mesh, edition } = graph;
  const known = measured.get(graph);
  if (known?.edition === edition) return known.conductance;
  const conductance = new Float32Array(mesh.linkTarget.length);
  for (let polygon = 0; polygon < mesh.end; polygon++) measureConductance(mesh, polygon, conductance);
  measured.set(graph, { edition, conductance });
  return conductance;
}

/** How much scent crosses each portal in one sweep. It holds the options and the doors of that sweep's instant. */
export class Flow {
  mesh: Mesh;
  options: FieldSettings;
  /** Seconds. */
  period = 1;
  /** By link. It is the graph's until a door or a tile changes it. */
  private conductance: Float32Array;
  private ownsConductance = false;
  /** By polygon, m²: the most that it exchanges with one neighbour in a sweep; 0 where no scent passes. */
  private caps: Float32Array;
  private readonly changed = new Set<number>();

  constructor(private readonly store: ScentStore) {
    this.mesh = store.graph.mesh;
    this.options = store.options;
    this.conductance = conductanceOf(store.graph);
    this.caps = new Float32Array(this.mesh.room).map((_, polygon) => this.capOf(polygon));
    for (const polygon of store.doors.touched) this.noteChange(polygon);
  }

  /** Call after a polygon was added or given other links, or a door at it has moved. It counts from the next `adopt`. */
  noteChange(polygon: number): void {
    this.changed.add(polygon);
  }

  /** Takes up the store's options, its doors, and the polygons that changed. Only between sweeps. */
  adopt(period: number): void {
    const { mesh, changed } = this;
    const { options } = this.store;
    const hasNewSurfaces = options.surfaces !== this.options.surfaces;
    [this.options, this.period] = [options, period];
    this.caps = resized(this.caps, mesh.room);
    for (const polygon of hasNewSurfaces ? this.caps.keys() : changed) this.caps[polygon] = this.capOf(polygon);
    for (const polygon of changed) this.measure(polygon);
    changed.clear();
  }

  /** The share of its area that a polygon swaps through a link. Both sides swap as many m², so scent is conserved. */
  shareOf(polygon: number, link: number): number {
    const { caps, mesh } = this;
    const wanted = this.options.diffusion * this.period * this.conductance[link];
    return Math.min(wanted, caps[polygon], caps[mesh.linkTarget[link]]) / mesh.areas[polygon];
  }

  private measure(polygon: number): void {
    const { mesh } = this;
    const conductance = this.ownsConductance ? this.conductance : this.conductance.slice();
    [this.conductance, this.ownsConductance] = [resized(conductance, mesh.linkTarget.length), true];
    measureConductance(mesh, polygon, this.conductance);
    const { doors } = this.store;
    for (const link of mesh.linksFrom(polygon)) {
      // Both ways alike, or scent would not be conserved.
      const isBack = (other: number): boolean => mesh.linkTarget[other] === polygon && !mesh.jumps.has(other);
      const ways = [link, ...mesh.linksFrom(mesh.linkTarget[link]).filter(isBack)];
      if (ways.some((way) => doors.isCrossed(way))) this.conductance[link] = 0;
    }
  }

  /** A polygon keeps at least as much as it gives any one neighbour, so slivers cannot overshoot into a new peak. */
  private capOf(polygon: number): number {
    const { areas, areaIds, linkCounts } = this.mesh;
    const { doors } = this.store;
    const passes = !doors.isClosed(polygon) && !doors.isCut(polygon) && holdOf(this.options, areaIds[polygon]) > 0;
    return passes ? areas[polygon] / (linkCounts[polygon] + 1) : 0;
  }
}
