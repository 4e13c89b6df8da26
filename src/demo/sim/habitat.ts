import type { Point, ScentField } from 'navscent';
import type { Movers } from './movement/movers.js';
import type { Settings } from './settings/parameters.js';
import type { Random } from './random.js';
import type { Sources } from './ground/sources.js';
import type { Terrain } from './ground/terrain.js';
import type { WorldEvent } from './view.js';

/** Seconds of one step of the world. */
export const STEP = 1 / 30;
/** Animals think and are moved a stride at a time, and glide through its steps, which costs far less. */
export const STRIDE = { steps: 2, seconds: 2 * STEP };

/** The steps that last at least so many seconds. */
export const stepsIn = (seconds: number): number => Math.ceil(seconds / STEP - 1e-6);

/** The parts of the world that every animal lives among. */
export interface Habitat {
  readonly time: number;
  readonly settings: Settings;
  readonly random: Random;
  readonly terrain: Terrain;
  readonly field: ScentField;
  readonly movers: Movers;
  readonly sources: Sources;
  readonly events: readonly WorldEvent[];
  announce(kind: WorldEvent['kind'], position: Point): void;
}
