import { AREA_IDS, holdOf, isSheltered, onTheGround, type FieldOptions } from '../store/field-options.js';
import type { ScentStore } from '../store/store.js';
import type { ScentGraph } from '../graph/graph.js';
import type { Mesh } from '../graph/mesh.js';
import { resized } from '../graph/runs.js';
import { measureConductance } from './conductance.js';
import { grainOf, periodOf, type Grain } from './period.js';

export function isStill(options: FieldOptions): boolean {
  const { diffusion, wind } = onTheGround(options);
  return diffusion === 0 && wind.x === 0 && wind.z === 0;
}

/** The share of its polygons that must have come or gone before a mesh's grain is measured again. */
const RENEWED = 1 / 8;

interface Measures {
  readonly edition: number;
  /** With every door open. */
  readonly conductance: Float32Array;
  readonly grain: Grain;
}

const measures = new WeakMap<ScentGraph, Measures>();

/** Worked out once for all the fields on a graph. */
function measuresOf(graph: ScentGraph): Measures {
  const { mesh, edition } = graph;
  const known = measures.get(graph);
  if (known?.edition === edition) return known;
  const conductance = new Float32Array(mesh.linkTarget.length);
  for (let polygon = 0; polygon < mesh.end; polygon++) measureConductance(mesh, polygon, conductance);
  const measured = { edition, conductance, grain: grainOf(mesh, conductance) };
  measures.set(graph, measured);
  return measured;
}

/** How much scent crosses each portal in one sweep. It holds the options and the doors of that sweep's instant. */
export class Flow {
  mesh: Mesh;
  options: FieldOptions;
  /** By link that a door shuts: the polygon that it leaves. */
  shut: ReadonlyMap<number, number> = new Map();
  period = 0;
  isWindy = false;
  /** Rises whenever any of this has changed. */
  edition = 1;
  /** By link. It is the graph's until a door or a tile changes it. */
  private conductance: Float32Array;
  private ownsConductance = false;
  /** By polygon, m²: the most that it exchanges with one neighbour in a sweep; 0 where no scent passes. */
  private caps: Float32Array;
  /** By area id. */
  private readonly sheltered = new Uint8Array(AREA_IDS);
  private grain: Grain;
  /** The graph's turnover when the grain was measured. */
  private grainAt: number;
  private readonly changed = new Set<number>();

  constructor(private readonly store: ScentStore) {
    this.mesh = store.graph.mesh;
    this.options = store.options;
    ({ conductance: this.conductance, grain: this.grain } = measuresOf(store.graph));
    this.grainAt = store.graph.turnover;
    this.caps = new Float32Array(this.mesh.room).map((_, polygon) => this.capOf(polygon));
    this.adopt();
  }

  /** Call after a polygon was opened, closed, added or given other links. It counts from the next `adopt`. */
  noteChange(polygon: number): void {
    this.changed.add(polygon);
  }

  /** Takes up the store's options, its doors, and the polygons that changed. Only between sweeps. */
  adopt(): void {
    const { mesh, changed } = this;
    const { options, graph, doors } = this.store;
    if (doors.shut !== this.shut)
      for (const polygon of [...this.shut.values(), ...doors.shut.values()]) changed.add(polygon);
    this.shut = doors.shut;
    const hasNewSurfaces = options.surfaces !== this.options.surfaces;
    if (options !== this.options || changed.size > 0) this.edition++;
    this.options = options;
    this.caps = resized(this.caps, mesh.room);
    for (const polygon of hasNewSurfaces ? this.caps.keys() : changed) this.caps[polygon] = this.capOf(polygon);
    for (const polygon of changed) this.measure(polygon);
    changed.clear();
    if (graph.turnover - this.grainAt > RENEWED * mesh.size) {
      [this.grain, this.grainAt] = [grainOf(mesh, this.conductance), graph.turnover];
    }
    this.period = periodOf(onTheGround(options), this.grain);
    this.isWindy = !options.air && (options.wind.x !== 0 || options.wind.z !== 0);
    for (const areaId of this.store.areaIds) this.sheltered[areaId] = isSheltered(options, areaId) ? 1 : 0;
  }

  isSheltered(polygon: number): boolean {
    return this.sheltered[this.mesh.areaIds[polygon]] === 1;
  }

  passes(polygon: number): boolean {
    return this.caps[polygon] > 0;
  }

  /** The share of its area that a polygon swaps through a link. Both sides swap as many m², so scent is conserved. */
  shareOf(polygon: number, link: number): number {
    const { caps, mesh } = this;
    const wanted = this.options.diffusion * this.period * this.conductance[link];
    return Math.min(wanted, caps[polygon], caps[mesh.linkTarget[link]]) / mesh.areas[polygon];
  }

  private measure(polygon: number): void {
    const { mesh, shut } = this;
    const conductance = this.ownsConductance ? this.conductance : this.conductance.slice();
    [this.conductance, this.ownsConductance] = [resized(conductance, mesh.linkTarget.length), true];
    measureConductance(mesh, polygon, this.conductance);
    for (let link = mesh.linkStart[polygon]; link < mesh.linkEnd(polygon); link++)
      if (shut.has(link)) this.conductance[link] = 0;
  }

  /** A polygon keeps at least as much as it gives any one neighbour, so slivers cannot overshoot into a new peak. */
  private capOf(polygon: number): number {
    const { areas, areaIds, linkCounts } = this.mesh;
    const passes = !this.store.closed.has(polygon) && holdOf(this.options, areaIds[polygon]) > 0;
    return passes ? areas[polygon] / (linkCounts[polygon] + 1) : 0;
  }
}
