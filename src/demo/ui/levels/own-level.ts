import type { Point } from 'navscent';
import type { LevelSettings } from '../../level/files/level-settings.js';
import type { LoadedLevel } from '../../level/files/loaded-level.js';
import type { ConnectedArea } from '../../level/navmesh/rank-areas.js';
import { TriangleIndex } from '../../level/triangle-index.js';

/** The files of a level, as the user gave them and, once they are read, as copies. */
export interface LevelSource {
  readonly originals: readonly File[];
  copies?: readonly File[];
}

/** The user's level that is on screen. */
export interface OwnLevel {
  readonly source: LevelSource;
  /** What the user set for this level; the rest was guessed. */
  readonly given: Partial<LevelSettings>;
  readonly loaded: LoadedLevel;
  readonly area: number;
}

/** Metres above or below an area's surface within which a point is on it. */
const ON_SURFACE = 0.6;

/** The index of the area that a point lies on, or −1. */
export function areaAt(areas: readonly ConnectedArea[], { x, y, z }: Point): number {
  return areas.findIndex(
    ({ surface }) => new TriangleIndex(surface).cast([x, y + ON_SURFACE, z], [0, -1, 0], 2 * ON_SURFACE).length > 0,
  );
}

/** The area that the user chose, in another build of the same file. If they chose none, or it is gone, the likeliest. */
export function sameArea({ loaded: old, area }: OwnLevel, rebuilt: LoadedLevel): number {
  if (area === 0) return 0;
  const growth = rebuilt.settings.scale / old.settings.scale;
  const moved = (axis: keyof Point): number =>
    (old.areas[area].home[axis] + old.offset[axis]) * growth - rebuilt.offset[axis];
  return Math.max(0, areaAt(rebuilt.areas, { x: moved('x'), y: moved('y'), z: moved('z') }));
}
