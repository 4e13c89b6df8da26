// A trail as a line, for a game to draw or to reason about.
import type { FieldView, Portal } from './field-view.js';
import { distance, shareAlong, type Point } from '../point.js';
import { smoothLine } from './smooth-line.js';
import { routeToFootprint, succession, type ListedFootprint, type Footprints } from './succession.js';

export interface TrailSample {
  readonly strength: number;
  /** Seconds since the footprint was laid. */
  readonly age: number;
  /** The way that the trail went, of length 1; both are 0 on a lone spot, which went nowhere. */
  readonly direction: { readonly x: number; readonly z: number };
}

export interface TrailPoint {
  readonly point: Point;
  readonly age: number;
  readonly strength: number;
}

/** Metres along the mesh within which a trail is picked up, at its start and after a break. */
const PICKS_UP = 3;
/** Metres within which a point on the edge between two polygons is on both. */
const ON_EDGE = 0.05;
/** Metres of trail, each way, that shape the line at a point, and that its direction is taken over. */
const SPAN = { shape: 6, direction: 2 };
/** Metres between the points of a line, at the least. */
const SPACING = 0.75;

/** A portal, and the footprint that was left by it. */
interface Crossing extends Portal {
  readonly footprint: ListedFootprint;
}

/** Reads one scent as it is now, each polygon once. */
export class TrailReader {
  private readonly read = new Map<number, ListedFootprint | undefined>();

  constructor(
    private readonly field: FieldView,
    private readonly scent: string,
    private readonly ignore: readonly string[],
  ) {}

  sample(polygon: number, point: Point): TrailSample | undefined {
    const footprint = this.nearest(polygon, point, ON_EDGE);
    return footprint && this.sampleOn(footprint.polygon, point);
  }

  /** The footprint of one polygon, with the trail's direction at a point. */
  sampleOn(polygon: number, point: Point): TrailSample | undefined {
    const footprint = this.footprints(polygon);
    if (!footprint) return undefined;
    const behind = this.crossingsInto(footprint);
    const ahead = this.crossingsOnward(
      footprint,
      succession(this.field, this.footprints, footprint.polygon, 1, SPAN.shape),
    );
    const line = smoothLine([...behind, ...ahead]);
    const isFar = (other: Point): boolean => distance(other, point) >= SPAN.direction;
    const from = line.slice(0, behind.length).findLast(isFar) ?? line[0];
    const to = line.slice(behind.length).find(isFar) ?? line[line.length - 1];
    const length = Math.hypot(to.x - from.x, to.z - from.z) || 1;
    const direction = { x: (to.x - from.x) / length, z: (to.z - from.z) / length };
    return { strength: footprint.strength, age: this.field.time - footprint.time, direction };
  }

  trail(polygon: number, point: Point): TrailPoint[] {
    const start = this.nearest(polygon, point, PICKS_UP);
    if (!start) return [];
    const behind = this.crossingsInto(start);
    const crossings = [...behind, ...this.crossingsOnward(start, this.routeOnward(start.polygon))];
    const points: TrailPoint[] = [];
    smoothLine(crossings).forEach((onCrossing, at) => {
      const { time, strength } = crossings[at].footprint;
      const isCrowded = points.length > 0 && distance(points[points.length - 1].point, onCrossing) < SPACING;
      if (at < behind.length - 1 || (isCrowded && at < crossings.length - 1)) return;
      points.splice(isCrowded ? -1 : points.length, 1, { point: onCrossing, age: this.field.time - time, strength });
    });
    return points;
  }

  private readonly footprints: Footprints = (polygon) => {
    if (this.read.has(polygon)) return this.read.get(polygon);
    const records = this.field.recordsOn(polygon);
    const { time = null, strength = 0 } = records.find(({ scent }) => scent === this.scent) ?? {};
    const isSmelled = time !== null && this.field.maskOver(strength, records, this.ignore) === undefined;
    return this.read
      .set(polygon, isSmelled ? { polygon, point: this.field.pointOf(polygon, this.scent), time, strength } : undefined)
      .get(polygon);
  };

  private nearest(polygon: number, point: Point, metres: number): ListedFootprint | undefined {
    const from = { polygon, point: this.field.closestOn(polygon, point) };
    const route = routeToFootprint(this.field, this.footprints, from, -Infinity, metres);
    return route && this.footprints(this.endOf(polygon, route));
  }

  /** To the freshest end, over any short breaks. */
  private routeOnward(start: number): number[] {
    const { field, footprints } = this;
    const stretches: number[][] = [];
    for (let [polygon, bridge]: [number, number[] | undefined] = [start, []]; bridge;) {
      polygon = this.endOf(polygon, bridge);
      const stretch = succession(field, footprints, polygon, 1);
      stretches.push(bridge, stretch);
      polygon = this.endOf(polygon, stretch);
      const end = { polygon, point: field.middleFor(polygon, field.pointOf(polygon, this.scent)) };
      bridge = routeToFootprint(field, footprints, end, footprints(polygon)?.time ?? Infinity, PICKS_UP + 1);
    }
    return stretches.flat();
  }

  /** The last few metres before a footprint, in the order that they were walked. */
  private crossingsInto(footprint: ListedFootprint): Crossing[] {
    const route = succession(this.field, this.footprints, footprint.polygon, -1, SPAN.shape);
    const crossings = this.crossingsOnward(footprint, route);
    return crossings
      .map((crossing, at) => ({ ...crossing, footprint: (crossings[at + 1] ?? crossing).footprint }))
      .reverse();
  }

  /** The crossings of a route, and last the footprint at its end, as a crossing with no width. */
  private crossingsOnward(start: ListedFootprint, route: readonly number[]): Crossing[] {
    const { field } = this;
    let [footprint, polygon] = [start, start.polygon];
    const only = (point: Point): Crossing => ({ left: point, right: point, footprint });
    const crossings = route.flatMap((link) => {
      const jump = field.jumpOf(link);
      const passed = jump ? [only(jump.from), only(jump.to)] : { ...this.border(polygon, link), footprint };
      polygon = field.targetOf(link);
      footprint = this.footprints(polygon) ?? footprint;
      return passed;
    });
    return [...crossings, only(footprint.point)];
  }

  /** Two cells may share several portals in a row, and the walker may have taken any. */
  private border(polygon: number, link: number): Portal {
    const { field } = this;
    let { left, right } = field.portalOf(polygon, link);
    for (const other of field.linksOf(polygon)) {
      if (field.targetOf(other) !== field.targetOf(link) || field.jumpOf(other)) continue;
      const portal = field.portalOf(polygon, other);
      if (shareAlong(left, right, portal.left) < 0) left = portal.left;
      if (shareAlong(left, right, portal.right) > 1) right = portal.right;
    }
    return { left, right };
  }

  private endOf(start: number, route: readonly number[]): number {
    return route.length > 0 ? this.field.targetOf(route[route.length - 1]) : start;
  }
}
