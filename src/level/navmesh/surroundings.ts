import type { Point } from 'navscent';
import type { Vector } from '../vector.js';
import type { BuildSettings } from '../build-settings.js';
import type { Hit, TriangleIndex } from '../triangle-index.js';

/** What rays find around a spot on the navmesh. */
export interface Surroundings {
  /** The floor is wound face down: a fault, or else the top of a ceiling or the bottom of a solid. */
  readonly onBack: boolean;
  readonly underSky: boolean;
  /** Only the backs of faces can be seen. */
  readonly insideSolid: boolean;
  readonly overRoom: boolean;
}

/** Metres; a lid higher than this is more sky than ceiling. */
const HIGHEST_CEILING = 30;
/** A surface no flatter than this is a wall, not a hillside. */
const WALL_FLATNESS = 0.3;

export function lookAround(rays: TriangleIndex, { x, y, z }: Point, { agentHeight }: BuildSettings): Surroundings {
  const eye: Vector = [x, y + agentHeight / 2, z];
  const ceiling = rays.cast(eye, [0, 1, 0]).at(0);
  const below = rays.cast(eye, [0, -1, 0]);
  const onBack = below.at(0)?.back ?? false;

  const lowerFloor = below.find((hit, index) => {
    const lid = below[index - 1];
    const isSolid = lid && !lid.back && hit.back;
    return lid && !isSolid && hit.distance - lid.distance >= agentHeight;
  });
  const isWalled = ({ distance }: Hit): boolean =>
    sides(rays, [x, eye[1] - distance + agentHeight / 2, z]).filter((hit) => hit.flatness < WALL_FLATNESS).length >= 3;
  return {
    onBack,
    underSky: !ceiling || ceiling.distance > HIGHEST_CEILING,
    insideSolid: ceiling?.back === true && sides(rays, eye).filter((hit) => hit.back).length >= 3,
    overRoom: lowerFloor !== undefined && (onBack || isWalled(lowerFloor)),
  };
}

function sides(rays: TriangleIndex, from: Vector): Hit[] {
  return [1, -1].flatMap((sign) =>
    [rays.cast(from, [sign, 0, 0])[0] ?? [], rays.cast(from, [0, 0, sign])[0] ?? []].flat(),
  );
}
