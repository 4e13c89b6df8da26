import type { Referee } from '../scenarios/referee.js';
import type { Kind } from '../scenarios/scenario.js';

/** One kind of scenario: what it has, how it starts and how it ends. */
export interface Rules extends Kind {
  /** Called once everyone is in place. */
  start?(referee: Referee): void;
  /** Called after each step of the hunt, and of a plan's head start, to end it. A catch ends it by itself. */
  judge(referee: Referee): void;
}
