import { AREA_IDS, holdOf, isSheltered, onTheGround, type FieldOptions } from '../field/field-options.js';
import type { ScentStore } from '../field/store.js';
import type { Mesh } from '../graph/mesh.js';
import { conductances } from './conductance.js';
import { grainOf, periodOf, type Grain } from './period.js';

export function isStill(options: FieldOptions): boolean {
  const { diffusion, wind } = onTheGround(options);
  return diffusion === 0 && wind.x === 0 && wind.z === 0;
}

const measures = new WeakMap<Mesh, { conductance: Float32Array; grain: Grain }>();

/** Worked out once for all the fields on a mesh. */
function measuresOf(mesh: Mesh): { conductance: Float32Array; grain: Grain } {
  const known = measures.get(mesh);
  if (known) return known;
  const conductance = conductances(mesh);
  const measured = { conductance, grain: grainOf(mesh, conductance) };
  measures.set(mesh, measured);
  return measured;
}

/** How much scent crosses each portal in one sweep. It holds the options and closed polygons of that sweep's instant. */
export class Flow {
  readonly mesh: Mesh;
  options: FieldOptions;
  period = 0;
  isWindy = false;
  /** Rises whenever any of this has changed. */
  edition = 1;
  private readonly conductance: Float32Array;
  /** By polygon, m²: the most that it exchanges with one neighbour in a sweep; 0 where no scent passes. */
  private readonly caps: Float32Array;
  /** By area id. */
  private readonly sheltered = new Uint8Array(AREA_IDS);
  private readonly grain: Grain;
  private readonly toggled = new Set<number>();

  constructor(private readonly store: ScentStore) {
    this.mesh = store.graph.mesh;
    this.options = store.options;
    ({ conductance: this.conductance, grain: this.grain } = measuresOf(this.mesh));
    this.caps = new Float32Array(this.mesh.size).map((_, polygon) => this.capOf(polygon));
    this.adopt();
  }

  /** Call after a polygon was opened or closed. It counts from the next `adopt`. */
  noteToggle(polygon: number): void {
    this.toggled.add(polygon);
  }

  /** Takes up the store's options, and what was opened or closed. Only between sweeps. */
  adopt(): void {
    const { options } = this.store;
    const changed = options.surfaces === this.options.surfaces ? this.toggled : this.caps.keys();
    if (options !== this.options || this.toggled.size > 0) this.edition++;
    this.options = options;
    this.period = periodOf(onTheGround(options), this.grain);
    this.isWindy = !options.air && (options.wind.x !== 0 || options.wind.z !== 0);
    for (const polygon of changed) this.caps[polygon] = this.capOf(polygon);
    this.toggled.clear();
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

  /** A polygon keeps at least as much as it gives any one neighbour, so slivers cannot overshoot into a new peak. */
  private capOf(polygon: number): number {
    const { areas, areaIds, linkStart } = this.mesh;
    const passes = this.store.doors.closed[polygon] === 0 && holdOf(this.options, areaIds[polygon]) > 0;
    return passes ? areas[polygon] / (linkStart[polygon + 1] - linkStart[polygon] + 1) : 0;
  }
}
