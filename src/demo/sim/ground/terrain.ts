import type { Point, ScentGraph } from 'navscent';
import { graphFromNavMesh } from 'navscent/recast';
import { Detour, NavMeshQuery, type NavMesh, type QueryFilter } from 'recast-navigation';
import type { Ground } from '../../level/ground.js';
import { Area, PolygonFlag } from '../../level/level.js';
import { forgetWrappers, freeWrappers } from './binding-leaks.js';
import type { Random } from '../basics/random.js';
import { distance, minBy, lengthOf } from '../basics/space.js';

/** A point on the navmesh. It is a class because V8 is slow on literals whose `ref` is only sometimes a small integer. */
export class Spot {
  constructor(
    /** Of the scent graph. With cells it is not Detour's: `polygonUnder` gives that. */
    readonly ref: number,
    readonly position: Point,
  ) {}
}

/** Candidates drawn when looking for a good spot. */
const DRAWS = 24;
/** Polygons that an animal needs to move about in. */
const SMALLEST_PEN = 24;
/** Polygons. */
const LONGEST_PATH = 2048;

/** Metres across a cell, unless a level is so large that this would make more than so many. */
const CELLS = { size: 2, most: 20_000 };

/** The graph of each navmesh as it was built, and of each graph's cells, which every chase on it shares. */
const untouched = new WeakMap<NavMesh, ScentGraph>();
const cut = new WeakMap<ScentGraph, ScentGraph>();
/** By ref: the polygons that can be walked to from there. */
type Regions = Map<number, readonly number[]>;
/** Those of each graph with every gate open, which are shared likewise. */
const undivided = new WeakMap<ScentGraph, Regions>();

/** What the world asks of the ground: where things are, what lies near, and who can see whom. */
export class Terrain {
  /** The navmesh's own polygons, and what scent lies on: the same, or their cells. */
  polygons!: ScentGraph;
  graph!: ScentGraph;
  /** The connected polygons that the hunt takes place on, with gates open. */
  refs: readonly number[] = [];
  private regions!: Regions;
  private readonly shut = new Set<number>();
  private landmarks: Point[] = [];
  private readonly query: NavMeshQuery;

  constructor(
    readonly ground: Ground,
    hasCells = false,
  ) {
    this.query = new NavMeshQuery(ground.navMesh, { maxNodes: 8192 });
    this.query.defaultFilter.includeFlags = PolygonFlag.open;
    this.survey(hasCells, untouched.get(ground.navMesh));
    untouched.set(ground.navMesh, this.polygons);
  }

  get hasCells(): boolean {
    return this.graph !== this.polygons;
  }

  /** Reads the whole navmesh, with cells or without. Gates must then be set again. */
  survey(hasCells: boolean, polygons = graphFromNavMesh(this.ground.navMesh)): void {
    this.polygons = polygons;
    this.graph = hasCells ? this.cells() : polygons;
    undivided.set(this.graph, undivided.get(this.graph) ?? new Map());
    this.findHuntingGround(undivided.get(this.graph));
  }

  /** Goes on with a field's graph, which has taken in rebuilt tiles. Gates must then be set again. */
  follow(graph: ScentGraph): void {
    this.polygons = this.hasCells ? graphFromNavMesh(this.ground.navMesh) : graph;
    this.graph = graph;
    this.findHuntingGround();
  }

  private findHuntingGround(regions: Regions = new Map()): void {
    this.shut.clear();
    forgetWrappers();
    this.regions = regions;
    const home = this.snap(this.ground.home, 8);
    if (!home) throw new Error(`${this.ground.level.name} has no walkable ground to start on`);
    // Crates may have fenced home off from most of the ground, so other places that were on it get a say.
    const starts = [home, ...this.landmarks.flatMap((point) => this.snap(point) ?? [])];
    this.refs =
      minBy(
        starts.map(({ ref }) => this.regionOf(ref)),
        ({ length }) => -length,
      ) ?? [];
    if (this.landmarks.length > 0) return;
    this.landmarks = [0.25, 0.5, 0.75].map((share) =>
      this.graph.centre(this.refs[Math.floor(share * this.refs.length)]),
    );
  }

  /** The polygons that can be walked to from one, as the gates stand: the same list for each of them. */
  regionOf(ref: number): readonly number[] {
    const known = this.regions.get(ref);
    if (known || !this.isOpen(ref)) return known ?? [];
    // Sorted, so that a draw from it does not depend on who asked first.
    const region = this.flood(ref, (other) => this.isOpen(other)).sort((a, b) => a - b);
    for (const member of region) this.regions.set(member, region);
    return region;
  }

  /** Takes one of the navmesh's own polygons. */
  setOpen(polygon: number, open: boolean): void {
    this.ground.navMesh.setPolyFlags(polygon, open ? PolygonFlag.open : PolygonFlag.shut);
    for (const ref of this.graph.refsOf(polygon)) this.shut[open ? 'delete' : 'add'](ref);
    this.regions = new Map();
  }

  /** Whether a polygon is open, and not penned in by crates and gates. */
  hasRoom(ref: number): boolean {
    return this.regionOf(ref).length >= Math.min(SMALLEST_PEN, this.refs.length / 8);
  }

