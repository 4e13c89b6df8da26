// A trail as a line, for a game to draw or to reason about.
import type { FieldView, Portal } from './field-view.js';
import { distance, shareAlong, type Point } from '../point.js';
import { smoothLine } from './smooth-line.js';
import { routeToFootprint, succession, type Footprint, type Footprints } from './succession.js';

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
interface Gate extends Portal {
  readonly footprint: Footprint;
}

/** Reads one scent as it is now, each polygon once. */
export class TrailReader {
  private readonly read = new Map<number, Footprint | undefined>();

  constructor(
    private readonly field: FieldView,
    private readonly scent: string,
    private readonly ignore: readonly string[],
  ) {}

  sample(polygon: number, point: Point): TrailSample | undefined {
    const footprint = this.nearest(polygon, point, ON_EDGE);
    if (!footprint) return undefined;
    const behind = this.gatesInto(footprint);
    const ahead = this.gatesOnward(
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
    const behind = this.gatesInto(start);
    const gates = [...behind, ...this.gatesOnward(start, this.routeOnward(start.polygon))];
    const points: TrailPoint[] = [];
    smoothLine(gates).forEach((onGate, at) => {
      const { time, strength } = gates[at].footprint;
      const isCrowded = points.length > 0 && distance(points[points.length - 1].point, onGate) < SPACING;
      if (at < behind.length - 1 || (isCrowded && at < gates.length - 1)) return;
      points.splice(isCrowded ? -1 : points.length, 1, { point: onGate, age: this.field.time - time, strength });
    });
    return points;
  }

  private readonly footprints: Footprints = (polygon) => {
    if (this.read.has(polygon)) return this.read.get(polygon);
    const records = this.field.recordsOn(polygon);
    const { time = null, strength = 0 } = records.find(({ scent }) => scent === this.scent) ?? {};
    const isSmelled = time !== null && this.field.maskOver(strength, records, this.ignore) === undefined;
    return this.read.set(polygon, isSmelled ? { polygon, time, strength } : undefined).get(polygon);
  };

  private nearest(polygon: number, point: Point, metres: number): Footprint | undefined {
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
      const end = { polygon, point: field.centreOf(polygon) };
      bridge = routeToFootprint(field, footprints, end, footprints(polygon)?.time ?? Infinity, PICKS_UP + 1);
    }
    return stretches.flat();
  }

  /** The last few metres before a footprint, in the order that they were walked. */
  private gatesInto(footprint: Footprint): Gate[] {
    const route = succession(this.field, this.footprints, footprint.polygon, -1, SPAN.shape);
    const gates = this.gatesOnward(footprint, route);
    return gates.map((gate, at) => ({ ...gate, footprint: (gates[at + 1] ?? gate).footprint })).reverse();
  }

  /** The gates of a route, and last the centre of its end, as a gate with no width. */
  private gatesOnward(start: Footprint, route: readonly number[]): Gate[] {
    const { field } = this;
    let [footprint, polygon] = [start, start.polygon];
    const only = (point: Point): Gate => ({ left: point, right: point, footprint });
    const gates = route.flatMap((link) => {
      const jump = field.jumpOf(link);
      const crossing = jump ? [only(jump.from), only(jump.to)] : { ...this.border(polygon, link), footprint };
      polygon = field.targetOf(link);
      footprint = this.footprints(polygon) ?? footprint;
      return crossing;
    });
    return [...gates, only(field.centreOf(polygon))];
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
