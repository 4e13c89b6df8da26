import type { Point } from 'navscent';
import type { BuildSettings } from '../build-settings.js';
import type { Hit, TriangleIndex } from '../triangle-index.js';
import type { Vec3 } from '../vector.js';

/** What rays find around a spot on the navmesh. */
export interface Surroundings {
  /** The floor is wound face down: a fault, or else the top of a ceiling or the bottom of a solid. */
  readonly onBack: boolean;
  readonly underSky: boolean;
  readonly insideSolid: boolean;
  readonly overRoom: boolean;
  /** How many of four level rays meet a wall. */
  readonly walls: number;
  /** Of the floor, from 0 for a wall to 1 for level ground. */
  readonly flatness: number;
}

/** Metres; a lid higher than this is more sky than ceiling. */
export const HIGHEST_CEILING = 30;
/** A surface no flatter than this is a wall, not a hillside. */
const WALL_FLATNESS = 0.3;
const SIDEWAYS: readonly Vec3[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
];

export function lookAround(rays: TriangleIndex, { x, y, z }: Point, { agentHeight }: BuildSettings): Surroundings {
  const eye = y + agentHeight / 2;
  const above = rays.cast([x, eye, z], [0, 1, 0]);
  const below = rays.cast([x, eye, z], [0, -1, 0]);
  const aroundAt = (height: number): Hit[][] => SIDEWAYS.map((way) => rays.cast([x, height, z], way));
  const around = aroundAt(eye);
  const onBack = below.at(0)?.back ?? false;

  const lowerFloor = below.find((hit, index) => {
    const lid = below[index - 1];
    const isSolid = lid && !lid.back && hit.back;
    return lid && !isSolid && hit.distance - lid.distance >= agentHeight;
  });
  return {
    onBack,
    underSky: above.length === 0 || above[0].distance > HIGHEST_CEILING,
    insideSolid: above.length > 0 && [above, ...around].filter(leavesSolid).length >= 4,
    overRoom: !!lowerFloor && (onBack || countWalls(aroundAt(eye - lowerFloor.distance + agentHeight / 2)) >= 3),
    walls: countWalls(around),
    flatness: below.at(0)?.flatness ?? 1,
  };
}

function countWalls(rays: readonly Hit[][]): number {
  return rays.filter(([first]) => first?.flatness < WALL_FLATNESS).length;
}

/** Whether a ray leaves more solids than it has entered. Unlike its first hit, that holds where solids touch or overlap. */
function leavesSolid(hits: readonly Hit[]): boolean {
  let entered = 0;
  return hits.some(({ entering }) => (entered += entering) < 0);
}
