import type { Settings } from '../settings/parameters.js';
import type { Puzzle } from './budget.js';
import type { Plan } from './plan-schema.js';
import { pointsOf } from './plan.js';

/** What a kind of scenario has, for the page and the command to read. */
export interface Kind {
  /** Its heading in the menu. */
  readonly group: 'Watch' | 'Learn' | 'Play';
  /** What comes once an ending has been shown. What plays again is laid out anew whenever a setting changes. */
  readonly follows: 'the next chase' | 'the same again' | 'nothing';
  /** Whether it is played in chases, which have endings, a timeline and links. Otherwise what is caught is replaced. */
  readonly hasChases: boolean;
  /** Whether the viewer steers an animal, and which. Then it waits for the first move, and cannot be played without them. */
  readonly hasPlayer: boolean;
  readonly steers?: 'quarry' | 'hound';
  /** Why it cannot be played many times over, for odds, ghosts and verdicts, if it cannot. */
  readonly whyNoTrials?: string;
}

const usual = { follows: 'nothing', hasChases: true, hasPlayer: false } as const;
const game = { ...usual, group: 'Play', hasPlayer: true } as const;
const kinds = {
  endless: { ...usual, group: 'Watch', follows: 'the next chase' },
  crowd: { ...usual, group: 'Watch', hasChases: false, whyNoTrials: 'This scenario has no chases to count' },
  lesson: { ...usual, group: 'Learn', follows: 'the same again' },
  planned: { ...usual, group: 'Play' },
  played: { ...game, steers: 'quarry', whyNoTrials: 'This fox needs a player, so it has no odds' },
  scented: { ...game, steers: 'hound', whyNoTrials: 'This hound needs a player, so it has no odds' },
} satisfies Record<string, Kind>;

/** A plan with a title and a caption, as assets/scenarios.json has them. */
export interface Scenario {
  readonly id: string;
  readonly kind: keyof typeof kinds;
  readonly title: string;
  /** One line on what to try. A parameter's key in braces stands for its control. */
  readonly caption: string;
  readonly settings: Partial<Settings>;
  /** In the level's own frame. */
  readonly plan: Plan;
  /**
   * What the viewer has made of that: all of it, or their try at a puzzle. Their chase is shown from its first moment,
   * where any other opens as the hounds are let go.
   */
  readonly own?: Plan;
  readonly puzzle?: Puzzle;
}

export const kindOf = ({ kind }: Scenario): Kind => kinds[kind];

export function fitsAnyLevel({ plan, own, puzzle }: Scenario): boolean {
  return own ? !puzzle : pointsOf(plan).length === 0;
}
