import type { Rules } from './rules.js';

/** One staged chase that shows one idea, over and over. */
export const lesson: Rules = {
  group: 'Learn',
  follows: 'the same again',
  hasChases: true,
  hasPlayer: false,
  hasGhosts: true,
  seeksStillThing: false,
  judge(referee) {
    referee.watchPack();
    referee.watchClock();
  },
};
