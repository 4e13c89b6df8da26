import { conductances } from './conductance.js';
import { EDGE_STEPS, JUMP, type Mesh } from '../graph/mesh.js';
import { holdOf, isSheltered, type FieldOptions } from '../field/field-options.js';

/** Seconds between sweeps, unless diffusion or wind is too quick for it. */
const USUAL_PERIOD = 0.5;
/** Where a polygon of average size would pass each neighbour less than `LITTLE` of its scent in this long, it serves. */
const LONG_PERIOD = 1;
const LITTLE = 0.03;
/** The most D·period, in m², that 1 m cells carry without reaching the stability cap. */
const MOST_SPREAD = 0.16;
const MOST_SUBSTEPS = 64;

function periodOf({ diffusion, wind }: FieldOptions, meanArea: number): number {
  const carried = Math.abs(wind.x) + Math.abs(wind.z);
  if (carried === 0 && (diffusion * LONG_PERIOD) / meanArea < LITTLE) return LONG_PERIOD;
  // Diffusion and wind together must not take more from a 1 m cell than it holds.
  const substeps = USUAL_PERIOD * Math.max(diffusion / MOST_SPREAD, 4 * diffusion + carried);
  return USUAL_PERIOD / Math.min(MOST_SUBSTEPS, Math.ceil(substeps) || 1);
}

/**
 * How much scent crosses each portal in one sweep: the finite-volume weights of diffusion and wind. They are worked out
 * polygon by polygon as the sweep needs them, so a change of either costs nothing.
 */
export class Flow {
  period = USUAL_PERIOD;
  windy = false;
  /** Of the polygon last weighed: the share of its scent that diffusion leaves, and of its air that the wind replaces. */
  kept = 1;
  flushed = 0;
  /** By that polygon's links, in order: the share of the neighbour's scent that diffuses in, and of its drift blown in. */
  readonly diffused: Float64Array;
  readonly blown: Float64Array;

  private readonly conductance: Float32Array;
  /** By polygon, m²: the most that it exchanges with one neighbour in a sweep; 0 where no scent passes. */
  private readonly caps: Float32Array;
  /** By area id. */
  private readonly holds = new Uint8Array(256);
  private readonly sheltered = new Uint8Array(256);
  private readonly meanArea: number;
  private options!: FieldOptions;
  private readonly toggled = new Set<number>();

  static isStill({ diffusion, wind }: FieldOptions): boolean {
    return diffusion === 0 && wind.x === 0 && wind.z === 0;
  }

  constructor(
    private readonly mesh: Mesh,
    options: FieldOptions,
    private readonly closed: Uint8Array,
  ) {
    let mostLinks = 0;
    for (let polygon = 0; polygon < mesh.size; polygon++) {
      mostLinks = Math.max(mostLinks, mesh.linkStart[polygon + 1] - mesh.linkStart[polygon]);
    }
    this.diffused = new Float64Array(mostLinks);
    this.blown = new Float64Array(mostLinks);
    this.conductance = conductances(mesh);
    this.caps = new Float32Array(mesh.size);
    this.meanArea = mesh.areas.reduce((sum, area) => sum + area, 0) / mesh.size;
    this.adopt(options);
  }

  /** Call after a polygon was opened or closed. It counts from the next `adopt`. */
  noteToggle(polygon: number): void {
    this.toggled.add(polygon);
  }

  /** Takes up the options, and what was opened or closed. Only between sweeps: a sweep sees one instant throughout. */
  adopt(options: FieldOptions): void {
    if (options.surfaces !== this.options?.surfaces) this.resurface(options);
    this.options = options;
    this.period = periodOf(options, this.meanArea);
    this.windy = options.wind.x !== 0 || options.wind.z !== 0;
    if (this.toggled.size === 0) return;
    for (const polygon of this.toggled) this.cap(polygon);
    this.toggled.clear();
  }

