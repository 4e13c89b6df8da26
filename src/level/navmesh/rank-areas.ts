import type { Point } from 'navscent';
import type { NavMesh } from 'recast-navigation';
import type { BuildSettings } from '../build-settings.js';
import type { Triangles } from '../level.js';
import { findIslands, middleOf, type Island } from './islands.js';
import { TriangleIndex } from '../triangle-index.js';
import { lookAround, type Surroundings } from './surroundings.js';

/** A backdrop is a bare plane under the level: a sea, a kill plane, the bottom of a skybox. */
export type AreaKind = 'ground' | 'roof' | 'inside-solid' | 'backdrop';

/** Ground that can all be walked between, in the navmesh's frame. */
export interface ConnectedArea {
  readonly kind: AreaKind;
  readonly home: Point;
  /** m², seen from above. */
  readonly walkableArea: number;
  readonly heightRange: readonly [lowest: number, highest: number];
  readonly polygons: number;
  /** The share of it that has a ceiling, and the share that is wound face down. */
  readonly covered: number;
  readonly faceDown: number;
}

/**
 * What a square metre of each kind is worth. None is 0, so that a doubtful hall still beats a table top; the inside of
 * a solid beats its roof because a room with its walls facing out looks just like one.
 */
const WORTH: Readonly<Record<AreaKind, number>> = { ground: 1, 'inside-solid': 0.02, roof: 0.004, backdrop: 0.001 };
/** In agent radii: the side of the smallest square that is worth listing. */
const SMALLEST_WIDTH = 5;
const MOST_EXAMINED = 64;
const MOST_LISTED = 12;
const SAMPLES = 32;
/** A level floats at least this many metres over a backdrop, and has at least this many m². */
const BACKDROP_DROP = 3;
const SMALLEST_FLOATING_LEVEL = 50;

/** The navmesh's main connected areas, the likeliest hunting ground first. Size alone would often choose a roof. */
export function rankAreas(navMesh: NavMesh, triangles: Triangles, settings: BuildSettings): ConnectedArea[] {
  const islands = findIslands(navMesh).filter(({ area }) => area >= (SMALLEST_WIDTH * settings.agentRadius) ** 2);
  const rays = new TriangleIndex(triangles);
  const areas = islands.slice(0, MOST_EXAMINED).map((island) => {
    const samples = spreadOver(island).map((point) => lookAround(rays, point, settings));
    return describe(island, samples);
  });
  const score = ({ kind, walkableArea }: ConnectedArea): number => walkableArea * WORTH[kind];
  return areas
    .map((area): ConnectedArea => (isBackdrop(area, areas, triangles) ? { ...area, kind: 'backdrop' } : area))
    .map((area, _, all): ConnectedArea => (isCanopy(area, all) ? { ...area, kind: 'roof' } : area))
    .sort((a, b) => score(b) - score(a))
    .slice(0, MOST_LISTED);
}

function describe(island: Island, samples: readonly Surroundings[]): ConnectedArea {
  const share = (test: (sample: Surroundings) => boolean): number => samples.filter(test).length / samples.length;
  const isRoof = share((sample) => sample.underSky || sample.onBack) > 0.8 && share((sample) => sample.overRoom) > 0.3;
  return {
    kind: isRoof ? 'roof' : share((sample) => sample.insideSolid) > 0.6 ? 'inside-solid' : 'ground',
    home: middleOf(island),
    walkableArea: island.area,
    heightRange: [
      island.polygons.reduce((lowest, { minY }) => Math.min(lowest, minY), Infinity),
      island.polygons.reduce((highest, { maxY }) => Math.max(highest, maxY), -Infinity),
    ],
    polygons: island.polygons.length,
    covered: share((sample) => !sample.underSky),
    faceDown: share((sample) => sample.onBack),
  };
}

/** Points that each stand for an equal share of the island. */
function spreadOver({ polygons, area }: Island): Point[] {
  const spacing = area / Math.min(SAMPLES, polygons.length);
  const points: Point[] = [];
  let passed = spacing / 2;
  for (const polygon of polygons) {
    for (passed += polygon.area; passed >= spacing; passed -= spacing) points.push(polygon.point);
  }
  return points;
}

/** A roof without walls: open to the sky, and wholly above a sheltered floor of at least half its size. */
function isCanopy(area: ConnectedArea, all: readonly ConnectedArea[]): boolean {
  const isFloorBelow = ({ kind, covered, walkableArea, heightRange }: ConnectedArea): boolean =>
    kind === 'ground' && covered > 0.7 && walkableArea > area.walkableArea / 2 && heightRange[1] < area.heightRange[0];
  return area.kind === 'ground' && area.covered < 0.2 && all.some(isFloorBelow);
}

/** Dead flat, below all else, with much more going on at the height of some smaller area above it. */
function isBackdrop(area: ConnectedArea, all: readonly ConnectedArea[], triangles: Triangles): boolean {
  const [lowest, highest] = area.heightRange;
  if (area !== all.find(({ kind }) => kind === 'ground') || highest - lowest > 0.5) return false;
  const above = all.find(
    ({ kind, walkableArea, heightRange }) =>
      kind === 'ground' && walkableArea >= SMALLEST_FLOATING_LEVEL && heightRange[0] > highest + BACKDROP_DROP,
  );
  return above !== undefined && trianglesLevelWith(above, triangles) > 2 * trianglesLevelWith(area, triangles);
}

function trianglesLevelWith({ heightRange }: ConnectedArea, { positions, indices }: Triangles): number {
  const heightAt = (corner: number): number => positions[indices[corner] * 3 + 1];
  let count = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [heightAt(corner), heightAt(corner + 1), heightAt(corner + 2)];
    if (Math.max(a, b, c) > heightRange[0] - 1 && Math.min(a, b, c) < heightRange[1] + 1) count++;
  }
  return count;
}
