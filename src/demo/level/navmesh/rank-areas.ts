import type { Point } from 'navscent';
import type { NavMesh } from 'recast-navigation';
import { boundsOf } from '../bounds.js';
import type { BuildSettings } from '../build-settings.js';
import type { Triangles } from '../level.js';
import { spreadEvenly } from '../sampling.js';
import { TriangleIndex } from '../triangle-index.js';
import { heightsOf } from '../vector.js';
import { findIslands, middleOf, surfaceOf, type Island } from './islands.js';
import { lookAround, type Surroundings } from './surroundings.js';

/**
 * A rim is the bare top of a block that the level is sunk into. A backdrop is a bare plane under the level: a sea, a
 * kill plane, the bottom of a skybox.
 */
export type AreaKind = 'ground' | 'rim' | 'roof' | 'inside-solid' | 'backdrop';

/** Ground that can all be walked between, in the navmesh's frame. */
export interface ConnectedArea {
  readonly kind: AreaKind;
  readonly home: Point;
  /** m², seen from above. */
  readonly walkableArea: number;
  readonly heightRange: readonly [lowest: number, highest: number];
  readonly polygons: number;
  readonly surface: Triangles;
  /** The shares of it that have a ceiling, that have walls on two sides or more, and that are wound face down. */
  readonly covered: number;
  readonly walled: number;
  readonly faceDown: number;
  /** Whether it slopes at just one or two angles, as a roof does and a hill does not. */
  readonly isPitched: boolean;
}

/**
 * What a square metre of each kind is worth. None is 0, so that a doubtful hall still beats a table top; the inside of
 * a solid beats its roof because a room with its walls facing out looks just like one.
 */
const WORTH: Readonly<Record<AreaKind, number>> = {
  ground: 1,
  rim: 0.03,
  'inside-solid': 0.02,
  roof: 0.004,
  backdrop: 0.001,
};
/** In agent radii: the side of the smallest square that is worth listing. */
const SMALLEST_WIDTH = 5;
const MOST_EXAMINED = 64;
const MOST_LISTED = 12;
const SAMPLES = 32;
/** Metres that a level must float over a floor with walls round it, which would otherwise be an arena with a stage. */
const BACKDROP_DROP = 3;
/** m² that an area needs before another is taken for its rim or its backdrop. */
const SMALLEST_LEVEL = 50;
/** The cosine of 10°. */
const PITCHED = 0.985;

/** The navmesh's main connected areas, the likeliest hunting ground first. Size alone would often choose a roof. */
export function rankAreas(navMesh: NavMesh, triangles: Triangles, settings: BuildSettings): ConnectedArea[] {
  const islands = findIslands(navMesh).filter(({ area }) => area >= (SMALLEST_WIDTH * settings.agentRadius) ** 2);
  const rays = TriangleIndex.of(triangles);
  const areas = islands.slice(0, MOST_EXAMINED).map((island) => {
    const spots = spreadEvenly(island.polygons, ({ area }) => area, Math.min(SAMPLES, island.polygons.length));
    return describe(
      island,
      spots.map(({ point }) => lookAround(rays, point, settings)),
    );
  });
  const score = ({ kind, walkableArea }: ConnectedArea): number => walkableArea * WORTH[kind];
  const ranked = withBackdrop(areas, triangles)
    .map((area, _, all): ConnectedArea => ({ ...area, kind: kindOfTop(area, all) ?? area.kind }))
    .sort((a, b) => score(b) - score(a));
  // The inside of a solid is worth offering only if it may be the level itself, with its walls facing out.
  return ranked
    .filter(({ kind, walkableArea }) => kind !== 'inside-solid' || walkableArea >= ranked[0].walkableArea)
    .slice(0, MOST_LISTED);
}

function describe(island: Island, samples: readonly Surroundings[]): ConnectedArea {
  const share = (test: (sample: Surroundings) => boolean): number => samples.filter(test).length / samples.length;
  const isRoof = share((sample) => sample.underSky || sample.onBack) > 0.8 && share((sample) => sample.overRoom) > 0.3;
  const pitches = new Set(samples.map(({ flatness }) => flatness.toFixed(3)));
  const surface = surfaceOf(island);
  const { min, max } = boundsOf(surface);
  return {
    kind: isRoof ? 'roof' : share((sample) => sample.insideSolid) > 0.6 ? 'inside-solid' : 'ground',
    home: middleOf(island),
    walkableArea: island.area,
    heightRange: [min[1], max[1]],
    surface,
    polygons: island.polygons.length,
    covered: share((sample) => !sample.underSky),
    walled: share((sample) => sample.walls >= 2),
    faceDown: share((sample) => sample.onBack),
    isPitched: pitches.size <= 2 && share(({ flatness }) => flatness < PITCHED) === 1,
  };
}

/** Ground under the open sky is only a top if it lies wholly above a floor with more shelter. */
function kindOfTop(area: ConnectedArea, all: readonly ConnectedArea[]): AreaKind | undefined {
  if (area.kind !== 'ground' || area.covered >= 0.2) return undefined;
  // Under a flat top, the inside of a solid is only a slab; under a pitched one it is a house.
  const isFloor = (kind: AreaKind): boolean => kind === 'ground' || (kind === 'inside-solid' && area.isPitched);
  const below = all.filter(({ kind, heightRange }) => isFloor(kind) && heightRange[1] < area.heightRange[0]);
  if (below.some(({ covered, walkableArea }) => covered > 0.7 && walkableArea > area.walkableArea / 2)) return 'roof';
  const isArena = ({ walled, walkableArea }: ConnectedArea): boolean =>
    walled > 0.8 && walkableArea >= Math.max(SMALLEST_LEVEL, area.walkableArea * WORTH.rim);
  return area.walled < 0.1 && below.some(isArena) ? 'rim' : undefined;
}

/** The largest ground is a backdrop if it is dead flat, and much more is going on at the height of an area above it. */
function withBackdrop(all: readonly ConnectedArea[], triangles: Triangles): readonly ConnectedArea[] {
  const plane = all.find(({ kind }) => kind === 'ground');
  if (!plane || plane.heightRange[1] - plane.heightRange[0] > 0.5) return all;
  // A sea runs on inside an island, whose top then looks like the roof of a house without a door.
  const isIsland = ({ kind, isPitched, walkableArea }: ConnectedArea): boolean =>
    kind === 'roof' &&
    !isPitched &&
    all.some((under) => under.kind === 'inside-solid' && under.walkableArea > walkableArea / 2);
  const lowest = plane.heightRange[1] + (plane.walled > 0.5 ? BACKDROP_DROP : 0);
  const level = all.find(
    (area) =>
      (area.kind === 'ground' || isIsland(area)) && area.walkableArea >= SMALLEST_LEVEL && area.heightRange[0] > lowest,
  );
  if (!level || trianglesLevelWith(level, triangles) <= 2 * trianglesLevelWith(plane, triangles)) return all;
  return all.map((area) => ({ ...area, kind: area === plane ? 'backdrop' : area === level ? 'ground' : area.kind }));
}

function trianglesLevelWith({ heightRange }: ConnectedArea, triangles: Triangles): number {
  let count = 0;
  for (let triangle = 0; triangle < triangles.indices.length / 3; triangle++) {
    const [lowest, highest] = heightsOf(triangles, triangle);
    if (highest > heightRange[0] - 0.5 && lowest < heightRange[1] + 0.5) count++;
  }
  return count;
}