  weigh(polygon: number): void {
    const { caps, conductance, diffused } = this;
    const { linkStart, linkTarget, areas } = this.mesh;
    const spread = this.options.diffusion * this.period;
    const perArea = 1 / areas[polygon];
    const ownCap = caps[polygon];
    let kept = 1;
    for (let link = linkStart[polygon], end = linkStart[polygon + 1], nth = 0; link < end; link++, nth++) {
      const otherCap = caps[linkTarget[link]];
      const cap = otherCap < ownCap ? otherCap : ownCap;
      const wanted = spread * conductance[link];
      kept -= diffused[nth] = (wanted < cap ? wanted : cap) * perArea;
    }
    this.kept = kept;
    if (this.windy) this.weighWind(polygon);
  }

  /**
   * Upwind air replaces a share of the polygon's own, and air from behind a wall is clean. The result is a weighted mean,
   * so no peak can form and nothing piles up downwind.
   */
  private weighWind(polygon: number): void {
    const { blown, caps, sheltered } = this;
    const { cornerStart, cornerVertex, vertices, centres, areas, areaIds } = this.mesh;
    const { linkStart, linkTarget, linkEdge, linkFrom, linkTo } = this.mesh;
    const { x: windX, z: windZ } = this.options.wind;
    const firstCorner = cornerStart[polygon];
    const endCorner = cornerStart[polygon + 1];
    const isOpenAir = sheltered[areaIds[polygon]] === 0;

    let low = Infinity;
    let high = -Infinity;
    for (let corner = firstCorner; corner < endCorner; corner++) {
      const across = vertices[cornerVertex[corner] * 3] * windZ - vertices[cornerVertex[corner] * 3 + 2] * windX;
      if (across < low) low = across;
      if (across > high) high = across;
    }
    const through = high - low;
    this.flushed = isOpenAir ? Math.min(this.kept, (through * this.period) / areas[polygon]) : 0;

    const links = linkStart[polygon + 1] - linkStart[polygon];
    let entering = 0;
    for (let nth = 0, link = linkStart[polygon]; nth < links; nth++, link++) {
      const other = linkTarget[link];
      blown[nth] = 0;
      if (linkEdge[link] === JUMP || caps[polygon] === 0 || caps[other] === 0 || sheltered[areaIds[other]] === 1)
        continue;
      const corner = firstCorner + linkEdge[link];
      const a = cornerVertex[corner] * 3;
      const b = cornerVertex[corner + 1 < endCorner ? corner + 1 : firstCorner] * 3;
      const edgeX = vertices[b] - vertices[a];
      const edgeZ = vertices[b + 2] - vertices[a + 2];
      // The wind enters where it crosses the edge towards the side that the centre is on.
      const side = edgeX * (centres[polygon * 3 + 2] - vertices[a + 2]) - edgeZ * (centres[polygon * 3] - vertices[a]);
      const inward = (edgeX * windZ - edgeZ * windX) * (side > 0 ? 1 : -1);
      if (inward > 0) entering += blown[nth] = (inward * (linkTo[link] - linkFrom[link])) / EDGE_STEPS;
    }
    if (entering > 0) for (let nth = 0; nth < links; nth++) blown[nth] *= this.flushed / Math.max(through, entering);
  }

  private resurface(options: FieldOptions): void {
    for (let areaId = 0; areaId < this.holds.length; areaId++) {
      this.holds[areaId] = holdOf(options, areaId) > 0 ? 1 : 0;
      this.sheltered[areaId] = isSheltered(options, areaId) ? 1 : 0;
    }
    for (let polygon = 0; polygon < this.mesh.size; polygon++) this.cap(polygon);
  }

  /** A polygon keeps at least as much as it gives any one neighbour, so slivers cannot overshoot into a new peak. */
  private cap(polygon: number): void {
    const { areas, areaIds, linkStart } = this.mesh;
    const passes = this.closed[polygon] === 0 && this.holds[areaIds[polygon]] === 1;
    this.caps[polygon] = passes ? areas[polygon] / (linkStart[polygon + 1] - linkStart[polygon] + 1) : 0;
  }
}