  nearestRoomy(point: Point): Spot {
    const distanceTo = (ref: number): number =>
      this.hasRoom(ref) ? distance(this.graph.centre(ref), point) : Infinity;
    return this.spotOn(minBy(this.refs, distanceTo) ?? this.refs[0]);
  }

  /** The nearest open ground within `reach` metres. */
  snap(point: Point, reach = 2): Spot | undefined {
    const { nearestRef, nearestPoint } = this.query.findNearestPoly(point, {
      halfExtents: { x: reach, y: reach, z: reach },
    });
    return this.spotWithin(nearestRef, nearestPoint);
  }

  /** Detour's ref for a spot. */
  polygonUnder({ ref, position }: Spot): number {
    return this.hasCells ? this.query.findNearestPoly(position).nearestRef : ref;
  }

  /** The middle of a polygon, at the ground's true height. */
  spotOn(ref: number): Spot {
    const position = this.graph.centre(ref);
    // Cells already follow the ground.
    return new Spot(ref, this.hasCells ? position : this.query.closestPointOnPoly(ref, position).closestPoint);
  }

  /** The polygons reached from `start` through those that are `within`. */
  flood(start: number, within: (ref: number) => boolean): number[] {
    const seen = new Set([start]);
    const found = [start];
    for (const ref of found) {
      for (const other of this.graph.neighbours(ref)) {
        if (seen.has(other)) continue;
        seen.add(other);
        if (within(other)) found.push(other);
      }
    }
    return found;
  }

  /** Open polygons within a radius, and connected within it: so not behind a wall, nor on another floor. */
  around({ ref, position }: Spot, radius: number): number[] {
    return this.flood(ref, (other) => distance(this.graph.centre(other), position) <= radius && this.isOpen(other));
  }

  isOpen(ref: number): boolean {
    return this.graph.has(ref) && !this.shut.has(ref);
  }

  isWater(ref: number): boolean {
    return this.graph.areaId(ref) === Area.water;
  }

  /** The dry, open spot with the least `cost` among a few drawn from `refs`. */
  choose(random: Random, cost: (centre: Point, ref: number) => number, refs: readonly number[] = this.refs): Spot {
    const drawn = Array.from({ length: DRAWS }, () => random.pick(refs.length > 0 ? refs : this.refs));
    const unfit = (ref: number): number => (this.isWater(ref) || !this.isOpen(ref) ? 1e6 : 0);
    return this.spotOn(minBy(drawn, (ref) => unfit(ref) + cost(this.graph.centre(ref), ref)) ?? drawn[0]);
  }

  /** Walls, shut gates and floors block sight. */
  canSee(from: Spot, to: Point): boolean {
    const polygon = this.polygonUnder(from);
    if (this.query.raycast(polygon, from.position, to).t < 1) return false;
    // The ray is flat, so it may have passed under or over its target.
    const last = this.query.moveAlongSurface(polygon, from.position, to, { maxVisitedSize: 64 }).visited.at(-1);
    return Math.abs(this.query.closestPointOnPoly(last ?? polygon, to).closestPoint.y - to.y) < 0.8;
  }

  /** The corners of the shortest walk between two points. */
  path(from: Point, to: Point): Point[] {
    return this.query.computePath(from, to, { maxPathPolys: LONGEST_PATH, maxStraightPathPoints: 512 }).path;
  }

  /** Metres of the shortest walk. */
  walkBetween(from: Point, to: Point): number {
    return lengthOf(this.path(from, to));
  }

  /** Where the cheapest walk between two spots enters each polygon, and then its goal. */
  crossings(from: Spot, to: Spot, filter: QueryFilter): Spot[] {
    const { query } = this;
    const { polys } = query.findPath(this.polygonUnder(from), this.polygonUnder(to), from.position, to.position, {
      filter,
      maxPathPolys: LONGEST_PATH,
    });
    const { straightPath, straightPathRefs, straightPathFlags, straightPathCount } = query.findStraightPath(
      from.position,
      to.position,
      polys,
      { maxStraightPathPoints: LONGEST_PATH, straightPathOptions: Detour.DT_STRAIGHTPATH_ALL_CROSSINGS },
    );
    const spots: Spot[] = [];
    for (let at = 1; at < straightPathCount - 1; at++) {
      const [x, y, z] = [0, 1, 2].map((axis) => straightPath.get(at * 3 + axis));
      const spot = this.spotWithin(straightPathRefs.get(at), { x, y, z });
      if (spot) spots.push(spot);
    }
    for (const array of [polys, straightPath, straightPathRefs, straightPathFlags]) array.destroy();
    return [...spots, to];
  }

  destroy(): void {
    this.query.destroy();
    freeWrappers(this.query);
  }

  /** From Detour's ref, which is 0 for none. */
  private spotWithin(polygon: number, position: Point): Spot | undefined {
    const ref = minBy(this.graph.refsOf(polygon >>> 0), (cell) => distance(this.graph.centre(cell), position));
    return ref === undefined ? undefined : new Spot(ref, position);
  }

  private cells(): ScentGraph {
    const { polygons, ground } = this;
    const area = Array.from(polygons.refs).reduce((sum, ref) => sum + polygons.area(ref), 0);
    const cellSize = Math.max(CELLS.size, Math.sqrt(area / CELLS.most));
    const cells = cut.get(polygons) ?? graphFromNavMesh(ground.navMesh, { cellSize });
    cut.set(polygons, cells);
    return cells;
  }
}
