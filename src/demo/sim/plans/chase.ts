import type { Settings } from '../settings/parameters.js';
import type { Stamped } from './command.js';
import type { Plan } from './plan-schema.js';
import type { Scenario } from './scenario.js';

export const FIRST_SEED = 1;

export interface SetUp {
  readonly scenario: Scenario;
  readonly seed: number;
  /** Over the scenario's own. */
  readonly settings?: Partial<Settings>;
}

/** All that decides a chase, as plain data: on the same ground it always plays out the same. */
export interface Chase extends SetUp {
  /** Which chase of a trial it is. It plays as the seed that is so many further on. */
  readonly run?: number;
  /** Where the chase before it left off. The first has none, and plays its scenario's plan. */
  readonly start?: Start;
  /** In order. */
  readonly commands?: readonly Stamped[];
}

export interface Start {
  /** Chases, steps, catches and escapes before this chase. */
  readonly chases: number;
  readonly steps: number;
  readonly catches: number;
  readonly escapes: number;
  /** In the navmesh's frame, as commands are. */
  readonly plan: Plan;
}
