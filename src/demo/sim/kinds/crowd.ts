import type { Rules } from './rules.js';

/** Seconds that caught prey lies there before new prey takes its place. */
const LIES_FOR = 2.5;

/** All prey is hunted at once, and what is caught is replaced. It never ends. */
export const crowd: Rules = {
  group: 'Watch',
  follows: 'nothing',
  hasChases: false,
  hasPlayer: false,
  hasGhosts: false,
  whyNoOdds: 'This scenario has no chases to count. Choose another.',
  seeksStillThing: false,
  judge(referee) {
    const { population, habitat } = referee;
    const dropped = referee.notePursuits();
    if (population.hounds.some(({ activity }) => activity === 'gave-up')) {
      for (const prey of dropped.flatMap((scent) => referee.ownerOf(scent) ?? [])) referee.countEscape(prey);
    }
    const eaten = population.prey.filter(({ caughtAt = Infinity }) => habitat.time - caughtAt > LIES_FOR);
    for (const prey of eaten) {
      population.remove(prey);
      population.matchSettings();
    }
    if (eaten.length > 0 || referee.hasFreshCatch) referee.briefHounds();
  },
};
