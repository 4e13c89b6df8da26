import { centreDistance, cornerOf, cornerCount, edgeLength, portalOf } from './geometry.js';
import { EDGE_STEPS, JUMP, type Mesh } from './mesh.js';
import { holdOf, isSheltered, type FieldOptions } from './options.js';

/** Seconds between sweeps, unless diffusion or wind is too quick for it. */
const USUAL_PERIOD = 0.5;
/** Where a polygon of average size would pass each neighbour less than `LITTLE` of its scent in this long, it serves. */
const LONG_PERIOD = 1;
const LITTLE = 0.03;
/** The most D·period (m²) and wind·period (m) that 1 m cells carry without reaching the stability cap. */
const MOST_SPREAD = 0.16;
const MOST_CARRY = 0.75;
const MOST_SUBSTEPS = 64;

function periodOf({ areas, size }: Mesh, diffusion: number, windSpeed: number): number {
  const meanArea = areas.reduce((sum, area) => sum + area, 0) / size;
  if (windSpeed === 0 && (diffusion * LONG_PERIOD) / meanArea < LITTLE) return LONG_PERIOD;
  const substeps = USUAL_PERIOD * Math.max(diffusion / MOST_SPREAD, windSpeed / MOST_CARRY);
  return USUAL_PERIOD / Math.min(MOST_SUBSTEPS, Math.ceil(substeps) || 1);
}

/** How much scent crosses each portal in one sweep: the finite-volume weights of diffusion and wind. */
export class Flow {
  readonly period: number;
  /** By link, m²; the same in both directions, which is what conserves scent. */
  readonly exchange: Float32Array;
  /** By link: the share of the neighbour's drifting scent that the wind brings in. Empty in a calm. */
  readonly blownIn: Float32Array;
  /** By polygon: the share of its air that the wind replaces. Empty in a calm. */
  readonly flushed: Float32Array;

  static isStill({ diffusion, wind }: FieldOptions): boolean {
    return diffusion === 0 && wind.x === 0 && wind.z === 0;
  }

  constructor(
    private readonly mesh: Mesh,
    private readonly options: FieldOptions,
    private readonly closed: Uint8Array,
  ) {
    const speed = Math.hypot(options.wind.x, options.wind.z);
    this.period = periodOf(mesh, options.diffusion, speed);
    this.exchange = new Float32Array(mesh.linkTarget.length);
    this.blownIn = new Float32Array(speed > 0 ? mesh.linkTarget.length : 0);
    this.flushed = new Float32Array(speed > 0 ? mesh.size : 0);
    for (let polygon = 0; polygon < mesh.size; polygon++) this.weigh(polygon);
  }

  /** Call after a polygon was opened or closed. */
  reweighAround(polygon: number): void {
    const { linkStart, linkTarget } = this.mesh;
    this.weigh(polygon);
    for (let link = linkStart[polygon]; link < linkStart[polygon + 1]; link++) this.weigh(linkTarget[link]);
  }

  private weigh(polygon: number): void {
    const { mesh, exchange } = this;
    let leaving = 0;
    for (let link = mesh.linkStart[polygon]; link < mesh.linkStart[polygon + 1]; link++) {
      exchange[link] = this.passes(polygon, link) ? this.exchangeAcross(polygon, link) : 0;
      leaving += exchange[link] / mesh.areas[polygon];
    }
    if (this.flushed.length > 0 && !isSheltered(this.options, mesh.areaIds[polygon])) {
      this.weighWind(polygon, 1 - leaving);
    }
  }

  private passes(polygon: number, link: number): boolean {
    return this.mesh.linkEdge[link] !== JUMP && this.isOpen(polygon) && this.isOpen(this.mesh.linkTarget[link]);
  }

  private isOpen(polygon: number): boolean {
    return this.closed[polygon] === 0 && holdOf(this.options, this.mesh.areaIds[polygon]) > 0;
  }

  private exchangeAcross(polygon: number, link: number): number {
    const { mesh } = this;
    const other = mesh.linkTarget[link];
    const ownWidth = this.sharedWidth(polygon, other);
    // Detour rounds a partial portal differently on its two sides.
    const width = Math.min(ownWidth, this.sharedWidth(other, polygon));
    if (width === 0) return 0;
    const wanted =
      (this.options.diffusion * this.period * width) / Math.max(1e-6, centreDistance(mesh, polygon, other));
    return Math.min(wanted, this.cap(polygon), this.cap(other)) * (this.width(polygon, link) / ownWidth);
  }

  /** A polygon keeps at least as much as it gives any one neighbour, so slivers cannot overshoot into a new peak. */
  private cap(polygon: number): number {
    const { areas, linkStart } = this.mesh;
    return areas[polygon] / (linkStart[polygon + 1] - linkStart[polygon] + 1);
  }

  private sharedWidth(polygon: number, other: number): number {
    const { linkStart, linkTarget, linkEdge } = this.mesh;
    let width = 0;
    for (let link = linkStart[polygon]; link < linkStart[polygon + 1]; link++) {
      if (linkTarget[link] === other && linkEdge[link] !== JUMP) width += this.width(polygon, link);
    }
    return width;
  }

  private width(polygon: number, link: number): number {
    const { mesh } = this;
    const length = edgeLength(mesh, polygon, mesh.linkEdge[link]);
    return (length * (mesh.linkTo[link] - mesh.linkFrom[link])) / EDGE_STEPS;
  }

  /**
   * Upwind air replaces a share of the polygon's own, and air from behind a wall is clean. The result is a weighted mean,
   * so no peak can form and nothing piles up downwind. `room` is the share that diffusion leaves to work with.
   */
  private weighWind(polygon: number, room: number): void {
    const { mesh, options, blownIn } = this;
    const { wind } = options;
    let low = Infinity;
    let high = -Infinity;
    for (let corner = 0; corner < cornerCount(mesh, polygon); corner++) {
      const { x, z } = cornerOf(mesh, polygon, corner);
      low = Math.min(low, x * wind.z - z * wind.x);
      high = Math.max(high, x * wind.z - z * wind.x);
    }
    const through = high - low;
    const flushed = Math.min(room, (through * this.period) / mesh.areas[polygon]);
    this.flushed[polygon] = flushed;

    const [first, end] = [mesh.linkStart[polygon], mesh.linkStart[polygon + 1]];
    let entering = 0;
    for (let link = first; link < end; link++) {
      blownIn[link] = 0;
      if (!this.passes(polygon, link) || isSheltered(options, mesh.areaIds[mesh.linkTarget[link]])) continue;
      const { left, right } = portalOf(mesh, polygon, link);
      blownIn[link] = Math.max(0, (left.z - right.z) * wind.x - (left.x - right.x) * wind.z);
      entering += blownIn[link];
    }
    if (entering > 0) for (let link = first; link < end; link++) blownIn[link] *= flushed / Math.max(through, entering);
  }
}
