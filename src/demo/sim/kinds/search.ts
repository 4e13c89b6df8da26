import { Forager } from '../animals/forager.js';
import { nearest } from '../space.js';
import { lesson } from './lesson.js';
import type { Rules } from './rules.js';

/** A lesson in which hounds look for a carcass, or hares for clover, until the time is up. */
export const search: Rules = {
  ...lesson,
  seeksStillThing: true,
  judge(referee) {
    const foragers = referee.prey.filter((prey) => prey instanceof Forager);
    const patches = referee.habitat.sources.ofKind('clover');
    const found = patches.find(({ position, radius }) => nearest(foragers, position, radius + 1));
    if (found) referee.countCatch(found, 'found');
    referee.watchClock();
  },
};
