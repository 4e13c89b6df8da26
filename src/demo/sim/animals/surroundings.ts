import type { Point, ScentField } from 'navscent';
import type { Movers } from '../movement/movers.js';
import type { Settings } from '../settings/parameters.js';
import type { Random } from '../basics/random.js';
import type { Sources } from '../ground/sources.js';
import type { Terrain } from '../ground/terrain.js';
import type { WorldEvent } from '../view.js';

/** The parts of the world that every animal lives among. */
export interface Surroundings {
  readonly time: number;
  /** When the hounds are let go. */
  readonly letGoAt: number;
  readonly settings: Settings;
  readonly random: Random;
  readonly terrain: Terrain;
  readonly field: ScentField;
  readonly movers: Movers;
  readonly sources: Sources;
  readonly events: readonly WorldEvent[];
  announce(kind: WorldEvent['kind'], position: Point): void;
}
