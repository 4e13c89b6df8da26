import type { Mark, Outcome } from '../view.js';
import type { World } from './world.js';

/** How far a chase has got, and what has happened in it. */
export interface Progress {
  readonly steps: number;
  /** Of where every animal stands, to 10 cm. A chase that plays out differently has another. */
  readonly hash: number;
  readonly marks: readonly Mark[];
  readonly outcome: Outcome | undefined;
}

export function progressOf({
  steps,
  population,
  story,
  referee,
}: Pick<World, 'steps' | 'population' | 'story' | 'referee'>): Progress {
  const places = population.all.flatMap(({ position: { x, z } }) => [x, z]);
  const hash = places.reduce((sum, metres) => (Math.imul(sum, 1_000_003) + Math.round(metres * 10)) >>> 0, 0);
  return { steps, hash, marks: story.marks, outcome: referee.outcome };
}
