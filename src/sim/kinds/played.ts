import { gap } from '../space.js';
import type { Rules } from './rules.js';

/** Metres from the den at which the fox is safe. */
const DEN_RADIUS = 2;

/** The viewer runs the fox to its den. The pack is never called off. */
export const played: Rules = {
  follows: 'nothing',
  hasChases: true,
  hasPlayer: true,
  hasGhosts: false,
  whyNoOdds: 'This fox needs a player, so it has no odds. Choose another scenario.',
  seeksStillThing: false,
  judge(referee) {
    const { den, prey } = referee;
    const fox = den && prey.find(({ steered, position }) => steered && gap(position, den) < DEN_RADIUS);
    if (fox) referee.countEscape(fox, 'reached the den');
    // Sitting the time out is no escape.
    else if (referee.isTimeUp) referee.conclude('got away', referee.subject, { timedOut: true });
  },
};
