import type { Rules } from './rules.js';

/** The viewer runs the fox to its den. The pack is never called off. */
export const played: Rules = {
  group: 'Play',
  follows: 'nothing',
  hasChases: true,
  hasPlayer: true,
  hasGhosts: false,
  whyNoOdds: 'This fox needs a player, so it has no odds. Choose another scenario.',
  seeksStillThing: false,
  judge: (referee) => referee.watchDen(({ steered }) => steered),
};
