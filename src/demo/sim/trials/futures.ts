// A future is a chase played exactly up to the viewer's first change, and on from there with other luck.
import type { Chase } from '../plans/chase.js';
import { BEFOREHAND, isChange, type Stamped } from '../plans/command.js';

/** Lucks that are each played with the viewer's changes and without. */
export const FUTURES = 16;

/** The step at which the futures of a chase with changes branch off. */
export const branchOf = ({ commands = [] }: Chase): number => Math.max(0, commands.find(isChange)?.step ?? 0);

export function futureOf(chase: Chase, luck: number, isChanged: boolean): Chase {
  const { commands = [], seed, run = 0 } = chase;
  const step = branchOf(chase);
  const isEarlier = (one: Stamped): boolean => one.step === BEFOREHAND || (!isChange(one) && one.step <= step);
  const all: Stamped[] = [
    ...commands.filter(isEarlier),
    { type: 'luck', step, seed: ((seed + run) % 1e7) * FUTURES + luck },
    ...commands.filter((one) => !isEarlier(one) && isChange(one)),
  ];
  return { ...chase, commands: all.filter((one) => isChanged || !isChange(one)) };
}

/** One way that it would have gone, had the viewer left it alone. */
export const leftAlone = (chase: Chase): Chase => ({
  ...chase,
  commands: chase.commands?.filter((one) => !isChange(one)),
});
